// Run by the build: build_dregs_game OUTPUT_STEM GAME.gdl [SOURCE.c]...

#include <cstdio>

#include "games/dregs/runtime/embedded.hpp"
#include "support/error.hpp"
#include "toolchain/gdl/translate.hpp"

int main(int count, char** arguments) try {
    using namespace alto;
    if (count < 3) throw Error("usage: build_dregs_game OUTPUT_STEM GAME.gdl [SOURCE.c]...");
    const std::vector<Path> c_files(arguments + 3, arguments + count);
    std::vector<toolchain::Object> objects = dregs::runtime_objects();
    objects.push_back(
        toolchain::compile(*toolchain::gdl::translate(arguments[2], c_files, dregs::preprocessor_options())));
    for (const char* extension : {".lst", ".boot"})
        toolchain::write_output(std::string(arguments[1]) + extension, objects);
    return 0;
} catch (const std::exception& failure) {
    std::fputs(failure.what(), stderr);
    std::fputc('\n', stderr);
    return 1;
}
