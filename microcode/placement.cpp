#include "microcode/placement.hpp"

namespace alto::mu {
namespace {

constexpr unsigned highest_address = bank_words - 1;

bool block_fits(const Predefinition& block, unsigned start, const TakenWords& taken) {
    if (block.block_size == 0) return true;
    const unsigned last = start + block.block_size - 1;
    if (last > highest_address || (last & block.last_bits) != block.last_bits) return false;
    for (unsigned address = start; address <= last; ++address) {
        if (taken[address]) return false;
    }
    return true;
}

}  // namespace

std::optional<MicroAddress> lowest_free_word(const TakenWords& taken) {
    for (MicroAddress address = 0; address < bank_words; ++address) {
        if (!taken[address]) return address;
    }
    return std::nullopt;
}

std::optional<std::vector<MicroAddress>> Predefinition::fit(const TakenWords& taken) const {
    std::vector<MicroAddress> addresses;
    for (unsigned start = 0; start <= highest_address; ++start) {
        if ((start & fixed_mask) != fixed_bits || !block_fits(*this, start, taken)) continue;
        addresses.clear();
        unsigned count = start & counting_mask;
        for (const Token* name : names) {
            const auto address = static_cast<MicroAddress>((start & ~counting_mask) | count);
            if (name != nullptr && taken[address]) break;
            addresses.push_back(address);
            if (count == counting_mask) break;
            count = ((count | ~counting_mask) + 1) & counting_mask;  // The carry passes through the other bits.
        }
        if (addresses.size() == names.size()) return addresses;
    }
    return std::nullopt;
}

// predefinition = ("!" last-bits "," size | "%" counting-mask "," fixed-mask "," fixed-bits) {"," [name]} ";"
Predefinition parse_predefinition(Cursor& cursor) {
    Predefinition parsed{.place = cursor.peek().place};
    if (cursor.take().mark == '!') {
        parsed.last_bits = cursor.number("the bits of the last address", highest_address);
        cursor.expect(',', "',' and the number of words");
        parsed.block_size = cursor.number("the number of words", bank_words);
        if (parsed.block_size == 0) throw Complaint(parsed.place, "a block has at least one word");
    } else {
        parsed.counting_mask = cursor.number("the mask of the bits that count", highest_address);
        cursor.expect(',', "',' and the mask of the first address");
        parsed.fixed_mask = cursor.number("the mask of the first address", highest_address);
        cursor.expect(',', "',' and the bits of the first address");
        parsed.fixed_bits = cursor.number("the bits of the first address", highest_address);
    }
    while (cursor.accept(',')) parsed.names.push_back(cursor.peek().is_name() ? &cursor.take() : nullptr);
    cursor.expect(';', "',' or ';'");
    while (!parsed.names.empty() && parsed.names.back() == nullptr) parsed.names.pop_back();
    if (parsed.block_size != 0 && parsed.names.size() > parsed.block_size) {
        throw Complaint(parsed.names.back()->place, "{:o} names for a block of {:o} words (both in octal)",
                        parsed.names.size(), parsed.block_size);
    }
    return parsed;
}

}  // namespace alto::mu
