#include "emulator/engine/native/backend.hpp"

#if defined(__x86_64__)

#define XBYAK_NO_OP_NAMES
#include <xbyak/xbyak.h>

#include <algorithm>

#include "emulator/engine/native/code_space.hpp"
#include "emulator/engine/native/liveness.hpp"

namespace alto::native {
namespace {

using Xbyak::Reg64;
using namespace Xbyak::util;

// Main paths fill the first half, and the exits that guards take fill the second.
constexpr std::size_t code_bytes = std::size_t{64} << 20;
constexpr std::size_t largest_trace_bytes = std::size_t{1} << 20;
constexpr int spill_slots = 511;  // Odd, which aligns the stack for calls.

// Between traces, r14 holds the time and ecx an exit's link. Within one, rax and r11 are scratch.
constexpr std::array base_registers{Reg64::RBX, Reg64::RBP, Reg64::R13, Reg64::R12};  // In the order of Base.
constexpr std::array value_registers{Reg64::RCX, Reg64::RDX, Reg64::RSI, Reg64::RDI, Reg64::R8,
                                     Reg64::R9,  Reg64::R10, Reg64::R14, Reg64::R15};
constexpr std::array saved_registers{Reg64::RBX, Reg64::RBP, Reg64::R12, Reg64::R13, Reg64::R14, Reg64::R15};

Reg64 register_of(Base base) { return Reg64(base_registers[static_cast<unsigned>(base)]); }

std::uint32_t immediate(const Operand& operand) { return static_cast<std::uint32_t>(operand.constant); }

struct Assembler : Xbyak::CodeGenerator {
    explicit Assembler(std::uint8_t* buffer) : CodeGenerator(code_bytes, buffer) {}

    std::uint32_t position() const { return static_cast<std::uint32_t>(getSize()); }
    const void* at(std::size_t offset) const { return getCode() + offset; }

    // Returns where the writing ended.
    std::size_t write_at(std::size_t offset, const auto& write) {
        const std::size_t main_path = getSize();
        setSize(offset);
        write();
        const std::size_t end = getSize();
        setSize(main_path);
        return end;
    }

    void call_far(auto* function) {
        mov(rax, reinterpret_cast<std::uintptr_t>(function));
        call(rax);
    }

    std::size_t side_exits_end = code_bytes / 2;
};

// Emits one trace, giving out registers as it goes.
class TraceEmitter {
public:
    TraceEmitter(Assembler& assembler, Code start, const Trace& trace, std::vector<std::uint32_t>& sites)
        : a_(assembler), start_(start), trace_(trace), live_(trace), sites_(sites), homes_(trace.nodes.size()) {
        holders_.fill(Operand::none);
    }

    void emit() {
        hold(r14, 0);
        a_.lea(rax, ptr[r14 + static_cast<std::size_t>(trace_.longest)]);
        a_.cmp(rax, qword[register_of(Base::run)]);
        a_.jg(a_.at(a_.side_exits_end));
        emit_side_exit(0);
        if (trace_.credit != nullptr) {
            a_.mov(rax, reinterpret_cast<std::uintptr_t>(trace_.credit));
            a_.inc(qword[rax]);
        }

        for (present_ = 1; present_ < std::ssize(trace_.nodes); ++present_) {
            if (live_.on_main_path(present_)) emit_node(trace_.nodes[present_]);
        }
        emit_exit(trace_.exits.size() - 1);
    }

private:
    static constexpr int nowhere = -1;

    // Where a result is. It may be in both places.
    struct Home {
        int reg = nowhere;
        int slot = nowhere;
    };

    void hold(const Reg64& reg, std::int32_t node) {
        if (holders_[reg.getIdx()] != Operand::none) homes_[holders_[reg.getIdx()]].reg = nowhere;
        holders_[reg.getIdx()] = node;
        homes_[node].reg = reg.getIdx();
    }

    std::int32_t needed_until(int reg) const {
        return holders_[reg] == Operand::none ? nowhere : live_.last_use(holders_[reg]);
    }

    static Xbyak::Address slot(int number) { return qword[rsp + 8 * static_cast<std::size_t>(number)]; }

