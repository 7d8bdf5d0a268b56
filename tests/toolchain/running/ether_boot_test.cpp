#include <gtest/gtest.h>

#include "emulator/media/file_system.hpp"
#include "emulator/media/pack_image.hpp"
#include "roms/prom_dumps.hpp"
#include "support/big_endian.hpp"
#include "tests/helpers/corpus.hpp"
#include "tests/toolchain/running/guest.hpp"

namespace alto::toolchain {
namespace {

using namespace std::chrono_literals;

void deliver(Guest& guest, const ethernet::Packet& packet) {
    guest.outputs.ethernet.symbols.clear();
    for (const ethernet::Symbol& symbol : ethernet::symbols_of({guest.machine.now + Cycles{100}, packet}))
        guest.machine.ethernet.hear({.symbol = symbol});
    guest.run_for(10ms);
}

// The Executive carries a copy of it.
ethernet::Packet xeroxs_breath_of_life() {
    const std::string executive =
        media::FileSystem(media::read_pack(test::corpus() / "packs/games.dsk"), "games.dsk").read("Executive.Run");
    ethernet::Packet breath = words_of(executive.substr(25656, 504));
    breath.insert(breath.begin(), {0177401, 0602});
    breath.resize(256);
    return breath;
}

// One Pup of the file transfer protocol, from host 1 to socket 020 of host 042, repeated until it is answered.
void transfer(Guest& guest, Word type, Word block, std::string_view data) {
    ethernet::Packet pup{042 << 8 | 1, 01000, word(22 + data.size()), type, 0, block, 042, 0, 020, 1, 0, 4};
    std::ranges::copy(words_of(data), std::back_inserter(pup));
    pup.push_back(all_ones);
    for (int tries = 0; tries < 10; ++tries) {
        deliver(guest, pup);
        if (!guest.outputs.ethernet.symbols.empty()) return;
    }
}

TEST(BootFile, EtherBootsWithXeroxsLoaderOnXeroxsProms) {
    SKIP_WITHOUT_CORPUS();
    Guest guest(build_program("int table[9000] = {[8999] = 1979}, zeroed[100]; int small = 4; int main(void) { return "
                              "table[8999] + zeroed[0] + small; }"),
                roms::read_prom_dumps(test::corpus(), roms::PromSet::alto2));
    guest.machine.disk.drives().change_pack(0, std::nullopt);
    guest.machine.switches.set(Key::bs, true);
    guest.run_for(10ms);
    deliver(guest, xeroxs_breath_of_life());
    guest.run_for(500ms);

    constexpr Word data = 030;
    constexpr Word end = 032;
    const std::string boot = boot_file(guest.program);
    Word block = 0;
    for (std::size_t at = 0; at < boot.size(); at += 512) transfer(guest, data, block++, boot.substr(at, 512));
    transfer(guest, end, block++, "");
    transfer(guest, end, block, "");
    EXPECT_EQ(guest.finish(10s), 1983);
}

}  // namespace
}  // namespace alto::toolchain
