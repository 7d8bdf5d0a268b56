#include "roms/prom_dumps.hpp"

#include <fmt/format.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::roms {
namespace {

// One 4-bit PROM, dumped an entry a byte.
struct Chip {
    std::string_view contralto_name;
    std::string_view mame_name;
    std::uint32_t crc = 0;
    std::uint32_t second_choice_crc = 0;
};

// Each list runs from the most significant nibble down.
constexpr std::array<Chip, 8> alto2_rom0{{{"U55", "55x.3", 0xde870d75},
                                          {"U64", "64x.3", 0x51b444c0},
                                          {"U65", "65x.3", 0x741d1437},
                                          {"U63", "63x.3", 0xf22d5028},
                                          {"U53", "53x.3", 0x3c89a740},
                                          {"U60", "60x.3", 0xa35de0bf},
                                          {"U61", "61x.3", 0xf25bcb2d},
                                          {"U62", "62x.3", 0x1b20a63f}}};

// ContrAlto's U70 lacks one load of L in Mesa's bounds check, so MAME's is preferred.
constexpr std::array<Chip, 8> mesa_rom1{{{"U54", "xm51.u54", 0x11086ae9},
                                         {"U74", "xm51.u74", 0xbe8224f2},
                                         {"U75", "xm51.u75", 0xdfe3e3ac},
                                         {"U73", "xm51.u73", 0x6c20fa46},
                                         {"U52", "xm51.u52", 0x0a31eec8},
                                         {"U70", "xm51.u70", 0x5c64ee54, 0xc9952c27},
                                         {"U71", "xm51.u71", 0x7283bf71},
                                         {"U72", "xm51.u72", 0xa28e5251}}};

constexpr std::array<Chip, 4> alto2_constants{{{"C0", "madr.a3", 0xe0992757},
                                               {"C1", "madr.a4", 0xb957e490},
                                               {"C2", "madr.a5", 0x42336101},
                                               {"C3", "madr.a6", 0xc2c196b2}}};

constexpr std::array<Chip, 4> alto1_constants{{{"C0_23.BIN", "", 0xef5634be},
                                               {"C1_23.BIN", "", 0xb698f779},
                                               {"C2_23.BIN", "", 0x4dfc72e8},
                                               {"C3_23.BIN", "", 0xcd0e855b}}};

// The Alto I's smaller PROMs make four pages of 256 words.
constexpr std::array<Chip, 32> alto1_rom0{{
    {"00_23.BIN", "", 0x56cc822f}, {"01_23.BIN", "", 0x37ea8320}, {"02_23.BIN", "", 0xc8e5966d},
    {"03_23.BIN", "", 0x1d894299}, {"04_23.BIN", "", 0xe0870437}, {"05_23.BIN", "", 0x734f2bfc},
    {"06_23.BIN", "", 0x2ee8f9ee}, {"07_23.BIN", "", 0xc4f64e7a}, {"10_23.BIN", "", 0xddc71e20},
    {"11_23.BIN", "", 0xcc5cca76}, {"12_23.BIN", "", 0x8d4fa6c0}, {"13_23.BIN", "", 0xf73d5e3b},
    {"14_23.BIN", "", 0x8eee7d4a}, {"15_23.BIN", "", 0xb648751c}, {"16_23.BIN", "", 0x011a309e},
    {"17_23.BIN", "", 0x6ccb4acb}, {"20_23.BIN", "", 0x00846711}, {"21_23.BIN", "", 0xf08f993b},
    {"22_23.BIN", "", 0x0a15cca5}, {"23_23.BIN", "", 0x197adfe9}, {"24_23.BIN", "", 0x4fe970f0},
    {"25_23.BIN", "", 0xb2638af5}, {"26_23.BIN", "", 0x3920d097}, {"27_23.BIN", "", 0xcb425e98},
    {"30_23.BIN", "", 0x95a4763a}, {"31_23.BIN", "", 0x0cb672a1}, {"32_23.BIN", "", 0x46f51eb0},
    {"33_23.BIN", "", 0x491db151}, {"34_23.BIN", "", 0xce6f062f}, {"35_23.BIN", "", 0xd7f5eb01},
    {"36_23.BIN", "", 0xd4b335f5}, {"37_23.BIN", "", 0x320eaae9},
}};

constexpr std::size_t most_files = 100'000;

// The files under one folder that could be PROMs.
class DumpFolder {
public:
    explicit DumpFolder(const Path& folder) : folder_(folder) {
        using std::filesystem::directory_options;
        std::error_code failure;
        std::filesystem::recursive_directory_iterator entry(
            folder, directory_options::skip_permission_denied | directory_options::follow_directory_symlink, failure);
        std::set<Path> visited;
        for (std::size_t count = 0; !failure && entry != end(entry); entry.increment(failure)) {
            if (++count > most_files) {
                throw Error("{}: holds over {} files; give --roms the PROMs' own folder", folder.string(), most_files);
            }
            std::error_code unreadable;
            if (entry->is_regular_file(unreadable)) {
                consider(entry->path(), entry->file_size(unreadable));
            } else if (!visited.insert(std::filesystem::canonical(*entry, unreadable)).second) {
                entry.disable_recursion_pending();  // A link back to a folder already seen.
            }
        }
        if (failure) throw Error("{}: cannot read the PROM folder: {}", folder.string(), failure.message());
    }

