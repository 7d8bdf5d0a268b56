#include <algorithm>

#include "toolchain/ir/flow.hpp"
#include "toolchain/ir/passes.hpp"
#include "toolchain/object/memory_map.hpp"

namespace alto::toolchain::ir {
namespace {

constexpr int largest_promoted_slot = 8;

// Cytron's construction. A "cell" is one word of a promoted slot.
class SsaBuilder {
public:
    explicit SsaBuilder(Function& function)
        : function_(function), dominators_(function), phi_cells_(function.blocks.size()) {}

    void run() {
        find_escapes();
        place_slots();
        place_phis();
        loaded_.assign(function_.values.size(), none);
        for (const int block : dominators_.preorder()) rename(block);
    }

private:
    struct Cell {
        int local;
        int part;
        std::vector<int> writers;
        bool is_read_across_blocks = false;
        std::vector<std::pair<int, Value>> history;  // Each value that it has had down the dominator tree, and where.
    };

    bool is_slot(Value value) const { return value != none && function_.values[value].kind == ValueInfo::Kind::slot; }

    void find_escapes() {
        for (const Block& block : function_.blocks) {
            for (const Instruction& instruction : block.code) {
                for (std::size_t index = 0; index < instruction.in.size(); ++index) {
                    if (!is_slot(instruction.in[index])) continue;
                    const Target& address = function_.values[instruction.in[index]].target;
                    Slot& slot = function_.slots[address.index];
                    slot.stays_in_memory |= index != 0 || !instruction.has_address() || instruction.is_volatile ||
                                            word(address.offset + instruction.amount) >= slot.size ||
                                            slot.size > largest_promoted_slot;
                }
            }
        }
    }

    // Anything of several words is put at an even address, as display blocks and BITBLT tables must be.
    void place_slots() {
        int& words = function_.stack_words;
        for (const Slot& slot : function_.slots) {
            if (slot.stays_in_memory) {
                words += slot.size > 1 ? words % 2 : 0;
                places_.push_back(words);
                if (slot.local >= 0) function_.locals[slot.local].stack_offset = words;
                words = std::min(words + slot.size, 1 << 24);
            } else {
                places_.push_back(static_cast<int>(cells_.size()));
                for (int part = 0; part < std::min(slot.size, largest_promoted_slot); ++part)
                    cells_.push_back({slot.local, part});
            }
        }
        words += words % 2;
        function_.stack_base = function_.new_value({ValueInfo::Kind::fixed, Target::number(memory_map::stack_pointer)});
    }

    Cell* cell_of(const Instruction& instruction) {
        if (!instruction.has_address() || !is_slot(instruction.in[0])) return nullptr;
        const Target& address = function_.values[instruction.in[0]].target;
        if (function_.slots[address.index].stays_in_memory) return nullptr;
        return &cells_[places_[address.index] + word(address.offset + instruction.amount)];
    }

    std::vector<std::vector<int>> frontiers() const {
        std::vector<std::vector<int>> result(function_.blocks.size());
        for (int join = 1; join < function_.block_count(); ++join) {
            for (int block : function_.blocks[join].predecessors) {
                for (; block != dominators_.parent(join) && (result[block].empty() || result[block].back() != join);
                     block = dominators_.parent(block))
                    result[block].push_back(join);
            }
        }
        return result;
    }

    void find_writers() {
        for (int block = 0; block < function_.block_count(); ++block) {
            for (const Instruction& instruction : function_.blocks[block].code) {
                Cell* cell = cell_of(instruction);
                if (cell == nullptr || (!cell->writers.empty() && cell->writers.back() == block)) continue;
                if (instruction.op == Op::store) cell->writers.push_back(block);
                cell->is_read_across_blocks |= instruction.op == Op::load;
            }
        }
    }

    void place_phis() {
        find_writers();
        const std::vector<std::vector<int>> frontier = frontiers();
        for (Cell& cell : cells_) {
            while (cell.is_read_across_blocks && !cell.writers.empty()) {
                const int writer = cell.writers.back();
                cell.writers.pop_back();
                for (const int join : frontier[writer]) {
                    if (!phi_cells_[join].empty() && phi_cells_[join].back() == &cell) continue;
                    phi_cells_[join].push_back(&cell);
                    Block& block = function_.blocks[join];
                    block.phis.push_back({function_.new_value({.local = cell.local, .part = cell.part}),
                                          std::vector<Value>(block.predecessors.size())});
                    cell.writers.push_back(join);
                }
            }
        }
    }

    // A variable that was never set reads as zero.
    Value current(Cell& cell, int block) {
        while (!cell.history.empty() && !dominators_.dominates(cell.history.back().first, block))
            cell.history.pop_back();
        return cell.history.empty() ? function_.number(0) : cell.history.back().second;
    }

    void assign(Cell& cell, int block, Value value) {
        cell.history.emplace_back(block, value);
        ValueInfo& info = function_.values[value];
        if (info.local >= 0 || info.kind != ValueInfo::Kind::computed) return;
        info.local = cell.local;
        info.part = cell.part;
    }

    Value operand(Value value, Location location, std::vector<Instruction>& code) {
        if (!is_slot(value)) return value == none || loaded_[value] == none ? value : loaded_[value];
        const Target address = function_.values[value].target;
        const Value offset = function_.number(places_[address.index] + address.offset);
        code.push_back({.op = Op::add,
                        .in = operands(function_.stack_base, offset),
                        .out = operands(function_.new_value()),
                        .location = location});
        return code.back().out[0];
    }

    void rename(int index) {
        Block& block = function_.blocks[index];
        for (std::size_t at = 0; at < block.phis.size(); ++at)
            assign(*phi_cells_[index][at], index, block.phis[at].out);
        std::vector<Instruction> code;
        for (Instruction& instruction : block.code) {
            if (Cell* cell = cell_of(instruction); cell == nullptr) {
                for (Value& value : instruction.in) value = operand(value, instruction.location, code);
                if ((instruction.op != Op::enter && instruction.op != Op::leave) || function_.stack_words > 0)
                    code.push_back(instruction);
            } else if (instruction.op == Op::load) {
                loaded_[instruction.out[0]] = current(*cell, index);
            } else {
                assign(*cell, index, operand(instruction.in[1], instruction.location, code));
            }
        }
        block.code = std::move(code);
        for (const int successor : block.successors) {
            Block& next = function_.blocks[successor];
            const int position = next.phis.empty() ? 0 : predecessor_index(next, index);
            for (std::size_t at = 0; at < next.phis.size(); ++at)
                next.phis[at].in[position] = current(*phi_cells_[successor][at], index);
        }
    }

    Function& function_;
    Dominators dominators_;
    std::vector<int> places_;  // For each slot, its stack offset or its first cell.
    std::vector<Cell> cells_;
    std::vector<std::vector<Cell*>> phi_cells_;
    std::vector<Value> loaded_;
};

}  // namespace

void enter_ssa(Function& function) {
    reorder(function);
    join_chains(function);
    split_critical_edges(function);
    SsaBuilder(function).run();
}

}  // namespace alto::toolchain::ir
