#include "microcode/program.hpp"

#include <algorithm>

namespace alto::mu {

MicrocodeBank Program::bank() const {
    MicrocodeBank filled{};
    std::ranges::transform(words, filled.begin(), [](const auto& used) { return used.value_or(Microinstruction{}); });
    return filled;
}

std::size_t Program::words_used() const {
    return std::ranges::count_if(words, [](const auto& used) { return used.has_value(); });
}

std::vector<std::string> Program::labels_at(MicroAddress address) const {
    std::vector<std::string> labels;
    for (const Symbol& symbol : symbols) {
        if (symbol.memory == Memory::instructions && symbol.address == address) labels.push_back(symbol.name);
    }
    return labels;
}

std::optional<MicroAddress> Program::address_of(std::string_view label) const {
    for (const Symbol& symbol : symbols) {
        if (symbol.memory == Memory::instructions && symbol.name == label) return symbol.address;
    }
    return std::nullopt;
}

}  // namespace alto::mu
