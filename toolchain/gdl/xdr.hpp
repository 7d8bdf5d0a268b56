#pragma once

#include <map>
#include <string>

#include "toolchain/gdl/unit_writer.hpp"

namespace alto::toolchain::gdl {

// Generates XDR routines from C's types, and refuses those that cannot be replicated.
class XdrWriter {
public:
    struct Coding {
        std::string statement;  // Encodes or decodes the value, as the stream's operation says.
        std::int64_t words = 0;
    };

    // What a refusal says, and where.
    struct Subject {
        std::string name;
        Position position;
    };

    explicit XdrWriter(UnitWriter& writer) : writer_(writer) {}

    // `place` is a C expression for a value of this type.
    Coding coding_of(const std::string& place, const c::Type& type, const Subject& subject, int depth = 0);

    // Defines `void NAME(struct ...*)` for a STATE, and returns the words of its XDR.
    std::int64_t write_state(const std::string& name, const c::Type& type, const Block& state);

private:
    struct Routine {
        std::string name;
        std::int64_t words = 0;
    };

    Coding array_coding(const std::string& place, const c::Type& type, const Subject& subject, int depth);
    const Routine& write_routine(const std::string& name, const c::Type& type, Position position,
                                 const auto& subject_of, int depth);

    UnitWriter& writer_;
    std::map<const c::Record*, Routine> routines_;
};

}  // namespace alto::toolchain::gdl
