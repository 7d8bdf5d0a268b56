#pragma once

#include <map>
#include <memory>
#include <random>

#include "emulator/hosted/site.hpp"
#include "emulator/lab/lab.hpp"
#include "ethernet/addresses.hpp"

namespace alto::test {

// Host sites on one cable with a lab's Altos, or by themselves. The same seed gives the same run. Link with
// alto_hosted and alto_lab.
//
// Sites send through the lab's gateway, so they contend with the Altos, who suffer their own cable's faults. `faults`
// and `repeat` are drawn for each frame that a site would hear. In their partitions a station's number is its address.
class MixedCable : private lab::Outside {
public:
    explicit MixedCable(lab::Lab* altos = nullptr, ethernet::Faults faults = {}, ethernet::Chance repeat = {})
        : altos_(altos), faults_(std::move(faults)), repeat_(repeat), luck_(faults_.seed) {
        if (altos != nullptr) now_ = altos->now();
    }

    // It starts now, with its screen not watched.
    hosted::Site& add(const hosted::Module& module, Host host, const toolchain::Parameters& parameters = {}) {
        hosted::Site& site = *(sites[host] = std::make_unique<hosted::Site>(module, host, parameters, now_));
        site.set_watched(false);
        return site;
    }

    Cycle now() const { return now_; }

    void run_until(Cycle until) {
        while (now_ < until) {
            now_ = std::min(until, now_ + slice);
            if (altos_ != nullptr) altos_->run_until(now_, *runner_, *this);
            for (auto due = travelling_.begin(); due != travelling_.end() && due->first <= now_;) {
                auto& [listener, packet] = due->second;
                if (sites.contains(listener)) sites[listener]->hear(std::move(packet));
                due = travelling_.erase(due);
            }
            for (const auto& [host, site] : sites) {
                site->run_until(now_);
                for (const ethernet::Frame& frame : site->take_frames()) send(frame);
            }
        }
    }

    std::map<Host, std::unique_ptr<hosted::Site>> sites;  // Erase one to switch it off.
    std::function<void(const ethernet::Frame&)> on_frame = [](const ethernet::Frame& /*frame*/) {};

private:
    static constexpr Cycles slice{6'000};
    static constexpr Cycles longest_hold = std::chrono::milliseconds{150};

    bool happens(ethernet::Chance chance) {
        return luck_() % static_cast<unsigned>(ethernet::Chance::certain) < static_cast<unsigned>(chance);
    }
    Cycles up_to(Cycles most) { return Cycles{luck_() % (most.count() + 1)}; }

    void send(const ethernet::Frame& frame) {
        if (altos_ == nullptr || altos_->finished()) return frame_sent(frame);
        altos_->import({frame.start + slice, ethernet::turnaround / 2, frame.packet});
    }

    void frame_imported(const ethernet::Frame& frame) override { frame_sent(frame); }

    void frame_sent(const ethernet::Frame& frame) override {
        if (frame.packet.empty()) return;
        on_frame(frame);
        const Host source = ethernet::source_of(frame.packet);
        for (const auto& entry : sites) {
            const Host listener = entry.first;
            const auto separates = [&](const ethernet::Partition& partition) {
                return partition.separates(static_cast<ethernet::Station>(source),
                                           static_cast<ethernet::Station>(listener), frame.start);
            };
            if (listener == source || std::ranges::any_of(faults_.partitions, separates) || happens(faults_.loss))
                continue;
            Cycle due = frame.start + faults_.delay + up_to(faults_.jitter);
            if (happens(faults_.reorder)) due += up_to(longest_hold);
            travelling_.emplace(due, std::pair(listener, frame.packet));
            if (happens(repeat_)) travelling_.emplace(due + up_to(longest_hold), std::pair(listener, frame.packet));
        }
    }

    lab::Lab* altos_;
    ethernet::Faults faults_;
    ethernet::Chance repeat_;
    std::mt19937_64 luck_;
    std::unique_ptr<lab::Runner> runner_ = lab::make_runner(EngineKind::fast, 1);
    std::multimap<Cycle, std::pair<Host, ethernet::Packet>> travelling_;
    Cycle now_;
};

}  // namespace alto::test
