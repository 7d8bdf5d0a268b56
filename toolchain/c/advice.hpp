#pragma once

#include <span>
#include <string>
#include <string_view>

#include "support/embedded.hpp"

// What to tell someone whose C leans on a name or a header that is not there.
namespace alto::toolchain::c {

// Empty if there is nothing to say.
std::string advice_on_name(std::string_view name, std::span<const EmbeddedFile> headers);

std::string advice_on_header(std::string_view name, std::span<const EmbeddedFile> headers);

}  // namespace alto::toolchain::c
