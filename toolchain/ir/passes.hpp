#pragma once

#include "toolchain/ir/ir.hpp"

namespace alto::toolchain::ir {

// Runs the passes below, but for the last two, which are the code generator's. The result is in SSA form.
void optimize(Function& function);

// Turns the words of slots whose addresses go nowhere into values, and puts the other slots on the stack.
void enter_ssa(Function& function);

// Folds constants, applies identities, and reuses what has been computed or loaded. Multiplications by constants
// become shifts and additions only when `is_last`, since loops are better served by seeing them whole.
void simplify(Function& function, bool is_last);

void remove_dead_code(Function& function);

// Where a result is set only to be tested, as by an inlined predicate, goes straight to the outcome.
// Returns whether it changed anything.
bool thread_jumps(Function& function);

// Finds the range of every value, and with it makes signed operations cheaper and loops countable.
void use_ranges(Function& function);

void hoist_invariants(Function& function);

// A signed comparison is an unsigned one of the operands plus 0100000, and an invariant can have that added once.
void bias_loop_comparisons(Function& function);

// Steps pointers instead of indexing, and counts up to zero where the index serves nothing else.
void reduce_induction_variables(Function& function);

// Turns loops that fill or copy into BLKS and BLT.
void use_block_instructions(Function& function);

// Arranges each block for four accumulators and for ISZ and DSZ.
void schedule(Function& function);

// The result has no phis, and its values may be assigned more than once.
void leave_ssa(Function& function);

}  // namespace alto::toolchain::ir
