#include "tests/roms/running/specification.hpp"

#include <fmt/core.h>

#include <bit>

#include "tests/roms/running/rig.hpp"

namespace alto::test {
namespace {

struct Unspecified {};

void specified_if(bool condition) {
    if (!condition) throw Unspecified{};
}

int as_signed(Word value) { return static_cast<std::int16_t>(value); }

class Specification {
public:
    explicit Specification(Machine& machine) : machine_(machine), cpu_(machine.cpu) {}

    Promise run() {
        call(cpu_.context(Task::emulator).mpc);
        for (int count = 0; cpu_.context(Task::emulator).bank == Bank::rom0; ++count) {
            specified_if(count < 40);
            promise_.ir = false;
            if (std::exchange(cpu_.skip, false)) ++pc_;
            if (requested()) poll();
            cpu_.ir = load(pc_++);
            execute(cpu_.ir);
        }
        return promise_;
    }

private:
    Location place(unsigned address, bool alternate) const {
        specified_if(word(address) < io_page);
        return location(word(address), alternate ? machine_.memory_registers.alternate_bank(Task::emulator) : 0);
    }
    Word load(unsigned address, bool alternate = false) const { return machine_.peek(place(address, alternate)); }
    void store(unsigned address, unsigned value, bool alternate = false) {
        machine_.poke(place(address, alternate), word(value));
    }
    Word& ac(unsigned number) { return cpu_.r.at(3 - number); }
    bool requested() const { return as_signed(requests_) > 0; }

    void leave_for(unsigned address) {
        cpu_.context(Task::emulator).bank = Bank::ram0;
        cpu_.context(Task::emulator).mpc = address & 01777;
    }
    void hand_over_work(Word value) {
        cpu_.r[reg::work] = value;
        promise_.destroyed.erase(reg::work);
    }

    void call(MicroAddress entry) {
        if (entry == next_instruction) return;
        if (entry == 037) return rom_trap(swap_bytes(cpu_.r[reg::work]));
        promise_.ir = entry != 0105 && entry != 0106 && entry != 0124;
        if (entry >= 0100 && entry < 0160) return augmented(entry - 0100);
        hand_over_work(std::rotl(cpu_.t, entry == 022 ? cpu_.l : entry - 0160));
        promise_.t = true;
        cpu_.t = pc_;
        leave_for(pc_);
    }

    void return_if_called() {
        if (pc_ < io_page) return;
        promise_.t = true;
        hand_over_work(cpu_.t = pc_ & 0777);
        leave_for(cpu_.t);
    }

    void poll() {
        const Word waiting = (requests_ & 077777) | load(0452);
        const Word due = waiting & load(0453);
        store(0452, waiting - (due & -due));
        requests_ = due == 0 ? 0 : interrupts_off;
        if (due == 0) return;
        store(0500, pc_);
        pc_ = load(0501 + std::countr_zero(due));
    }

    void rom_trap(Word instruction) {
        store(0527, pc_);
        pc_ = load(0530 + bits<3, 7>(instruction));
    }

    Word address_in(Word instruction) {
        const unsigned index = bits<6, 7>(instruction);
        if (index == 0) return instruction & 0377;
        return word((index == 1 ? pc_ - 1 : ac(index)) + static_cast<std::int8_t>(instruction));
    }

    void execute(Word instruction) {
        if (bit<0>(instruction)) return arithmetic(instruction);
        if (instruction < 060000) return memory_reference(instruction);
        switch (instruction & 0177400) {
            case 060000: ac(0) = std::rotl(ac(0), ((instruction & 017) != 0 ? instruction : ac(1)) & 017); return;
            case 061000: return augmented(instruction & 0377);
            case 064400:
            case 065000: ac(3) = std::exchange(pc_, load(load(address_in(instruction)))); return;
            case 067000: return convert(address_in(instruction));
            case 077400: return rom_trap(instruction);
            default:
                hand_over_work(swap_bytes(cpu_.l = cpu_.m = instruction));
                promise_.ir = promise_.l_and_m = true;
                leave_for(037);
        }
    }

    void memory_reference(Word instruction) {
        const Word address = bit<5>(instruction) ? load(address_in(instruction)) : address_in(instruction);
        const unsigned operation = bits<3, 4>(instruction);
        if (bit<2>(instruction)) {
            ac(operation) = load(address);
        } else if (bit<1>(instruction)) {
            store(address, ac(operation));
        } else if (operation < 2) {
            if (operation == 1) ac(3) = pc_;
            pc_ = address;
        } else {
            store(address, load(address) + (operation == 2 ? 1 : -1));
            cpu_.skip = load(address) == 0;
        }
    }

