#include "ethernet/bridges/envelope.hpp"
#include "ethernet/bridges/options.hpp"
#include "support/error.hpp"
#include "tests/helpers/errors.hpp"
#include "tests/helpers/property.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::bridges {
namespace {

using namespace std::string_literals;
using Decoded = std::variant<Envelope, Drop>;
using testing::HasSubstr;

TEST(Envelope, IsTheCountTheWordsAndThenTheTrailer) {
    const Envelope envelope{{0x2211, 0x0200},
                            Trailer{Trailer::Kind::foreign, 2, Origin{0x0102030405060708}, 9, Cycle{Cycles{0x0A0B}}}};
    const std::string bytes = "\0\2\x22\x11\2\0"s + "Alt1\1\2\1\2\3\4\5\6\7\x08\0\0\0\x09\0\0\0\0\x0A\x0B"s;
    EXPECT_EQ(encode(envelope), bytes);
    EXPECT_EQ(decode(bytes), Decoded(envelope));
    EXPECT_EQ(decode(bytes + "more"), Decoded(envelope));
    EXPECT_EQ(decode(bytes.substr(0, bytes.size() - 1)), Decoded(Envelope{envelope.packet}));
}

TEST(Envelope, HasFromOneTo510Words) {
    for (const std::string& bad : {""s, "\0"s, "\0\0"s, "\0\2abc"s}) EXPECT_EQ(decode(bad), Decoded(Drop::malformed));
    for (const Envelope& good : {Envelope{{1}}, Envelope{ethernet::Packet(510)}})
        EXPECT_EQ(decode(encode(good)), Decoded(good));
    EXPECT_EQ(decode(encode({ethernet::Packet(511)})), Decoded(Drop::oversized));
}

RC_GTEST_PROP(Envelope, WhateverIsAcceptedStartsAsItsOwnEncoding, (const std::string& rest, bool marked)) {
    const std::string bytes = "\0\1ab"s + (marked ? "Alt1\0"s : "") + rest;
    const Decoded decoded = decode(bytes);
    RC_ASSERT(bytes.starts_with(encode(std::get<Envelope>(decoded))));
}

TEST(Route, IsReadAsPeopleTypeIt) {
    for (const auto& [typed, name] : std::vector<std::pair<std::string, std::string>>{
             {" Local ", "local"},
             {"UDP:Eth0", "udp:Eth0"},
             {"pcap:br-lan.7", "pcap:br-lan.7"},
             {"nats://Example.org/Friday_1", "nats://example.org:4222/friday_1"},
             {"tls://10.0.0.1:443/a", "tls://10.0.0.1:443/a"},
             {"nats://[::1]/a", "nats://[::1]:4222/a"},
             {"nats://[::1]:5/a", "nats://[::1]:5/a"}}) {
        EXPECT_EQ(parse_route(typed).name(), name);
    }
}

TEST(Route, MistakesAreExplainedWithoutQuotingAPassword) {
    for (const auto& mistake :
         std::vector<std::pair<std::string, std::string>>{{"", "write local"},
                                                          {"udp", "write udp:INTERFACE; this computer has"},
                                                          {"PCAP:", "write pcap:INTERFACE; this computer has"},
                                                          {"localhost", "write local"},
                                                          {"nats://host", "/CABLE"},
                                                          {"nats://host/a.b", "/CABLE"},
                                                          {"nats://host/>", "/CABLE"},
                                                          {"nats://host/" + std::string(65, 'a'), "/CABLE"},
                                                          {"nats://host:0/a", "port"},
                                                          {"nats://me:secret/a", "port"},
                                                          {"nats:///a", "host name"},
                                                          {"nats://a,b/a", "host name"},
                                                          {"nats://::1/a", "brackets"},
                                                          {"tls://me:secret@host/a", "ALTO_NATS_LOGIN"}}) {
        EXPECT_THAT(test::error_from([&] { parse_route(mistake.first); }),
                    testing::AllOf(HasSubstr(mistake.second), testing::Not(HasSubstr("secret"))))
            << mistake.first;
    }
}

TEST(Login, ComesFromTheFileOrElseTheEnvironment) {
    const test::Scratch scratch;
    unsetenv("ALTO_NATS_LOGIN");
    EXPECT_FALSE(read_login({}));
    setenv("ALTO_NATS_LOGIN", "a:b", 1);
    EXPECT_EQ(read_login({}).value_or(Login{}).password, "b");
    for (const char* text : {"me:se:cret", "me:se:cret\n", "\xEF\xBB\xBF\r\n me : se:cret\t\r\n\r\n"}) {
        const Login login = read_login({.login_file = scratch.file("login", text)}).value_or(Login{});
        EXPECT_EQ(login.user + '|' + login.password, "me|se:cret");
    }
    for (const char* text : {"", "secret", ":secret", "me:secret\nyou:secret", "me:secret\"", "me:secret\\"}) {
        EXPECT_THAT(test::error_from([&] { read_login({.login_file = scratch.file("login", text)}); }),
                    testing::AllOf(HasSubstr("/login: "), testing::Not(HasSubstr("secret"))));
    }
    EXPECT_THAT(test::error_from([] { read_login({.login_file = "me:secret"}); }),
                testing::AllOf(HasSubstr("a file for --net-login"), testing::Not(HasSubstr("secret"))));
}

}  // namespace
}  // namespace alto::bridges
