#include "emulator/lab/report.hpp"

#include <fmt/core.h>

#include <ctime>
#include <nlohmann/json.hpp>

namespace alto::lab {

Seconds cpu_time() { return Seconds{static_cast<double>(std::clock()) / CLOCKS_PER_SEC}; }

void write_report(const Path& path, const Lab& lab) {
    nlohmann::ordered_json report{{"cycles", cycle_number(lab.now())},
                                  {"emulated_seconds", Seconds(lab.now().time_since_epoch()).count()},
                                  {"cpu_seconds", cpu_time().count()}};
    for (std::size_t number = 0; number < lab.seats().size(); ++number) {
        const Seat& seat = lab.seats()[number];
        const ethernet::StationCounts& counts = lab.cable().counts(static_cast<ethernet::Station>(number));
        report["machines"].push_back(
            {{"host", fmt::format("{:o}", static_cast<unsigned>(seat.machine().ethernet.host()))},
             {"state_hash", fmt::format("{:016x}", state_hash(seat.machine()))},
             {"frames_sent", counts.frames_sent},
             {"frames_received", seat.frames_received()},
             {"collisions", counts.collisions}});
    }
    write_file(path, report.dump(2) + '\n');
}

}  // namespace alto::lab
