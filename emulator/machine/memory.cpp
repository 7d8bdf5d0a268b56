#include "emulator/machine/memory.hpp"

namespace alto {

void Memory::start_log() {
    Cells& own = cells_.front();
    own.logged = 0;
    own.log_mask = std::tuple_size_v<decltype(own.log)> - 1;
}

void Memory::stop_log() { cells_.front().logged = cells_.front().log_mask = 0; }

void Memory::undo() {
    for (Cells& own = cells_.front(); own.logged > 0;) {
        const std::uint64_t entry = own.log[--own.logged];
        own.words[entry >> 16] = word(entry);
    }
}

}  // namespace alto
