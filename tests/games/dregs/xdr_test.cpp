// What is on the cable, against libtirpc and the description in docs/dregs.md.
#include <rpc/xdr.h>

#include <set>

#include "support/big_endian.hpp"
#include "tests/games/dregs/party.hpp"

namespace alto::dregs {
namespace {

class Stream {
public:
    explicit Stream(std::string bytes, xdr_op operation = XDR_DECODE) : bytes_(std::move(bytes)) {
        xdrmem_create(&xdr, bytes_.data(), static_cast<unsigned>(bytes_.size()), operation);
    }
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;

    // Each encodes its argument, or returns what it decodes.
    unsigned number(unsigned value = 0) {
        EXPECT_TRUE(xdr_u_int(&xdr, &value));
        return value;
    }
    std::string opaque(unsigned most, std::string value = {}) {
        auto size = static_cast<unsigned>(value.size());
        value.resize(most);
        char* bytes = value.data();
        EXPECT_TRUE(xdr_bytes(&xdr, &bytes, &size, most));
        return value.substr(0, size);
    }
    std::string fixed_opaque(unsigned size) {
        std::string value(size, 0);
        EXPECT_TRUE(xdr_opaque(&xdr, value.data(), size));
        return value;
    }
    void skip(int numbers) {
        for (; numbers != 0; --numbers) EXPECT_LE(number(), 0xFFFFU);
    }

    std::string so_far() { return bytes_.substr(0, xdr_getpos(&xdr)); }
    bool is_at_end() { return xdr_getpos(&xdr) == bytes_.size(); }

    XDR xdr{};

private:
    std::string bytes_;
};

// As in probe.gdl.
struct Mixture {
    int negative = 0;
    unsigned large = 0;
    std::int32_t wide = 0;
    std::uint32_t wider = 0;
    bool_t flag = 0;
    std::array<char, 6> text{};
    std::array<int, 2> pair{};

    bool operator==(const Mixture&) const = default;

    void code(XDR* xdr) {
        EXPECT_TRUE(xdr_int(xdr, &negative) && xdr_u_int(xdr, &large) && xdr_int32_t(xdr, &wide) &&
                    xdr_uint32_t(xdr, &wider) && xdr_bool(xdr, &flag) && xdr_opaque(xdr, text.data(), 6) &&
                    xdr_int(xdr, &pair.front()) && xdr_int(xdr, &pair.back()));
    }
};

// A call of Game_Mix.
std::string mixing_event(Mixture mixture) {
    Stream event(std::string(100, 0), XDR_ENCODE);
    event.number(5U << 28 | 15 << 24 | 10 << 16);
    event.number(0);
    mixture.code(&event.xdr);
    return event.so_far();
}

struct Heard {
    std::set<unsigned> kinds;
    std::set<std::string> events;
    std::string snapshot;
    unsigned signature = 0, reign = 0;

    void read_events(const std::string& bytes) {
        for (Stream stream(bytes); !stream.is_at_end() && !testing::Test::HasFailure();) {
            const std::size_t start = stream.so_far().size();
            stream.fixed_opaque(4 * (stream.number() >> 16 & 0xFF));
            events.insert(stream.so_far().substr(start));
        }
    }

    void read_quanta(Stream& packet) {
        for (unsigned left = packet.number(); left != 0; --left) {
            for (Stream quantum(packet.opaque(440)); !quantum.is_at_end() && !testing::Test::HasFailure();)
                read_events(quantum.fixed_opaque(2 * (quantum.number() & 0xFFFF)));
        }
    }

