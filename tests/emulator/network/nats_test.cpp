#include <csignal>

#include "emulator/lab/saved_state.hpp"
#include "ethernet/addresses.hpp"
#include "support/state_stream.hpp"
#include "support/text.hpp"
#include "tests/emulator/network/test_network.hpp"

namespace alto::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view nats_password = "Qx7-not-for-logs";

// The fenced block of the manual that holds `text`.
std::string manual_block(std::string_view text) {
    const std::string manual = read_text_file(Path(ALTO_SOURCE_DIR) / "docs/network.md", mebibyte);
    const std::size_t place = manual.find(text);
    const std::size_t start = manual.find('\n', manual.rfind("```", place)) + 1;
    return manual.substr(start, manual.find("```", place) - start);
}

// The server is set up by the manual's own commands and configuration.
class SecureNats : public TwoHosts {
protected:
    void SetUp() override {
        TwoHosts::SetUp();
        if (IsSkipped()) return;
        std::filesystem::current_path(scratch.path());
        scratch.file("cable.conf", manual_block("cert_file"));
        std::string certify = manual_block("openssl req");
        const std::string_view example = "DNS:alto.example.org";
        certify.replace(certify.find(example), example.size(), "IP:10.9.0.1");
        ASSERT_EQ(Process({"sh", "-ec", certify}).wait().status, 0);
        setenv("CABLE_PASSWORD", nats_password.data(), 1);
        server_ = start_nats({"-c", "cable.conf"});
        scratch.file("login", "\xEF\xBB\xBFplayer:" + std::string(nats_password) + " \r\n\r\n");
    }

    static std::string refusal(Arguments arguments, const TestHost& host) {
        arguments.insert(arguments.end(), {"--seconds", "0"});
        const Outcome outcome = host.start_alto(arguments)->wait();
        EXPECT_EQ(outcome.status, 1) << outcome.err;
        EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr(nats_password)));
        return outcome.err;
    }

private:
    std::unique_ptr<Process> server_;
};

TEST_F(SecureNats, CarriesFramesAndKeepsThePasswordOutOfEveryOutput) {
    const std::string net = "tls://10.9.0.1/game";
    const auto mirror =
        far().start({"env", "ALTO_NATS_LOGIN=player:" + std::string(nats_password), alto_binary(), "run", "--headless",
                     guest("mirror"), "--net", net, "--net-trust", "cert.pem", "--host", "7"});
    const Outcome caller =
        start_guest(near(), "caller",
                    {guest("caller", {"ROUNDS=0"}), "--net", net, "--net-trust", "cert.pem", "--net-login", "login",
                     "--host", "6", "--report", "report", "--save-state", "state"})
            ->wait();
    EXPECT_EQ(report_of("caller", Host{6}), 8) << caller.err;

    const lab::SavedState state = lab::read_saved_state("state");
    StateWriter unpacked;
    unpacked.write(state.cable);
    unpacked.write(state.seats.at(0));
    unpacked.write(state.sources.at(0));
    for (const std::string& output : {caller.out, caller.err, mirror->err_so_far(), read_file("report", mebibyte),
                                      read_file("state", mebibyte), unpacked.stream()}) {
        EXPECT_EQ(output.find(nats_password), std::string::npos);
    }
}

TEST_F(SecureNats, RefusesWhatCannotBeVerified) {
    const std::string net = "tls://10.9.0.1/game";
    EXPECT_THAT(refusal({"--net", net, "--net-login", "login"}, far()),
                HasSubstr("(self-signed certificate); if it is a private one"));
    EXPECT_THAT(refusal({"--net", "nats://10.9.0.1/game", "--net-trust", "cert.pem"}, far()),
                HasSubstr("write tls://"));
    EXPECT_THAT(refusal({"--net", "tls://127.0.0.1/game", "--net-login", "login", "--net-trust", "cert.pem"}, near()),
                HasSubstr("mismatch); call the server by the name"));
    EXPECT_THAT(refusal({"--net", net, "--net-trust", "cert.pem"}, far()), HasSubstr("wants a login"));
    EXPECT_THAT(
        refusal({"--net", net, "--net-trust", "cert.pem", "--net-login", scratch.file("wrong", "player:x")}, far()),
        HasSubstr("refuses the login"));
    EXPECT_THAT(refusal({"--net", net, "--net-trust", "login"}, far()),
                HasSubstr("login: cannot read a PEM certificate"));
    EXPECT_THAT(refusal({"--net", "tls://10.9.0.1:4999/game"}, far()), HasSubstr("no server answers"));
}

