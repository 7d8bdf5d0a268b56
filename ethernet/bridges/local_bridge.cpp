#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <asio/basic_socket_acceptor.hpp>
#include <asio/generic/seq_packet_protocol.hpp>
#include <asio/local/stream_protocol.hpp>
#include <random>
#include <set>

#include "ethernet/bridges/bridge.hpp"
#include "ethernet/bridges/outbox.hpp"
#include "support/descriptor.hpp"
#include "support/error.hpp"

// Each process listens on a Unix socket in a folder that only its user can enter, and on starting connects to all the
// others there. No process is in charge, so any may go. Datagram sockets would not do: some systems queue only ten.
namespace alto::bridges {
namespace {

using LocalProtocol = asio::generic::seq_packet_protocol;

Path meeting_folder() {
    const char* runtime = std::getenv("XDG_RUNTIME_DIR");
    if (runtime != nullptr && *runtime == '/') return Path(runtime) / "altissimo-cable";
    return fmt::format("/tmp/altissimo-cable-{}", geteuid());
}

// While it is held, nobody else joins: so each pair connects once, and a socket that refuses is a dead process's.
Descriptor lock_private_folder(const Path& folder) {
    if (mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) {
        throw Error("cannot make {}: {}; set XDG_RUNTIME_DIR to a folder of your own", folder.string(),
                    std::strerror(errno));
    }
    Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    struct stat facts {};
    if (!lock || fstat(lock.number(), &facts) != 0 || facts.st_uid != geteuid() ||
        (facts.st_mode & (S_IRWXG | S_IRWXO)) != 0) {
        throw Error("{} is not a folder that only you can use; remove it, or set XDG_RUNTIME_DIR", folder.string());
    }
    if (flock(lock.number(), LOCK_EX) != 0) throw Error("cannot lock {}: {}", folder.string(), std::strerror(errno));
    return lock;
}

LocalProtocol::endpoint endpoint_at(const Path& path) {
    if (path.native().size() >= sizeof(sockaddr_un::sun_path)) {
        throw Error("{} is too long a path for a socket; set XDG_RUNTIME_DIR to a shorter one", path.string());
    }
    return asio::local::stream_protocol::endpoint(path.string());
}

class LocalBridge final : public Bridge {
public:
    explicit LocalBridge(Mooring mooring) : mooring_(std::move(mooring)), acceptor_(mooring_.io) {
        const Path folder = meeting_folder();
        const Descriptor lock = lock_private_folder(folder);
        for (const auto& entry : std::filesystem::directory_iterator(folder)) {
            std::error_code gone;
            if (entry.is_socket(gone)) connect(entry.path());
        }
        path_ = folder / fmt::format("{}-{:x}", getpid(), std::random_device()());
        acceptor_ = Acceptor(mooring_.io, endpoint_at(path_));
        accept();
    }

    ~LocalBridge() override { unlink(path_.c_str()); }

    std::optional<Drop> send(std::string_view payload) override {
        for (const std::shared_ptr<Peer>& peer : peers_) {
            if (!peer->outbox.add(payload)) mooring_.meter->count_drop(Drop::overflow);
            if (!peer->writing) write(peer);
        }
        return std::nullopt;
    }

    void check() override {
        if (!accepting_) accept();
    }

private:
    using Acceptor = asio::basic_socket_acceptor<LocalProtocol>;

    struct Peer {
        LocalProtocol::socket socket;
        Outbox outbox;
        std::optional<std::string> writing;
        std::array<char, receive_size> read{};
        asio::socket_base::message_flags read_flags = 0;
    };

    void connect(const Path& path) {
        const LocalProtocol::endpoint endpoint = endpoint_at(path);
        LocalProtocol::socket socket(mooring_.io, endpoint.protocol());
        socket.non_blocking(true);
        std::error_code failure;
        socket.connect(endpoint, failure);
        if (failure == asio::error::connection_refused) unlink(path.c_str());
        if (!failure) join(std::move(socket));
    }

    void accept() {
        accepting_ = true;
        acceptor_.async_accept([this](std::error_code failure, LocalProtocol::socket socket) {
            mooring_.meter->set_trouble(failure ? "cannot let others join: " + failure.message() : "");
            accepting_ = false;
            if (failure) return;
            join(std::move(socket));
            accept();
        });
    }

    void join(LocalProtocol::socket socket) {
        read(*peers_.insert(std::make_shared<Peer>(Peer{std::move(socket)})).first);
    }

    void read(const std::shared_ptr<Peer>& peer) {
        peer->socket.async_receive(asio::buffer(peer->read), peer->read_flags,
                                   [this, peer](std::error_code failure, std::size_t size) {
                                       if (failure || size == 0) return static_cast<void>(peers_.erase(peer));
                                       mooring_.receive({peer->read.data(), size});
                                       read(peer);
                                   });
    }

    void write(const std::shared_ptr<Peer>& peer) {
        peer->writing = peer->outbox.take(*mooring_.meter);
        if (!peer->writing) return;
        peer->socket.async_send(asio::buffer(*peer->writing), 0,
                                [this, peer](std::error_code /*failure*/, std::size_t /*size*/) { write(peer); });
    }

    Mooring mooring_;
    Acceptor acceptor_;
    bool accepting_ = false;
    Path path_;
    std::set<std::shared_ptr<Peer>> peers_;
};

}  // namespace

std::unique_ptr<Bridge> open_local_bridge(Mooring mooring) { return std::make_unique<LocalBridge>(std::move(mooring)); }

}  // namespace alto::bridges
