#include "emulator/debugger/camera.hpp"

#include <algorithm>
#include <cstring>

#include "emulator/lab/pack_shelf.hpp"
#include "support/state_stream.hpp"

namespace alto::debugger {
namespace {

// Packs share by the cylinder, so a sector that lies elsewhere shows a cylinder of its own.
std::size_t pack_bytes_apart(const std::optional<media::Pack>& pack, const std::optional<media::Pack>& earlier) {
    if (!pack) return 0;
    const unsigned cylinders = media::cylinder_count(pack->kind());
    std::size_t bytes = 0;
    for (unsigned cylinder = 0; cylinder < cylinders; ++cylinder) {
        const media::SectorIndex first = media::sector_index(cylinder, 0, 0);
        if (!earlier || !earlier->holds(first) || &earlier->sector(first) != &pack->sector(first))
            bytes += media::sectors_per_cylinder * sizeof(media::Sector);
    }
    return bytes == 0 ? 0 : bytes + cylinders * sizeof(std::shared_ptr<void>);
}

std::size_t core_bytes_apart(const MachineCore& core, const MachineCore& earlier) {
    std::size_t bytes = 0;
    for (unsigned unit = 0; unit < unit_count; ++unit)
        bytes += pack_bytes_apart(core.disk.drives().pack(unit), earlier.disk.drives().pack(unit));
    for (unsigned number = 0; number < bank_count; ++number) {
        const auto bank = static_cast<Bank>(number);
        if (core.control_store.loaded(bank) != earlier.control_store.loaded(bank)) bytes += sizeof(LoadedBank);
    }
    return bytes;
}

void write_page(Memory& memory, std::size_t offset, PagedBytes::Bytes page) {
    std::array<Word, PagedBytes::page_size / sizeof(Word)> words{};
    std::memcpy(words.data(), page.data(), page.size());
    std::size_t place = offset / sizeof(Word);
    for (const Word value : words) memory.write(static_cast<Location>(place++), value);
}

}  // namespace

std::size_t Still::bytes_apart_from(const Still& earlier) const {
    constexpr std::size_t small_parts = 1024;  // The signal that a station hears, and its queues on the cable.
    StateWriter writer;
    writer.write(cable);
    std::size_t bytes = sizeof(Still) + small_parts + 2 * writer.stream().size();
    for (std::size_t number = 0; number < seats.size(); ++number) {
        bytes += sizeof(lab::Seat::Outline) + sizeof(Pages) + small_parts +
                 core_bytes_apart(seats[number].checkpoint.core, earlier.seats[number].checkpoint.core) +
                 pages[number].memory.bytes_apart_from(earlier.pages[number].memory) +
                 pages[number].picture.bytes_apart_from(earlier.pages[number].picture);
    }
    return bytes;
}

void WrittenPages::add(std::size_t machine, const Memory::PageMarks& marks) {
    if (machine >= machines.size()) machines.resize(machine + 1);
    std::ranges::transform(marks, machines[machine], machines[machine].begin(), std::bit_or{});
}

void WrittenPages::add(const WrittenPages& more) {
    for (std::size_t machine = 0; machine < more.machines.size(); ++machine) add(machine, more.machines[machine]);
}

void Camera::catch_up() {
    const bool first_look = pages_.empty();
    pages_.resize(lab_.seats().size());
    for (std::size_t number = 0; number < pages_.size(); ++number) {
        Still::Pages& pages = pages_[number];
        Memory& memory = lab_.seat(number).machine_to_edit().memory;
        const Memory::PageMarks marks = memory.take_dirty_pages();
        pages.memory.update(std::as_bytes(std::span(memory.cells().words)), first_look ? nullptr : &marks);
        written_.add(number, marks);

        const Picture& picture = lab_.seats()[number].picture();
        if (first_look || picture.watched || pages.watched)
            pages.picture.update(std::as_bytes(std::span(picture.rows)));
        pages.watched = picture.watched;
    }
}

Still Camera::take() {
    catch_up();
    Still still{.time = lab_.now(), .pages = pages_, .cable = lab_.cable(), .finished = lab_.finished()};
    still.seats.reserve(pages_.size());
    for (const lab::Seat& seat : lab_.seats()) still.seats.push_back(seat.outline());
    return still;
}

void Camera::put_back(const Still& still) {
    catch_up();
    for (std::size_t number = 0; number < pages_.size(); ++number) {
        lab::Seat& seat = lab_.seat(number);
        seat.put_back(still.seats[number]);

        Memory& memory = seat.machine_to_edit().memory;
        still.pages[number].memory.for_each_unshared(
            pages_[number].memory,
            [&](std::size_t offset, PagedBytes::Bytes page) { write_page(memory, offset, page); });
        memory.take_dirty_pages();
        pages_[number].memory = still.pages[number].memory;

        const std::span<std::byte> rows = std::as_writable_bytes(std::span(seat.picture_to_edit().rows));
        still.pages[number].picture.for_each_unshared(
            pages_[number].picture, [&](std::size_t offset, PagedBytes::Bytes page) {
                std::memcpy(&rows[offset], page.data(), std::min(page.size(), rows.size() - offset));
            });
        pages_[number].picture = still.pages[number].picture;
    }
    lab_.put_back(still.cable, still.finished);
}

}  // namespace alto::debugger
