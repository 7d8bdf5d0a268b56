#include "toolchain/gdl/replication.hpp"

#include <deque>
#include <set>
#include <utility>

#include "toolchain/gdl/names.hpp"

namespace alto::toolchain::gdl {
namespace {

using Node = const c::Expression*;
using Kind = c::Expression::Kind;

// What a call means here. Functions with no role are followed into their bodies.
enum class Role : std::uint8_t {
    finds_object,
    makes_object,
    shared_effect,
    writes_first_argument,
    site_value,
    site_chance,
    site_input
};
using Roles = std::map<std::string, Role, std::less<>>;

Roles roles_in(const Outline& outline, const c::Parser& parser) {
    Roles roles;
    const auto add = [&](Role role, std::initializer_list<std::string> names) {
        for (const std::string& name : names) roles.emplace(name, role);
    };
    add(Role::finds_object, {"dregs_next"});
    add(Role::shared_effect, {"dregs_destroy", "dregs_random"});
    add(Role::writes_first_argument,
        {"memcpy", "memmove", "memset", "strcpy", "strncpy", "strcat", "strncat", "sprintf", "snprintf", "qsort"});
    add(Role::site_value, {"dregs_is_native", "field_count", "clock_ticks", "scan_line", "ether_host"});
    add(Role::site_chance, {"random_word", "random_below", "random_between"});
    add(Role::site_input, {"key_down", "key_event", "key_typed", "key_pressed", "mouse_x", "mouse_y"});
    for (const char* name : {"time", "clock", "malloc", "calloc", "realloc", "strdup"}) {
        const c::Variable* function = parser.variable_named(name);  // A game may have its own.
        if (function != nullptr && function->body == nullptr) add(Role::site_value, {name});
    }
    for (const Object& object : outline.objects) {
        for (const Section& section : object.sections) {
            if (section.event == Event::replicated) roles.emplace(section.name.text, Role::shared_effect);
        }
        if (object.is_game()) continue;
        const auto named = [&](std::string_view part) { return part_name(object, part); };
        add(Role::finds_object, {named("First"), named("Next"), named("Owned"), named("Find")});
        add(Role::makes_object, {named("Create")});
        add(Role::shared_effect, {named("Destroy")});
    }
    return roles;
}

bool is_local(Event event) {
    return event == Event::startup || event == Event::contact || event == Event::display || event == Event::autopilot;
}

// What is known of a value, or of a place.
struct Facts {
    bool is_replicated = false;   // The place is, or the value points to such a place.
    std::string_view site_cause;  // What makes it differ from site to site, if anything does.

    bool operator<(const Facts& other) const {
        return std::pair(is_replicated, site_cause) < std::pair(other.is_replicated, other.site_cause);
    }
    Facts depending_on(const Facts& other) const {
        return {is_replicated, site_cause.empty() ? other.site_cause : site_cause};
    }
    Facts plain() const { return {false, site_cause}; }
};

struct Call {
    const c::Variable* function = nullptr;
    const Section* origin = nullptr;
    std::vector<Facts> arguments;
    Facts control;  // Of the conditions under which it runs.
};

// Reads one function in the order of its text, in one setting.
class FunctionAudit {
public:
    FunctionAudit(const Call& call, const Roles& roles, const UnitWriter& writer)
        : call_(call), roles_(roles), writer_(writer), is_local_(is_local(call.origin->event)), control_(call.control) {
        for (std::size_t index = 0; index < std::min(call.arguments.size(), call.function->parameters.size()); ++index)
            variables_[call.function->parameters[index]] = call.arguments[index];
    }

    // Returns the calls that it makes.
    std::vector<Call> run() && {
        statement(call_.function->body);
        return std::move(calls_);
    }

private:
    std::string origin() const {
        return fmt::format("{} (line {})", word_for(call_.origin->event), call_.origin->position.line);
    }

    // Code that asks which kind it is has taken charge.
    void statement(const c::Statement* node) {
        if (node == nullptr || asks_its_kind_) return;
        if (node->variable != nullptr) {
            Facts facts;
            for (const c::Initializer& part : node->variable->initializers)
                facts = value(part.value).depending_on(facts);
            remember(*node->variable, facts);
        }
        const Facts condition = value(node->expression);
        const Facts outer = std::exchange(control_, control_.depending_on(condition));
        statement(node->body);
        statement(node->otherwise);
        value(node->step);
        if (node->kind == c::Statement::Kind::return_from) early_return_ = early_return_.depending_on(outer);
        control_ = outer.depending_on(early_return_);
        if (node->kind != c::Statement::Kind::block) return;
        for (const c::Statement* child : node->children) statement(child);
    }

    void remember(const c::Variable& variable, Facts facts) {
        if (!variable.is_static() && variable.type->is_scalar()) variables_[&variable] = facts;
    }

    Facts variable(const c::Variable& named) {
        if (const auto found = variables_.find(&named); found != variables_.end()) return found->second;
        if (!named.is_static()) return {};
        asks_its_kind_ |= named.name == "dregs_in_shared_code";
        return {named.name == "Game_Ptr", named.name == "dregs_me" ? named.name : ""};
    }

