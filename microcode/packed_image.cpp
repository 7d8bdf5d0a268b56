#include "microcode/packed_image.hpp"

#include "support/big_endian.hpp"
#include "support/error.hpp"

namespace alto::mu {

std::string encode_packed_image(const Program& program) {
    std::string bytes;
    put_number(bytes, 0, 2);
    for (unsigned address = 1; address < constant_count; ++address) {
        put_number(bytes, program.constants[address].value_or(0), 2);
    }
    for (const Microinstruction instruction : program.bank()) put_number(bytes, instruction.stored(), 4);
    return bytes;
}

Program decode_packed_image(std::string_view bytes, std::string_view name) {
    constexpr std::size_t size = 2 * (constant_count + 2 * bank_words);
    if (bytes.size() != size) throw Error("{}: a packed image has {} bytes, not {}", name, size, bytes.size());
    Program program;
    for (unsigned address = 1; address < constant_count; ++address) {
        if (const Word value = word_at(bytes, address); value != 0) program.constants[address] = value;
    }
    for (unsigned address = 0; address < bank_words; ++address) {
        const std::uint32_t high = word_at(bytes, constant_count + 2 * address);
        program.words[address] =
            Microinstruction::from_stored(high << 16 | word_at(bytes, constant_count + 2 * address + 1));
    }
    return program;
}

}  // namespace alto::mu
