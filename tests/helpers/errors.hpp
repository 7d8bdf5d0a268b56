#pragma once

#include <gmock/gmock.h>

#include <string>

#include "support/error.hpp"

namespace alto::test {

// The message of the Error that `action` throws.
std::string error_from(const auto& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "(no error)";
}

}  // namespace alto::test
