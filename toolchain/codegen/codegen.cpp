#include "toolchain/codegen/codegen.hpp"

#include "toolchain/codegen/allocation.hpp"
#include "toolchain/ir/passes.hpp"

namespace alto::toolchain {

Section generate_code(ir::Function function) {
    ir::schedule(function);
    ir::leave_ssa(function);
    for (;;) {
        const codegen::Analysis analysis(function);
        const std::vector<codegen::BlockPlan> plans = codegen::allocate(analysis);
        const codegen::Homes homes = codegen::assign_homes(analysis, plans);
        if (homes.left_over.empty()) return codegen::emit(analysis, plans, homes);
        codegen::move_to_stack(function, homes.left_over);
    }
}

}  // namespace alto::toolchain
