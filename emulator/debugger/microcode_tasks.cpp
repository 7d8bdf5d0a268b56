#include "emulator/debugger/microcode_tasks.hpp"

#include <deque>
#include <set>

#include "emulator/machine/functions.hpp"

namespace alto::debugger {
namespace {

// The bits that an instruction may OR into the next one's NEXT.
unsigned branch_bits(F2 f2, Task task) {
    if (f2 == F2::bus_zero || f2 == F2::shifter_negative || f2 == F2::shifter_zero || f2 == F2::alu_carry) return 1;
    if (f2 <= F2::constant) return 0;
    switch (task) {
        case Task::emulator: return f2 == emulator_task::busodd ? 1 : (f2 >= emulator_task::load_ir ? 017 : 0);
        case Task::disk_sector:
        case Task::disk_word:
            if (f2 == disk_tasks::init) return 0;
            return f2 == disk_tasks::rwc || f2 == disk_tasks::recno ? 3 : 1;
        case Task::ethernet:
            if (f2 == ethernet_task::ecbfct) return 04;
            return f2 == ethernet_task::erbfct || f2 == ethernet_task::ebfct ? 014 : 0;
        case Task::display_horizontal:
        case Task::display_vertical: return 1;
        default: return 0;
    }
}

struct Visit {
    Task task;
    MicroAddress address;
    unsigned pending_bits;
};

}  // namespace

// A dispatch seldom uses all its ways, and other code fills the gaps. So sure successors are followed first, then
// two-way branches, and a word goes to the first task that reaches it.
std::array<std::optional<Task>, bank_words> tasks_reaching(const MicrocodeBank& words) {
    std::array<std::optional<Task>, bank_words> tasks{};
    std::deque<Visit> likely;
    std::deque<Visit> doubtful;
    std::set<std::pair<MicroAddress, unsigned>> seen;
    for (const Task task :
         {Task::emulator, Task::disk_sector, Task::ethernet, Task::refresh, Task::display_word, Task::cursor,
          Task::display_horizontal, Task::display_vertical, Task::parity, Task::disk_word}) {
        if (words[number_of(task)] != Microinstruction{}) likely.push_back({task, word(number_of(task)), 0});
    }
    while (!likely.empty() || !doubtful.empty()) {
        std::deque<Visit>& queue = likely.empty() ? doubtful : likely;
        const Visit visit = queue.front();
        queue.pop_front();
        if (tasks[visit.address].value_or(visit.task) != visit.task ||
            !seen.emplace(visit.address, visit.pending_bits).second)
            continue;
        tasks[visit.address] = visit.task;

        const Microinstruction instruction = words[visit.address];
        const unsigned bits = branch_bits(instruction.f2(), visit.task);
        const bool two_way = std::has_single_bit(visit.pending_bits);
        for (unsigned way = 0; way <= visit.pending_bits; ++way) {
            if ((way & ~visit.pending_bits) != 0) continue;
            const Visit next{visit.task, word(instruction.next() | way), bits};
            visit.pending_bits == 0 ? likely.push_front(next) : (two_way ? likely : doubtful).push_back(next);
        }
    }
    return tasks;
}

}  // namespace alto::debugger
