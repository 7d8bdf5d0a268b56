#include <map>

#include "toolchain/codegen/allocation.hpp"
#include "toolchain/codegen/peephole.hpp"
#include "toolchain/object/nova.hpp"

namespace alto::toolchain::codegen {
namespace {

class Emitter {
public:
    Emitter(const Analysis& analysis, const std::vector<BlockPlan>& plans, const Homes& homes)
        : analysis_(analysis),
          function_(analysis.function),
          plans_(plans),
          homes_(homes),
          labels_(function_.blocks.size()),
          detours_(function_.blocks.size()),
          edge_labels_(function_.blocks.size()) {
        section_.function = {
            .kind = debug::Function::Kind::compiled, .stack_words = function_.stack_words, .locals = function_.locals};
    }

    Section run() {
        for (int block = 0; block < function_.block_count(); ++block) plan_edges(block);
        for (int block = 0; block < function_.block_count(); ++block) {
            write_detours(detours_[block]);
            write_block(block);
        }
        starts_.push_back(here());
        write_detours(final_detours_);
        show({});
        write_tables();
        describe_homes();
        improve(code_, labels_);
        return finish();
    }

    void store(unsigned accumulator, Value value) { put(Item::reference(nova::sta(accumulator), home(value))); }

    void move(unsigned from, unsigned to, Value value) {
        put(Item::instruction(nova::arithmetic(nova::Function::mov, from, to)));
        show(to, value);
    }

    void load(unsigned accumulator, Value value) {
        put(function_.is_computed(value) ? Item::reference(nova::lda(accumulator), home(value))
                                         : materialize(function_.values[value], accumulator));
        show(accumulator, value);
    }

private:
    struct Detour {
        int label;
        int from;
        int to;
    };

    int here() const { return static_cast<int>(code_.size()); }
    void put(const Item& item) { code_.push_back({item, location_}); }
    void jump(int label) { put(Item::reference(nova::jmp, Target::local(label))); }
    Target home(Value value) const {
        return function_.is_computed(value) ? homes_.of_value[value] : function_.values[value].target;
    }
    int new_label() {
        labels_.push_back(0);
        return static_cast<int>(labels_.size()) - 1;
    }

    bool needs_code(int from, int to) const {
        struct Probe {
            bool is_used = false;
            void store(unsigned /*accumulator*/, Value /*value*/) { is_used = true; }
            void move(unsigned /*from*/, unsigned /*to*/, Value /*value*/) { is_used = true; }
            void load(unsigned /*accumulator*/, Value /*value*/) { is_used = true; }
        } probe;
        transfer(analysis_.entering(plans_[from].exit(), to), plans_[to].entry, probe);
        return probe.is_used;
    }

    // The code for an edge from a fork goes just before its destination if that costs the usual path nothing.
    void plan_edges(int block) {
        const auto& successors = function_.blocks[block].successors;
        std::map<int, int> known;
        for (const int next : successors) {
            const auto [entry, is_new] = known.emplace(next, next);
            if (is_new && successors.size() > 1 && needs_code(block, next)) {
                entry->second = new_label();
                const bool goes_before =
                    next <= block + 1 || std::ranges::count(function_.blocks[next - 1].successors, next) == 0;
                auto& list = goes_before ? detours_[next] : final_detours_;
                list.insert(next == block + 1 ? list.begin() : list.end(), {entry->second, block, next});
            }
            edge_labels_[block].push_back(entry->second);
        }
    }

    void write_edge(int from, int to) {
        transfer(analysis_.entering(plans_[from].exit(), to), plans_[to].entry, *this);
        jump(to);
    }

    void write_detours(const std::vector<Detour>& detours) {
        for (const Detour& detour : detours) {
            labels_[detour.label] = here();
            location_ = function_.blocks[detour.from].code.back().location;
            show(plans_[detour.from].exit());
            write_edge(detour.from, detour.to);
        }
    }

    void write_block(int block) {
        labels_[block] = here();
        Holding now = plans_[block].entry;
        show(now);
        auto decision = plans_[block].decisions.begin();
        for (const Step& step : analysis_.selection.blocks[block]) {
            if (step.instruction.location.line != 0) location_ = step.instruction.location;
            starts_.insert(starts_.end(), step.span, here());
            transfer(std::exchange(now, decision->after), decision->before, *this);
            write_form(*decision++, block);
            show(now);
            note_stack(step.instruction.op);
        }
        const ir::Block& source = function_.blocks[block];
        if (source.code.back().op == ir::Op::jump) write_edge(block, source.successors[0]);
        if (source.code.back().op != ir::Op::branch) return;
        for (const int label : edge_labels_[block]) jump(label);
    }

