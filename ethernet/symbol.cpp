#include "ethernet/symbol.hpp"

namespace alto::ethernet {
namespace {

constexpr std::array<std::uint16_t, 256> byte_cells = [] {
    std::array<std::uint16_t, 256> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte) {
        for (int place = 0; place < 8; ++place) table[byte] = word(table[byte] << 2 | 0b10U >> (byte >> place & 1));
    }
    return table;
}();

constexpr std::array<std::uint8_t, 256> nibble_in = [] {
    std::array<std::uint8_t, 256> table{};
    for (unsigned cells = 0; cells < table.size(); ++cells) {
        table[cells] = static_cast<std::uint8_t>((cells & 1) << 3 | (cells & 4) | (cells >> 3 & 2) | (cells >> 6 & 1));
    }
    return table;
}();

}  // namespace

Cells Symbol::cells() const {
    switch (kind) {
        case Kind::start_bit: return 0b01;
        case Kind::jam: return (1U << jam_time.count()) - 1;
        case Kind::end:
        case Kind::abort: return 0;
        case Kind::data:
        case Kind::crc: break;
    }
    return byte_cells[value >> 8] | Cells{byte_cells[value & 0377]} << 16;
}

Word word_in(Cells cells) {
    Word value = 0;
    for (int quarter = 0; quarter < 4; ++quarter, cells >>= 8) value = word(value << 4 | nibble_in[cells & 0377]);
    return value;
}

Cycle Symbol::finish() const {
    switch (kind) {
        case Kind::start_bit: return start + bit_time;
        case Kind::jam: return start + jam_time;
        case Kind::data:
        case Kind::crc: return start + word_time;
        default: return start;
    }
}

std::vector<Symbol> symbols_of(const Frame& frame) {
    std::vector<Symbol> symbols{{frame.start, Symbol::Kind::start_bit}};
    const auto append = [&](Symbol::Kind kind, Word value) {
        symbols.push_back({symbols.back().finish(), kind, value});
    };
    for (const Word value : frame.packet) append(Symbol::Kind::data, value);
    append(Symbol::Kind::crc, crc_of(frame.packet));
    append(Symbol::Kind::end, 0);
    return symbols;
}

}  // namespace alto::ethernet
