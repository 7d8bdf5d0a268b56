// Page zero is the only memory that every instruction reaches directly. What frames leave of it goes to the small
// variables and the literals that are named most often.
#include <algorithm>
#include <set>

#include "support/error.hpp"
#include "toolchain/linker/piece.hpp"
#include "toolchain/object/nova.hpp"

namespace alto::toolchain::linker {
namespace {

constexpr int largest_promoted_variable = 2;

struct Claim {
    Address address;
    bool is_variable = false;
    int worth = 0;  // Quarter words of literal pool saved; a use that also gets faster counts one more.
};

bool is_small_variable(const Pieces& pieces, int index) {
    if (index <= start_piece) return false;
    const Piece& piece = pieces[index];
    return !piece.is_code() && piece.size() > 0 && piece.size() <= largest_promoted_variable && piece.address < 0;
}

bool is_in_page_zero(const Pieces& pieces, const Address& address) {
    if (address.piece == Address::absolute) return address.offset < nova::page_size;
    return address.piece >= 0 && pieces[address.piece].address >= 0;
}

std::vector<Claim> claims_by_worth(const Pieces& pieces) {
    std::map<Address, int> variables;
    std::map<Address, int> literals;
    for (int index = 0; static_cast<std::size_t>(index) < pieces.size(); ++index) {
        std::set<Address> pooled;
        for (const Cell& cell : pieces[index].cells) {
            const bool is_reference = cell.kind == Item::Kind::reference;
            if (!is_reference && cell.kind != Item::Kind::literal) continue;
            if (is_reference && (cell.address.piece == index || is_in_page_zero(pieces, cell.address))) continue;
            const int saving = pooled.insert(cell.address).second ? 4 : 0;
            if (is_reference && is_small_variable(pieces, cell.address.piece)) {
                variables[Address{cell.address.piece}] += saving + 1;
            } else {
                literals[cell.address] += saving;
            }
        }
    }
    std::vector<Claim> claims;
    claims.reserve(variables.size() + literals.size());
    for (const auto& [address, worth] : variables)
        claims.push_back({address, true, worth / pieces[address.piece].size()});
    for (const auto& [address, worth] : literals) claims.push_back({address, false, worth});
    std::ranges::stable_sort(claims, std::greater{}, &Claim::worth);
    return claims;
}

bool take_words(Piece& piece, int& next) {
    const int address = next + (piece.section->even ? next % 2 : 0);
    if (address + piece.size() > nova::page_size) return false;
    piece.address = address;
    next = address + piece.size();
    return true;
}

}  // namespace

PageZeroLiterals fill_page_zero(Pieces& pieces, int first_free) {
    int next = first_free;
    for (Piece& piece : pieces) {
        if (piece.section->kind == Section::Kind::page_zero && !take_words(piece, next))
            throw Error("{}: '{}' does not fit in page zero: it needs {} words, and {} are left", piece.object->name,
                        piece.section->name, piece.size(), nova::page_size - next);
    }
    PageZeroLiterals literals;
    for (const Claim& claim : claims_by_worth(pieces)) {
        if (claim.is_variable) {
            take_words(pieces[claim.address.piece], next);
        } else if (next < nova::page_size) {
            literals.emplace(claim.address, next++);
        }
    }
    return literals;
}

}  // namespace alto::toolchain::linker
