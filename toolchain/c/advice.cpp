#include "toolchain/c/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "support/text.hpp"
#include "toolchain/c/lexer.hpp"

namespace alto::toolchain::c {
namespace {

struct Omission {
    std::string_view names;
    std::string_view advice;
};

constexpr std::array<Omission, 6> omissions{
    {{"int8_t uint8_t", "the narrowest types have 16 bits, as uint_least8_t does"},
     {"int64_t uint64_t", "the widest type is the 32-bit long"},
     {"fopen fclose fread fwrite fscanf", "there are no files, only the keyboard and the screen"},
     {"gets", "use fgets"},
     {"sleep usleep", "use wait_fields, from <alto/clock.h>"},
     {"math.h float.h sqrt sin cos atan2 pow", "there is no floating point, but see <alto/fixed.h>"}}};

std::string advice_on_omission(std::string_view name) {
    const auto* found = std::ranges::find_if(
        omissions, [&](const Omission& one) { return std::ranges::count(split(one.names, ' '), name) != 0; });
    return std::string(found == omissions.end() ? "" : found->advice);
}

bool is_for_programs(const EmbeddedFile& header) { return header.name.find("internal") == std::string_view::npos; }

// A guess from the tokens alone: a macro, or a name that ends a declarator at file scope or in an enum.
bool seems_to_declare(std::string_view header, std::string_view name) {
    std::vector<std::string_view> code;
    bool is_directive = false;
    for (const std::string_view line : split(header, '\n')) {
        const std::vector<std::string_view> tokens = tokens_of_line(line);
        if (line.starts_with("#define") && tokens.size() > 2 && tokens[2] == name) return true;
        is_directive |= line.starts_with('#');
        if (!is_directive) code.insert(code.end(), tokens.begin(), tokens.end());
        is_directive &= line.ends_with('\\');
    }
    int depth = 0;
    bool in_enum = false;
    for (std::size_t at = 0; at + 1 < code.size(); ++at) {
        const std::string_view token = code[at];
        if (token == name && depth == (in_enum ? 1 : 0) && code[at + 1].find_first_of("([;,=}") == 0) return true;
        if (token == "(" || token == "{") ++depth;
        if (token == ")" || token == "}") --depth;
        in_enum = token == "enum" || (in_enum && token != "}");
    }
    return false;
}

}  // namespace

std::string advice_on_name(std::string_view name, std::span<const EmbeddedFile> headers) {
    for (const EmbeddedFile& header : headers) {
        if (is_for_programs(header) && seems_to_declare(header.bytes, name))
            return fmt::format("is #include <{}> missing?", header.name);
    }
    return advice_on_omission(name);
}

std::string advice_on_header(std::string_view name, std::span<const EmbeddedFile> headers) {
    if (std::string advice = advice_on_omission(name); !advice.empty()) return advice;
    std::vector<std::string_view> names;
    for (const EmbeddedFile& header : headers) {
        if (!is_for_programs(header)) continue;
        if (Path(header.name).filename() == Path(name).filename()) return fmt::format("write <{}>", header.name);
        names.push_back(header.name);
    }
    return fmt::format("name its folder with -I, or use the runtime's: {}", fmt::join(names, " "));
}

}  // namespace alto::toolchain::c
