#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "emulator/media/pack.hpp"
#include "support/files.hpp"
#include "toolchain/linker/linker.hpp"
#include "toolchain/object/memory_map.hpp"

// Programs as an Alto boots them. The heartbeat's address is memory_map::heartbeat.
namespace alto::toolchain {

// A B-file: our disk loader, page zero, then memory from 01000 on. It boots from a disk or from the Ethernet.
std::string boot_file(const Program& program);

// A pack with a sound file system that boots any boot file, Xerox's too. It holds Program.boot and, if `debug` is
// not empty, Program.debug. Throws Error, under `name`, if the bytes are not a boot file.
media::Pack bootable_pack(std::string_view boot, std::string_view name, std::string_view debug = {});

// Where the debug information for a .boot file is kept: beside it, as NAME.debug.
Path debug_path(const Path& boot);

// Nothing if the pack holds none, or is not one that we can read.
std::optional<debug::Info> debug_info_of(const media::Pack& pack, std::string_view name);

// What is left out keeps the value that the image has.
struct Parameters {
    static constexpr std::size_t longest_name = 15;

    std::optional<bool> autopilot;
    std::optional<Word> skill;
    std::optional<Word> seed;
    std::optional<std::string> name;  // Printable ASCII; anything else, or too long a name, is an Error.
};

// Each returns false, and changes nothing, if the program has no parameter block: it was not built by this toolchain.
bool set_parameters(std::span<Word> block, const Parameters& parameters);
bool set_parameters(std::string& boot, const Parameters& parameters);
bool set_parameters(media::Pack& pack, const Parameters& parameters);

}  // namespace alto::toolchain
