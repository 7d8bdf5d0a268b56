#pragma once

#include <algorithm>

#include "emulator/machine/disk_drives.hpp"
#include "emulator/machine/task.hpp"
#include "microcode/microinstruction.hpp"

namespace alto {

// The disk controller, a word at a time, as the sector and word tasks see it.
class DiskController {
public:
    DiskController() { mark_sector(); }

    DiskDrives& drives() { return drives_; }
    const DiskDrives& drives() const { return drives_; }

    Cycle deadline() const { return std::min({drives_.next_sector(), late_at_, next_word_}); }
    void catch_up(Cycle now, std::vector<SectorWrite>& writes);

    TaskSet wakeups() const { return requests_; }
    void task_starts(Task task) {
        if (task == Task::disk_sector) late_at_ = never;
    }
    void block(Task task);
    void reset();

    Word status(Cycle now) const;
    Word data() const { return data_in_; }
    unsigned branch(F2 function, Task task, Cycle now) const;
    void perform(F1 function, Word bus, Cycle now, std::vector<SectorWrite>& writes);

    bool operator==(const DiskController&) const = default;
    void visit_state(auto& visit) {
        visit("drives", drives_);
        visit("requests", requests_);
        visit("data_out", data_out_);
        visit("data_in", data_in_);
        visit("command", command_);
        visit("record", record_);
        visit.require(record_ <= Record::none);
        visit("transfer_off", transfer_off_);
        visit("word_task_inhibited", word_task_inhibited_);
        visit("counting", counting_);
        visit("send_address", send_address_);
        visit("wdinit", wdinit_);
        visit("latched_status", latched_status_);
        visit("strobe_ends", strobe_ends_);
        visit("late_at", late_at_);
        visit("slot", slot_);
        visit("next_word", next_word_);
    }

private:
    enum class Action : std::uint8_t { read, check, write };

    Action action() const;
    bool fatal() const;
    void mark_sector();
    void await_slot(unsigned slot);
    void finish_slot();
    void load_kcomm(Word bus, Cycle now);

    DiskDrives drives_;
    TaskSet requests_;
    Word data_out_ = 0;  // KDATA is two registers: the checksum test loads this and then reads the other.
    Word data_in_ = 0;
    Word command_ = 0;  // KADR
    Record record_ = Record::header;

    // KCOM
    bool transfer_off_ = true;
    bool word_task_inhibited_ = true;
    bool counting_ = true;  // Clear while waiting for a sync bit.
    bool send_address_ = true;

    bool wdinit_ = true;  // Steers the word task back to its start from wherever the last transfer left it.
    Word latched_status_ = 0;
    Cycle strobe_ends_;
    Cycle late_at_ = never;
    std::uint32_t slot_ = 0;
    Cycle next_word_ = never;  // The end of that slot, unless nothing would come of it.
};

}  // namespace alto
