#include "emulator/debugger/decoders/description.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace alto::debugger {

std::string to_text(const Description& description) {
    std::string text;
    for (const Section& section : description) {
        std::size_t widest = 0;
        for (const Detail& detail : section.details) widest = std::max(widest, detail.name.size());
        text += section.title + '\n';
        for (const Detail& detail : section.details) {
            const std::string address = detail.place ? fmt::format("{:6o}  ", address_of(*detail.place)) : "";
            text += fmt::format("  {}{:{}}  {}\n", address, detail.name, widest, detail.value);
        }
    }
    return text;
}

std::string quoted_text(std::string_view bytes) {
    constexpr std::size_t longest = 64;
    std::string text(bytes.substr(0, longest));
    std::ranges::replace_if(
        text, [](char byte) { return byte < ' ' || byte > '~'; }, '.');
    return fmt::format("\"{}\"{}", text, bytes.size() > longest ? "..." : "");
}

}  // namespace alto::debugger
