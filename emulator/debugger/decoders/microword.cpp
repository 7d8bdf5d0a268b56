#include "emulator/debugger/decoders/microword.hpp"

#include <fmt/core.h>

namespace alto::debugger {
namespace {

using EightNames = std::array<std::string_view, 8>;

// Bus sources 3 and 4, and functions 10 to 17.
struct TaskNames {
    std::array<std::string_view, 2> sources;
    EightNames f1;
    EightNames f2;
};

TaskNames names_in(Task task) {
    switch (task) {
        case Task::emulator:
            return {{"_S", "S_"},
                    {"SWMODE", "WRTRAM", "RDRAM", "RMR_", "", "ESRB_", "RSNF", "STARTF"},
                    {"BUSODD", "MAGIC", "DNS_", "ACDEST", "IR_", "IDISP", "ACSOURCE"}};
        case Task::disk_sector:
        case Task::disk_word:
            return {{"_KSTAT", "_KDATA"},
                    {"", "STROBE", "KSTAT_", "INCRECNO", "CLRSTAT", "KCOMM_", "KADR_", "KDATA_"},
                    {"INIT", "RWC", "RECNO", "XFRDAT", "SWRNRDY", "NFER", "STROBON"}};
        case Task::ethernet:
            return {{"", "EIDFCT"},
                    {"", "", "", "EILFCT", "EPFCT", "EWFCT"},
                    {"EODFCT", "EOSFCT", "ERBFCT", "EEFCT", "EBFCT", "ECBFCT", "EISFCT"}};
        case Task::display_word: return {.f2 = {"DDR_"}};
        case Task::cursor: return {.f2 = {"XPREG_", "CSR_"}};
        case Task::display_horizontal: return {.f2 = {"EVENFIELD", "SETMODE"}};
        case Task::display_vertical: return {.f2 = {"EVENFIELD"}};
        default: return {};
    }
}

std::string_view common_or_own(unsigned value, const EightNames& common, const EightNames& own) {
    return value < common.size() ? common[value] : own[value - common.size()];
}

}  // namespace

std::string_view alu_name(Aluf function) {
    constexpr std::array<std::string_view, 16> names{
        "BUS",   "T",       "BUS OR T", "BUS AND T", "BUS XOR T", "BUS+1",         "BUS-1",      "BUS+T",
        "BUS-T", "BUS-T-1", "BUS+T+1",  "BUS+SKIP",  "BUS.T",     "BUS AND NOT T", "unassigned", "unassigned"};
    return names[static_cast<unsigned>(function)];
}

std::string_view source_name(BusSource source, Task task) {
    const auto own = names_in(task).sources;
    return EightNames{"_R", "R_", "", own[0], own[1], "_MD", "_MOUSE", "_DISP"}[static_cast<unsigned>(source)];
}

std::string_view function_name(F1 function, Task task) {
    return common_or_own(static_cast<unsigned>(function),
                         {"", "MAR_", "TASK", "BLOCK", "LSH 1", "RSH 1", "LCY 8", "constant"}, names_in(task).f1);
}

std::string_view function_name(F2 function, Task task) {
    return common_or_own(static_cast<unsigned>(function),
                         {"", "BUS=0", "SH<0", "SH=0", "BUS", "ALUCY", "MD_", "constant"}, names_in(task).f2);
}

std::array<MicroField, 8> describe_fields(Microinstruction word, Task task, const ConstantMemory& constants) {
    const auto field = [](std::string_view name, auto value, std::string_view meaning) {
        return MicroField{name, static_cast<unsigned>(value), std::string(meaning)};
    };
    const bool alternate_bank = word.f1() == F1::load_mar && word.f2() == F2::store;
    const std::string_view t_source = t_loads_from_alu(word.aluf()) ? "ALU" : "BUS";
    return {field("RSEL", word.rsel(),
                  word.uses_constant() ? fmt::format("={:o}", constants[word.constant_address()]) : ""),
            field("ALUF", word.aluf(), alu_name(word.aluf())),
            field("BS", word.bus_source(), word.uses_constant() ? "" : source_name(word.bus_source(), task)),
            field("F1", word.f1(), function_name(word.f1(), task)),
            field("F2", word.f2(), alternate_bank ? "XMAR_" : function_name(word.f2(), task)),
            field("T", word.loads_t(), word.loads_t() ? t_source : ""),
            field("L", word.loads_l(), word.loads_l() ? "ALU" : ""),
            field("NEXT", word.next(), "")};
}

}  // namespace alto::debugger
