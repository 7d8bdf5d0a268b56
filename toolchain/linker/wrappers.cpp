#include "toolchain/linker/piece.hpp"
#include "toolchain/object/memory_map.hpp"
#include "toolchain/object/nova.hpp"

namespace alto::toolchain::linker {
namespace {

using nova::lda;
using nova::sta;

class WrapperWriter {
public:
    WrapperWriter(const Piece& wrapped, debug::Function::Kind kind, debug::Span saved)
        : piece{.object = wrapped.object, .section = wrapped.section, .is_wrapper = true} {
        piece.wrapper = {.name = wrapped.section->name, .kind = kind, .saved = saved};
    }

    void plain(Word bits) { piece.cells.push_back({Item::Kind::instruction, bits}); }
    void refer(Word bits, Address address) { piece.cells.push_back({Item::Kind::reference, bits, address}); }
    void refer(Word bits, int address) { refer(bits, Address::number(address)); }
    void load(unsigned accumulator, Address value) {
        piece.cells.push_back({Item::Kind::literal, lda(accumulator), value});
    }
    void call(int index) {
        refer(nova::jsr, Address{index});
        piece.wrapper.resume_point = piece.size();
    }

    Piece piece;
};

}  // namespace

// Pushes the return address, AC2 and the frame. The stack pointer moves first, so that an interrupt can come anywhere.
Piece frame_saver(const Piece& function, int index) {
    constexpr Word sp = memory_map::stack_pointer;
    const int frame = function.frame_address;
    const int room = (function.frame_words + 1) & ~1;
    WrapperWriter out(function, debug::Function::Kind::frame_saver, {frame, frame + function.frame_words});
    out.piece.wrapper.stack_words = room + 2;
    for (const unsigned accumulator : {3, 2}) {
        out.refer(nova::dsz, sp);
        out.refer(sta(accumulator) | nova::indirect, sp);
    }
    out.refer(lda(2), sp);
    out.load(3, Address::number(room));
    out.plain(nova::arithmetic(nova::Function::sub, 3, 2));
    out.refer(sta(2), sp);
    for (int at = 0; at < function.frame_words; ++at) {
        out.refer(lda(3), frame + at);
        out.plain(nova::indexed(sta(3), at, 2));
    }
    out.plain(nova::indexed(lda(2), room, 2));
    out.call(index);
    out.refer(lda(2), sp);
    for (int at = 0; at < function.frame_words; ++at) {
        out.plain(nova::indexed(lda(3), at, 2));
        out.refer(sta(3), frame + at);
    }
    out.load(3, Address::number(room + 2));
    out.plain(nova::arithmetic(nova::Function::add, 2, 3));
    out.plain(nova::indexed(lda(2), room + 1, 2));
    out.refer(sta(3), sp);
    out.plain(nova::indexed(nova::jmp, 0, 2));
    return out.piece;
}

// Handlers run with interrupts off, so one save area for each is enough.
Piece interrupt_entry(const Piece& handler, int index, int own_index, int words_in_use) {
    constexpr int first = memory_map::first_temp;
    constexpr int carry_slot = 4;
    constexpr int area_item = 1 << 20;  // Stands for the end of the code until that is known.
    WrapperWriter out(handler, debug::Function::Kind::interrupt_entry, {first, first + words_in_use});
    const auto area = [&](int offset) { return Address{own_index, area_item, word(offset)}; };
    const auto copy = [&](Address before_source, Address last_destination) {
        if (words_in_use == 0) return;
        out.load(0, before_source);
        out.load(1, last_destination);
        out.load(3, Address::number(-words_in_use));
        out.plain(nova::blt);
    };
    for (int accumulator = 0; accumulator < 4; ++accumulator) out.refer(sta(accumulator), area(accumulator));
    out.plain(nova::arithmetic(nova::Function::mov, 0, 0, nova::Carry::keep, nova::Shift::left));
    out.refer(sta(0), area(carry_slot));
    copy(Address::number(first - 1), area(carry_slot + words_in_use));
    out.call(index);
    copy(area(carry_slot), Address::number(first + words_in_use - 1));
    out.refer(lda(0), area(carry_slot));
    out.plain(nova::arithmetic(nova::Function::mov, 0, 0, nova::Carry::keep, nova::Shift::right));
    for (int accumulator = 0; accumulator < 4; ++accumulator) out.refer(lda(accumulator), area(accumulator));
    out.plain(nova::bri);
    out.piece.wrapper.save_area = out.piece.size();
    for (Cell& cell : out.piece.cells) {
        if (cell.address.item == area_item) cell.address.item = out.piece.wrapper.save_area;
    }
    out.piece.cells.resize(out.piece.size() + carry_slot + 1 + words_in_use);
    return out.piece;
}

}  // namespace alto::toolchain::linker
