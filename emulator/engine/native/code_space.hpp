#pragma once

#include <cstddef>
#include <cstdint>

namespace alto::native {

// Memory for native code, mapped twice: once to be written and once to be run, so that no page is ever both.
class CodeSpace {
public:
    explicit CodeSpace(std::size_t size);
    ~CodeSpace();
    CodeSpace(const CodeSpace&) = delete;
    CodeSpace& operator=(const CodeSpace&) = delete;

    // A locked-down system may refuse.
    bool granted() const { return granted_; }
    std::uint8_t* writable() const { return static_cast<std::uint8_t*>(writable_); }
    const std::uint8_t* executable() const { return static_cast<const std::uint8_t*>(executable_); }

private:
    std::size_t size_;
    void* writable_;
    void* executable_;
    bool granted_;
};

}  // namespace alto::native
