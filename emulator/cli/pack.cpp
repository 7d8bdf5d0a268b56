#include <fmt/chrono.h>

#include <algorithm>
#include <map>
#include <memory>
#include <span>

#include "emulator/cli/commands.hpp"
#include "emulator/cli/headless.hpp"
#include "emulator/cli/parsed_option.hpp"
#include "emulator/media/alto_bytes.hpp"
#include "emulator/media/durable_io.hpp"
#include "emulator/media/file_system_check.hpp"
#include "emulator/media/host_files.hpp"
#include "emulator/media/pack_edit.hpp"
#include "ethernet/addresses.hpp"
#include "ethernet/pup/alto_time.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::cli {
namespace {

using media::DirectoryEntry;
using media::FileSystem;

struct PackOptions {
    std::string pack;
    std::optional<Host> host;
    bool image_only = false;
    std::string name;
    std::string file;
    std::vector<std::string> list;
    std::string folder;
    std::string from;
    std::string boot_file;
    std::optional<media::Date> date;
    bool text = false;
    bool boot = false;

    media::LineEnds line_ends() const { return text ? media::LineEnds::convert : media::LineEnds::keep; }
};

media::PackChoice pack_choice(const PackOptions& options, const Path& source) {
    using Reach = media::PackChoice::Reach;
    if (options.host) return {source, *options.host, Reach::working_copy};
    return {source, ethernet::default_host, options.image_only ? Reach::image : Reach::as_a_machine};
}

// An earlier date would be listed as none.
std::optional<media::Date> parse_file_date(const std::string& written) {
    const std::optional<media::Date> date = pup::parse_date(written);
    return date >= media::Date{} ? date : std::nullopt;
}

FileSystem open_file_system(const PackOptions& options) {
    return {media::read_chosen_pack(pack_choice(options, options.pack), print_notice), options.pack};
}

void edit_file_system(const PackOptions& options, const std::function<void(FileSystem&)>& edit) {
    media::edit_chosen_pack(pack_choice(options, options.pack), print_notice, [&](const media::Pack& pack) {
        FileSystem files(pack, options.pack);
        edit(files);
        return files.pack();
    });
}

void fail_on_damage(const PackOptions& options, const std::vector<std::string>& damage) {
    if (damage.empty()) return;
    std::fflush(stdout);
    for (const std::string& line : std::span(damage).first(damage.size() - 1)) print_notice(options.pack + ": " + line);
    throw Error("{}: {}", options.pack, damage.back());
}

void list_files(const PackOptions& options) {
    const FileSystem files = open_file_system(options);
    media::Directory directory = files.directory();
    std::ranges::stable_sort(directory.entries, {}, [](const DirectoryEntry& file) { return lower_case(file.name); });
    for (const DirectoryEntry& file : directory.entries) {
        const media::PageChain chain = files.chain(file);
        const std::optional<media::Date> date = files.written(file);
        const std::string when =
            date ? fmt::format("{:%Y-%m-%d %H:%M}", fmt::gmtime(date->time_since_epoch().count())) : "-";
        const std::string size = chain.damage ? "damaged" : std::to_string(chain.length);
        fmt::print("{:>8}  {:16}  {}\n", size, when, media::printable(file.name));
    }
    fail_on_damage(options, directory.damage);
    fmt::print("{} files, {} free pages\n", directory.entries.size(), files.free_pages().size());
}

void get_files(const PackOptions& options) {
    if (options.name.empty() == options.folder.empty()) throw UsageError("pack get: give either NAME or --all FOLDER");
    const FileSystem files = open_file_system(options);
    if (!options.folder.empty())
        return fail_on_damage(options, media::export_all(files, options.folder, options.line_ends()));

    const DirectoryEntry file = files.entry(options.name);
    const std::string bytes = media::host_bytes(files, file, options.line_ends());
    const Path target = options.file.empty() ? "." : options.file;
    std::error_code absent;
    if (target == "-") {
        std::fwrite(bytes.data(), 1, bytes.size(), stdout);
    } else if (!target.has_filename() || std::filesystem::is_directory(target, absent)) {
        media::make_folder(target);
        media::export_into(target, media::host_name(file.name), bytes);
    } else if (std::filesystem::equivalent(target, options.pack, absent)) {
        throw Error("{}: is the pack itself; name another file", options.file);
    } else if (media::holds_pack(target)) {
        throw Error("{}: is a pack, and would be lost; get the file, and then `alto pack put` it there", options.file);
    } else {
        write_file(target, bytes);
    }
}

void put_file(const PackOptions& options) {
    const std::string name = options.name.empty() ? Path(options.file).filename().string() : options.name;
    const media::HostFile file = media::read_host_file(options.file, options.line_ends());
    const media::Date date = options.date.value_or(file.modified);
    edit_file_system(options, [&](FileSystem& files) {
        files.write(name, file.bytes, date);
        if (options.boot) files.install_boot(name);
    });
}

void remove_files(const PackOptions& options) {
    std::optional<std::string> booted;
    edit_file_system(options, [&](FileSystem& files) {
        for (const std::string& name : options.list) {
            if (files.boots(files.entry(name))) booted = name;
            files.remove(name);
        }
    });
    if (booted) print_notice(fmt::format("{}: no longer boots, since it started from {}", options.pack, *booted));
}

FileSystem starting_file_system(const PackOptions& options) {
    if (!options.from.empty())
        return {media::read_chosen_pack(pack_choice(options, options.from), print_notice), options.pack};
    const bool large = equal_ignoring_case(Path(options.pack).extension().string(), ".dsk44");
    return FileSystem::format(large ? media::DriveKind::diablo44 : media::DriveKind::diablo31, options.pack,
                              options.date.value_or(media::fixed_date));
}

void make_pack(const PackOptions& options) {
    FileSystem files = starting_file_system(options);
    std::map<std::string, Path> added;
    const auto add = [&](const Path& path, media::LineEnds line_ends) {
        const auto [earlier, is_new] = added.emplace(lower_case(path.filename().string()), path);
        if (is_new) {
            const media::HostFile file = media::read_host_file(path, line_ends);
            files.write(path.filename().string(), file.bytes, options.date.value_or(file.modified));
        } else if (earlier->second != path) {
            throw Error("{}: would have the same name on the pack as {}; rename one", path.string(),
                        earlier->second.string());
        }
    };
    if (!options.boot_file.empty()) {
        add(options.boot_file, media::LineEnds::keep);
        files.install_boot(Path(options.boot_file).filename().string());
    }
    for (const std::string& path : options.list) add(path, options.line_ends());
    media::create_pack(options.pack, files.pack());
}

void check_pack(const PackOptions& options) {
    const media::Findings findings = media::check(open_file_system(options));
    for (const std::string& line : findings.stale_hints) fmt::print("harmless: {}\n", line);
    for (const std::string& line : findings.damage) fmt::print("damage: {}\n", line);
    if (!findings.damage.empty()) {
        std::fflush(stdout);
        throw Error("{}: is damaged; `alto pack get --all` saves what can be read, and Xerox's Scavenger repairs packs",
                    options.pack);
    }
    fmt::print("no damage found\n");
}

}  // namespace