    void write_form(const Decision& decision, int block) {
        const Form& form = analysis_.selection.forms[decision.form];
        const auto with_accumulator = [&](Word bits, int shift) {
            return word((bits & ~(3 << shift)) | decision.accumulator_of[bits >> shift & 3] << shift);
        };
        for (const Pattern& pattern : analysis_.selection.patterns_of(form)) {
            Item item = pattern.item;
            if (nova::is_arithmetic(item.bits)) {
                if (item.bits != nova::no_operation) item.bits = with_accumulator(with_accumulator(item.bits, 13), 11);
            } else if (bits<1, 2>(item.bits) != 0 && !nova::is_augmented(item.bits)) {
                item.bits = with_accumulator(item.bits, 11);
            }
            if (pattern.index_role >= 0) item.bits |= word(decision.accumulator_of[pattern.index_role] << 8);
            if (pattern.uses_home) item.target = home(form.in_memory);
            if (pattern.uses_table) item.target = Target::local(tables_.emplace_back(new_label(), block).first);
            put(item);
        }
    }

    void write_tables() {
        for (const auto& [label, block] : tables_) {
            labels_[label] = here();
            for (const int successor : function_.blocks[block].table)
                put(Item::data(Target::local(edge_labels_[block][successor])));
        }
    }

    void note_stack(ir::Op op) {
        auto& spans = section_.function.without_stack;
        if (op == ir::Op::enter) spans.push_back({0, here()});
        if (op == ir::Op::leave) spans.push_back({here(), here()});
        if (op == ir::Op::return_to && function_.stack_words > 0) spans.back().to = here();
    }

    void add_place(Value value, debug::Place place) {
        if (value < 0 || place.from == place.to) return;
        const ir::ValueInfo& info = function_.values[value];
        place.part = info.part;
        if (value == function_.return_address) section_.function.return_address.push_back(place);
        if (info.local >= 0) section_.function.locals[info.local].places.push_back(place);
    }

    void show(unsigned accumulator, Value value) {
        if (shown_.values[accumulator] == value) return;
        add_place(std::exchange(shown_.values[accumulator], value),
                  {std::exchange(shown_since_[accumulator], here()), here(), 0, debug::Place::Kind::accumulator,
                   static_cast<int>(accumulator)});
    }

    void show(const Holding& holding) {
        for (unsigned accumulator = 0; accumulator < accumulators; ++accumulator)
            show(accumulator, holding.values[accumulator]);
    }

    // These come after the accumulators' places, which a reader prefers.
    void describe_homes() {
        for (Value value = 0; value < std::ssize(homes_.of_value); ++value) {
            const Target target = home(value);
            if (function_.is_constant(value) ||
                (target.kind != Target::Kind::temp && target.kind != Target::Kind::frame))
                continue;
            debug::Place place{0, here(), 0,
                               target.kind == Target::Kind::temp ? debug::Place::Kind::temp : debug::Place::Kind::frame,
                               target.offset};
            if (value == function_.return_address || !function_.is_computed(value)) {
                add_place(value, place);
                continue;
            }
            for (const ir::Interval interval : analysis_.liveness.intervals[value]) {
                place.from = starts_[(interval.from + 1) / 2];
                place.to = starts_[(interval.to + 1) / 2];
                add_place(value, place);
            }
        }
    }

    Section finish() {
        std::vector<int> numbers{0};
        for (const CodeWord& one : code_) numbers.push_back(numbers.back() + !one.is_removed);
        ir::Location last;
        for (CodeWord& one : code_) {
            if (one.is_removed) continue;
            if (one.item.target.kind == Target::Kind::local)
                one.item.target.index = numbers[labels_[one.item.target.index]];
            if (one.location != last) section_.lines.push_back({section_.size(), one.location.file, one.location.line});
            last = one.location;
            section_.items.push_back(one.item);
        }
        const auto renumber = [&](auto& ranges) {
            for (auto& range : ranges) {
                range.from = numbers[range.from];
                range.to = numbers[range.to];
            }
        };
        renumber(section_.function.return_address);
        renumber(section_.function.without_stack);
        for (debug::Local& local : section_.function.locals) renumber(local.places);
        return std::move(section_);
    }

    const Analysis& analysis_;
    const ir::Function& function_;
    const std::vector<BlockPlan>& plans_;
    const Homes& homes_;
    Section section_;
    std::vector<CodeWord> code_;
    std::vector<int> labels_;                   // The blocks' come first.
    std::vector<std::vector<Detour>> detours_;  // Before each block.
    std::vector<Detour> final_detours_;
    std::vector<std::vector<int>> edge_labels_;
    std::vector<std::pair<int, int>> tables_;
    std::vector<int> starts_;  // Where the code for each instruction begins.
    ir::Location location_;
    Holding shown_;
    std::array<int, accumulators> shown_since_{};
};

}  // namespace

Section emit(const Analysis& analysis, const std::vector<BlockPlan>& plans, const Homes& homes) {
    return Emitter(analysis, plans, homes).run();
}

}  // namespace alto::toolchain::codegen
