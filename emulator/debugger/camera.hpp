#pragma once

#include <utility>
#include <vector>

#include "emulator/debugger/paged_bytes.hpp"
#include "emulator/lab/lab.hpp"

namespace alto::debugger {

// A whole lab at one moment. It shares with other stills whatever had not changed.
struct Still {
    struct Pages {
        PagedBytes memory;
        PagedBytes picture;
        bool watched = false;
    };

    Cycle time;
    std::vector<lab::Seat::Outline> seats;
    std::vector<Pages> pages;
    ethernet::Cable cable;
    bool finished = false;

    // About how much of the host's memory it takes beyond an earlier one.
    std::size_t bytes_apart_from(const Still& earlier) const;
};

// For each machine, the pages of memory that it has stored into, and perhaps more.
struct WrittenPages {
    std::vector<Memory::PageMarks> machines;

    void add(std::size_t machine, const Memory::PageMarks& marks);
    void add(const WrittenPages& more);
};

// Takes stills of one lab and puts them back, each at the cost of the pages that differ. Nothing else may take the
// dirty marks of that lab's memories.
class Camera {
public:
    explicit Camera(lab::Lab& lab) : lab_(lab) {}

    Still take();
    void put_back(const Still& still);

    // Since the last call, up to the latest still.
    WrittenPages take_written() { return std::exchange(written_, {}); }

    // Call it when another lab has taken this one's place.
    void forget() { pages_.clear(); }

private:
    void catch_up();

    lab::Lab& lab_;
    std::vector<Still::Pages> pages_;  // As the lab was when last looked at.
    WrittenPages written_;
};

}  // namespace alto::debugger
