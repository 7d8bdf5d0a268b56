#pragma once

#include <string_view>

// The game, as the build compiled it for the Alto.
namespace alto::trek {

std::string_view boot_file();

// Its symbols and source lines, for toolchain::bootable_pack.
std::string_view debug_file();

}  // namespace alto::trek
