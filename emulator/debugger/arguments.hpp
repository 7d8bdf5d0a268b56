#pragma once

#include "emulator/debugger/workbench.hpp"

namespace alto::debugger {

// The words of a command after its name. Whatever does not find what it expects throws Error.
class Arguments {
public:
    Arguments(Workbench& bench, std::string_view text);

    bool empty() const { return rest_.empty(); }
    std::string_view peek() const;
    std::string_view remaining() const { return rest_; }
    void finish() const;

    // `wanted` names it in a complaint. Quotation marks let a word hold spaces.
    std::string_view word(std::string_view wanted);
    std::string_view rest(std::string_view wanted);
    Path file();

    // Keywords may be in any letter case.
    bool take(std::string_view keyword);
    std::size_t choice(std::span<const std::string_view> keywords);

    // Decimal.
    bool count_follows() const;
    std::int64_t count(std::int64_t least, std::int64_t most);
    std::int64_t count_or(std::int64_t usual, std::int64_t most) { return empty() ? usual : count(1, most); }

    // Cycles, or a time such as 1.5s, 20ms or 40us.
    Cycles duration();

    // Expressions, each of one word.
    Word value();
    Word value_of(std::string_view expression) const;

    // [BANK:]ADDRESS[..ADDRESS], where a variable stands for all its words.
    Breakpoint::Range memory_range();

    // Whether the next word names Nova code or microcode beyond doubt: a function, a label or FILE:LINE.
    std::optional<Breakpoint::Kind> code_follows() const;

    // The number of a file of the program's and a line of it, if FILE:LINE follows.
    std::optional<std::pair<std::size_t, int>> take_source_line();

    // ADDRESS[..ADDRESS], FUNCTION or FILE:LINE.
    std::vector<Breakpoint::Range> nova_ranges();

    // [BANK:] and then ADDRESS[..ADDRESS], LABEL[+N] or FILE:LINE. An address with no bank is in that of the running
    // task.
    std::pair<Bank, Breakpoint::Range> micro_range();
    Bank bank();

    Task task();

private:
    Breakpoint::Range words_of(std::string_view expression, std::optional<unsigned> bank) const;
    Bank bank_named(std::string_view name) const;
    std::optional<MicroPlace> micro_label(std::string_view text, std::optional<Bank> bank) const;
    MicroPlace micro_address(std::string_view text, std::optional<Bank> bank) const;
    std::vector<Bank> banks_to_search(std::optional<Bank> named) const;
    std::optional<std::pair<Bank, unsigned>> micro_file(std::string_view name, std::optional<Bank> bank) const;
    MicroPlace micro_source_line(std::string_view file, std::string_view line, std::optional<Bank> bank) const;

    Workbench& bench_;
    std::string_view rest_;
};

}  // namespace alto::debugger
