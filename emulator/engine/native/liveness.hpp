#pragma once

#include <vector>

#include "emulator/engine/native/trace.hpp"

namespace alto::native {

// Which nodes a trace's main path must compute, and how long each result must be kept. Arithmetic that only exits want
// is left to them, since most are never taken.
class Liveness {
public:
    explicit Liveness(const Trace& trace);

    bool on_main_path(std::int32_t node) const { return needed_[node] != 0; }

    // The last node that uses the result; the final exit comes after all nodes.
    std::int32_t last_use(std::int32_t node) const { return last_use_[node]; }

private:
    void require(const Operand& operand);
    void use(const Operand& operand, std::int32_t user);
    void for_exit_operands(const Exit& exit, const auto& visit) const;

    const Trace& trace_;
    std::vector<std::uint8_t> needed_;
    std::vector<std::int32_t> last_use_;
};

}  // namespace alto::native
