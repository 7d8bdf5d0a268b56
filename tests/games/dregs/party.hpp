#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>

#include "tests/helpers/mixed_cable.hpp"
#include "toolchain/host/host.hpp"

namespace alto::dregs {

using namespace std::chrono_literals;

inline constexpr int first_host = 042;
inline constexpr ethernet::Chance a_fifth{200'000}, a_tenth{100'000};

// As dregs/wire.h and dregs/internal.h number them.
inline constexpr int packet_type = 042122, nobody = 32;
enum Kind { tick = 1, repair, report, claim, answer, seek, piece, enter };
enum Role { seeker, member, claimant, arbiter };

// One game, for both kinds of site.
class Game {
public:
    static Game built_in(std::string_view name);           // Only for Altos.
    static Game audited(std::string_view name);            // One of ours, with audit.c.
    static Game at_rate(std::string_view name, int rate);  // One of ours, only for Altos.
    static Game compiled(const Path& file);                // With the C files of its name, only for Altos.
    static Game probe(const std::vector<std::string>& definitions = {});

    // "global" or "global.member".
    int address(std::string_view path) const;

    static constexpr int site_words = 5 + 16, header_words = 7;

    std::string boot;
    std::unique_ptr<hosted::Module> module;

private:
    static Game for_altos(const Path& file, std::string_view text);
    static Game with_audit(const Path& file, const std::vector<std::string>& definitions);

    toolchain::debug::Info info_;
};

struct PartyPlan {
    int altos = 0;  // They have the first hosts.
    bool autopilot = true;
    ethernet::Faults faults;
    ethernet::Chance repeat{};
    std::map<std::string, int> description;  // Changes to host sites' DregsGame.
    std::optional<Path> roms;
    std::map<int, Cycles> late_starts;    // By host.
    std::vector<std::string> neighbours;  // Built-in programs, on further Altos.
};

// Sites of a game on one cable, known by their hosts.
class Party {
public:
    explicit Party(const Game& game, const PartyPlan& plan = {});

    void add(int host, int count = 1);  // Host sites.
    void switch_off(int host);

    Cycle now() const { return cable.now(); }
    void pass(Cycles time);
    [[nodiscard]] bool pass_until(const std::function<bool()>& done, Cycles limit);

    // Until every site has a place in one game, and nobody else has.
    [[nodiscard]] bool gather(Cycles limit = 20s);

    // Kills the Arbiter, waits for all to follow a new one, and returns how long the game stood still.
    Cycles replace_arbiter();

    void set_key(int host, Key key, bool down);
    void hold(int host, Key key, Cycles time = 60ms);

    int get(int host, std::string_view path, int offset = 0) const;
    void set(int host, std::string_view path, int value, int offset = 0);
    int total(std::string_view path) const;
    std::optional<int> arbiter_host() const;

    // Of an audited game. Checks that the sites still running had the same state after each quantum that they have run
    // since it was last called, or since forget_states, and returns how many quanta at least two of them ran.
    int compare_states();
    void forget_states();

    std::vector<int> hosts;  // Those that are running.
    std::optional<lab::Lab> altos;
    test::MixedCable cable;

private:
    struct Audit {
        Word read = 0;
        std::multimap<Word, std::uint32_t> sums;  // By quantum.
    };

    bool is_alto(int host) const { return host >= first_host && host < first_host + plan_.altos; }
    int peek(int host, int address) const;
    void read_audits();

    const Game& game_;
    PartyPlan plan_;
    std::map<int, Audit> audits_;
    Word next_seed_;
};

}  // namespace alto::dregs
