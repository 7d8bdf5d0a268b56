#include <fmt/core.h>

#include "support/big_endian.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "toolchain/assembler/assembler.hpp"
#include "toolchain/linker/linker.hpp"

// Usage: assemble_loader SOURCE OUTPUT. Writes the whole breath of life, high byte first.
int main(int count, char** arguments) try {
    using namespace alto;
    constexpr std::array<Word, 2> header{0377 << 8 | 1, 0602};  // From the server, to whoever is booting.
    constexpr std::size_t longest_breath = 256;                 // The boot microcode's buffer.
    if (count != 3) throw Error("usage: assemble_loader SOURCE OUTPUT");

    const std::vector objects{toolchain::assemble(read_text_file(arguments[1], mebibyte), arguments[1])};
    const toolchain::Program program = toolchain::link(objects, {});
    std::string packet = bytes_of(header);
    packet += bytes_of(std::span(program.memory).subspan(program.debug.label("__start")->address));
    if (packet.size() > 2 * longest_breath) throw Error("{}: does not fit one packet", arguments[1]);
    write_file(arguments[2], packet);
} catch (const std::exception& failure) {
    fmt::print(stderr, "{}\n", failure.what());
    return 1;
}
