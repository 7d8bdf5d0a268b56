#include "emulator/ui/kiosk/section.hpp"

#include <cmath>

namespace alto::kiosk {
namespace {

// Otherwise the cause may lie in an earlier line, and going on would report mistakes that are none.
bool is_wrong_by_itself(std::string_view line) {
    line = trim(line);
    const std::size_t equals = line.find('=');
    if (equals == std::string_view::npos || line.starts_with('{') || line.starts_with('"')) return false;
    const std::string_view value = trim(line.substr(equals + 1));
    if (value.starts_with(R"(""")") || value.starts_with("'''") || (value.starts_with('[') && !value.ends_with(']')))
        return false;
    try {
        return toml::parse(line).empty();
    } catch (const toml::parse_error&) {
        return true;
    }
}

std::string joined_lines(std::string_view text) {
    std::string joined;
    std::string_view gap;
    for (const std::string_view line : split(text, '\n')) {
        if (trim(line).empty()) {
            gap = "\n\n";
            continue;
        }
        joined.append(joined.empty() ? "" : gap).append(trim(line));
        gap = " ";
    }
    std::ranges::replace(joined, '\t', ' ');
    return joined;
}

const std::string& string_in(const toml::node& node, std::string_view key) {
    if (!node.is_string()) throw Error("'{}' takes text in quotes", key);
    const std::string& text = node.as_string()->get();
    const auto is_control = [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; };
    if (std::ranges::any_of(text, is_control)) throw Error("'{}' holds a control character", key);
    return text;
}

}  // namespace

Mistake mistake_at(const std::string& file, std::size_t line, std::string_view cause) {
    return {line, line == 0 ? std::string(cause) : fmt::format("{}:{}: {}", file, line, cause)};
}

std::optional<toml::table> parse_leniently(std::string_view text, Reading& reading) {
    std::vector<std::string_view> lines = split(text, '\n');
    while (reading.mistakes.size() <= most_mistakes) {
        try {
            return toml::parse(fmt::format("{}", fmt::join(lines, "\n")), reading.file);
        } catch (const toml::parse_error& error) {
            const std::size_t line = std::clamp<std::size_t>(error.source().begin.line, 1, lines.size());
            reading.mistakes.push_back(mistake_at(reading.file, line, toml_cause(error)));
            if (!is_wrong_by_itself(std::exchange(lines[line - 1], ""))) break;
        }
    }
    return std::nullopt;
}

std::size_t Section::line(std::string_view key) const {
    return (has(key) ? table_.get(key)->source() : table_.source()).begin.line;
}

void Section::complain(std::string_view key, std::string_view cause) {
    reading_.mistakes.push_back(mistake_at(reading_.file, line(key), cause));
}

void Section::attempt(const toml::node& node, const std::function<void()>& job) {
    try {
        job();
    } catch (const Error& error) {
        reading_.mistakes.push_back(mistake_at(reading_.file, node.source().begin.line, error.what()));
    }
}

void Section::read(std::string_view key, const std::function<void(const toml::node&)>& job) {
    known_.emplace_back(key);
    if (const toml::node* node = table_.get(key)) attempt(*node, [&] { job(*node); });
}

void Section::read_string(std::string_view key, const std::function<void(const std::string&)>& job) {
    read(key, [&](const toml::node& node) { job(string_in(node, key)); });
}

// One value alone is a list too.
void Section::read_list(std::string_view key, std::size_t most, const std::function<void(const toml::node&)>& job) {
    read(key, [&](const toml::node& node) {
        if (!node.is_array()) return job(node);
        if (node.as_array()->size() > most) throw Error("'{}' takes at most {}", key, most);
        for (const toml::node& element : *node.as_array()) attempt(element, [&] { job(element); });
    });
}

void Section::read_strings(std::string_view key, std::size_t most, const std::function<void(const std::string&)>& job) {
    read_list(key, most, [&](const toml::node& node) { job(string_in(node, key)); });
}

void Section::visit(const toml::table& table, const std::function<void(Section&)>& job) {
    Section inner(table, reading_);
    job(inner);
    inner.finish();
}

void Section::read_section(std::string_view key, const std::function<void(Section&)>& job) {
    read(key, [&](const toml::node& node) {
        if (!node.is_table()) throw Error("'{0}' must be one section, [{0}]", key);
        visit(*node.as_table(), job);
    });
}

void Section::read_sections(std::string_view key, std::size_t most, const std::function<void(Section&)>& job) {
    read_list(key, most, [&](const toml::node& node) {
        if (!node.is_table()) throw Error("'{}' takes tables; 'alto kiosk --example' shows how", key);
        visit(*node.as_table(), job);
    });
}

void Section::read_switch(std::string_view key, bool& target) {
    read(key, [&](const toml::node& node) {
        if (!node.is_boolean()) throw Error("'{}' must be true or false", key);
        target = node.as_boolean()->get();
    });
}

std::optional<std::int64_t> Section::integer(std::string_view key, std::int64_t least, std::int64_t most) {
    std::optional<std::int64_t> result;
    read(key, [&](const toml::node& node) {
        const std::int64_t number = node.value_exact<std::int64_t>().value_or(least - 1);
        if (number < least || number > most) throw Error("'{}' must be a whole number from {} to {}", key, least, most);
        result = number;
    });
    return result;
}

std::optional<Cycles> Section::time(std::string_view key, double least, double most) {
    std::optional<Cycles> result;
    read(key, [&](const toml::node& node) {
        const double seconds = node.is_number() ? node.value_or(-1.0) : -1;
        if (std::isnan(seconds) || seconds < least || seconds > most)
            throw Error("'{}' must be a number of seconds from {} to {}", key, least, most);
        result = std::chrono::round<Cycles>(Seconds{seconds});
    });
    return result;
}

void Section::read_text(std::string_view key, std::size_t most_letters, std::string& target) {
    read_string(key, [&](const std::string& written) {
        std::string text = joined_lines(written);
        const std::size_t letters = std::ranges::count_if(text, starts_character);
        if (letters > most_letters)
            throw Error("'{}' has {} characters, and there is room for {}", key, letters, most_letters);
        if (!reading_.can_show(text))
            throw Error("'{}' has a character that the kiosk cannot show; its typefaces are for Latin script", key);
        target = std::move(text);
    });
}

Path Section::path_of(const std::string& written) const {
    if (written.empty()) throw Error("a file's name cannot be empty");
    return Path(reading_.file).parent_path() / written;
}

void Section::finish() {
    for (const auto& [key, node] : table_) {
        if (mistake_count() > most_mistakes) return;
        if (std::ranges::count(known_, key.str()) != 0) continue;
        complain(key.str(), fmt::format("'{:.60}' is not a key here; expected {}", key.str(), fmt::join(known_, ", ")));
    }
}

}  // namespace alto::kiosk
