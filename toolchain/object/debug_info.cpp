#include "toolchain/object/debug_info.hpp"

#include <algorithm>

#include "toolchain/object/archive.hpp"

namespace alto::toolchain::debug {
namespace {

constexpr archive::Format debug_format{"Altissimo debug information", 1};

bool indexes_are_sound(const Info& info) {
    const auto is_type = [&](int index) { return static_cast<std::size_t>(index) < info.types.size(); };
    const auto typed = [&](const auto& thing) { return is_type(thing.type); };
    const auto sound_type = [&](const Type& type) {
        return is_type(type.target) && std::ranges::all_of(type.members, typed);
    };
    const auto sound_function = [&](const Function& function) {
        return is_type(function.result_type) && std::ranges::all_of(function.locals, typed);
    };
    const auto sound_line = [&](const Line& line) {
        return line.line == 0 || static_cast<std::size_t>(line.file) < info.files.size();
    };
    return std::ranges::all_of(info.types, sound_type) && std::ranges::all_of(info.globals, typed) &&
           std::ranges::all_of(info.functions, sound_function) && std::ranges::all_of(info.lines, sound_line);
}

}  // namespace

const Line* Info::line_at(Word address) const {
    const auto after = std::ranges::upper_bound(lines, address, {}, &Line::address);
    return after == lines.begin() || after[-1].line == 0 ? nullptr : &after[-1];
}

const Function* Info::function_at(Word address) const {
    const auto after = std::ranges::upper_bound(functions, address, {}, [](const Function& f) { return f.code.from; });
    return after == functions.begin() || address >= after[-1].code.to ? nullptr : &after[-1];
}

const Label* Info::label(std::string_view name) const {
    const auto found = std::ranges::find(labels, name, &Label::name);
    return found == labels.end() ? nullptr : &*found;
}

std::vector<Word> Info::addresses_of(std::string_view file, int line) const {
    std::vector<Word> addresses;
    const std::string ending = fmt::format("/{}", file);
    for (const Line& entry : lines) {
        if (entry.line == line && line != 0 && fmt::format("/{}", files[entry.file].name).ends_with(ending))
            addresses.push_back(word(entry.address));
    }
    return addresses;
}

std::string encode(const Info& info) { return archive::encode(debug_format, info); }

Info decode(std::string_view bytes, std::string_view name) {
    Info info = archive::decode<Info>(debug_format, bytes, name);
    if (!indexes_are_sound(info)) throw Error("{}: the debug information is damaged; build the program again", name);
    return info;
}

}  // namespace alto::toolchain::debug
