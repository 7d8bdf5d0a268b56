#include <fmt/core.h>

#include <bit>
#include <utility>

#include "emulator/debugger/decoders/protocols.hpp"
#include "emulator/machine/keys.hpp"

namespace alto::debugger {
namespace {

constexpr Word dregs_packet_type = 042122;
constexpr std::uint32_t dregs_version = 1;

// XDR, as Alto words. Past the end it gives zeros, and remembers.
class XdrWords {
public:
    explicit XdrWords(std::span<const Word> words) : words_(words) {}

    bool empty() const { return words_.empty(); }
    bool cut_short() const { return cut_short_; }

    std::span<const Word> take(std::size_t count) {
        cut_short_ = cut_short_ || count > words_.size();
        count = std::min(count, words_.size());
        return std::exchange(words_, words_.subspan(count)).first(count);
    }
    std::uint32_t number() {
        const std::span<const Word> pair = take(2);
        return pair.size() == 2 ? std::uint32_t{pair[0]} << 16 | pair[1] : 0;
    }
    std::span<const Word> opaque() { return take((std::size_t{number()} + 3) / 4 * 2); }

private:
    std::span<const Word> words_;
    bool cut_short_ = false;
};

std::string reign_text(std::uint32_t reign) {
    return reign == 0 ? "none" : fmt::format("{}, of host {:o}", word(reign), reign >> 16);
}

// It has 16 bits for each character.
std::string site_name(XdrWords& words) {
    std::string name;
    for (const Word character : words.take(16)) name += static_cast<char>(character);
    return quoted_text(name.substr(0, name.find('\0')));
}

std::string key_text(unsigned code) {
    const std::string_view name = code < key_limit ? name_of(static_cast<Key>(code)) : "";
    return name.empty() ? fmt::format("key {}", code) : std::string(name);
}

std::string dregs_event(XdrWords& events) {
    const std::uint32_t head = events.number();
    const Word code = word(head >> 16);
    const Word value = word(head);
    XdrWords units(events.take(2 * bits<8, 15>(code)));
    const auto next = [&] { return static_cast<std::int32_t>(units.number()); };
    switch (bits<0, 3>(code)) {
        case 1: {
            const std::string character(1, static_cast<char>(value));
            return fmt::format("{} {}{}", key_text(bits<1, 7>(value)), bit<0>(value) ? "down" : "up",
                               character[0] != 0 ? ", " + quoted_text(character) : "");
        }
        case 2: {
            const std::int32_t x = next();
            return fmt::format("mouse at {}, {}", x, next());
        }
        case 3: return fmt::format("create an object of type {}", bits<4, 7>(code));
        case 4: return fmt::format("destroy object {}", value);
        case 5:
            return fmt::format("call {} of {}", next(),
                               bits<4, 7>(code) == 15 ? "the game" : fmt::format("object {}", value));
        case 6: return value != 0 ? "the computer plays" : "a person plays";
        case 7: {
            const std::uint32_t host = units.number();
            return fmt::format("host {:o} enters as {}", host, site_name(units));
        }
        case 8: return "leave";
        default: return fmt::format("event of kind {}", bits<0, 3>(code));
    }
}

void add_events(Section& section, const std::string& name, std::span<const Word> words) {
    for (XdrWords events(words); !events.empty();) section.details.push_back({name, dregs_event(events)});
}

void add_quanta(Description& description, XdrWords& words, Word last) {
    for (std::uint32_t left = words.number(); left > 0 && !words.cut_short(); --left) {
        Section section{fmt::format("Quantum {}", word(last + 1 - left))};
        for (XdrWords batches(words.opaque()); !batches.empty();) {
            const std::uint32_t head = batches.number();
            add_events(section, fmt::format("site {}", head >> 16), batches.take(word(head)));
        }
        if (section.details.empty()) section.title += ": no events";
        description.push_back(std::move(section));
    }
}

void add_numbers(Section& section, XdrWords& words, std::initializer_list<const char*> names) {
    for (const char* name : names) section.details.push_back({name, fmt::format("{}", words.number())});
}

enum class DregsKind : std::uint8_t { tick, repair, report, claim, answer, seek, piece, enter };
constexpr std::array dregs_kinds{"tick", "repair", "report", "claim", "answer", "seek", "piece", "enter"};

void add_dregs_body(Description& description, DregsKind kind, XdrWords& words, Word quantum) {
    Section& section = description.front();
    switch (kind) {
        case DregsKind::tick:
            section.details.push_back({"parent", reign_text(words.number())});
            add_numbers(section, words, {"start", "oldest", "live"});
            section.details.push_back({"diverged", fmt::format("{:o}", words.number())});
            [[fallthrough]];
        case DregsKind::repair: return add_quanta(description, words, quantum);
        case DregsKind::report:
            add_numbers(section, words, {"site", "nonce", "checked", "checksum", "behind", "offset"});
            return add_events(section, "event", words.opaque());
        case DregsKind::claim: return section.details.push_back({"source", fmt::format("{:o}", words.number())});
        case DregsKind::answer: return;
        case DregsKind::seek: {
            int held = 0;
            for (const Word pieces : words.take(8)) held += std::popcount(pieces);
            return section.details.push_back({"pieces held", fmt::format("{}", held)});
        }
        case DregsKind::piece:
            add_numbers(section, words, {"total", "index"});
            return section.details.push_back({"words", fmt::format("{}", words.opaque().size())});
        case DregsKind::enter:
            add_numbers(section, words, {"nonce"});
            return section.details.push_back({"name", site_name(words)});
    }
}

}  // namespace

Description describe_dregs(const ethernet::Packet& packet) {
    if (packet[1] != dregs_packet_type) return {};
    XdrWords words(std::span<const Word>{packet}.subspan(2));
    const std::uint32_t version = words.number();
    const std::uint32_t kind = words.number() - 1;
    if (version != dregs_version || kind >= dregs_kinds.size()) return {{"DREGS, of an unknown version or kind"}};

    const std::uint32_t signature = words.number();
    const std::uint32_t reign = words.number();
    const Word quantum = word(words.number());
    Description description{{fmt::format("DREGS {}, quantum {}", dregs_kinds[kind], quantum),
                             {{"game", fmt::format("{:o}", signature)}, {"reign", reign_text(reign)}}}};
    add_dregs_body(description, static_cast<DregsKind>(kind), words, quantum);
    if (words.cut_short()) description.front().title += ", cut short";
    return description;
}

}  // namespace alto::debugger
