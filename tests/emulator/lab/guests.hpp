#pragma once

#include <vector>

#include "emulator/media/pack.hpp"

// Nova programs small enough for a boot sector.
namespace alto::test {

// Code grows up from address 3 and constants down from the top of page zero. It uses only AC0.
class BootSector {
public:
    BootSector() {
        words_[0] = 3;  // JMP 3. The disk's status lands on the word between.
        await_zero(0521);
    }

    Word here() const { return next_; }

    void load(Word address) { emit(022000 | constant(address)); }
    void load_constant(Word value) { emit(020000 | constant(value)); }
    void store(Word address) { emit(042000 | constant(address)); }
    void set(Word address, std::initializer_list<Word> values) {
        for (const Word value : values) {
            load_constant(value);
            store(address++);
        }
    }
    void copy(Word from, Word to) {
        load(from);
        store(to);
    }
    void increment(Word address) {
        emit(012000 | constant(address));
        emit(next_ + 1);
    }

    // Stores AC0 at `first`, and the next time it runs in the word after.
    void append_to(Word first) {
        const Word pointer = constant(first);
        emit(042000 | pointer);
        emit(010000 | pointer);
    }

    // An empty display list, which is enough to show that the machine has booted.
    void light_screen() { set(0420, {01100}); }

    void jump(Word address) { emit(address); }
    void halt() { jump(here()); }
    void await_zero(Word address) { loop_on(address, 0101004); }
    void await_nonzero(Word address) { loop_on(address, 0101005); }
    void pause(Word turns) {
        set(counter, {turns});
        emit(014000 | counter);
        jump(here() - 1);
    }

    // STARTF, which leaves the host's address in the low byte of AC0.
    void start_io(Word bits) {
        load_constant(bits);
        emit(061004);
    }

    media::Pack pack(media::SectorIndex index = {}) const {
        media::Pack made(media::DriveKind::diablo31);
        media::Sector sector = made.sector(index);
        sector.data = words_;
        made.write(index, sector);
        return made;
    }

private:
    static constexpr Word counter = 0377;

    void emit(unsigned instruction) { words_.at(next_++ - 1) = word(instruction); }
    Word constant(Word value) {
        words_.at(--lowest_constant_ - 1) = value;
        return lowest_constant_;
    }
    void loop_on(Word address, Word skip) {
        const Word top = here();
        load(address);
        emit(skip);
        jump(top);
    }

    std::array<Word, 256> words_{};
    Word next_ = 3;
    Word lowest_constant_ = counter;
};

// Where the guests below leave what tests look at.
inline constexpr Word guest_count = 02001;
inline constexpr Word guest_log = 04000;
inline constexpr media::SectorIndex written_sector{5};

// Shows the first keyboard word, UTILIN and the mouse's x and y as the first four words of the top row. It logs that
// keyboard word as it was at the start.
inline BootSector mirror_guest() {
    BootSector guest;
    guest.copy(0177034, guest_log);
    guest.set(01000, {0, 4, 01010, 1});
    guest.set(0420, {01000});
    const Word top = guest.here();
    Word place = 01010;
    for (const Word source : std::initializer_list<Word>{0177034, 0177030, 0424, 0425}) guest.copy(source, place++);
    guest.jump(top);
    return guest;
}

// Writes a rising count to the second word of one sector, for ever, going on from the count that it finds there.
inline BootSector writer_guest() {
    BootSector guest;
    const auto transfer = [&](Word command) {
        guest.set(01001, {0, command});
        guest.set(0521, {01000});
        guest.await_nonzero(01001);
    };
    guest.light_screen();
    guest.set(01003, {01020, 01030, guest_count - 1, 0, 0, 0, media::real_address(written_sector)});
    transfer(044000);
    const Word top = guest.here();
    guest.increment(guest_count);
    transfer(044010);
    guest.jump(top);
    return guest;
}

// Broadcasts the next count and its own address, and waits until the microcode has sent that or given up.
inline void send_count(BootSector& guest, Word words) {
    guest.start_io(0);
    guest.store(guest_count + 1);
    guest.increment(guest_count);
    guest.set(0600, {0, 0, 0, 0, 0, 0, words, guest_count - 1});
    guest.start_io(1);
    guest.await_nonzero(0600);
}

inline void receive_packet(BootSector& guest) {
    guest.set(0600, {0, 0, 0, 0, 0400, 03000, 0, 0, 0});
    guest.start_io(2);
    guest.await_nonzero(0600);
}

// Sends packets numbered from 1. A turn of the pause takes about 30 cycles.
inline BootSector talker_guest(Word pause = 2000, Word words = 3) {
    BootSector guest;
    guest.light_screen();
    const Word top = guest.here();
    guest.pause(pause);
    send_count(guest, words);
    guest.jump(top);
    return guest;
}

// Logs the number of each packet that it hears.
inline BootSector listener_guest() {
    BootSector guest;
    guest.light_screen();
    const Word top = guest.here();
    receive_packet(guest);
    guest.load(03001);
    guest.append_to(guest_log);
    guest.jump(top);
    return guest;
}

}  // namespace alto::test
