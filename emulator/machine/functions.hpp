#pragma once

#include "microcode/microinstruction.hpp"

// The bus sources and functions whose meaning depends on the task, under the hardware manual's names.
namespace alto {

namespace emulator_task {
inline constexpr F1 swmode{010}, wrtram{011}, rdram{012}, load_rmr{013}, load_esrb{015}, rsnf{016}, startf{017};
inline constexpr F2 busodd{010}, magic{011}, dns{012}, acdest{013}, load_ir{014}, idisp{015}, acsource{016};
}  // namespace emulator_task

namespace disk_tasks {
inline constexpr F1 strobe{011}, load_kstat{012}, increcno{013}, clrstat{014}, load_kcomm{015}, load_kadr{016},
    load_kdata{017};
inline constexpr F2 init{010}, rwc{011}, recno{012}, xfrdat{013}, swrnrdy{014}, nfer{015}, strobon{016};
}  // namespace disk_tasks

namespace ethernet_task {
inline constexpr BusSource eidfct = BusSource::task_4;
inline constexpr F1 eilfct{013}, epfct{014}, ewfct{015};
inline constexpr F2 eodfct{010}, eosfct{011}, erbfct{012}, eefct{013}, ebfct{014}, ecbfct{015}, eisfct{016};
}  // namespace ethernet_task

namespace display_tasks {
inline constexpr F2 load_ddr{010};                   // word task
inline constexpr F2 evenfield{010}, setmode{011};    // horizontal task; the vertical task has EVENFIELD too
inline constexpr F2 load_xpreg{010}, load_csr{011};  // cursor task
}  // namespace display_tasks

}  // namespace alto
