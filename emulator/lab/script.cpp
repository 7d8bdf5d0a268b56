#include "emulator/lab/script.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "ethernet/addresses.hpp"
#include "support/error.hpp"
#include "support/numbers.hpp"
#include "support/overloaded.hpp"
#include "support/text.hpp"

namespace alto::lab {
namespace {

using Nanoseconds = std::chrono::duration<double, std::nano>;

constexpr std::size_t largest_script = 64 * mebibyte;
constexpr std::size_t most_steps = 2'000'000;
constexpr Nanoseconds longest_delay = std::chrono::days{30};

class ScriptParser {
public:
    ScriptParser(std::string_view name, PackFiles files) : name_(name), files_(files) {}

    Script parse(std::string_view text) {
        while (!text.empty()) {
            const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
            ++line_number_;
            rest_ = trim(text.substr(0, length));
            text.remove_prefix(length);
            if (rest_.empty() || rest_.starts_with('#')) continue;
            parse_delay();
            parse_action();
            if (rest_.starts_with('#')) throw fault("a comment needs a line of its own");
            if (!rest_.empty()) throw fault("unexpected '{}' after the action", shown(rest_));
        }
        return std::move(script_);
    }

private:
    template <typename... Arguments>
    Error fault(fmt::format_string<Arguments...> format, Arguments&&... arguments) const {
        return Error("{}:{}: {}", name_, line_number_, fmt::format(format, std::forward<Arguments>(arguments)...));
    }

    static std::string shown(std::string_view text) { return without_controls(text.substr(0, 60)); }

    std::string_view take_word() {
        const std::string_view taken = rest_.substr(0, rest_.find_first_of(" \t"));
        if (taken.find("\u00a0") != std::string_view::npos)
            throw fault("there is a no-break space here; use a plain one");
        rest_ = trim(rest_.substr(taken.size()));
        return taken;
    }

    // Takes the words of `phrase` if they come next, in any letter case.
    bool accept(std::string_view phrase) {
        const std::string_view before = rest_;
        const bool found = std::ranges::all_of(
            split(phrase, ' '), [&](std::string_view expected) { return equal_ignoring_case(take_word(), expected); });
        if (!found) rest_ = before;
        return found;
    }

    void add(Action action) {
        if (script_.size() == most_steps) throw fault("the script is longer than the limit of {} events", most_steps);
        script_.push_back({std::exchange(delay_, {}), std::move(action)});
    }

    void parse_delay() {
        const std::string_view written = take_word();
        if (written == "-") return;
        const bool suffixed = lower_case(written).ends_with("ms");
        const double unit = suffixed || accept("ms") ? 1e6 : 1;
        const auto count =
            parse_real(written.substr(0, written.size() - (suffixed ? 2 : 0)), 0, longest_delay.count() / unit);
        if (!count) {
            throw fault(
                "'{}' is not a delay; write milliseconds like 250ms, nanoseconds, or - for none (30 days at most)",
                shown(written));
        }
        delay_ += std::chrono::round<Cycles>(Nanoseconds{*count * unit});
    }

    void parse_action() {
        if (accept("KeyDown")) return add(KeyEdge{parse_key(false), true});
        if (accept("KeyUp")) return add(KeyEdge{parse_key(false), false});
        if (accept("KeyStroke")) return parse_keystroke();
        if (accept("Type")) return type(std::exchange(rest_, {}));
        if (accept("TypeLine")) return type(std::string(std::exchange(rest_, {})) + '\n');
        if (accept("MouseDown")) return add(KeyEdge{parse_key(true), true});
        if (accept("MouseUp")) return add(KeyEdge{parse_key(true), false});
        if (accept("MouseMove")) return parse_mouse(false);
        if (accept("MouseMoveAbsolute")) return parse_mouse(true);
        if (accept("Wait")) return add(Wait{});
        if (accept("Command")) return parse_command();
        throw fault(
            "'{}' is not an action; expected KeyDown, KeyUp, KeyStroke, Type, TypeLine, MouseDown, MouseUp, "
            "MouseMove, MouseMoveAbsolute, Wait or Command",
            shown(take_word()));
    }

