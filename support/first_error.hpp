#pragma once

#include <exception>

#include "support/error.hpp"

namespace alto {

// For jobs that must all be tried, even if one fails.
class FirstError {
public:
    void attempt(const auto& job) {
        try {
            job();
        } catch (const Error&) {
            if (!first_) first_ = std::current_exception();
        }
    }

    void rethrow() const {
        if (first_) std::rethrow_exception(first_);
    }

private:
    std::exception_ptr first_;
};

}  // namespace alto
