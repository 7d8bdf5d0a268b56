#pragma once

#include <vector>

#include "microcode/scanner.hpp"
#include "microcode/vocabulary.hpp"

namespace alto::mu {

struct Encoding {
    Microinstruction word;          // NEXT is zero.
    const Token* target = nullptr;  // The label after ':', if there is one.
    std::vector<Complaint> warnings;
};

// Reads the clauses of one instruction. Throws a Complaint if the hardware cannot do what they say.
Encoding encode_clauses(Cursor& cursor, const Vocabulary& vocabulary);

}  // namespace alto::mu