    void arithmetic(Word instruction) {
        const unsigned s = ac(bits<1, 2>(instruction));
        const unsigned d = ac(bits<3, 4>(instruction));
        const unsigned not_s = word(~s);
        const bool base = std::array{cpu_.carry, false, true, !cpu_.carry}.at(bits<10, 11>(instruction));
        unsigned result =
            std::array{not_s, not_s + 1, s, s + 1, d + not_s, d + not_s + 1, d + s, d & s}.at(bits<5, 7>(instruction));
        result ^= base ? 0200000 : 0;
        result = std::array{result, result << 1 | result >> 16, result >> 1 | result << 16,
                            (result & 0200000) | swap_bytes(word(result))}
                     .at(bits<8, 9>(instruction));
        const bool carry = (result & 0200000) != 0;
        const bool zero = word(result) == 0;
        cpu_.skip =
            std::array{false, true, !carry, carry, zero, !zero, !carry || zero, carry && !zero}.at(instruction & 7);
        if (bit<12>(instruction)) return;
        ac(bits<3, 4>(instruction)) = word(result);
        cpu_.carry = carry;
    }

    void augmented(unsigned number) {
        switch (number) {
            case 000: requests_ |= interrupts_off; return;
            case 001: return poll();
            case 002: pc_ = load(0500); return poll();
            case 003:
                ac(0) = load(0430);
                ac(1) = cpu_.r[reg::clock];
                return;
            case 004:
                specified_if(ac(0) < 020000);
                ac(0) = 077400 + static_cast<Word>(rig_host);
                return;
            case 005:
            case 006: move_block(number == 005); return return_if_called();
            case 007: cpu_.r[reg::clock] |= ac(0); return;
            case 010: promise_.t = promise_.ir = true; return leave_for(cpu_.t = ac(1));
            case 011: ac(0) = machine_.control_store.read_ram(machine_.traits(), ac(1)); return;
            case 012:
                machine_.control_store.write_ram(machine_.traits(), ac(1), ac(0), ac(3));
                return return_if_called();
            case 013:
                cpu_.skip = requests_ < interrupts_off;
                requests_ |= interrupts_off;
                return;
            case 014: ac(0) = 030003; return;
            case 015: return move_pair(true, false);
            case 016: return move_pair(false, true);
            case 017: return move_pair(true, true);
            case 020: multiply(); return return_if_called();
            case 021: divide(); return return_if_called();
            case 022: machine_.poke(location(0177026), ac(2)); return move_pair(false, true);
            case 023: return store(ac(3), ac(0) ^= ac(1));
            case 024: bitblt(); return return_if_called();
            case 025: ac(0) = load(ac(1), true); return;
            case 026: return store(ac(1), ac(0), true);
            default: return rom_trap(061000);
        }
    }

    void move_pair(bool loads, bool stores) {
        for (const unsigned half : {0, 1}) {
            const Word old = load(ac(3) ^ half);
            if (stores) store(ac(3) ^ half, ac(half));
            if (loads) ac(half) = old;
        }
    }

    void multiply() {
        const std::uint32_t product = std::uint32_t{ac(1)} * ac(2) + ac(0);
        ac(0) = word(product >> 16);
        ac(1) = word(product);
    }

    void divide() {
        if (ac(0) >= ac(2)) return;
        const std::uint32_t dividend = std::uint32_t{ac(0)} << 16 | ac(1);
        ac(0) = word(dividend % ac(2));
        ac(1) = word(dividend / ac(2));
        ++pc_;
    }

    void move_block(bool copies) {
        specified_if(word(-ac(3)) <= 100);
        while (ac(3) != 0) {
            const Word value = copies ? load(++ac(0)) : ac(0);
            store(ac(1) + ++ac(3), value);
            if (requested()) {
                --pc_;
                return;
            }
        }
        if (copies) ++ac(0);
    }

    void convert(Word table) {
        const Word raster = load(table);
        const Word descriptor = ac(3) + load(ac(3));
        const unsigned blanks = bits<0, 7>(load(descriptor + 1));
        const unsigned lines = bits<8, 15>(load(descriptor + 1));
        specified_if(raster < 0400 && lines < 0200);
        ac(1) = load(table + 1) & 017;
        for (unsigned line = 0; line < lines; ++line) {
            const unsigned address = ac(0) + (blanks + 1 + line) * raster;
            const std::uint32_t slice = std::uint32_t{load(descriptor - lines + line)} << (ac(1) + 1);
            if (load(0460 + ac(1)) == 0) {
                store(address, slice >> 16 | slice);
                continue;
            }
            store(address, load(address) | slice >> 16);
            store(address + 1, load(address + 1) | slice);
        }
        ac(3) = load(descriptor) >> 1;
        cpu_.carry = cpu_.skip = bit<15>(load(descriptor));
        promise_.destroyed.insert({010, 035, 036});
    }

