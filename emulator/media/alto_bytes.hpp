#pragma once

#include <string>
#include <string_view>

// What can be told from bytes that came from a pack.
namespace alto::media {

// Whether the bytes begin as a program built for booting or a saved machine does: with a page of disk loader.
bool is_boot_file(std::string_view bytes);

// A name from a pack or an archive, with %XX for each byte that a terminal would not simply show.
std::string printable(std::string_view name);

}  // namespace alto::media