    Key parse_key(bool mouse_button) {
        const std::string_view name = take_word();
        const std::optional<Key> key = key_named(name);
        if (key && is_mouse_button(*key) == mouse_button) return *key;
        if (mouse_button) throw fault("'{}' is not a mouse button; expected Left, Middle or Right", shown(name));
        throw fault("'{}' is not an Alto key; keys are named like A, D1, Space, LShift, Return and ESC", shown(name));
    }

    void parse_keystroke() {
        std::vector<Key> keys{parse_key(false)};
        while (!rest_.empty() && !rest_.starts_with('#')) keys.push_back(parse_key(false));
        for (const Key key : keys) add(KeyEdge{key, true});
        delay_ += typing_pause;
        for (const Key key : keys) add(KeyEdge{key, false});
    }

    void type(std::string_view text) {
        for (; !text.empty(); text.remove_prefix(1)) {
            const std::vector<KeyEdge> edges = edges_to_type(text.front());
            if (edges.empty()) throw fault("the Alto has no key for the first character of '{}'", shown(trim(text)));
            for (const KeyEdge edge : edges) {
                add(edge);
                delay_ += typing_pause;
            }
        }
    }

    void parse_mouse(bool absolute) {
        const std::vector<std::string_view> parts = split(rest_, ',');
        const std::int64_t most = absolute ? 65535 : 32767;
        const auto x = parse_integer(trim(parts.front()), -32768, most);
        const auto y = parse_integer(trim(parts.back()), -32768, most);
        if (parts.size() != 2 || !x || !y)
            throw fault("'{}' is not a pair of 16-bit numbers like 100,-20", shown(rest_));
        rest_ = {};
        add(MouseAction{absolute, word(*x), word(*y)});
    }

    void parse_command() {
        if (accept("quit without saving")) return add(Quit{.keep_writes = false});
        if (accept("quit")) return add(Quit{});
        if (accept("start with keyboard disk boot")) return add(disk_boot_);
        if (accept("start with keyboard net boot")) return add(network_boot_);
        if (accept("start")) return add(SetRunning{true});
        if (accept("stop")) return add(SetRunning{false});
        if (accept("reset")) return add(Boot{});
        if (accept("load disk")) return parse_pack_change(ChangePack::Kind::load);
        if (accept("unload disk")) return parse_pack_change(ChangePack::Kind::unload);
        if (accept("new disk")) return parse_pack_change(ChangePack::Kind::create);
        if (accept("set ethernet address")) {
            const std::string_view written = take_word();
            const std::optional<Host> host = ethernet::parse_host(written);
            if (!host) throw fault("'{}' is not an octal host address from 1 to 376", shown(written));
            return add(SetHost{*host});
        }
        if (accept("set keyboard net boot file")) {
            network_boot_.number = parse_octal_word();
        } else if (accept("set keyboard disk boot address")) {
            disk_boot_.number = parse_octal_word();
        } else {
            throw fault(
                "'{}' is not a command; expected quit, start, stop, reset, load disk, unload disk, new disk, "
                "set ethernet address or set keyboard",
                shown(rest_));
        }
    }

    Word parse_octal_word() {
        const std::string_view written = take_word();
        const auto value = parse_integer(written, 0, all_ones, 8);
        if (!value) throw fault("'{}' is not an octal number from 0 to 177777", shown(written));
        return word(*value);
    }

    void parse_pack_change(ChangePack::Kind kind) {
        const std::string_view written = take_word();
        const auto unit = parse_integer(written, 0, unit_count - 1);
        if (!unit) throw fault("'{}' is not a drive; expected 0 or 1", shown(written));
        ChangePack change{kind, static_cast<std::uint8_t>(*unit)};
        if (kind != ChangePack::Kind::unload) change.path = parse_pack_path(kind == ChangePack::Kind::create);
        add(change);
    }

