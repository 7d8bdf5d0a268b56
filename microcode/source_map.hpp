#pragma once

#include <array>
#include <optional>
#include <vector>

#include "microcode/microinstruction.hpp"
#include "microcode/source.hpp"

namespace alto::mu {

// The lines of one instruction, counted from 1, in one of SourceMap::files.
struct SourceLines {
    unsigned file = 0;
    unsigned first = 0;
    unsigned last = 0;

    bool operator==(const SourceLines&) const = default;
};

// Where each word came from. Its labels are in the Program.
struct SourceMap {
    std::vector<SourceFile> files;  // In the order in which they were opened.
    std::array<std::optional<SourceLines>, bank_words> lines;

    // The word whose instruction covers that line.
    std::optional<MicroAddress> address_at(unsigned file, unsigned line) const {
        for (MicroAddress address = 0; address < bank_words; ++address) {
            const std::optional<SourceLines>& span = lines[address];
            if (span && span->file == file && span->first <= line && line <= span->last) return address;
        }
        return std::nullopt;
    }
};

}  // namespace alto::mu
