#include "toolchain/codegen/beam.hpp"

namespace alto::toolchain::codegen {
namespace {

constexpr int hopeless_margin = 3 * load_cost;

// In sixteenths: the chance that a value stays in its accumulator for this many steps.
int chance_of_staying(int distance) {
    if (distance <= 2) return 15;
    if (distance <= 5) return 12;
    return distance <= 12 ? 8 : 5;
}

class Extender {
public:
    Extender(const Analysis& analysis, const Outlook& outlook, const Path& from, int form, Beam& beam)
        : function_(analysis.function),
          outlook_(outlook),
          step_(outlook.current()),
          from_(from),
          now_(from.decision.after),
          form_(analysis.selection.forms[form]),
          form_index_(form),
          beam_(beam),
          vacant_(now_.places_of(none) | now_.places_of(unclaimed)) {
        for (const Mention& mention : step_.mentions) {
            if (!mention.survives) freed_ |= now_.places_of(mention.value);
        }
    }

    void assign(unsigned index) {
        if (index == form_.role_count) return complete();
        const Role& role = form_.roles[index];
        unsigned choices = role.allowed;
        for (unsigned other = 0; other < index; ++other) {
            if (!can_share(role, form_.roles[other])) choices &= ~(1U << accumulator_of_[other]);
        }
        // An operand that is already in a fit place stays there, unless it would be lost.
        const unsigned in_place = role.in == none ? 0 : choices & now_.places_of(role.in);
        if (in_place != 0 && (!role.is_written || !survives(role.in)) && !is_in_the_way(index, in_place)) {
            choices = in_place;
        } else if (const unsigned vacant = choices & vacancies(role); vacant != 0 && !is_in_the_way(index, vacant)) {
            // Nothing is turned out while a fit place is vacant, and for scratch any such place will do.
            choices = role.in == none && role.out == none ? std::bit_floor(vacant) : vacant | in_place;
        }
        for (; choices != 0; choices &= choices - 1) {
            accumulator_of_[index] = static_cast<std::uint8_t>(std::countr_zero(choices));
            assign(index + 1);
        }
    }

private:
    static bool can_share(const Role& a, const Role& b) {
        if (a.is_written && b.is_written) return false;
        return a.is_written || b.is_written ? a.may_share || b.may_share : a.in == b.in;
    }

    unsigned vacancies(const Role& role) const {
        const Value kept = role.is_written ? role.out : role.in;
        const unsigned vacant = role.may_share ? vacant_ | freed_ : vacant_;
        return kept == none || (vacant & role.allowed & outlook_.next_use(kept).suits) != 0 ? vacant : 0;
    }

    bool is_in_the_way(unsigned index, unsigned places) const {
        for (unsigned later = index + 1; later < form_.role_count; ++later) {
            const Role& role = form_.roles[later];
            if (role.allowed != any_accumulator && (role.allowed & places) != 0) return true;
        }
        return false;
    }

    bool survives(Value value) const {
        const Mention* mention = step_.find(value);
        return mention == nullptr || mention->survives;
    }

    bool is_wanted_soon(Value value) const {
        return outlook_.next_use(value).step <= step_.next_call && outlook_.next_use(value).step != NextUse::never;
    }

    // A value that the step would overwrite goes to an idle accumulator, or else to its home.
    void rescue(Holding& before, unsigned taken, unsigned written) const {
        for (unsigned accumulator = 0; accumulator < accumulators; ++accumulator) {
            const Value value = now_.values[accumulator];
            if (value < 0 || (before.places_of(value) & ~written) != 0) continue;
            if (!survives(value)) continue;
            const unsigned idle = (before.places_of(none) | before.places_of(unclaimed)) & ~taken;
            if (idle != 0 && now_.is_dirty(value) && is_wanted_soon(value)) {
                const unsigned fit = idle & outlook_.next_use(value).suits;
                before.set(std::countr_zero(fit != 0 ? fit : idle), value, true);
            } else {
                before.clean(value);
            }
        }
    }

