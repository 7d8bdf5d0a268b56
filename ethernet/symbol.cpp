#include "ethernet/symbol.hpp"

namespace alto::ethernet {

Cells Symbol::cells() const {
    switch (kind) {
        case Kind::start_bit: return 0b01;
        case Kind::jam: return (1U << jam_time.count()) - 1;
        case Kind::end:
        case Kind::abort: return 0;
        case Kind::data:
        case Kind::crc: break;
    }
    Cells coded = 0;
    for (int place = 0; place < 16; ++place) coded = coded << 2 | (0b10U >> (value >> place & 1));
    return coded;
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
