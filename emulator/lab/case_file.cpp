#include "emulator/lab/case_file.hpp"

#include <algorithm>
#include <sstream>

#include "support/error.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace alto::lab {
namespace {

Path packs_folder(const Path& case_folder) {
    for (Path above = case_folder; above.has_relative_path(); above = above.parent_path()) {
        if (std::filesystem::is_directory(above / "packs")) return above / "packs";
    }
    return case_folder;
}

bool read_boxes(std::string_view text, std::vector<Box>& boxes) {
    std::string spaced(text);
    std::ranges::replace(spaced, ',', ' ');
    std::istringstream numbers(spaced);
    for (Box box; !numbers.eof() && !text.empty(); boxes.push_back(box)) {
        if (!(numbers >> box.x >> box.y >> box.width >> box.height)) return false;
        if (std::min({box.x, box.y, box.width, box.height}) < 0 ||
            std::max({box.x, box.y, box.width, box.height}) > 9999)
            return false;
    }
    return true;
}

// Returns false if the value does not suit the key. Other keys are notes for people.
bool read_entry(Case& read, const Path& folder, const std::string& key, std::string_view value) {
    if (key == "model") {
        const std::optional<Model> model = model_named(value);
        read.machine.model = model.value_or(Model{});
        return model.has_value();
    }
    if (key == "disk0" || key == "disk1") {
        const std::size_t unit = key.back() - '0';
        read.machine.images.resize(std::max(read.machine.images.size(), unit + 1));
        read.machine.images[unit] = packs_folder(folder) / value;
        return !value.empty();
    }
    if (key == "tolerance") {
        read.tolerance = static_cast<int>(parse_integer(value, 0, 1'000'000).value_or(-1));
        return read.tolerance >= 0;
    }
    return key != "ignore" || read_boxes(value, read.ignored);
}

Case read_case(const Path& folder) {
    const Path file = folder / "case.txt";
    Case read{.name = folder.filename(), .machine = {.script = folder / "input.script"}};
    const std::string text = read_text_file(file, mebibyte);
    int number = 0;
    for (const std::string_view line : split(text, '\n')) {
        ++number;
        if (trim(line).empty() || trim(line).starts_with('#')) continue;
        const std::size_t colon = line.find(':');
        if (colon == std::string_view::npos) throw Error("{}:{}: expected 'key: value'", file.string(), number);
        const std::string key = lower_case(trim(line.substr(0, colon)));
        const std::string_view value = trim(line.substr(colon + 1));
        if (!read_entry(read, folder, key, value))
            throw Error("{}:{}: '{}' cannot be '{}' here", file.string(), number, key, value);
    }
    if (std::ranges::count(read.machine.images, Path()) != 0)
        throw Error("{}: has 'disk1' but no 'disk0'", file.string());
    return read;
}

}  // namespace

std::vector<Case> read_cases(const Path& folder) {
    std::error_code failure;
    const Path top = std::filesystem::canonical(folder, failure);
    if (failure) throw Error("{}: cannot read: {}", folder.string(), failure.message());
    if (std::filesystem::exists(top / "case.txt", failure)) return {read_case(top)};

    std::vector<Case> cases;
    for (const auto& entry : std::filesystem::directory_iterator(top, failure)) {
        if (std::filesystem::exists(entry.path() / "case.txt", failure)) cases.push_back(read_case(entry.path()));
    }
    if (cases.empty()) throw Error("{}: neither it nor a folder in it holds a case.txt", folder.string());
    std::ranges::sort(cases, {}, &Case::name);
    return cases;
}

}  // namespace alto::lab
