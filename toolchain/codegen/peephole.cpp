#include "toolchain/codegen/peephole.hpp"

#include <numeric>

#include "toolchain/object/nova.hpp"

namespace alto::toolchain::codegen {
namespace {

constexpr Word accumulator_fields = 074000;
constexpr Word carry_field = 060;

class Peephole {
public:
    Peephole(std::vector<CodeWord>& code, const std::vector<int>& labels)
        : code_(code), labels_(labels), arrivals_(code.size() + 1), forward_(code.size() + 1) {
        std::iota(forward_.begin(), forward_.end(), 0);
        for (int at = 0; at < size(); ++at) {
            if (is_local(at)) ++arrivals_[destination(at)];
        }
    }

    void run() {
        constexpr int most_passes = 6;
        for (int pass = 0; pass < most_passes && std::exchange(changed_, false); ++pass) {
            bool is_guarded = false;
            for (int at = live(0); at < size(); at = live(at + 1)) {
                follow_jump(at);
                if (!is_guarded) improve_at(at);
                if (!code_[at].is_removed) is_guarded = skips(at);
            }
        }
    }

private:
    int size() const { return static_cast<int>(code_.size()); }
    Item& item(int at) { return code_[at].item; }

    int live(int at) {
        while (forward_[at] != at) at = forward_[at] = forward_[forward_[at]];
        return at;
    }
    int after(int at) { return at < size() ? live(at + 1) : at; }
    int destination(int at) { return live(labels_[item(at).target.index]); }

    bool is_code(int at) { return at < size() && item(at).kind != Item::Kind::data; }
    bool is_local(int at) { return item(at).target.kind == Target::Kind::local; }
    bool leaves(int at) { return is_code(at) && nova::is_jmp(item(at).bits); }
    bool is_jump(int at) { return leaves(at) && is_local(at); }
    bool is_arithmetic(int at) { return is_code(at) && nova::is_arithmetic(item(at).bits); }
    unsigned skip_of(int at) { return item(at).bits & nova::skip_field; }
    bool is_test(int at) { return is_arithmetic(at) && skip_of(at) > static_cast<unsigned>(nova::Skip::always); }
    bool is_only_fallen_into(int at) { return is_code(at) && arrivals_[at] == 0; }

    // Compiled code calls nothing that skips.
    bool skips(int at) {
        const Word bits = item(at).bits;
        return is_code(at) && (is_arithmetic(at) ? skip_of(at) != 0 : nova::is_count(bits) || bits == nova::div);
    }

    void remove(int at) {
        if (is_local(at)) --arrivals_[destination(at)];
        code_[at].is_removed = changed_ = true;
        forward_[at] = at + 1;
        arrivals_[live(at)] += arrivals_[at];
    }

    // A jump to a jump, or to a return, becomes a copy of it.
    void follow_jump(int at) {
        if (!is_jump(at)) return;
        const int target = destination(at);
        if (!leaves(target) || (is_jump(target) && destination(target) == target)) return;
        --arrivals_[target];
        item(at) = item(target);
        if (is_local(at)) ++arrivals_[destination(at)];
        changed_ = true;
    }

    void improve_at(int at) {
        if (is_jump(at) && destination(at) == after(at)) return remove(at);
        while (leaves(at) && is_only_fallen_into(after(at))) remove(after(at));
        if (!is_arithmetic(at) || !is_only_fallen_into(after(at))) return;
        merge_test(at);
        skip_instead_of_jumping(at);
        merge_carry(at);
    }

    // ADD 0,1 / MOV# 1,1,SZR is ADD 0,1,SZR.
    void merge_test(int at) {
        const int next = after(at);
        if (skip_of(at) != 0 || (item(at).bits & nova::no_load) != 0 || !is_test(next)) return;
        const unsigned result = bits<3, 4>(item(at).bits);
        const Word zero_test =
            nova::arithmetic(nova::Function::mov, result, result, {}, {}, nova::Skip::zero) | nova::no_load;
        if ((item(next).bits & ~1) != zero_test) return;
        item(at).bits |= word(skip_of(next));
        remove(next);
    }

    // A jump over one instruction is a skip.
    void skip_instead_of_jumping(int at) {
        const int jump = after(at);
        if (!is_only_fallen_into(jump) || !is_jump(jump) || !is_code(after(jump)) ||
            destination(jump) != after(after(jump)))
            return;
        item(at).bits ^= 1;
        remove(jump);
    }

    // ADDZ# 0,1,SZC / INC 2,2 / ADD 0,1 is ADDZ 0,1,SZC / INC 2,2.
    void merge_carry(int at) {
        const int increment = after(at);
        const int sum = after(increment);
        if (!is_test(at) || !is_only_fallen_into(increment) || !is_only_fallen_into(sum) || !is_arithmetic(increment))
            return;
        const Word test = item(at).bits;
        const unsigned high = bits<3, 4>(item(increment).bits);
        const unsigned left = bits<1, 2>(test);
        const unsigned right = bits<3, 4>(test);
        if (item(increment).bits != nova::arithmetic(nova::Function::inc, high, high) || high == left ||
            high == right || (test & nova::no_load) == 0)
            return;
        const Word plain = test & ~(nova::no_load | nova::skip_field | carry_field);
        const bool is_same = item(sum).bits == plain && bits<8, 9>(plain) == 0;
        const bool is_turned = plain == nova::arithmetic(nova::Function::add, left, right) &&
                               item(sum).bits == nova::arithmetic(nova::Function::add, right, left);
        if (!is_same && !is_turned) return;
        item(at).bits = word((test & ~(nova::no_load | accumulator_fields)) | (item(sum).bits & accumulator_fields));
        remove(sum);
    }

    std::vector<CodeWord>& code_;
    const std::vector<int>& labels_;
    std::vector<int> arrivals_;  // How many jumps and table entries lead to each word.
    std::vector<int> forward_;   // Towards the first word from here on that is not removed.
    bool changed_ = true;
};

}  // namespace

void improve(std::vector<CodeWord>& code, const std::vector<int>& labels) { Peephole(code, labels).run(); }

}  // namespace alto::toolchain::codegen
