#pragma once

#include <gmock/gmock.h>
#include <pcap/pcap.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "emulator/lab/saved_state.hpp"
#include "emulator/media/pack_image.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "tests/emulator/lab/guests.hpp"
#include "tests/helpers/process.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::test {

using testing::HasSubstr;

// The frames of a capture file, as libpcap reads them.
inline std::vector<ethernet::Frame> read_capture(const Path& path) {
    std::array<char, PCAP_ERRBUF_SIZE> complaint{};
    const std::unique_ptr<pcap_t, void (*)(pcap_t*)> file(pcap_open_offline(path.c_str(), complaint.data()),
                                                          pcap_close);
    if (!file || pcap_datalink(file.get()) != DLT_EN3MB) throw Error("not our capture: {}", complaint.data());
    std::vector<ethernet::Frame> frames;
    pcap_pkthdr header{};
    while (const u_char* bytes = pcap_next(file.get(), &header)) {
        const std::chrono::microseconds time{header.ts.tv_sec * 1'000'000 + header.ts.tv_usec};
        ethernet::Frame& frame = frames.emplace_back(ethernet::Frame{Cycle{std::chrono::round<Cycles>(time)}});
        for (unsigned at = 0; at < header.caplen; at += 2) frame.packet.push_back(word(bytes[at] << 8 | bytes[at + 1]));
    }
    return frames;
}

// Waits up to twenty seconds for something that another process does.
inline bool eventually(const auto& condition) {
    for (int tries = 0; tries < 2000 && !condition(); ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds{10});
    return condition();
}

// Runs `alto run --headless` inside a scratch folder, with arguments written as on a command line.
struct RunFixture : testing::Test {
    RunFixture() { std::filesystem::current_path(scratch.path()); }
    ~RunFixture() override { std::filesystem::current_path("/"); }

    static Arguments command(std::string_view line, Arguments arguments = {}) {
        arguments.insert(arguments.end(), {alto_binary(), "run", "--headless"});
        for (const std::string_view argument : split(line, ' ')) {
            if (!argument.empty()) arguments.emplace_back(argument);
        }
        return arguments;
    }
    static Outcome attempt(std::string_view line) { return Process(command(line)).wait(); }

    // A run that must succeed. Returns its notices, and leaves its report in `report`.
    std::string run(std::string_view line) {
        const Outcome outcome = attempt(fmt::format("{} --report report.json", line));
        if (outcome.status != 0) throw Error("{}: status {}: {}", line, outcome.status, outcome.err);
        report = nlohmann::json::parse(bytes_in("report.json"));
        return outcome.err;
    }

    // The machines at the end of a run that keeps no writes.
    std::vector<lab::Seat> seats_after(std::string_view line) {
        run(fmt::format("{} --discard-writes --save-state end.state", line));
        return lab::read_saved_state("end.state").seats;
    }

    void make_pack(const Path& name, const media::Pack& pack) const { scratch.file(name, media::encode_pack(pack)); }
    void make_pack(const Path& name, const BootSector& guest) const { make_pack(name, guest.pack()); }
    static std::string bytes_in(const Path& name) { return read_file(name, 64 * mebibyte); }
    double seconds() const { return report["emulated_seconds"]; }
    int count(int machine, const char* name) const { return report["machines"][machine][name]; }

    Scratch scratch;
    nlohmann::json report;
};

}  // namespace alto::test
