#include "emulator/ui/kiosk/staff_lock.hpp"

#include <sodium.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>

#include "emulator/media/durable_io.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::kiosk {
namespace {

constexpr std::string_view pin_heading = "Altissimo staff PIN, version 1";
constexpr Cycles first_delay = std::chrono::seconds{2};
constexpr Cycles longest_delay = std::chrono::minutes{15};

// About a tenth of a second, during which the machines wait.
constexpr auto hash_work = crypto_pwhash_OPSLIMIT_INTERACTIVE;
constexpr auto hash_memory = crypto_pwhash_MEMLIMIT_INTERACTIVE;

Cycles delay_after(unsigned wrong_tries) {
    constexpr unsigned enough_doublings = 16;
    if (wrong_tries == 0) return {};
    return std::min(first_delay * (1 << std::min(wrong_tries - 1, enough_doublings)), longest_delay);
}

void start_sodium() {
    if (sodium_init() < 0) throw Error("cannot start libsodium");
}

}  // namespace

Path usual_pin_file() { return config_folder() / "kiosk-pin"; }

void write_pin(const Path& file, std::string_view pin) {
    if (pin.size() < shortest_pin || pin.size() > longest_pin ||
        pin.find_first_not_of("0123456789") != std::string_view::npos) {
        throw Error("a PIN is {} to {} digits; nothing has changed", shortest_pin, longest_pin);
    }
    start_sodium();
    std::array<char, crypto_pwhash_STRBYTES> hash{};
    if (crypto_pwhash_str(hash.data(), pin.data(), pin.size(), hash_work, hash_memory) != 0)
        throw Error("there is too little memory to hash the PIN");
    media::make_folder(file.parent_path());
    const mode_t usual_mask = umask(077);
    write_file(file, fmt::format("{}\n{}\n", pin_heading, hash.data()));
    umask(usual_mask);
}

StaffLock::StaffLock(const Path& file) {
    std::error_code absent;
    if (!std::filesystem::exists(file, absent)) return;
    start_sodium();
    const std::string text = read_text_file(file, 1024);
    const std::vector<std::string_view> lines = split(text, '\n');
    if (lines.size() > 1 && trim(lines[0]) == pin_heading) hash_ = trim(lines[1]);
    if (crypto_pwhash_str_needs_rehash(hash_.c_str(), hash_work, hash_memory) < 0)
        throw Error("{}: is damaged, or from a later Altissimo; run 'alto kiosk --set-pin'", file.string());
}

bool StaffLock::opens_to(std::string_view pin) {
    if (!has_pin() || wait_ > Cycles{}) return false;
    const bool right = crypto_pwhash_str_verify(hash_.c_str(), pin.data(), pin.size()) == 0;
    wrong_tries_ = right ? 0 : wrong_tries_ + 1;
    wait_ = delay_after(wrong_tries_);
    return right;
}

void StaffLock::resume(unsigned wrong_tries, bool waiting) {
    wrong_tries_ = wrong_tries;
    wait_ = waiting ? delay_after(wrong_tries) : Cycles{};
}

}  // namespace alto::kiosk
