#pragma once

#include "emulator/ui/kiosk/config.hpp"
#include "support/toml_table.hpp"

namespace alto::kiosk {

// What all the sections of one file share.
struct Reading {
    std::string file;
    const CanShow& can_show;
    std::vector<Mistake>& mistakes;
};

// It goes on past lines that are wrong in themselves, and gives nothing if it cannot.
std::optional<toml::table> parse_leniently(std::string_view text, Reading& reading);

// One table of a kiosk's file. A value that is wrong is noted and leaves its target alone, so that one reading finds
// every mistake. So is each key that has not been asked for by the time of `finish`.
class Section {
public:
    Section(const toml::table& table, Reading& reading) : table_(table), reading_(reading) {}

    // The key's, or the section's if it lacks the key.
    std::size_t line(std::string_view key = "") const;
    bool has(std::string_view key) const { return table_.contains(key); }
    std::size_t mistake_count() const { return reading_.mistakes.size(); }

    void complain(std::string_view key, std::string_view cause);

    // Each of these jobs may throw Error with a bare cause.
    void read(std::string_view key, const std::function<void(const toml::node&)>& job);
    void read_string(std::string_view key, const std::function<void(const std::string&)>& job);
    void read_strings(std::string_view key, std::size_t most, const std::function<void(const std::string&)>& job);
    void read_section(std::string_view key, const std::function<void(Section&)>& job);
    void read_sections(std::string_view key, std::size_t most, const std::function<void(Section&)>& job);

    void read_switch(std::string_view key, bool& target);
    std::optional<std::int64_t> integer(std::string_view key, std::int64_t least, std::int64_t most);
    std::optional<Cycles> time(std::string_view key, double least, double most);

    // For showing to visitors. Lines are joined, except at a blank one.
    void read_text(std::string_view key, std::size_t most_letters, std::string& target);

    // Relative to the file.
    Path path_of(const std::string& written) const;

    void finish();

private:
    void attempt(const toml::node& node, const std::function<void()>& job);
    void read_list(std::string_view key, std::size_t most, const std::function<void(const toml::node&)>& job);
    void visit(const toml::table& table, const std::function<void(Section&)>& job);

    const toml::table& table_;
    Reading& reading_;
    std::vector<std::string> known_;
};

}  // namespace alto::kiosk
