#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "emulator/machine/circuit.hpp"
#include "emulator/machine/task.hpp"
#include "support/cycles.hpp"
#include "support/word.hpp"

namespace alto {

// A word of main memory: its bank above its 16-bit address.
enum class Location : std::uint32_t {};

constexpr Location location(Word address, unsigned bank = 0) { return static_cast<Location>(bank << 16 | address); }
constexpr Word address_of(Location place) { return word(static_cast<std::uint32_t>(place)); }
constexpr unsigned bank_of(Location place) { return static_cast<std::uint32_t>(place) >> 16; }

inline constexpr Word io_page = 0177000;

// Four banks of 64K words. An Alto I reaches only the first.
class Memory {
public:
    static constexpr std::size_t size = 4 << 16;
    static constexpr int page_bits = 8;
    using PageMarks = std::array<bool, (size >> page_bits)>;

    // A machine stores at most three words in five cycles, so the log of writes covers this long.
    static constexpr Cycles longest_undo{12'000};

    // One block, which native code reaches through one pointer. Only `words` is state.
    struct Cells {
        std::array<Word, size> words{};
        PageMarks dirty{};
        std::uint32_t logged = 0;
        std::uint32_t log_mask = 0;  // With 0 the log never grows, which is cheaper than a test in every write.
        std::array<std::uint64_t, 8192> log{};
    };

    const Cells& cells() const { return cells_.front(); }

    template <typename Circuit>
    typename Circuit::Value read(Circuit& circuit, typename Circuit::Value place) const {
        return circuit.get(cells().words, place);
    }

    // The only way in, so that no change escapes the marks or the log.
    template <typename Circuit, typename Value = typename Circuit::Value>
    void write(Circuit& circuit, Value place, Value value) {
        Cells& own = cells_.front();
        const Value logged = circuit.get(own.logged);
        circuit.set(own.log, logged, place << 16 | read(circuit, place));
        circuit.set(own.logged, (logged + 1) & circuit.get(own.log_mask));
        circuit.set(own.dirty, place >> page_bits, 1);
        circuit.set(own.words, place, value);
    }

    Word read(Location place) const { return cells().words[static_cast<std::size_t>(place)]; }
    void write(Location place, Word value) {
        DirectCircuit direct;
        write(direct, to_number(place), Number{value});
    }

    // The pages written since the last call: all that an incremental snapshot must copy.
    PageMarks take_dirty_pages() { return std::exchange(cells_.front().dirty, {}); }

    // Starts an empty log of writes, which undo() can then take back.
    void start_log();
    void stop_log();
    void undo();

    bool operator==(const Memory& other) const { return cells().words == other.cells().words; }
    void visit_state(auto& visit) {
        visit("words", cells_.front().words);
        if (visit.loading) cells_.front().dirty.fill(true);
    }

private:
    std::vector<Cells> cells_ = std::vector<Cells>(1);  // On the heap, and copied with the machine.
};

// The latest memory reference, whichever task started it. It fetches both words of an even and odd pair at once.
// On the Alto II every transfer then swaps their roles.
struct MemoryReference {
    Cycle started{Cycles{-8}};
    Location place{};  // Of the word that the next transfer takes.
    Word latched = 0;  // That word and its neighbour, as they were when the reference started.
    Word neighbour = 0;

    bool operator==(const MemoryReference&) const = default;
    void visit_state(auto& visit) {
        visit("started", started);
        visit("place", place);
        visit.require(static_cast<std::size_t>(place) < Memory::size);
        visit("latched", latched);
        visit("neighbour", neighbour);
    }
};

// The Alto II's memory registers in the I/O page. The memory is faultless, so no error is ever latched.
struct MemoryRegisters {
    std::array<std::uint8_t, task_count> banks{};
    Word error_control = all_ones;

    // A task's register holds its normal bank above its alternate one.
    template <typename Value>
    static Value bank_in(Value bank_register, bool alternate) {
        return alternate ? field<14, 15>(bank_register) : field<12, 13>(bank_register);
    }

    unsigned normal_bank(Task task) const { return bank_in<unsigned>(banks[number_of(task)], false); }
    unsigned alternate_bank(Task task) const { return bank_in<unsigned>(banks[number_of(task)], true); }

    bool operator==(const MemoryRegisters&) const = default;
    void visit_state(auto& visit) {
        visit("banks", banks);
        visit("error_control", error_control);
    }
};

}  // namespace alto