    void vacate(int reg) {
        if (holders_[reg] == Operand::none) return;
        Home& home = homes_[holders_[reg]];
        if (needed_until(reg) >= present_ && home.slot == nowhere) {
            if (slots_used_ == spill_slots) throw std::logic_error("a trace has too many live values");
            home.slot = slots_used_++;
            a_.mov(slot(home.slot), Reg64(reg));
        }
        home.reg = nowhere;
        holders_[reg] = Operand::none;
    }

    // A register for the present node's result: one that is free, or else the one wanted for longest.
    Reg64 allocate(const Node& node) {
        const auto is_operand = [&](int reg) { return holders_[reg] == node.a.node || holders_[reg] == node.b.node; };
        const auto cost = [&](int reg) {
            return needed_until(reg) < present_ ? 0 : (is_operand(reg) ? 1 << 20 : 1 << 16) - needed_until(reg);
        };
        const int reg = *std::ranges::min_element(value_registers, {}, cost);
        vacate(reg);
        return Reg64(reg);
    }

    // The same, but it takes over the first operand's register if this is its last use.
    Reg64 allocate_over_first(const Node& node) {
        const bool dies =
            !node.a.is_constant() && homes_[node.a.node].reg != nowhere && live_.last_use(node.a.node) == present_;
        return dies ? Reg64(homes_[node.a.node].reg) : allocate(node);
    }

    void move(const Reg64& to, const Operand& operand) {
        if (operand.is_constant()) return a_.mov(to, operand.constant);
        const Home& home = homes_[operand.node];
        if (!live_.on_main_path(operand.node)) return emit_arithmetic(to, trace_.nodes[operand.node]);
        if (home.reg == nowhere) return a_.mov(to, slot(home.slot));
        if (home.reg != to.getIdx()) a_.mov(to, Reg64(home.reg));
    }

    // The operand's own register if it has one, or else `scratch`, loaded with it.
    Reg64 in_register(const Operand& operand, const Reg64& scratch) {
        if (!operand.is_constant() && homes_[operand.node].reg != nowhere) return Reg64(homes_[operand.node].reg);
        move(scratch, operand);
        return scratch;
    }

    void compare(const Reg64& left, const Operand& right) {
        right.is_constant() ? a_.cmp(left, immediate(right)) : a_.cmp(left, in_register(right, r11));
    }

    // `to` does not hold the second operand, unless that is the first too.
    void emit_arithmetic(const Reg64& to, const Node& node) {
        const Reg64 left = in_register(node.a, to);
        const bool constant = node.b.is_constant();
        if (node.operation == Operation::add) {
            return a_.lea(to, constant ? ptr[left + node.b.constant] : ptr[left + in_register(node.b, r11)]);
        }
        if (node.operation == Operation::less || node.operation == Operation::zero) {
            compare(left, node.b);
            node.operation == Operation::less ? a_.setl(to.cvt8()) : a_.sete(to.cvt8());
            return a_.movzx(to.cvt32(), to.cvt8());
        }
        if (node.operation == Operation::bit_and && node.b == Operand{.constant = all_ones})
            return a_.movzx(to.cvt32(), left.cvt16());
        if (left != to) a_.mov(to, left);
        emit_in_place(to, node.operation, node.b);
    }

    void emit_in_place(const Reg64& to, Operation operation, const Operand& right) {
        if (operation == Operation::shift_left) return a_.shl(to, static_cast<int>(right.constant));
        if (operation == Operation::shift_right) return a_.sar(to, static_cast<int>(right.constant));
        if (operation == Operation::maximum) {
            const Reg64 other = in_register(right, r11);
            a_.cmp(to, other);
            return a_.cmovl(to, other);
        }
        const auto apply = [&](const auto& operand) {
            if (operation == Operation::subtract) a_.sub(to, operand);
            if (operation == Operation::bit_and) a_.and_(to, operand);
            if (operation == Operation::bit_or) a_.or_(to, operand);
            if (operation == Operation::bit_xor) a_.xor_(to, operand);
        };
        right.is_constant() ? apply(immediate(right)) : apply(in_register(right, r11));
    }

    // May use r11, and for a table rax too.
    Xbyak::Address place(const Address& address, const Operand& index) {
        const Xbyak::AddressFrame frame(8 * address.size);
        if (address.base == Base::table) {
            a_.mov(rax, address.offset);
            return frame[rax + in_register(index, r11)];
        }
        const Xbyak::RegExp fixed = register_of(address.base) + address.offset;
        return index.is_constant() ? frame[fixed] : frame[fixed + in_register(index, r11) * address.scale];
    }

