#include "emulator/ui/launcher/library.hpp"

#include <xxhash.h>

#include <sstream>

#include "emulator/lab/screenshot.hpp"
#include "emulator/media/durable_io.hpp"
#include "support/toml_table.hpp"

namespace alto::ui {
namespace {

constexpr std::int64_t library_version = 1;

Path library_file() { return state_folder() / "launcher.toml"; }

Path picture_file(const Path& file) {
    return state_folder() / "pictures" / fmt::format("{:016x}.png", XXH3_64bits(file.c_str(), file.native().size()));
}

std::optional<std::string> read_words(const toml::table& table, std::string_view key) {
    return toml_value(table, key, "text", [](const toml::node& node) { return node.value_exact<std::string>(); });
}

std::vector<Path> read_paths(const toml::table& table, std::string_view key) {
    const auto convert = [](const toml::node& node) -> std::optional<std::vector<Path>> {
        if (!node.is_array()) return std::nullopt;
        std::vector<Path> paths;
        for (const toml::node& element : *node.as_array()) {
            if (!element.is_string()) return std::nullopt;
            paths.emplace_back(element.as_string()->get());
        }
        return paths;
    };
    return toml_value(table, key, "a list of paths", convert).value_or(std::vector<Path>{});
}

std::string as_toml(const toml::table& table) {
    std::ostringstream text;
    text << table << '\n';
    return text.str();
}

// TOML holds only UTF-8, and a file's name need not be.
bool can_be_kept(const std::string& text) {
    try {
        return toml::parse(as_toml(toml::table{{"text", text}}))["text"] == text;
    } catch (const toml::parse_error&) {
        return false;
    }
}

std::string format_library(const Library& library) {
    toml::table table{{"version", library_version}, {"model", traits_of(library.model).name}};
    const auto add = [&](std::string_view key, const std::string& text) {
        if (!text.empty() && can_be_kept(text)) table.insert(key, text);
    };
    const auto add_list = [&](std::string_view key, const std::vector<Path>& paths) {
        toml::array list;
        for (const Path& path : paths) {
            if (can_be_kept(path)) list.push_back(path.string());
        }
        table.insert(key, std::move(list));
    };
    add_list("recent", library.recent);
    add_list("folders", library.folders);
    add("roms", library.roms.value_or(""));
    add("name", library.name);
    add("server", library.server);
    add("user", library.user);
    add("certificate", library.certificate.value_or(""));
    return as_toml(table);
}

}  // namespace

void Library::add_recent(const Path& file) {
    const Path whole = std::filesystem::absolute(file).lexically_normal();
    std::erase(recent, whole);
    recent.insert(recent.begin(), whole);
    recent.resize(std::min(recent.size(), most_recent_files));
}

Library read_library() {
    std::error_code absent;
    if (!std::filesystem::exists(library_file(), absent)) return {};
    const toml::table table = read_toml(library_file());
    require_toml_version(table, library_version);
    const auto model = toml_value(table, "model", "a model's name",
                                  [](const toml::node& node) { return model_named(node.value_or(std::string())); });
    return {.recent = read_paths(table, "recent"),
            .folders = read_paths(table, "folders"),
            .roms = read_words(table, "roms"),
            .model = model.value_or(Model::alto2),
            .name = read_words(table, "name").value_or(""),
            .server = read_words(table, "server").value_or(""),
            .user = read_words(table, "user").value_or(""),
            .certificate = read_words(table, "certificate")};
}

void change_library(const std::function<void(Library&)>& change) {
    const Library before = read_library();
    Library library = before;
    change(library);
    if (library == before) return;
    media::make_folder(state_folder());
    write_file(library_file(), format_library(library));
    for (const Path& file : before.recent) {
        std::error_code absent;
        if (std::ranges::count(library.recent, file) == 0) std::filesystem::remove(picture_file(file), absent);
    }
}

// A screen may show a private letter.
void keep_picture(const Path& file, const Picture& picture) {
    if (std::ranges::count(read_library().recent, file) == 0) return;
    const Path folder = picture_file(file).parent_path();
    media::make_folder(folder);
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
    lab::write_screenshot(picture_file(file), picture);
}

std::optional<Picture> kept_picture(const Path& file) {
    try {
        return lab::read_screenshot(picture_file(file));
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace alto::ui
