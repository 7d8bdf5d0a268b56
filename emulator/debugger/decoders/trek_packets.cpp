#include <fmt/core.h>

#include <cmath>

#include "emulator/debugger/decoders/protocols.hpp"
#include "games/trek/network/format.h"
#include "support/big_endian.hpp"

namespace alto::debugger {
namespace {

using TrekRecord = std::span<const Word>;

constexpr std::array trek_races{"Terran", "Klingon", "Romulan"};
constexpr std::array trek_states{"normal",   "jumping", "exploding",  "gone",
                                 "touching", "cloaked", "victorious", "captured"};

// Sign and exponent, then a 32-bit mantissa. A pixel is 65,536 units; a negative exponent is far less than one.
double trek_pixels(TrekRecord number) {
    if (bit<1>(number[0])) return 0;
    const double size = std::ldexp(65536.0 * number[1] + number[2], static_cast<int>(bits<2, 15>(number[0])) - 48);
    return bit<0>(number[0]) ? -size : size;
}

Detail trek_pair(std::string name, TrekRecord record, std::size_t at) {
    return {std::move(name), fmt::format("{:.2f}, {:.2f}", trek_pixels(record.subspan(at)),
                                         trek_pixels(record.subspan(at + NUMBER_WORDS)))};
}

std::string trek_state(TrekRecord record) {
    const unsigned state = bits<0, 7>(record[0]);
    return state < trek_states.size() ? trek_states[state] : fmt::format("state {}", state);
}

Section trek_ship(TrekRecord record, unsigned race) {
    const Word front = record[SHIELD_PAIRS];
    const Word rear = record[SHIELD_PAIRS + 1];
    return {fmt::format("{} ship, {}", trek_races[race], trek_state(record)),
            {{"initials", quoted_text(bytes_of(record.subspan(INITIALS, 2)).substr(1))},
             trek_pair("position", record, POSITION),
             trek_pair("velocity", record, VELOCITY),
             trek_pair("thrust", record, THRUST),
             {"shields", fmt::format("front {}, left {}, right {}, rear {}", bits<0, 7>(front), bits<8, 15>(front),
                                     bits<0, 7>(rear), bits<8, 15>(rear))},
             {"phasers", record[BEAM_STATE] != 0 ? "firing" : "off"}}};
}

Section trek_torpedo(TrekRecord record) {
    return {fmt::format("Torpedo {}, {}", record[ID], trek_state(record)),
            {trek_pair("position", record, POSITION),
             trek_pair("velocity", record, VELOCITY),
             {"ticks to live", fmt::format("{}", record[TORPEDO_TICKS])}}};
}

Section trek_base(TrekRecord record, unsigned race) {
    return {fmt::format("{} base {}, {}", trek_races[race], record[ID], trek_state(record)),
            {{"owner", fmt::format("{:o}", bits<0, 7>(record[OWNER]))},
             {"system", fmt::format("{}", record[DETAIL])},
             trek_pair("position", record, BASE_POSITION)}};
}

Section trek_message(TrekRecord record) {
    const std::string bytes = bytes_of(record.subspan(MESSAGE_TEXT));
    return {fmt::format("Message {}", record[MESSAGE_SERIAL]),
            {{"text", quoted_text(bytes.substr(1, bits<0, 7>(record[MESSAGE_TEXT])))}}};
}

Section trek_player(TrekRecord record) {
    const std::string name = bytes_of(record.first(ADDED_WORDS).subspan(ADDED_NAME));
    return {"Player",
            {{"name", quoted_text(name.substr(0, name.find('\0')))},
             {"kills", fmt::format("{}", record[ADDED_KILLS])},
             {"health", fmt::format("{}", record[ADDED_HEALTH])}}};
}

// Of the record that `words` begins with. 0 if it is of no known kind.
std::size_t trek_record_length(TrekRecord words) {
    const unsigned kind = bits<8, 15>(words[0]);
    if (words[0] == ADDITIONS_MARK)
        return words.size() > ADDED_LENGTH && words[ADDED_LENGTH] >= ADDED_WORDS ? words[ADDED_LENGTH] : 0;
    if (kind - SHIP_RECORD < trek_races.size()) return SHIP_WORDS;
    if (kind - BASE_RECORD < trek_races.size()) return BASE_WORDS;
    if (kind == TORPEDO_RECORD) return TORPEDO_WORDS;
    if (kind != MESSAGE_RECORD || words.size() <= MESSAGE_TEXT) return 0;
    return MESSAGE_TEXT + bits<0, 7>(words[MESSAGE_TEXT]) / 2 + 1;
}

Section trek_record(TrekRecord record) {
    const unsigned kind = bits<8, 15>(record[0]);
    if (record[0] == ADDITIONS_MARK) return trek_player(record);
    if (kind == MESSAGE_RECORD) return trek_message(record);
    if (kind == TORPEDO_RECORD) return trek_torpedo(record);
    return kind >= BASE_RECORD ? trek_base(record, kind - BASE_RECORD) : trek_ship(record, kind - SHIP_RECORD);
}

}  // namespace

Description describe_trek(const ethernet::Packet& packet) {
    const bool typed = packet[1] == GAME_TYPE || packet[1] == OTHER_GAME_TYPE || packet[1] == PRIVATE_TYPE;
    if (!typed || packet.size() < HEADER_WORDS) return {};
    Description description{{fmt::format("Trek, system {}", packet[HEADER_WORDS - 1])}};
    for (TrekRecord words = std::span(packet).subspan(HEADER_WORDS); !words.empty();) {
        const std::size_t length = words[0] == END ? 1 : trek_record_length(words);
        if (length == 0 || length > words.size()) {
            description.push_back({fmt::format("{} words that are no whole record", words.size())});
            break;
        }
        if (words[0] != END) description.push_back(trek_record(words.first(length)));
        words = words.subspan(length);
    }
    return description;
}

}  // namespace alto::debugger
