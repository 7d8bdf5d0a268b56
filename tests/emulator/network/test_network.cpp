#include "tests/emulator/network/test_network.hpp"

#include <fcntl.h>
#include <pcap/pcap.h>
#include <sched.h>

#include <thread>

#include "ethernet/addresses.hpp"
#include "support/big_endian.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::test {
namespace {

Descriptor current_namespace() { return Descriptor(open("/proc/thread-self/ns/net", O_RDONLY | O_CLOEXEC)); }

}  // namespace

bool eventually(const std::function<bool()>& done) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{30};
    for (; !done(); std::this_thread::sleep_for(std::chrono::milliseconds{20})) {
        if (std::chrono::steady_clock::now() > deadline) return false;
    }
    return true;
}

bool eventually_says(const Process& process, std::string_view text) {
    return eventually([&] { return process.err_so_far().find(text) != std::string::npos; });
}

std::vector<ethernet::Frame> read_capture(const Path& path) {
    std::array<char, PCAP_ERRBUF_SIZE> message{};
    const std::unique_ptr<pcap_t, decltype(&pcap_close)> file(pcap_open_offline(path.c_str(), message.data()),
                                                              pcap_close);
    std::vector<ethernet::Frame> frames;
    pcap_pkthdr* header = nullptr;
    for (const u_char* data = nullptr; file && pcap_next_ex(file.get(), &header, &data) == 1;) {
        const std::string_view bytes(reinterpret_cast<const char*>(data), header->caplen);
        const auto time = std::chrono::seconds{header->ts.tv_sec} + std::chrono::microseconds{header->ts.tv_usec};
        frames.push_back({Cycle{std::chrono::ceil<Cycles>(time)}, words_of(bytes)});
    }
    return frames;
}

TestHost::Visit::Visit(const Descriptor& destination) : home_(current_namespace()) {
    if (setns(destination.number(), CLONE_NEWNET) != 0) throw Error("cannot enter a network namespace");
}

TestHost::Visit::~Visit() { setns(home_.number(), CLONE_NEWNET); }

TestHost::TestHost() {
    std::thread([&] {
        if (unshare(CLONE_NEWNET) == 0) handle_ = current_namespace();
    }).join();
    ip("link set lo up");
}

std::unique_ptr<Process> TestHost::start(const Arguments& command) const {
    return inside([&] { return std::make_unique<Process>(command); });
}

std::unique_ptr<Process> TestHost::start_alto(Arguments arguments) const {
    arguments.insert(arguments.begin(), {"run", "--headless", "--discard-writes"});
    return start(alto_command(arguments));
}

void TestHost::ip(const std::string& words) const {
    Arguments command{"ip"};
    for (const std::string_view one : split(words, ' ')) command.emplace_back(one);
    const Outcome outcome = start(command)->wait();
    if (outcome.status != 0) throw Error("ip {}: {}", words, outcome.err);
}

void TestHost::wire_to(const TestHost& other, const std::string& name, const std::string& subnet) const {
    ip(fmt::format("link add {0} type veth peer name {0} netns /proc/{1}/fd/{2}", name, getpid(),
                   other.handle_.number()));
    for (const TestHost* end : {this, &other}) {
        end->ip(fmt::format("address add {}.{}/24 dev {}", subnet, end == this ? 1 : 2, name));
        end->ip(fmt::format("link set {} up", name));
    }
}

void TwoHosts::SetUp() {
    if (geteuid() != 0) GTEST_SKIP() << "needs root, to make network namespaces";
    unsetenv("ALTO_NATS_LOGIN");
    hosts_.resize(2);
    near().wire_to(far(), "lan", "10.9.0");
}

Path TwoHosts::guest(const std::string& name, const Arguments& definitions, const char* extension) {
    const Path sources = Path(ALTO_SOURCE_DIR) / "tests/emulator/network/guests";
    Path image = scratch / fmt::format("{}{}{}", name, ++guest_count_, extension);
    Arguments command{"cc", sources / (name + ".c"), sources / "sio.asm", "-o", image};
    for (const std::string& definition : definitions) command.push_back("-D" + definition);
    const Outcome outcome = run_alto(command);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return image;
}

std::unique_ptr<Process> TwoHosts::start_nats(Arguments arguments) const {
    arguments.insert(arguments.begin(), "nats-server");
    std::unique_ptr<Process> server = near().start(arguments);
    EXPECT_TRUE(eventually_says(*server, "Server is ready")) << server->err_so_far();
    return server;
}

std::string TwoHosts::route(const std::string& transport) {
    if (transport != "nats") return transport == "local" ? transport : transport + ":lan";
    nats_ = start_nats();
    return "nats://10.9.0.1:4222/test";
}

std::unique_ptr<Process> TwoHosts::start_guest(const TestHost& host, const std::string& name,
                                               Arguments arguments) const {
    const Path script = scratch.file(name + ".script", "120000ms Command Quit\n");
    arguments.insert(arguments.end(), {"--script", script, "--capture", scratch / (name + ".pcap")});
    return host.start_alto(arguments);
}

std::vector<ethernet::Frame> TwoHosts::frames_at(const std::string& name) const {
    return read_capture(scratch / (name + ".pcap"));
}

std::optional<Word> TwoHosts::report_of(const std::string& name, Host host) const {
    for (const auto& [start, packet] : frames_at(name)) {
        if (ethernet::destination_of(packet) == Host{0376} && ethernet::source_of(packet) == host) return packet.at(1);
    }
    return std::nullopt;
}

}  // namespace alto::test
