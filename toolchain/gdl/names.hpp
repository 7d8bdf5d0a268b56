#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "toolchain/gdl/syntax.hpp"

// What the generated code calls things. A debugger shows these names.
namespace alto::toolchain::gdl {

inline std::string_view struct_name(const Object& object) { return object.is_game() ? "Game" : object.name.text; }

// Ball_xdr, or for the game itself game_xdr.
inline std::string part_name(const Object& object, std::string_view part) {
    return fmt::format("{}_{}", object.is_game() ? "game" : object.name.text, part);
}

// Ball_UPDATE, Ball_INPUT_2 or Ball_Explode_BODY.
inline std::string body_name(const Object& object, const Section& section) {
    if (section.event == Event::replicated) return fmt::format("{}_BODY", section.name.text);
    std::string name = part_name(object, word_for(section.event));
    if (section.event != Event::input && section.event != Event::timer) return name;
    const auto is_alike = [&](const Section& other) { return other.event == section.event; };
    return fmt::format("{}_{}", name, std::count_if(object.sections.data(), &section + 1, is_alike));
}

}  // namespace alto::toolchain::gdl
