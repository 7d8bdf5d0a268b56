#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace alto {

// A failure that the user can act on. Its text says where, what and what to do next: "FILE:LINE: cause; remedy".
class Error : public std::runtime_error {
public:
    template <typename... Arguments>
    explicit Error(fmt::format_string<Arguments...> format, Arguments&&... arguments)
        : std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...)) {}
};

// Options that make no sense together: exit status 2 instead of 1.
class UsageError : public Error {
public:
    using Error::Error;
};

}  // namespace alto
