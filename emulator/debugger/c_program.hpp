#pragma once

#include "emulator/debugger/views.hpp"
#include "emulator/machine/machine.hpp"
#include "toolchain/object/call_stack.hpp"

namespace alto::debugger {

// A variable of a C program, or a part of one.
struct CObject {
    const toolchain::debug::Type* type = nullptr;
    std::optional<Word> address;
    std::vector<std::optional<toolchain::debug::Storage>> words;  // With no address: where each is, if it is kept.

    std::optional<toolchain::debug::Storage> storage(int offset) const;
};

// A C program on a machine, as its debug information shows it. Both must outlive this and all that it gives.
class CProgram {
public:
    using Frame = toolchain::debug::Frame;

    CProgram(const toolchain::debug::Info& info, const Machine& machine, Word pc)
        : info_(&info), machine_(&machine), pc_(pc) {}

    const toolchain::debug::Info& info() const { return *info_; }
    std::vector<Frame> frames() const;
    std::vector<StackFrame> call_stack() const;
    std::vector<Variable> globals() const;

    // Whether it is the name of a variable anywhere.
    static bool declares(const toolchain::debug::Info& info, std::string_view name);

    // The variable that the name means in a frame, counted from the innermost.
    std::optional<CObject> find(std::string_view name, std::size_t frame) const;

    // These throw Error if the object is not of the kind.
    CObject member(const CObject& record, std::string_view name) const;
    CObject element(const CObject& array_or_pointer, std::int64_t index) const;
    std::int64_t number(const CObject& object) const;

    Variable describe(std::string name, const CObject& object) const;

private:
    toolchain::debug::Snapshot snapshot() const;
    CObject local(const Frame& frame, const toolchain::debug::Local& variable) const;
    CObject part(const CObject& whole, int type, int offset) const;
    std::optional<std::int64_t> read(const CObject& object) const;
    std::vector<std::pair<std::string, CObject>> parts(const CObject& object, std::size_t most) const;
    std::string text(const CObject& object, int depth) const;
    std::string scalar_text(const CObject& object) const;
    std::optional<std::string> string_at(Word address, int longest) const;

    const toolchain::debug::Info* info_;
    const Machine* machine_;
    Word pc_;
};

}  // namespace alto::debugger
