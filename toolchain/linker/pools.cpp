// An instruction reaches 128 words each way. Anything further goes through a literal, and literals go in pools
// where control never falls, or else behind a jump.
#include <algorithm>
#include <optional>

#include "support/error.hpp"
#include "toolchain/linker/piece.hpp"
#include "toolchain/object/nova.hpp"

namespace alto::toolchain::linker {
namespace {

constexpr int reach = 127;

class PoolPlacer {
public:
    PoolPlacer(const Pieces& pieces, int index, const PageZeroLiterals& literals)
        : pieces_(pieces), index_(index), cells_(pieces[index].cells), literals_(literals), far_(cells_.size()) {
        find_gaps();
    }

    void run(Piece& piece) {
        do place();
        while (lengthen_references());
        piece.cells = std::move(words_);
        piece.offsets = std::move(offsets_);
    }

private:
    enum class Gap : std::uint8_t { none, behind_jump, free };  // Whether a pool can go before an item.

    struct Waiting {
        Address value;
        std::vector<int> users;
    };

    int count() const { return static_cast<int>(cells_.size()); }
    int here() const { return static_cast<int>(words_.size()); }
    bool is_instruction(int item) const { return item >= 0 && cells_[item].kind != Item::Kind::data; }
    bool may_skip(int item) const { return item >= 0 && (!is_instruction(item) || nova::may_skip(cells_[item].bits)); }

    void find_gaps() {
        std::vector<bool> is_named(count() + 1);
        for (const Cell& cell : cells_) {
            if (cell.address.piece == index_ && cell.address.item <= count()) is_named[cell.address.item] = true;
        }
        gaps_.assign(count() + 1, Gap::none);
        for (int item = 1; item < count(); ++item) {
            if (!is_instruction(item - 1)) continue;
            const Word before = cells_[item - 1].bits;
            const bool leaves = nova::is_jmp(before) || before == nova::bri;
            if (leaves && !may_skip(item - 2)) {
                // An unnamed word after a jump belongs to a table of jumps.
                if (is_named[item]) gaps_[item] = Gap::free;
            } else if ((!may_skip(item - 1) && is_instruction(item)) || (nova::is_jsr(before) && is_compiled())) {
                gaps_[item] = Gap::behind_jump;
            }
        }
        gaps_.back() = Gap::free;
        next_gap_.assign(count() + 1, count());
        next_free_ = next_gap_;
        for (int item = count() - 2; item >= 0; --item) {
            next_gap_[item] = gaps_[item + 1] != Gap::none ? item + 1 : next_gap_[item + 1];
            next_free_[item] = gaps_[item + 1] == Gap::free ? item + 1 : next_free_[item + 1];
        }
    }

    bool is_compiled() const { return pieces_[index_].section->function.kind == debug::Function::Kind::compiled; }

    // Whether the waiting literals, and any that join them, would be out of reach at the gap before `later`.
    bool cannot_wait(int item, int later) const {
        return !waiting_.empty() && here() + (later - item) + 1 - waiting_.front().users.front() > reach;
    }

    void place() {
        words_.clear();
        offsets_.clear();
        placed_.clear();
        for (int item = 0; item < count(); ++item) {
            if (gaps_[item] == Gap::free && cannot_wait(item, next_free_[item])) flush(item);
            if (gaps_[item] == Gap::behind_jump && cannot_wait(item, next_gap_[item])) {
                const int length = static_cast<int>(waiting_.size()) + 1;
                words_.push_back({Item::Kind::instruction, nova::indexed(nova::jmp, length, 1)});
                flush(item);
            }
            offsets_.push_back(here());
            place_item(item);
        }
        offsets_.push_back(here());
        flush(count() - 1);
    }

    void flush(int item) {
        for (const Waiting& literal : waiting_) {
            for (const int user : literal.users) {
                if (here() - user > reach)
                    throw Error(
                        "{}: there is no place for literals within 127 words before this; move the data or "
                        "the table of jumps to a section of its own",
                        source_of(pieces_[index_], item));
                words_[user].bits = nova::indexed(words_[user].bits, here() - user, 1);
            }
            placed_[literal.value] = here();
            words_.push_back({Item::Kind::data, 0, literal.value});
        }
        waiting_.clear();
    }

    std::optional<Word> page_zero_address(const Address& address) const {
        int base = 0;
        if (address.piece != Address::absolute) {
            if (address.piece < 0 || pieces_[address.piece].address < 0) return std::nullopt;
            base = pieces_[address.piece].address + address.item;
        }
        const Word value = word(base + address.offset);
        return value < nova::page_size ? std::optional(value) : std::nullopt;
    }

    void place_item(int item) {
        const Cell& cell = cells_[item];
        if (cell.kind == Item::Kind::literal) return use_literal(cell.bits, cell.address);
        if (cell.kind != Item::Kind::reference || (cell.address.piece == index_ && !far_[item]))
            return words_.push_back(cell);
        const auto direct = page_zero_address(cell.address);
        if (direct && cell.bits != nova::jsrii)
            return words_.push_back({Item::Kind::instruction, word(cell.bits | *direct)});
        if ((cell.bits & nova::indirect) != 0 || cell.bits == nova::jsrii)
            throw Error("{}: the pointer is out of reach; put it within 127 words in this section, or in a .page0 one",
                        source_of(pieces_[index_], item));
        use_literal(cell.bits | nova::indirect, cell.address);
    }

    void use_literal(Word bits, const Address& value) {
        if (const auto shared = literals_.find(value); shared != literals_.end()) {
            bits |= shared->second;
        } else if (const auto old = placed_.find(value); old != placed_.end() && here() - old->second <= reach) {
            bits = nova::indexed(bits, old->second - here(), 1);
        } else {
            const auto same = [&](const Waiting& other) { return !(other.value < value) && !(value < other.value); };
            auto literal = std::ranges::find_if(waiting_, same);
            if (literal == waiting_.end()) literal = waiting_.insert(literal, {value, {}});
            literal->users.push_back(here());
        }
        words_.push_back({Item::Kind::instruction, bits});
    }

    bool lengthen_references() {
        bool changed = false;
        for (int item = 0; item < count(); ++item) {
            Cell& cell = words_[offsets_[item]];
            if (cell.kind != Item::Kind::reference) continue;
            const int distance =
                offsets_.at(cell.address.item) + static_cast<std::int16_t>(cell.address.offset) - offsets_[item];
            cell = {Item::Kind::instruction, nova::indexed(cell.bits, distance, 1)};
            if (!nova::fits_displacement(distance)) far_[item] = changed = true;
        }
        return changed;
    }

    const Pieces& pieces_;
    int index_;
    const std::vector<Cell>& cells_;
    const PageZeroLiterals& literals_;
    std::vector<bool> far_;
    std::vector<Gap> gaps_;
    std::vector<int> next_gap_;
    std::vector<int> next_free_;
    std::vector<Cell> words_;
    std::vector<int> offsets_;
    std::vector<Waiting> waiting_;
    std::map<Address, int> placed_;
};

}  // namespace

void lay_out(Pieces& pieces, int index, const PageZeroLiterals& literals) {
    Piece& piece = pieces[index];
    if (piece.is_code()) return PoolPlacer(pieces, index, literals).run(piece);
    const auto instruction =
        std::ranges::find_if(piece.cells, [](const Cell& cell) { return cell.kind != Item::Kind::data; });
    if (instruction != piece.cells.end())
        throw Error("{}: instructions belong in a .code section",
                    source_of(piece, static_cast<int>(instruction - piece.cells.begin())));
}

}  // namespace alto::toolchain::linker