TEST_F(SecureNats, SendsAPasswordInTheClearOnlyOverLoopback) {
    const auto plain = start_nats({"--port", "4223", "--user", "player", "--pass", std::string(nats_password), "-DV"});
    EXPECT_THAT(refusal({"--net", "nats://10.9.0.1:4223/game", "--net-login", "login"}, far()),
                HasSubstr("only over TLS"));
    EXPECT_THAT(refusal({"--net", "tls://10.9.0.1:4223/game", "--net-login", "login"}, far()),
                HasSubstr("does not offer TLS"));
    EXPECT_THAT(plain->err_so_far(), Not(HasSubstr("CONNECT")));

    const Arguments loopback{"--net", "nats://localhost:4223/game", "--net-login", "login", "--host", "6", "--seconds",
                             "0"};
    EXPECT_EQ(near().start_alto(loopback)->wait().status, 0);
    EXPECT_THAT(plain->err_so_far(), HasSubstr("CONNECT"));
}

using Nats = TwoHosts;

TEST_F(Nats, ReconnectsAfterARestartAndDropsWhatWasSentMeanwhile) {
    auto server = start_nats();
    const std::string net = "nats://10.9.0.1/game";
    const auto listener = start_guest(far(), "listener", {"--net", net, "--host", "7"});
    const auto talker =
        start_guest(near(), "talker", {guest("flood", {"COUNT=60000u", "WORDS=510"}), "--net", net, "--host", "6"});
    ASSERT_TRUE(eventually([&] { return !frames_at("listener").empty(); }));

    server.reset();
    ASSERT_TRUE(eventually_says(*talker, "trying again"));
    const Word sent_while_down = frames_at("talker").back().packet[1];
    server = start_nats();
    ASSERT_TRUE(eventually([&] { return frames_at("listener").back().packet[1] > sent_while_down; }));
    for (const ethernet::Frame& frame : frames_at("listener")) ASSERT_NE(frame.packet[1], sent_while_down);

    EXPECT_TRUE(eventually_says(*talker, "working again"));
    talker->signal(SIGTERM);
    EXPECT_THAT(talker->wait().err, HasSubstr("link down"));
}

TEST_F(Nats, AStalledServerDoesNotStallTheMachine) {
    const auto server = start_nats();
    const auto talker = start_guest(far(), "talker",
                                    {guest("flood", {"COUNT=20000", "WORDS=510"}), "--net", "nats://10.9.0.1/game",
                                     "--host", "6", "--speed", "20"});
    ASSERT_TRUE(eventually_says(*talker, "on the cable"));
    server->signal(SIGSTOP);
    const Outcome outcome = talker->wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(report_of("talker", Host{6}), 20000);
    EXPECT_THAT(outcome.err, Not(HasSubstr("dropped: none")));
}

TEST_F(Nats, CablesOnOneServerAreSeparate) {
    const auto server = start_nats();
    const auto first = near().start_alto({"--net", "nats://10.9.0.1/one"});
    ASSERT_TRUE(eventually_says(*first, "0#42#"));
    const auto other = far().start_alto({"--net", "nats://10.9.0.1/two", "--seconds", "0"});
    const auto same = far().start_alto({"--net", "NATS://10.9.0.1:4222/One", "--seconds", "0"});
    EXPECT_THAT(other->wait().err, HasSubstr("0#42#"));
    EXPECT_THAT(same->wait().err, HasSubstr("0#43#"));
}

}  // namespace
}  // namespace alto::test
