#include "microcode/mb_file.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "support/big_endian.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::mu {
namespace {

enum class Block : Word { end = 0, data = 1, address = 2, memory = 4, symbol = 5 };

struct MemoryFormat {
    Memory memory;
    std::string_view name;
    unsigned width;
    unsigned size;
};

constexpr MemoryFormat register_format{Memory::registers, "R", 16, register_count};
constexpr MemoryFormat constant_format{Memory::constants, "CONSTANT", 16, constant_count};
constexpr MemoryFormat instruction_format{Memory::instructions, "INSTRUCTION", 32, bank_words};

// Addresses and data are scrambled as the PROMs are wired.
constexpr unsigned move_bits(unsigned byte, const std::array<unsigned, 8>& places) {
    unsigned moved = 0;
    for (unsigned index = 0; index < places.size(); ++index) moved |= (byte >> index & 1) << places[index];
    return moved;
}

constexpr unsigned scramble_instruction_address(unsigned address) {
    return (address & 01400) | move_bits(~address, {7, 6, 5, 4, 3, 2, 1, 0});
}

constexpr std::uint32_t reverse_nibbles(std::uint32_t bits) {
    bits = (bits & 0x55555555) << 1 | (bits >> 1 & 0x55555555);
    return (bits & 0x33333333) << 2 | (bits >> 2 & 0x33333333);
}

// The two above are their own inverses; this is not.
constexpr unsigned scramble_constant_address(unsigned address) { return move_bits(address, {0, 5, 6, 7, 4, 3, 2, 1}); }
constexpr unsigned unscramble_constant_address(unsigned address) {
    return move_bits(address, {0, 7, 6, 5, 4, 1, 2, 3});
}

class MbWriter {
public:
    void named(Block type, Memory memory, unsigned value, std::string_view name) {
        start(type, memory, value);
        bytes.append(name).append(2 - name.size() % 2, '\0');
    }

    void declare(const MemoryFormat& format) { named(Block::memory, format.memory, format.width, format.name); }

    // The data itself comes next.
    void start_data(Memory memory, unsigned address) {
        start(Block::address, memory, address);
        put_number(bytes, static_cast<Word>(Block::data), 2);
        put_number(bytes, 0, 2);
    }

    std::string bytes;

private:
    void start(Block type, Memory memory, unsigned value) {
        put_number(bytes, static_cast<Word>(type), 2);
        put_number(bytes, static_cast<Word>(memory), 2);
        put_number(bytes, value, 2);
    }
};

class MbReader {
public:
    MbReader(std::string_view bytes, std::string_view name) : bytes_(bytes), name_(name) {}

    Program read() {
        while (true) {
            block_start_ = position_;
            const Word type = next_word();
            switch (static_cast<Block>(type)) {
                case Block::end:
                    if (memories_.empty()) throw fault("it ends before declaring any memory");
                    return std::move(program_);
                case Block::data: read_data(); break;
                case Block::address: read_address(); break;
                case Block::memory: read_memory(); break;
                case Block::symbol: read_symbol(); break;
                default: throw fault(fmt::format("there is no block of type {:o}", type));
            }
        }
    }

private:
    Error fault(std::string_view cause) const {
        return Error("{}: byte {}: not a sound MB file: {}", name_, 2 * block_start_, cause);
    }

    Word next_word() {
        if (position_ >= bytes_.size() / 2) throw fault("it is cut short");
        return word_at(bytes_, position_++);
    }

    std::string_view next_name() {
        const std::string_view rest = bytes_.substr(2 * position_);
        const std::size_t length = rest.find('\0');
        if (length == std::string_view::npos) throw fault("it is cut short");
        position_ += length / 2 + 1;
        return rest.substr(0, length);
    }

    const MemoryFormat& next_memory() {
        const Word number = next_word();
        const auto found = memories_.find(number);
        if (found == memories_.end()) throw fault(fmt::format("memory {} is not declared", number));
        return found->second;
    }

    void check_address(const MemoryFormat& format, unsigned address) const {
        if (address >= format.size) throw fault(fmt::format("{} has no address {:o}", format.name, address));
    }

    void read_memory() {
        const Word number = next_word();
        const Word width = next_word();
        const std::string_view name = next_name();
        for (const MemoryFormat& format : {register_format, constant_format, instruction_format}) {
            if (format.width != width || !equal_ignoring_case(format.name, name)) continue;
            memories_.insert_or_assign(number, format);
            return;
        }
        throw fault(fmt::format("memory {}, {} bits wide, is none of the Alto's", number, width));
    }

    void read_address() {
        current_ = &next_memory();
        address_ = next_word();
    }

    void read_data() {
        if (current_ == nullptr || current_->memory == Memory::registers) throw fault("data has no address");
        check_address(*current_, address_);
        next_word();
        const std::uint32_t first = next_word();
        if (current_->memory == Memory::constants) {
            program_.constants[unscramble_constant_address(address_)] = word(~first);
        } else {
            const std::uint32_t stored = reverse_nibbles(first << 16 | next_word());
            program_.words[scramble_instruction_address(address_)] = Microinstruction::from_stored(stored);
        }
        ++address_;
    }

    void read_symbol() {
        const MemoryFormat& format = next_memory();
        const Word address = next_word();
        check_address(format, address);
        program_.symbols.push_back({format.memory, address, std::string(next_name())});
    }

    std::string_view bytes_;
    std::string_view name_;
    std::size_t position_ = 0;
    std::size_t block_start_ = 0;
    std::map<Word, MemoryFormat> memories_;
    const MemoryFormat* current_ = nullptr;
    unsigned address_ = 0;
    Program program_;
};

}  // namespace

std::string encode_mb(const Program& program) {
    MbWriter file;
    file.declare(register_format);
    file.declare(constant_format);
    for (unsigned address = 0; address < constant_count; ++address) {
        const std::optional<Word>& value = program.constants[address];
        if (!value) continue;
        file.start_data(Memory::constants, scramble_constant_address(address));
        put_number(file.bytes, ~*value, 2);
    }
    file.declare(instruction_format);
    for (unsigned address = 0; address < bank_words; ++address) {
        const std::optional<Microinstruction>& instruction = program.words[address];
        if (!instruction) continue;
        file.start_data(Memory::instructions, scramble_instruction_address(address));
        put_number(file.bytes, reverse_nibbles(instruction->stored()), 4);
    }
    for (const Symbol& symbol : program.symbols) file.named(Block::symbol, symbol.memory, symbol.address, symbol.name);
    put_number(file.bytes, static_cast<Word>(Block::end), 2);
    return std::move(file.bytes);
}

Program decode_mb(std::string_view bytes, std::string_view name) { return MbReader(bytes, name).read(); }

}  // namespace alto::mu
