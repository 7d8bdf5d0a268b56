#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <list>
#include <memory>

#include "ethernet/frame.hpp"
#include "tests/helpers/process.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::test {

// False if `done` has not come true in 30 seconds.
bool eventually(const std::function<bool()>& done);
bool eventually_says(const Process& process, std::string_view text);

std::vector<ethernet::Frame> read_capture(const Path& path);

// A network namespace with no name, so that it goes when its last user does, however the test ends.
class TestHost {
public:
    TestHost();

    // Sockets and processes that `action` makes are in the namespace.
    template <typename Action>
    auto inside(const Action& action) const {
        const Visit visit(handle_);
        return action();
    }

    std::unique_ptr<Process> start(const Arguments& command) const;
    std::unique_ptr<Process> start_alto(Arguments arguments) const;  // As `alto run --headless`.
    void ip(const std::string& words) const;

    // Joins the two by an interface called `name` in each, with addresses SUBNET.1 here and SUBNET.2 there.
    void wire_to(const TestHost& other, const std::string& name, const std::string& subnet) const;

private:
    class Visit {
    public:
        explicit Visit(const Descriptor& destination);
        ~Visit();

    private:
        Descriptor home_;
    };

    Descriptor handle_;
};

// Two hosts on one wire, `lan`: near is 10.9.0.1 and far is 10.9.0.2. Nothing else can be reached from them.
class TwoHosts : public testing::Test {
protected:
    void SetUp() override;

    const TestHost& near() const { return hosts_.front(); }
    const TestHost& far() const { return hosts_.back(); }

    // Builds guests/NAME.c into a file with that extension.
    Path guest(const std::string& name, const Arguments& definitions = {}, const char* extension = ".dsk");

    // On the near host, and ready when it returns.
    std::unique_ptr<Process> start_nats(Arguments arguments = {}) const;

    // The value of --net for local, udp, pcap or nats, for which it starts a server.
    std::string route(const std::string& transport);

    // Starts a guest that ends its own run, and captures to NAME.pcap.
    std::unique_ptr<Process> start_guest(const TestHost& host, const std::string& name, Arguments arguments) const;
    std::vector<ethernet::Frame> frames_at(const std::string& name) const;
    std::optional<Word> report_of(const std::string& name, Host host) const;

    Scratch scratch;

private:
    std::list<TestHost> hosts_;
    std::unique_ptr<Process> nats_;
    int guest_count_ = 0;
};

class EachTransport : public TwoHosts, public testing::WithParamInterface<const char*> {};

inline std::string transport_name(const testing::TestParamInfo<const char*>& choice) { return choice.param; }

}  // namespace alto::test
