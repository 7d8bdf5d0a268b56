// Run by the build: assemble_rom SOURCE IMAGE. Even a warning fails it.

#include "microcode/assembler.hpp"
#include "microcode/packed_image.hpp"
#include "support/error.hpp"

int main(int count, char** arguments) try {
    using namespace alto;
    if (count != 3) throw Error("usage: assemble_rom SOURCE IMAGE");
    const mu::Assembly assembly = mu::assemble({mu::read_source(arguments[1])});
    if (!assembly.diagnostics.empty()) throw Error("{}the ROM was not written", to_text(assembly.diagnostics));
    write_file(arguments[2], mu::encode_packed_image(assembly.program));
    return 0;
} catch (const std::exception& failure) {
    std::fputs(failure.what(), stderr);
    std::fputc('\n', stderr);
    return 1;
}