    Path parse_pack_path(bool is_new) {
        std::string_view written = std::exchange(rest_, {});
        if (written.size() > 2 && written.starts_with('"') && written.ends_with('"'))
            written = written.substr(1, written.size() - 2);
        if (written.empty()) throw fault("the name of the pack's file is missing");
        Path path = std::filesystem::absolute(written).lexically_normal();
        if (files_ == PackFiles::unchecked) return path;
        std::error_code unreachable;
        const bool exists = std::filesystem::exists(path, unreachable) || created_.contains(path);
        if (is_new && exists) throw fault("{} already exists, and 'new disk' never overwrites", written);
        if (!is_new && !exists) throw fault("there is no pack {}", written);
        if (is_new) created_.insert(path);
        return path;
    }

    std::string_view name_;
    PackFiles files_;
    std::size_t line_number_ = 0;
    std::string_view rest_;
    Script script_;
    Cycles delay_{};  // Owed to the next step.
    Boot disk_boot_;
    Boot network_boot_{.from_network = true};
    std::set<Path> created_;
};

std::string format_boot(const Boot& boot) {
    if (boot == Boot{}) return "Command reset";
    return fmt::format("Command set keyboard {} {:o}\n- Command start with keyboard {} boot",
                       boot.from_network ? "net boot file" : "disk boot address", boot.number,
                       boot.from_network ? "net" : "disk");
}

std::string format_action(const Action& action) {
    return std::visit(
        Overloaded{
            [](const KeyEdge& edge) {
                return fmt::format("{}{} {}", is_mouse_button(edge.key) ? "Mouse" : "Key", edge.down ? "Down" : "Up",
                                   name_of(edge.key));
            },
            [](const MouseAction& mouse) {
                return fmt::format("MouseMove{} {},{}", mouse.absolute ? "Absolute" : "",
                                   static_cast<std::int16_t>(mouse.x), static_cast<std::int16_t>(mouse.y));
            },
            [](const Boot& boot) { return format_boot(boot); },
            [](const SetRunning& set) { return fmt::format("Command {}", set.running ? "start" : "stop"); },
            [](const SetHost& set) {
                return fmt::format("Command set ethernet address {:o}", static_cast<unsigned>(set.host));
            },
            [](const ChangePack& change) {
                if (change.kind == ChangePack::Kind::unload) return fmt::format("Command unload disk {}", change.unit);
                const std::string one_line = without_controls(change.path);  // It must not become a line of the script.
                return fmt::format("Command {} disk {} \"{}\"", change.kind == ChangePack::Kind::load ? "load" : "new",
                                   change.unit, one_line);
            },
            [](const Wait& /*wait*/) { return std::string("Wait"); },
            [](const Quit& quit) { return fmt::format("Command quit{}", quit.keep_writes ? "" : " without saving"); },
        },
        action);
}

}  // namespace

std::vector<KeyEdge> edges_to_type(char character) {
    const std::optional<Keystroke> stroke = keystroke_for(character);
    if (!stroke) return {};
    if (!stroke->shifted) return {{stroke->key, true}, {stroke->key, false}};
    return {{Key::right_shift, true}, {stroke->key, true}, {stroke->key, false}, {Key::right_shift, false}};
}

Script parse_script(std::string_view text, std::string_view name, PackFiles files) {
    return ScriptParser(name, files).parse(text);
}

Script read_script(const Path& path, PackFiles files) {
    return parse_script(read_text_file(path, largest_script), path.string(), files);
}

std::string format_script(const Script& script) {
    std::string text;
    for (const Step& step : script) {
        const std::chrono::duration<double, std::milli> delay = step.delay;
        text += step.delay == Cycles{} ? "-" : fmt::format("{:.5f}ms", delay.count());
        text += fmt::format(" {}\n", format_action(step.action));
    }
    return text;
}

}  // namespace alto::lab