    void emit_load(const Node& node) {
        const Reg64 to = allocate_over_first(node);
        const Xbyak::Address from = place(node.address, node.a);
        node.address.size >= 4 ? a_.mov(to.changeBit(8 * node.address.size), from) : a_.movzx(to.cvt32(), from);
        hold(to, present_);
    }

    void emit_store(const Address& address, const Operand& index, const Operand& value) {
        if (value.is_constant()) return a_.mov(place(address, index), value.constant);
        const Reg64 from = in_register(value, rax);
        a_.mov(place(address, index), from.changeBit(8 * address.size));
    }

    void emit_call(const Node& node) {
        move(rax, node.a);
        move(r11, node.b);
        const Reg64 time = homes_[node.c.node].reg == nowhere ? rsi : Reg64(homes_[node.c.node].reg);
        const int time_slot = homes_[node.c.node].reg == nowhere ? homes_[node.c.node].slot : nowhere;
        ++present_;  // What only this call uses need not be kept.
        for (const int reg : value_registers) {
            if (std::ranges::count(saved_registers, reg) == 0) vacate(reg);
        }
        --present_;
        time_slot == nowhere ? a_.mov(rsi, time) : a_.mov(rsi, slot(time_slot));
        a_.mov(rdx, rax);
        a_.mov(rcx, r11);
        a_.mov(rdi, register_of(Base::run));
        a_.call_far(node.helper);
        if (live_.last_use(present_) < present_) return;
        a_.mov(rcx, rax);
        hold(rcx, present_);
    }

    void emit_guard(const Node& node) {
        const void* side = a_.at(a_.side_exits_end);
        const bool swapped = node.a.is_constant() && !node.b.is_constant();
        compare(in_register(swapped ? node.b : node.a, rax), swapped ? node.a : node.b);
        if (node.operation == Operation::leave_if_zero) a_.je(side);
        if (node.operation == Operation::leave_if_not_zero) a_.jne(side);
        if (node.operation == Operation::leave_if_less) swapped ? a_.jg(side) : a_.jl(side);
        if (node.operation == Operation::leave_if_not_less) swapped ? a_.jle(side) : a_.jge(side);
        emit_side_exit(node.exit);
    }

    void emit_node(const Node& node) {
        if (node.operation == Operation::load) return emit_load(node);
        if (node.operation == Operation::store) return emit_store(node.address, node.a, node.b);
        if (node.operation == Operation::call) return emit_call(node);
        if (is_guard(node.operation)) return emit_guard(node);
        const Reg64 to = allocate_over_first(node);
        emit_arithmetic(to, node);
        hold(to, present_);
    }

    void emit_side_exit(std::size_t number) {
        a_.side_exits_end = a_.write_at(a_.side_exits_end, [&] { emit_exit(number); });
    }

    // Into r14 and rdx, though either may hold what the other is made from.
    void emit_time_and_argument(const Exit& exit) {
        move(rax, exit.now);
        const bool ready = exit.argument.is_constant() || homes_[exit.argument.node].reg != nowhere;
        if (ready) {
            move(rdx, exit.argument);
            return a_.mov(r14, rax);
        }
        a_.mov(slot(0), rax);
        move(rax, exit.argument);
        a_.mov(rdx, rax);
        a_.mov(r14, slot(0));
    }

    // It moves no value's home, so the main path can go on as if it were not there.
    void emit_exit(std::size_t number) {
        const Exit& exit = trace_.exits[number];
        for (const Store& store : exit.stores) emit_store(store.address, {}, store.value);
        if (exit.kind == Exit::Kind::route || exit.kind == Exit::Kind::by_ir)
            emit_time_and_argument(exit);
        else if (const Reg64 time = in_register(exit.now, rax); time != r14)
            a_.mov(r14, time);

        if (exit.kind == Exit::Kind::route) {
            a_.mov(rdi, register_of(Base::run));
            a_.mov(rsi, r14);
            a_.call_far(exit.router);
            a_.xor_(ecx, ecx);
            return a_.jmp(rax);
        }
        if (exit.doubt_link != 0) {
            a_.mov(ecx, exit.doubt_link);
            a_.mov(rax, reinterpret_cast<std::uintptr_t>(trace_.credit));
            a_.sub(qword[rax], 2);
            a_.js(a_.at(0));
        }
        if (exit.known_code != 0) return a_.jmp(a_.at(exit.known_code));
        sites_[number] = a_.position();
        a_.mov(ecx, exit.link);
        if (exit.kind != Exit::Kind::by_ir) return a_.jmp(a_.at(0));
        a_.mov(rax, reinterpret_cast<std::uintptr_t>(exit.ir_table));
        a_.mov(edx, dword[rax + rdx * 4]);
        a_.mov(rax, reinterpret_cast<std::uintptr_t>(start_));
        a_.add(rax, rdx);
        a_.jmp(rax);
    }

