#include "emulator/media/alto_bytes.hpp"

#include <fmt/core.h>

#include "support/big_endian.hpp"

namespace alto::media {

bool is_boot_file(std::string_view bytes) {
    constexpr Word saved_machine_entry = 0345;
    if (bytes.size() <= 512) return false;
    const std::vector<Word> start = words_of(bytes.substr(0, 4));
    const bool jumps = start[0] != 0 && bits<0, 4>(start[0]) == 0;
    return start[0] == saved_machine_entry || (jumps && start[1] == 0);
}

std::string printable(std::string_view name) {
    std::string shown;
    for (const char letter : name) {
        const auto code = static_cast<unsigned char>(letter);
        shown += code >= ' ' && code <= '~' ? std::string(1, letter) : fmt::format("%{:02X}", code);
    }
    return shown;
}

}  // namespace alto::media
