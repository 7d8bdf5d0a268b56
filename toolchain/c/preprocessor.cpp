#include "toolchain/c/preprocessor.hpp"

#include <sys/resource.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/text.hpp"
#include "toolchain/c/advice.hpp"
#include "toolchain/c/system_tools.hpp"
#include "toolchain/object/source_text.hpp"

namespace alto::toolchain::c {
namespace {

// cpp runs under these, since a few lines of macros can expand without bound.
constexpr int most_seconds = 20;
constexpr int longest_wait_seconds = 60;  // A header may be a pipe that nothing writes to.
constexpr std::size_t most_memory = 1024 * mebibyte;

// As it must stand in a string literal.
std::string escaped(std::string_view text) {
    std::string result;
    for (const unsigned char c : text)
        result += c < ' ' || c == '"' || c == '\\' || c == '?' ? fmt::format("\\{:03o}", c)
                                                               : std::string(1, static_cast<char>(c));
    return result;
}

std::string replace_all(std::string_view text, std::string_view old_text, std::string_view new_text) {
    std::string result;
    for (std::size_t at = 0; (at = text.find(old_text)) != std::string_view::npos;
         text.remove_prefix(at + old_text.size()))
        result.append(text.substr(0, at)).append(new_text);
    return result.append(text);
}

// A stricter limit that the user has set stands.
std::string limit_option(std::string_view name, decltype(RLIMIT_CPU) resource, rlim_t most) {
    rlimit current{};
    getrlimit(resource, &current);
    return fmt::format("--{}={}", name, std::min(most, current.rlim_cur));
}

std::string with_advice(std::string_view complaint, const PreprocessorOptions& options) {
    constexpr std::string_view before = "fatal error: ";
    constexpr std::string_view after = ": No such file or directory";
    const std::size_t start = complaint.find(before);
    const std::size_t end = complaint.find(after, start);
    if (end == std::string_view::npos) return std::string(complaint);
    const std::string_view header = complaint.substr(0, end).substr(std::min(start + before.size(), end));
    return fmt::format("{}there is no header '{}'; {}{}", complaint.substr(0, start), header,
                       advice_on_header(header, options.headers), complaint.substr(end + after.size()));
}

}  // namespace

std::string Preprocessed::original(std::string_view file) const {
    if (file == name) return source;
    if (file.starts_with(runtime_prefix)) {
        const auto header = std::ranges::find(headers, file.substr(runtime_prefix.size()), &EmbeddedFile::name);
        if (header != headers.end()) return std::string(header->bytes);
    }
    try {
        std::error_code ignored;
        return std::filesystem::is_regular_file(file, ignored) ? read_text_file(file, largest_source) : "";
    } catch (const Error&) {
        return "";
    }
}

Preprocessed preprocess(std::string_view source, std::string_view name, const PreprocessorOptions& options) {
    Preprocessed result{std::string(name), plain_text(source, name), "", options.headers};
    const WorkFolder work;
    for (const EmbeddedFile& header : options.headers) work.put(Path("include") / header.name, header.bytes);
    const std::string input =
        work.put("main/<source>", fmt::format("#line 1 \"{}\"\n{}\n", escaped(name), result.source));
    const std::string headers = work / "include/";
    const Path beside = Path(name).parent_path();

    std::vector<std::string> command{"timeout",
                                     std::to_string(longest_wait_seconds),
                                     "prlimit",
                                     "--core=0",
                                     limit_option("cpu", RLIMIT_CPU, most_seconds),
                                     limit_option("as", RLIMIT_AS, most_memory),
                                     limit_option("fsize", RLIMIT_FSIZE, largest_source),
                                     "cpp",
                                     "-xc",
                                     "-std=c99",
                                     "-undef",
                                     "-nostdinc",
                                     "-ffreestanding",
                                     "-w",
                                     "-fmax-errors=1",
                                     "-ftrack-macro-expansion=0",
                                     "-D__ALTO__=1",
                                     fmt::format("-fmacro-prefix-map={}={}", headers, runtime_prefix),
                                     "-iquote" + (beside.empty() ? "." : beside.string())};
    for (const Path& folder : options.include_folders) command.push_back("-I" + (folder / "").string());
    for (const std::string& definition : options.definitions) {
        if (definition.empty()) throw UsageError("-D needs a name");
        command.push_back("-D" + definition);
    }
    command.insert(command.end(), {"-I" + headers, input, "-o", work / "output"});

    const bool succeeded = run_program(std::move(command), work / "messages", "cpp and util-linux");
    const auto read = [&](const Path& file, std::string_view own_name) {
        return replace_all(replace_all(read_file(work / file, largest_source), headers, runtime_prefix), input,
                           own_name);
    };
    if (!succeeded) {
        const std::string messages = read("messages", name);
        if (messages.empty())
            throw Error("{}: preprocessing did not end in {} seconds; is a header a pipe?", name, longest_wait_seconds);
        if (messages.find("internal compiler error") != std::string::npos ||
            messages.find("signal terminated program") != std::string::npos ||
            messages.find("out of memory") != std::string::npos)
            throw Error("{}: preprocessing took more than {} MB of text, {} MB of memory or {} seconds", name,
                        largest_source / mebibyte, most_memory / mebibyte, most_seconds);
        const std::string first_fault = messages.substr(0, messages.find("compilation terminated"));
        throw Error("{}", with_advice(trim(first_fault), options));
    }
    result.text = read("output", escaped(name));
    return result;
}

}  // namespace alto::toolchain::c
