#include "microcode/listing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "microcode/fields.hpp"
#include "support/text.hpp"

namespace alto::mu {
namespace {

constexpr std::string_view margin_heading = "addr  word         RS AF BS F1 F2 T L NEXT";

std::string margin(MicroAddress address, std::uint32_t logical) {
    using namespace field;
    return fmt::format("{:04o}  {:011o}  {:2o} {:2o} {:2o} {:2o} {:2o} {} {} {:04o}", address, logical,
                       rsel.of(logical), aluf.of(logical), bs.of(logical), f1.of(logical), f2.of(logical),
                       load_t.of(logical), load_l.of(logical), next.of(logical));
}

void list_files(std::string& text, const Assembly& assembly) {
    std::map<std::pair<unsigned, unsigned>, std::string> margins;
    const MicrocodeBank bank = assembly.program.bank();
    for (MicroAddress address = 0; address < bank_words; ++address) {
        const std::optional<SourceLines>& lines = assembly.map.lines[address];
        if (lines) margins[{lines->file, lines->first}] = margin(address, bank[address].logical);
    }
    const auto out = std::back_inserter(text);
    for (unsigned file = 0; file < assembly.map.files.size(); ++file) {
        const SourceFile& source = assembly.map.files[file];
        if (source.name == built_in_file_name) continue;
        fmt::format_to(out, "{}   line  {}\n", margin_heading, source.name);
        std::vector<std::string_view> lines = split(source.text, '\n');
        if (lines.back().empty()) lines.pop_back();
        for (unsigned line = 1; line <= lines.size(); ++line) {
            const auto found = margins.find({file, line});
            const std::string_view left = found == margins.end() ? std::string_view() : found->second;
            fmt::format_to(out, "{:{}} {:6}  {}\n", left, margin_heading.size(), line, lines[line - 1]);
        }
        text += '\n';
    }
}

void list_labels(std::string& text, const Program& program) {
    std::map<std::string_view, Word> labels;
    for (const Symbol& symbol : program.symbols) {
        if (symbol.memory == Memory::instructions) labels.emplace(symbol.name, symbol.address);
    }
    text += "Labels\n";
    for (const auto& [name, address] : labels) {
        text += fmt::format("{:04o}  {}{}\n", address, name, program.words[address] ? "" : " (no instruction)");
    }
}

void list_free_words(std::string& text, const Program& program) {
    text += fmt::format("\n{} of {} words used. Unused:", program.words_used(), bank_words);
    for (unsigned first = 0; first < bank_words; ++first) {
        if (program.words[first]) continue;
        unsigned last = first;
        while (last + 1 < bank_words && !program.words[last + 1]) ++last;
        text += first == last ? fmt::format(" {:o}", first) : fmt::format(" {:o}-{:o}", first, last);
        first = last;
    }
    text += program.words_used() == bank_words ? " none\n" : "\n";
}

}  // namespace

std::string listing(const Assembly& assembly) {
    std::string text;
    list_files(text, assembly);
    list_labels(text, assembly.program);
    list_free_words(text, assembly.program);
    return text;
}

}  // namespace alto::mu
