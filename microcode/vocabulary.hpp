#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

#include "microcode/meaning.hpp"

namespace alto::mu {

// Sources that set nothing, for instructions whose fields are given by number.
inline constexpr std::string_view any_bus = "(bus)";
inline constexpr std::string_view any_alu = "(alu)";

// The names that have been declared, in order.
class Vocabulary {
public:
    struct Entry {
        std::string name;
        Meaning meaning;
        Place place;
    };

    Vocabulary() = default;
    Vocabulary(Vocabulary&&) = default;  // A copy's index would point into the original.
    Vocabulary& operator=(Vocabulary&&) = default;

    // The name must be new.
    Entry& add(std::string_view name, const Meaning& meaning, Place place = {});

    Entry* declared(std::string_view name);
    const std::deque<Entry>& entries() const { return entries_; }

    // What the name was declared as, or else what it means without a declaration.
    const Meaning* find(std::string_view name) const;

private:
    std::deque<Entry> entries_;
    std::unordered_map<std::string_view, Entry*> index_;
};

// What needs no declaration: the standard definitions, R0 to R37, S1 to S37, clauses such as F1=14, (bus), (alu), and
// the addresses @0 to @1777.
const Vocabulary& implicit_vocabulary();

std::string implicit_register_name(unsigned number);
std::string implicit_setting_name(const Field& field, unsigned value);
std::string implicit_address_name(unsigned address);

}  // namespace alto::mu