    // The word that holds a pixel of the rectangle whose bitmap is described at `form`.
    unsigned word_of_pixel(unsigned form, int x, int y) const {
        return load(form) + (load(form + 3) + y) * load(form + 1) + ((load(form + 2) + x) >> 4);
    }
    Word mask_of_pixel(unsigned form, int x) const { return 0100000 >> ((load(form + 2) + x) & 017); }

    // Reads the whole line before it writes any, so the order of words cannot matter.
    void bitblt_line(unsigned table, int y, Word gray) {
        const Word function = load(table);
        std::vector<bool> sources(load(table + 6));
        for (int x = 0; x < load(table + 6); ++x) {
            sources[x] = (load(word_of_pixel(table + 8, x, y), bit<10>(function)) & mask_of_pixel(table + 8, x)) != 0;
        }
        for (int x = 0; x < load(table + 6); ++x) {
            const unsigned address = word_of_pixel(table + 2, x, y);
            const Word mask = mask_of_pixel(table + 2, x);
            const Word old = load(address, bit<11>(function));
            const bool s = sources[x];
            const bool d = (old & mask) != 0;
            const bool g = (gray & mask) != 0;
            const bool v = std::array{s, !s, s ? g : d, g}.at(bits<12, 13>(function));
            const bool result = std::array{v, d || v, d != v, d && !v}.at(bits<14, 15>(function));
            store(address, result ? old | mask : old & ~mask, bit<11>(function));
        }
    }

    void bitblt() {
        const Word table = ac(2);
        const int width = as_signed(load(table + 6));
        const int height = load(table + 7);
        specified_if(table % 2 == 0 && load(table) < 0100 && width < 1000 && ac(1) <= height && height < 1000);
        promise_.destroyed.insert({reg::ac0, reg::ac3, 010, 035, 036, 041, 042, 043, 044, 045, 046, 047, 050, 051});
        const bool downward = as_signed(load(table + 5) - load(table + 11)) < 0;
        for (; width > 0 && ac(1) < height; ++ac(1)) {
            if (requested()) {
                --pc_;
                return;
            }
            const int to_come = height - 1 - ac(1);
            bitblt_line(table, downward ? ac(1) : to_come, load(table + 12 + to_come % 4));
        }
        ac(1) = 0;
    }

    Machine& machine_;
    Processor& cpu_;
    Word& pc_ = cpu_.r[reg::pc];
    Word& requests_ = cpu_.r[reg::requests];
    Promise promise_;
};

}  // namespace

std::optional<Promise> run_specification(Machine& machine) try {
    return Specification(machine).run();
} catch (const Unspecified&) {
    return std::nullopt;
}

std::string differences(const Machine& got, const Machine& wanted, const Promise& promise) {
    std::string text;
    const auto compare = [&](std::string_view name, unsigned number, unsigned left, unsigned right) {
        if (left != right && text.size() < 500) {
            text += fmt::format("{} {:o} is {:o}, not {:o}; ", name, number, left, right);
        }
    };
    for (unsigned n = 0; n < 040; ++n) {
        if (!promise.destroyed.contains(n)) compare("R", n, got.cpu.r.at(n), wanted.cpu.r.at(n));
        if (!promise.destroyed.contains(040 + n)) compare("S", n, got.cpu.s[0].at(n), wanted.cpu.s[0].at(n));
    }
    compare("CARRY", 0, got.cpu.carry, wanted.cpu.carry);
    compare("SKIP", 0, got.cpu.skip, wanted.cpu.skip);
    if (promise.ir) compare("IR", 0, got.cpu.ir, wanted.cpu.ir);
    if (promise.t) compare("T", 0, got.cpu.t, wanted.cpu.t);
    if (promise.l_and_m) compare("L", 0, got.cpu.l, wanted.cpu.l);
    if (promise.l_and_m) compare("M", 0, got.cpu.m, wanted.cpu.m);
    if (got.cpu.contexts[0] != wanted.cpu.contexts[0]) text += "the way into the RAM differs; ";
    if (got.memory_registers != wanted.memory_registers) text += "the memory's registers differ; ";
    if (got.control_store.bank(Bank::ram0) != wanted.control_store.bank(Bank::ram0)) text += "the RAM differs; ";
    if (got.memory == wanted.memory) return text;
    for (std::uint32_t at = 0; at < Memory::size; ++at) {
        compare("word", at, got.memory.read(Location{at}), wanted.memory.read(Location{at}));
    }
    return text;
}

}  // namespace alto::test
