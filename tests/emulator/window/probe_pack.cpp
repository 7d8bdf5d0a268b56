#include "tests/emulator/window/probe_pack.hpp"

#include <array>

#include "emulator/machine/picture.hpp"
#include "emulator/media/pack_image.hpp"

namespace alto::test {
namespace {

// The boot sector is read into addresses 1 to 0400, and entered at 1.
class BootSector {
public:
    enum Opcode : Word { jmp = 0, isz = 010000, dsz = 014000, lda = 020000, sta = 040000 };
    static constexpr Word ac1 = 04000;
    static constexpr Word indirect = 02000;
    static constexpr Word and_1_0 = 0123400;
    static constexpr Word com_0_0 = 0100000;

    // The disk also takes word 1 as the address of its next command, and posts an error in the word after that.
    BootSector() {
        memory_[1] = jmp | 3;
        memory_[3] = jmp | next_instruction_;
    }

    Word here() const { return next_instruction_; }
    void emit(std::initializer_list<int> instructions) {
        for (const int instruction : instructions) memory_.at(next_instruction_++) = word(instruction);
    }

    // Returns their address.
    Word data(std::initializer_list<int> words) {
        const Word start = next_datum_;
        for (const int value : words) memory_.at(next_datum_++) = word(value);
        return start;
    }

    media::Sector sector() const {
        media::Sector sector;
        std::copy(memory_.begin() + 1, memory_.end(), sector.data.begin());
        return sector;
    }

private:
    std::array<Word, 0401> memory_{};
    Word next_instruction_ = 020;
    Word next_datum_ = 0200;
};

}  // namespace

std::string probe_pack() {
    using enum BootSector::Opcode;
    constexpr int indirect = BootSector::indirect;
    constexpr int board = 010000;
    constexpr int board_lines = screen_height - probe_lines;

    // The display wants these at even addresses. A display block is: next, width, bitmap, half its height.
    BootSector boot;
    const int now = boot.data({0, 0, 0, 0, 0, 0, 0, 0});
    const int ever = boot.data({-1, -1, -1, -1, -1, 0, 0, 0});
    const int board_block = boot.data({0, words_per_line, board, board_lines / 2});
    const int first_block = boot.data({board_block, probe_words, now, probe_lines / 2});

    const int place = boot.data({board});
    const int lines_left = boot.data({board_lines});
    const int words_left = boot.data({0});
    boot.emit({lda | boot.data({0125252})});
    const int next_line = boot.here();
    boot.emit({lda | BootSector::ac1 | (board_block + 1), sta | BootSector::ac1 | words_left});
    const int next_word = boot.here();
    boot.emit({sta | indirect | place, isz | place, dsz | words_left, jmp | next_word});
    boot.emit({BootSector::com_0_0, dsz | lines_left, jmp | next_line});
    boot.emit({lda | boot.data({first_block}), sta | indirect | boot.data({0420})});

    const int again = boot.here();
    int slot = 0;
    for (const int address : {0177034, 0177035, 0177036, 0177037, 0177030, 0424, 0425}) {
        boot.emit({lda | indirect | boot.data({address}), sta | (now + slot)});
        if (slot < probe_mouse_word) {
            boot.emit({lda | BootSector::ac1 | (ever + slot), BootSector::and_1_0, sta | (ever + slot)});
        }
        ++slot;
    }
    boot.emit({jmp | again});

    media::Pack pack(media::DriveKind::diablo31);
    pack.write({}, boot.sector());
    return media::encode_pack(pack);
}

}  // namespace alto::test