    // The words that the chips hold side by side. An absent chip is noted for require_all_found.
    std::vector<std::uint32_t> join(std::span<const Chip> chips) {
        std::vector<std::uint32_t> words;
        for (const Chip& chip : chips) {
            const std::string nibbles = find(chip);
            words.resize(std::max(words.size(), nibbles.size()));
            for (std::size_t at = 0; at < nibbles.size(); ++at) words[at] = words[at] << 4 | nibbles[at];
        }
        return words;
    }

    void require_all_found(std::string_view set) const {
        if (faults_.empty()) return;
        if (found_ == 0 && !any_damaged_) {
            throw Error("{}: holds none of the {} PROM dumps, such as {}; unpack them there", folder_.string(), set,
                        first_name_);
        }
        throw Error("{}: the {} PROM dumps are incomplete: {}", folder_.string(), set, fmt::join(faults_, "; "));
    }

private:
    void consider(const Path& file, std::uintmax_t size) {
        by_name_[lower_case(file.filename().string())] = file;
        if ((size != 256 && size != 1024) || access(file.c_str(), R_OK) != 0) return;
        std::string nibbles = read_file(file, size);
        for (char& entry : nibbles) entry &= 15;
        by_crc_[crc32_z(0, reinterpret_cast<const Bytef*>(nibbles.data()), size)] = nibbles;
    }

    std::string find(const Chip& chip) {
        for (const std::uint32_t crc : {chip.crc, chip.second_choice_crc}) {
            if (const auto dump = by_crc_.find(crc); crc != 0 && dump != by_crc_.end()) {
                ++found_;
                return dump->second;
            }
        }
        faults_.push_back(describe_absence(chip));
        if (first_name_.empty()) first_name_ = chip.contralto_name;
        return {};
    }

    std::string describe_absence(const Chip& chip) {
        for (const std::string_view name : {chip.contralto_name, chip.mame_name}) {
            if (const auto file = by_name_.find(lower_case(name)); file != by_name_.end()) {
                any_damaged_ = true;
                return fmt::format("{} is damaged (a good one has CRC-32 {:08x})", file->second.string(), chip.crc);
            }
        }
        if (chip.mame_name.empty()) return fmt::format("{} is missing", chip.contralto_name);
        return fmt::format("{} (MAME's {}) is missing", chip.contralto_name, chip.mame_name);
    }

    Path folder_;
    std::map<uLong, std::string> by_crc_;
    std::map<std::string, Path> by_name_;
    std::vector<std::string> faults_;
    std::string_view first_name_;
    int found_ = 0;
    bool any_damaged_ = false;
};

// Address lines and all but three data lines are inverted on the board.
MicrocodeBank read_bank(DumpFolder& folder, std::span<const Chip> chips) {
    MicrocodeBank bank{};
    std::size_t address = 0;
    for (; !chips.empty(); chips = chips.subspan(8)) {
        const std::vector<std::uint32_t> page = folder.join(chips.first(8));
        for (auto entry = page.rbegin(); entry != page.rend(); ++entry) {
            bank.at(address++) = Microinstruction::from_stored(~*entry);
        }
    }
    return bank;
}

// The constant PROMs' address lines are shuffled, and each nibble's data lines reversed.
ConstantMemory read_constants(DumpFolder& folder, std::span<const Chip> chips, Word inversion) {
    constexpr std::array<int, 8> address_wiring{7, 2, 1, 0, 3, 4, 5, 6};
    std::vector<std::uint32_t> dump = folder.join(chips);
    ConstantMemory constants{};
    dump.resize(constants.size());
    for (std::size_t address = 0; address < constants.size(); ++address) {
        std::size_t offset = 0;
        for (int line = 0; line < 8; ++line) offset |= (address >> line & 1) << address_wiring[line];
        unsigned value = 0;
        for (int line = 0; line < 16; ++line) value |= (dump[offset] >> line & 1) << (line ^ 3);
        constants[address] = word(value ^ inversion);
    }
    return constants;
}

}  // namespace

Firmware read_prom_dumps(const Path& folder, PromSet set) {
    DumpFolder dumps(folder);
    Firmware firmware;
    if (set == PromSet::alto1) {
        firmware.rom0 = read_bank(dumps, alto1_rom0);
        firmware.constants = read_constants(dumps, alto1_constants, 0);
    } else {
        firmware.rom0 = read_bank(dumps, alto2_rom0);
        firmware.constants = read_constants(dumps, alto2_constants, all_ones);
    }
    if (set == PromSet::alto2_with_mesa) firmware.rom1 = read_bank(dumps, mesa_rom1);
    dumps.require_all_found(set == PromSet::alto1 ? "Alto I" : "Alto II");
    return firmware;
}

}  // namespace alto::roms
