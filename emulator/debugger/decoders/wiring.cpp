#include "emulator/debugger/decoders/wiring.hpp"

#include <algorithm>

#include "emulator/debugger/decoders/microword.hpp"
#include "emulator/machine/datapath.hpp"
#include "emulator/machine/decoded.hpp"
#include "microcode/program.hpp"

namespace alto::debugger {
namespace {

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) != 0;
}

std::optional<unsigned> register_named(std::string_view source, std::string_view f2, unsigned rsel, Word ir) {
    if (is_among(source, {"_S", "S_"})) return mu::first_s_register + rsel;
    if (!is_among(source, {"_R", "R_"})) return std::nullopt;
    if (!is_among(f2, {"ACSOURCE", "ACDEST", "DNS_"})) return rsel;
    return static_cast<unsigned>(accumulator_address<Number>(rsel, f2 == "ACSOURCE" ? bits<1, 2>(ir) : bits<3, 4>(ir)));
}

}  // namespace

Wiring::Wiring(Microinstruction word, Task task, const ConstantMemory& constants, Word ir) {
    const Decoded decoded(word, constants);
    const std::string_view source = source_name(decoded.source, task);
    const std::string_view f1 = function_name(decoded.f1, task);
    const std::string_view f2 = function_name(decoded.f2, task);

    named_register = register_named(source, f2, word.rsel(), ir);
    loads_r = source == "R_";
    reads_s = source == "_S";
    reads_disp = source == "_DISP";
    if (word.uses_constant() || (decoded.constant != all_ones && source != "S_")) constant = decoded.constant;

    starts_memory = f1 == "MAR_";
    reads_memory = source == "_MD";
    stores = f2 == "MD_" && !starts_memory;

    if (is_among(source, {"_MOUSE", "_KSTAT", "_KDATA", "EIDFCT"})) device_read = source;
    if (is_among(f1, {"RSNF", "EILFCT", "EPFCT"})) device_read = f1;
    if (is_among(f1, {"RMR_", "ESRB_", "STARTF", "KSTAT_", "KCOMM_", "KADR_", "KDATA_"})) device_write = f1;
    if (is_among(f2, {"DDR_", "XPREG_", "CSR_", "SETMODE", "EODFCT"})) device_write = f2;
    const bool tests_bus = is_among(f2, {"BUS=0", "BUS", "BUSODD", "IR_", "SETMODE"});
    const bool tests_shifter = is_among(f2, {"SH<0", "SH=0"});
    if (tests_bus || tests_shifter ||
        is_among(f2, {"ALUCY", "IDISP", "ACSOURCE", "EVENFIELD", "ERBFCT", "EBFCT", "ECBFCT", "INIT", "RWC", "RECNO",
                      "XFRDAT", "SWRNRDY", "NFER", "STROBON"})) {
        test = f2;
    }

    t_from_alu = decoded.loads_t && decoded.t_from_alu;
    t_from_bus = decoded.loads_t && !decoded.t_from_alu;
    alu = decoded.loads_l || starts_memory || t_from_alu;
    alu_takes_bus = alu && decoded.aluf != Aluf::t;
    alu_takes_t = alu && !is_among(alu_name(decoded.aluf), {"BUS", "BUS+1", "BUS-1", "BUS+SKIP"});
    shifter = loads_r || tests_shifter;
    bus = alu_takes_bus || t_from_bus || stores || tests_bus || !device_write.empty();
    reads_r = bus && source == "_R";
}

}  // namespace alto::debugger