    void read_packet(const ethernet::Packet& words) {
        EXPECT_EQ(words[1], packet_type);
        Stream packet(bytes_of(std::span(words).subspan(2)));
        EXPECT_EQ(packet.number(), 1U);
        const unsigned kind = packet.number();
        kinds.insert(kind);
        signature = packet.number();
        reign = packet.number();
        packet.skip(1);
        if (kind == tick) {
            packet.number();
            packet.skip(3);
            packet.number();
        }
        if (kind == tick || kind == repair) read_quanta(packet);
        packet.skip(kind == report ? 6 : static_cast<int>(kind == claim || kind == enter));
        if (kind == report) read_events(packet.opaque(380));
        if (kind == seek || kind == enter) packet.fixed_opaque(kind == seek ? 16 : 32);
        if (kind == piece) {
            snapshot.resize(2 * std::size_t{packet.number()});
            const unsigned index = packet.number();
            const std::string part = packet.opaque(448);
            snapshot.replace(448 * std::size_t{index}, part.size(), part);
        }
        EXPECT_TRUE(packet.is_at_end()) << "kind " << kind;
    }
};

Mixture mixture_in(const std::string& snapshot) {
    Stream stream(snapshot);
    stream.number();
    stream.skip(1);
    for (int place = 0; place < 32; ++place) {
        if (stream.number() == 0) continue;
        stream.skip(4);
        stream.fixed_opaque(32);
    }
    stream.fixed_opaque(4 * (2 + 12));  // The timers, and the fields before the mixture.
    Mixture mixture;
    mixture.code(&stream.xdr);
    return mixture;
}

TEST(DregsXdr, LibtirpcReadsEveryKindOfPacketAndTheRuntimeReadsWhatItWrites) {
    const Game game = Game::probe();
    Party party(game, {.faults = {.seed = 1, .loss = ethernet::Chance{400'000}}});
    Heard heard;
    party.cable.on_frame = [&](const ethernet::Frame& frame) { heard.read_packet(frame.packet); };
    party.add(first_host, 4);
    ASSERT_TRUE(party.gather());
    party.hold(043, Key::m);
    party.pass(2s);
    party.switch_off(party.arbiter_host().value_or(0));
    party.add(050);
    ASSERT_TRUE(party.gather());

    const Mixture theirs{-2, 0xFFFE, -100000, 0xFEDCBA98, 1, {0, 'a', 0, 'b'}, {-32768, 32767}};
    EXPECT_THAT(heard.kinds, testing::ElementsAre(tick, repair, report, claim, answer, seek, piece, enter));
    EXPECT_THAT(heard.events, testing::Contains(mixing_event(theirs)));
    EXPECT_EQ(mixture_in(heard.snapshot), theirs);

    // A report in the name of a site that has just gone.
    party.pass(1s);
    const int arbiter_host = party.arbiter_host().value_or(0);
    const int gone = party.hosts[party.hosts[0] == arbiter_host ? 1 : 0];
    const int place = party.get(gone, "dregs_me");
    const int nonce = party.get(gone, "dregs_outbox.nonce");
    party.switch_off(gone);
    party.pass(1s);
    const int offset = party.get(arbiter_host, "dregs_sites.words", place * Game::site_words);
    Stream body(std::string(200, 0), XDR_ENCODE);
    for (const unsigned field : {1U, unsigned{report}, heard.signature, heard.reign}) body.number(field);
    for (const int field : {0, place, nonce, 0x8000, 0, 0, offset}) body.number(field);
    body.opaque(380, mixing_event({-300, 40000, -2, 0x80000001, 1, {0, 'x', 0x12, 0x34, -1, -1}, {7, -7}}));
    ethernet::Packet packet{word(arbiter_host << 8 | gone), packet_type};
    std::ranges::copy(words_of(body.so_far()), std::back_inserter(packet));
    party.cable.sites.at(static_cast<Host>(arbiter_host))->hear(packet);
    party.pass(1s);

    int index = 0;
    for (const int value : {-300, 40000, -1, -2, 0x8000, 1, 1, int{'x'}, 0x1234, -1, 7, -7})
        EXPECT_EQ(party.get(arbiter_host, "game_state.mixture", index++), word(value)) << "word " << index;
}

}  // namespace
}  // namespace alto::dregs
