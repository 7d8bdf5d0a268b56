#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>

#include "microcode/assembler.hpp"

namespace alto::test {

using MuFiles = std::map<std::string, std::string, std::less<>>;

// Assembles `text` as main.mu, with only `files` to include.
inline mu::Assembly assemble_text(const std::string& text, const MuFiles& files = {}) {
    return mu::assemble({{"main.mu", text}}, [&](std::string_view name, std::string_view /*includer*/) {
        const auto found = files.find(name);
        return found == files.end() ? std::nullopt : std::optional<mu::SourceFile>({found->first, found->second});
    });
}

inline std::string messages_for(const std::string& text, const MuFiles& files = {}) {
    return to_text(assemble_text(text, files).diagnostics);
}

// Counts the 1 bits of AC0 into AC1.
inline const std::string count_ones = R"(#AltoConsts23.mu;
$AC0 $R3;
$AC1 $R2;
$Count $R41;
$Home $L4020,0,0;
!1,2,More,Done;
%1,1777,100,Ones;
Ones: L_ 0;
      Count_ L;
Scan: L_ AC0-1, BUS=0;  the rest of the line; is a comment
      T_ AC0, :More;
More: L_ M AND T;
      AC0_ L;
      L_ Count+1,
         TASK;
      Count_ L, :Scan;
Done: L_ Count, SWMODE;
      AC1_ L, :Home;
)";

}  // namespace alto::test
