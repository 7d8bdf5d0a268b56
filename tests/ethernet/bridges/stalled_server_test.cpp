#include <netinet/in.h>
#include <sys/socket.h>

#include <thread>

#include "ethernet/bridges/nats_connection.hpp"
#include "support/descriptor.hpp"
#include "tests/helpers/errors.hpp"

namespace alto::bridges {
namespace {

// A bridge reconnects only when its last attempt has ended.
TEST(NatsServer, ThatStallsInTheTlsHandshakeIsHungUpOn) {
    const Descriptor listener(socket(AF_INET, SOCK_STREAM, 0));
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    ASSERT_EQ(bind(listener.number(), reinterpret_cast<sockaddr*>(&address), size), 0);
    ASSERT_EQ(listen(listener.number(), 1), 0);
    getsockname(listener.number(), reinterpret_cast<sockaddr*>(&address), &size);

    std::jthread server([&] {
        const Descriptor client(accept(listener.number(), nullptr, nullptr));
        const std::string_view greeting = "INFO {\"tls_required\":true,\"max_payload\":1048576,\"proto\":1}\r\n";
        send(client.number(), greeting.data(), greeting.size(), MSG_NOSIGNAL);
        std::size_t heard = 0;
        for (char byte = 0; recv(client.number(), &byte, 1, 0) == 1;) ++heard;
        EXPECT_GT(heard, 100U) << "the handshake never began";
    });
    const NatsSettings settings({Transport::tls, "127.0.0.1", ntohs(address.sin_port), "cable"}, {});
    EXPECT_EQ(test::error_from([&] { const NatsConnection connection(settings); }),
              "the server does not answer in time");
}

}  // namespace
}  // namespace alto::bridges
