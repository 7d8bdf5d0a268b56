#include "emulator/machine/disk_controller.hpp"

#include "emulator/machine/functions.hpp"

namespace alto {
namespace {

namespace kstat {
constexpr Word undriven = 07400;
constexpr Word seek_failed = 0200;
constexpr Word seeking = 0100;
constexpr Word not_ready = 040;
constexpr Word late = 020;
constexpr Word idle_and_completion = 013;
constexpr Word checksum_error = 04;
}  // namespace kstat

constexpr Cycles sector_task_patience{505};  // An 86 us one-shot.
constexpr Cycles strobe_time{341};           // A 58 us one-shot, standing in for the drive's acknowledgement.

}  // namespace

void DiskController::catch_up(Cycle now, std::vector<SectorWrite>& writes) {
    for (Cycle next = deadline(); next <= now; next = deadline()) {
        if (next == late_at_) {
            latched_status_ |= kstat::late;
            late_at_ = never;
        } else if (next == next_word_) {
            finish_slot();
            await_slot(slot_ + 1);
        } else {
            drives_.finish_writing(writes);
            drives_.start_next_sector();
            mark_sector();
        }
    }
}

// Sector marks go on during seeks and with no pack, because it is the sector task that reports errors.
void DiskController::mark_sector() {
    requests_.add(Task::disk_sector);
    late_at_ = drives_.sector_start() + sector_task_patience;
    await_slot(0);
}

void DiskController::await_slot(unsigned slot) {
    slot_ = slot;
    const bool idle = transfer_off_ && word_task_inhibited_;
    next_word_ = idle || slot >= DiskDrives::slot_count ? never : drives_.end_of_slot(slot);
}

void DiskController::finish_slot() {
    const bool gate = !transfer_off_ && !requests_.has(Task::disk_sector) && !fatal();
    const bool writing = action() == Action::write;
    if (!counting_) {
        // The sync word itself is not delivered and wakes nobody.
        counting_ = gate && !writing && drives_.read(slot_) != 0;
        return;
    }
    if (gate && writing) drives_.write(record_, data_out_);
    if (gate && !writing) data_in_ = drives_.read(slot_);
    if (!word_task_inhibited_) requests_.add(Task::disk_word);
}

DiskController::Action DiskController::action() const {
    if (record_ == Record::none) return Action::read;
    const unsigned code = command_ >> (6 - 2 * static_cast<unsigned>(record_)) & 3;
    return static_cast<Action>(std::min(code, 2U));
}

bool DiskController::fatal() const {
    return (latched_status_ & (kstat::seek_failed | kstat::late)) != 0 || !drives_.ready();
}

void DiskController::block(Task task) {
    requests_.remove(task);
    if (task == Task::disk_word) wdinit_ = word_task_inhibited_;
    if (task == Task::disk_sector) late_at_ = never;
}

// The sector task must run before the boot code posts its command, since its first act is to clear the queue.
void DiskController::reset() {
    requests_.add(Task::disk_sector);
    requests_.remove(Task::disk_word);
}

Word DiskController::status(Cycle now) const {
    return word(drives_.sector() << 12 | kstat::undriven | latched_status_ |
                (drives_.seeking(now) ? kstat::seeking : 0) | (drives_.ready() ? 0 : kstat::not_ready));
}

unsigned DiskController::branch(F2 function, Task task, Cycle now) const {
    using namespace disk_tasks;
    if (function < init || function > strobon) return 0;
    if (task == Task::disk_word && wdinit_) return 037;
    if (function == rwc) return std::array{0, 2, 3}[static_cast<unsigned>(action())];
    if (function == recno) return std::array{0, 2, 3, 1}[static_cast<unsigned>(record_)];
    const bool taken = (function == xfrdat && !bit<14>(command_)) ||
                       (function == swrnrdy && (drives_.seeking(now) || !drives_.ready())) ||
                       (function == nfer && !fatal()) || (function == strobon && now < strobe_ends_);
    return taken ? 1 : 0;
}

void DiskController::perform(F1 function, Word bus, Cycle now, std::vector<SectorWrite>& writes) {
    if (function == disk_tasks::strobe && send_address_) {
        const bool restore = bit<15>(data_out_);
        if (!drives_.seek(restore ? 0 : bits<4, 12>(data_out_), now)) latched_status_ |= kstat::seek_failed;
        strobe_ends_ = now + strobe_time;
    } else if (function == disk_tasks::load_kstat) {
        latched_status_ = word((latched_status_ & ~kstat::idle_and_completion) | (bus & kstat::idle_and_completion) |
                               (~bus & kstat::checksum_error));
    } else if (function == disk_tasks::increcno) {
        record_ = static_cast<Record>((static_cast<unsigned>(record_) + 1) % 4);
        drives_.start_record();
    } else if (function == disk_tasks::clrstat) {
        latched_status_ &= kstat::idle_and_completion;
    } else if (function == disk_tasks::load_kcomm) {
        load_kcomm(bus, now);
    } else if (function == disk_tasks::load_kadr) {
        command_ = bus & 0377;
        record_ = Record::header;
        drives_.finish_writing(writes);
        drives_.select(bits<14, 14>(data_out_), bits<13, 13>(data_out_));
        drives_.start_record();
    } else if (function == disk_tasks::load_kdata) {
        data_out_ = bus;
    }
}

// Bit 3 picks the bit clock's source, which makes no difference to whole words.
void DiskController::load_kcomm(Word bus, Cycle now) {
    transfer_off_ = bit<1>(bus);
    word_task_inhibited_ = bit<2>(bus);
    counting_ = bit<4>(bus);
    send_address_ = bit<5>(bus);
    if (word_task_inhibited_) {
        wdinit_ = true;
        requests_.remove(Task::disk_word);
    }
    await_slot(drives_.slot_at(now));
}

}  // namespace alto