void add_pack_command(CLI::App& app) {
    CLI::App* pack = app.add_subcommand("pack", "Work with the files on a disk pack")->require_subcommand(1);
    const auto options = std::make_shared<PackOptions>();
    const auto add_job = [&](const char* name, const char* description, void (*job)(const PackOptions&)) {
        CLI::App* command = pack->add_subcommand(name, description)->callback([options, job] { job(*options); });
        command->add_option("PACK", options->pack, "The pack's image")->required();
        CLI::Option* host =
            add_parsed(*command, {"--host", "OCTAL", "Use this host's working copy", "an octal address from 1 to 376"},
                       options->host, ethernet::parse_host);
        command->add_flag("--image-only", options->image_only, "Use the image even if it has a working copy")
            ->excludes(host);
        return command;
    };

    add_job("ls", "List the files", list_files);

    CLI::App* get = add_job("get", "Copy a file, or all files, from the pack", get_files);
    get->add_option("NAME", options->name, "The file on the pack");
    get->add_option("FILE", options->file, "A file, a folder, or - for standard output; default: this folder");
    get->add_option("--all", options->folder, "Copy every file into this folder")->type_name("FOLDER");

    CLI::App* put = add_job("put", "Copy a file to the pack, replacing any of that name", put_file);
    put->add_option("FILE", options->file, "The file to copy")->required();
    put->add_option("NAME", options->name, "Its name on the pack; default: the same");
    put->add_flag("--boot", options->boot, "Make the pack boot this file");

    add_job("rm", "Remove files", remove_files)->add_option("NAME", options->list, "The files on the pack")->required();

    CLI::App* make = add_job("new", "Make a pack: a Diablo 31, or a 44 if its name ends in .dsk44", make_pack);
    make->add_option("FILE", options->list, "Files to put on it");
    CLI::Option* from = make->add_option("--from", options->from, "Start from a copy of this image, of any format");
    from->type_name("IMAGE");
    make->get_option("--host")->needs(from);
    make->add_option("--boot", options->boot_file, "Put this boot file on it, and make the pack boot it")
        ->type_name("FILE");

    add_job("check", "Look for damage, changing nothing", check_pack);

    for (CLI::App* command : {get, put, make}) {
        command->add_flag("--text", options->text, "Convert line ends: the Alto's are CR");
    }
    for (CLI::App* command : {put, make}) {
        add_parsed(*command,
                   {"--date", "YYYY-MM-DD", "The files' date; default: their own",
                    "a date from 1970 to 2036, written as 1985-09-11"},
                   options->date, parse_file_date);
    }
}

}  // namespace alto::cli
