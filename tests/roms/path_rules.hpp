#pragma once

#include <bitset>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "microcode/program.hpp"

namespace alto::test {

// Where a task begins, or where microcode in the RAM may come in.
struct PathEntry {
    unsigned task = 0;
    MicroAddress address = 0;
    bool brings_t_and_l = false;
};

// By the label of a table's first word, the offsets that a dispatch can add to it. Needed only where the data rules
// out some that the hardware could produce.
using DispatchTables = std::map<std::string, std::vector<unsigned>>;

struct PathReport {
    std::set<std::string> faults;
    std::bitset<bank_words> reached;
    std::map<unsigned, std::set<unsigned>> registers_loaded;  // By task; S registers are numbered from 040.
    std::map<unsigned, int> longest_run;                      // By task: cycles from one chance to switch to the next.
};

// Follows both ways of every branch, and reports what a real Alto II would not forgive.
PathReport walk_paths(const mu::Program& program, const std::vector<PathEntry>& entries,
                      const DispatchTables& tables = {});

}  // namespace alto::test