    Assembler& a_;
    Code start_;
    const Trace& trace_;
    const Liveness live_;
    std::vector<std::uint32_t>& sites_;
    std::vector<Home> homes_;
    std::array<std::int32_t, 16> holders_{};
    std::int32_t present_ = 0;
    int slots_used_ = 1;  // The first is for exits.
};

class X86Backend : public Backend {
public:
    X86Backend() : space_(code_bytes), assembler_(space_.writable()) {
        if (space_.granted()) emit_gates();
    }

    bool usable() const { return space_.granted(); }
    bool wants_careful_traces() const override { return false; }
    Code start() const override { return space_.executable(); }

    bool has_room() const override {
        return std::max(assembler_.getSize() + code_bytes / 2, assembler_.side_exits_end) + largest_trace_bytes <
               code_bytes;
    }

    void clear() override {
        assembler_.setSize(first_trace_);
        assembler_.side_exits_end = code_bytes / 2;
    }

    std::uint32_t emit(const Trace& trace, std::vector<std::uint32_t>& sites) override {
        assembler_.setSize((assembler_.getSize() + 31) & ~std::size_t{31});
        const std::uint32_t begin = assembler_.position();
        sites.assign(trace.exits.size(), 0);
        TraceEmitter(assembler_, start(), trace, sites).emit();
        return begin;
    }

    void redirect(std::uint32_t site, std::uint32_t target) override {
        assembler_.write_at(site, [&] { assembler_.jmp(assembler_.at(target)); });
    }

    // This fits over a trace's test of the time.
    void divert(std::uint32_t head, std::uint32_t link) override {
        assembler_.write_at(head, [&] {
            assembler_.mov(ecx, link);
            assembler_.jmp(assembler_.at(0));
        });
    }

    std::uint32_t enter(Run& run, Code code) override {
        using Gate = std::uint32_t (*)(Machine*, const Memory::Cells*, Outputs*, Run*, Code, Cycle*);
        const auto gate = reinterpret_cast<Gate>(const_cast<std::uint8_t*>(start() + way_in_));
        return gate(&run.machine, &run.machine.memory.cells(), &run.outputs, &run, code, &run.machine.now);
    }

private:
    // The way out comes first, so that an empty place in any table leads to it.
    void emit_gates() {
        Assembler& a = assembler_;
        constexpr std::uint32_t frame_bytes = 8 * (spill_slots + 2);
        const Xbyak::Address clock = qword[rsp + std::size_t{8} * spill_slots];
        a.mov(rax, clock);
        a.mov(qword[rax], r14);
        a.mov(eax, ecx);
        a.add(rsp, frame_bytes);
        std::for_each(saved_registers.rbegin(), saved_registers.rend(), [&](int reg) { a.pop(Reg64(reg)); });
        a.ret();

        way_in_ = a.position();
        for (const int reg : saved_registers) a.push(Reg64(reg));
        a.sub(rsp, frame_bytes);
        a.mov(register_of(Base::machine), rdi);
        a.mov(register_of(Base::memory), rsi);
        a.mov(register_of(Base::outputs), rdx);
        a.mov(register_of(Base::run), rcx);
        a.mov(clock, r9);
        a.mov(r14, qword[r9]);
        a.xor_(ecx, ecx);
        a.jmp(r8);
        first_trace_ = a.position();
    }

    CodeSpace space_;
    Assembler assembler_;
    std::uint32_t way_in_ = 0;
    std::uint32_t first_trace_ = 0;
};

}  // namespace

std::unique_ptr<Backend> Backend::native() {
    auto backend = std::make_unique<X86Backend>();
    return backend->usable() ? std::move(backend) : nullptr;
}

}  // namespace alto::native

#else

std::unique_ptr<alto::native::Backend> alto::native::Backend::native() { return nullptr; }

#endif