    void complete() {
        Holding before = now_;
        unsigned taken = 0;
        unsigned written = 0;
        for (unsigned index = 0; index < form_.role_count; ++index) {
            taken |= 1U << accumulator_of_[index];
            if (form_.roles[index].is_written) written |= 1U << accumulator_of_[index];
            const Value in = form_.roles[index].in;
            if (in != none) before.set(accumulator_of_[index], in, now_.is_dirty(in));
        }
        rescue(before, taken, written);
        if (form_.in_memory != none) before.clean(form_.in_memory);

        Path path = from_;
        path.cost += form_.cost + transfer_cost(outlook_, now_, before);
        path.decision = {form_index_, accumulator_of_, before, outcome(before)};
        beam_.offer(path);
    }

    Holding outcome(Holding holding) const {
        for (const Mention& mention : step_.mentions) {
            if (!mention.survives) holding.forget(mention.value);
        }
        for (unsigned index = 0; index < form_.role_count; ++index) {
            const Role& role = form_.roles[index];
            const bool is_kept = role.out != none && step_.find(role.out)->is_live_after;
            if (role.is_written)
                holding.set(accumulator_of_[index], is_kept ? role.out : none,
                            is_kept && function_.is_computed(role.out));
        }
        return holding;
    }

    const ir::Function& function_;
    const Outlook& outlook_;
    const StepOutlook& step_;
    const Path& from_;
    const Holding& now_;
    const Form& form_;
    int form_index_;
    Beam& beam_;
    unsigned vacant_;
    unsigned freed_ = 0;  // By values that this step uses up.
    std::array<std::uint8_t, accumulators> accumulator_of_{};
};

}  // namespace

void extend(const Analysis& analysis, const Outlook& outlook, const Path& from, int form, Beam& beam) {
    Extender(analysis, outlook, from, form, beam).assign(0);
}

int Beam::prospects(const Path& path) const {
    const Holding& holding = path.decision.after;
    int total = 0;
    for (unsigned accumulator = 0; accumulator < accumulators; ++accumulator) {
        const Value value = holding.values[accumulator];
        const Value claim = path.claims.values[accumulator];
        if (claim >= 0 && claim != value)
            total += holding.places_of(claim) != 0 || (path.claims.dirty >> accumulator & 1) != 0 ? arithmetic_cost / 2
                                                                                                  : load_cost / 2;
        if (value == unclaimed) total -= load_cost / 2;
        if (value < 0 || (holding.places_of(value) & ((1U << accumulator) - 1)) != 0) continue;
        const NextUse& use = outlook_.next_use(value);
        const bool is_lost_first = use.step > outlook_.current().next_call;
        const int chance =
            is_lost_first || use.step == NextUse::never ? 0 : chance_of_staying(use.step - outlook_.now());
        const int saving =
            outlook_.fetch_cost(value) - ((holding.places_of(value) & use.suits) == 0 ? arithmetic_cost * 2 / 3 : 0);
        total -= saving * chance / 16;
        if ((holding.dirty >> accumulator & 1) != 0)
            total += is_lost_first ? store_cost + 1 : store_cost * (16 - chance) / 20;
    }
    return total;
}

void Beam::offer(Path path) {
    path.estimate = path.cost + prospects(path);
    if (!paths_.empty() && path.estimate > paths_.front().estimate + hopeless_margin) return;
    if (paths_.size() == width_ && path.estimate >= paths_.back().estimate) return;
    const auto twin = std::ranges::find_if(paths_, [&](const Path& other) {
        return other.decision.after == path.decision.after && other.claims == path.claims;
    });
    if (twin != paths_.end()) {
        if (twin->cost <= path.cost) return;
        paths_.erase(twin);
    } else if (paths_.size() == width_) {
        paths_.pop_back();
    }
    paths_.insert(std::ranges::upper_bound(paths_, path.estimate, {}, &Path::estimate), path);
}

std::vector<Path> Beam::take() {
    const int limit = paths_.front().estimate + hopeless_margin;
    std::erase_if(paths_, [&](const Path& path) { return path.estimate > limit; });
    return std::exchange(paths_, {});
}

}  // namespace alto::toolchain::codegen