    Facts place(Node node) {
        if (node->kind == Kind::dereference) return value(node->left);
        if (node->kind == Kind::member) return place(node->left);
        if (node->kind == Kind::variable) return {node->variable->name == "dregs_sites"};
        return value(node).plain();
    }

    Facts value(Node node) {
        if (node == nullptr) return {};
        switch (node->kind) {
            case Kind::variable: return variable(*node->variable);
            case Kind::member:
            case Kind::dereference: return place(node).plain();
            case Kind::address: return place(node->left);
            case Kind::assign:
            case Kind::update: return assignment(node);
            case Kind::call: return call(node);
            case Kind::comma: value(node->left); return value(node->right);
            case Kind::conditional: {
                const Facts condition = value(node->condition);
                const Facts left = value_if(condition, node->left);
                return left.plain().depending_on(value_if(condition, node->right)).depending_on(condition);
            }
            default: break;
        }
        const Facts left = value(node->left);
        const bool may_skip = node->kind == Kind::binary && node->operation >= c::Operator::logical_and;
        const Facts both = left.depending_on(value_if(may_skip ? left : Facts{}, node->right));
        return node->type->is_pointer() ? both : both.plain();
    }

    Facts value_if(const Facts& condition, Node node) {
        const Facts outer = std::exchange(control_, control_.depending_on(condition));
        const Facts facts = value(node);
        control_ = outer;
        return facts;
    }

    Facts assignment(Node node) {
        Facts source = value(node->right);
        if (node->left->kind != Kind::variable) {
            change(place(node->left).depending_on(source), node->position);
            return source.plain();
        }
        if (node->kind == Kind::update) source = variable(*node->left->variable).depending_on(source);
        remember(*node->left->variable, source);
        return source;
    }

    void change(const Facts& target, Position position) const {
        if (!target.is_replicated || asks_its_kind_) return;
        if (is_local_)
            writer_.fail(
                position, "this changes replicated state from {}, which runs at one site only; {}", origin(),
                call_.origin->event == Event::startup ? "do it in an INITIALIZE" : "do it in a REPLICATED procedure");
        require_same_everywhere(target, position);
    }

    void require_same_everywhere(const Facts& facts, Position position) const {
        const std::string_view cause = facts.depending_on(control_).site_cause;
        if (!is_local_ && !cause.empty() && !asks_its_kind_)
            writer_.fail(position,
                         "{} must change the game alike at every site, but this depends on '{}', which differs; "
                         "decide in CONTACT, and call a REPLICATED procedure",
                         origin(), cause);
    }

    Facts call(Node node) {
        std::vector<Facts> arguments;
        Facts all;
        for (const Node argument : node->arguments) all = all.depending_on(arguments.emplace_back(value(argument)));
        if (node->left->kind != Kind::address || node->left->left->kind != Kind::variable) return {};
        const c::Variable& function = *node->left->left->variable;
        const auto role = roles_.find(function.name);
        if (role == roles_.end()) {
            if (function.body != nullptr && !asks_its_kind_)
                calls_.push_back({&function, call_.origin, std::move(arguments), control_});
            return {};
        }
        switch (role->second) {
            case Role::finds_object: return {true, all.site_cause};
            case Role::makes_object: require_same_everywhere(all, node->position); return {true};
            case Role::shared_effect: require_same_everywhere(all, node->position); break;
            case Role::writes_first_argument:
                if (!arguments.empty()) change(arguments[0].depending_on(all), node->position);
                break;
            case Role::site_value: return {false, function.name};
            case Role::site_chance: refuse_in_shared_code(function, node->position, "use dregs_random or rand"); break;
            case Role::site_input: refuse_in_shared_code(function, node->position, "use an INPUT section"); break;
        }
        return {};
    }

    void refuse_in_shared_code(const c::Variable& function, Position position, std::string_view remedy) const {
        if (!is_local_ && !asks_its_kind_)
            writer_.fail(position, "'{}' differs from site to site, and {} runs at them all; {}", function.name,
                         origin(), remedy);
    }

    const Call& call_;
    const Roles& roles_;
    const UnitWriter& writer_;
    bool is_local_;
    bool asks_its_kind_ = false;
    Facts control_;
    Facts early_return_;  // All that follows a return depends on what that did.
    std::map<const c::Variable*, Facts> variables_;
    std::vector<Call> calls_;
};

}  // namespace

void check_replication(const Outline& outline, UnitWriter& writer) {
    constexpr std::size_t most_settings = 16;  // Of one function, so that the time stays in step with the text.
    const Roles roles = roles_in(outline, writer.parser());
    std::deque<Call> waiting;
    for (const Object& object : outline.objects) {
        for (const Section& section : object.sections)
            waiting.push_back(
                {writer.parser().variable_named(body_name(object, section)), &section, {{!object.is_game()}}});
    }
    std::map<const c::Variable*, std::set<std::tuple<bool, std::vector<Facts>, Facts>>> seen;
    for (; !waiting.empty(); waiting.pop_front()) {
        const Call& call = waiting.front();
        auto& settings = seen[call.function];
        if (settings.size() < most_settings &&
            settings.emplace(is_local(call.origin->event), call.arguments, call.control).second)
            std::ranges::move(FunctionAudit(call, roles, writer).run(), std::back_inserter(waiting));
    }
}

}  // namespace alto::toolchain::gdl
