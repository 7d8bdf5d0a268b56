#include <sys/stat.h>

#include <fstream>

#include "support/big_endian.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "toolchain/c/system_tools.hpp"
#include "toolchain/host/host.hpp"

namespace alto::toolchain::host {
namespace {

constexpr const char* running_program = "/proc/self/exe";
constexpr std::size_t largest_program = 1024 * mebibyte;

// An executable ends with the shared object, its size and this mark. It holds the only code that will ever read them.
constexpr std::string_view end_mark = "Altissimo hosts this";
constexpr int size_bytes = 4;

}  // namespace

Build build(std::span<const Object> objects) {
    Translation translation = translate(objects);
    const c::WorkFolder work;
    if (!c::run_program({"cc", "-std=c99", "-O1", "-w", "-pipe", "-fPIC", "-shared", "-nostdlib",
                         work.put("program.c", translation.c), "-o", work / "program.so"},
                        work / "messages", "gcc"))
        throw Error("the system's cc failed: {}", trim(read_file(work / "messages", largest_program)).substr(0, 2000));
    return {std::move(translation.program), read_file(work / "program.so", largest_program)};
}

void write_executable(const Path& output, std::span<const Object> objects) {
    const std::string shared_object = build(objects).shared_object;
    std::string bytes = read_file(running_program, largest_program) + shared_object;
    put_number(bytes, shared_object.size(), size_bytes);
    write_file(output, bytes.append(end_mark));

    // Whoever may read it may run it.
    struct stat file {};
    if (stat(output.c_str(), &file) == 0 && S_ISREG(file.st_mode))
        chmod(output.c_str(), file.st_mode | (file.st_mode & 0444) >> 2);
}

std::optional<std::string> carried_program() {
    std::ifstream file(running_program, std::ios::binary);
    std::string ending(size_bytes + end_mark.size(), '\0');
    file.seekg(-std::ssize(ending), std::ios::end).read(ending.data(), std::ssize(ending));
    if (!ending.ends_with(end_mark)) return std::nullopt;
    std::string_view size = ending;
    std::string program(take_number(size, size_bytes), '\0');
    file.seekg(-std::ssize(ending) - std::ssize(program), std::ios::end).read(program.data(), std::ssize(program));
    return program;
}

}  // namespace alto::toolchain::host
