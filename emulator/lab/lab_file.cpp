#include "emulator/lab/lab_file.hpp"

#include <cmath>
#include <set>

#include "emulator/lab/programs.hpp"
#include "support/toml_table.hpp"

namespace alto::lab {
namespace {

constexpr std::int64_t lab_file_version = 1;
constexpr Seconds longest_cable_delay{60};
constexpr std::size_t most_partitions = 1000;
constexpr std::string_view host_form = "an octal address from 1 to 376";

// Addresses are always octal, so 42, "42" and 0o42 are the same host.
std::optional<Host> host_in(const toml::node& node) {
    const toml::value<std::int64_t>* number = node.as_integer();
    if (number == nullptr) return ethernet::parse_host(node.value_or(std::string_view()));
    const bool plain_digits = number->flags() == toml::value_flags::none;
    return ethernet::parse_host(plain_digits ? std::to_string(number->get()) : fmt::format("{:o}", number->get()));
}

std::optional<Cycles> time_in(const toml::table& table, std::string_view key, Seconds most = longest_time) {
    const std::optional<double> seconds = toml_number(table, key, 0.0, most.count());
    return seconds ? std::optional(std::chrono::round<Cycles>(Seconds{*seconds})) : std::nullopt;
}

ethernet::Chance chance_in(const toml::table& table, std::string_view key) {
    const double share = toml_number(table, key, 0.0, 1.0).value_or(0);
    return static_cast<ethernet::Chance>(std::lround(share * static_cast<double>(ethernet::Chance::certain)));
}

void read_period(const toml::table& table, Cycle& start, Cycle& stop) {
    start = Cycle{time_in(table, "start").value_or(Cycles{})};
    stop = Cycle{time_in(table, "stop").value_or(never.time_since_epoch())};
    if (stop <= start) throw toml_fault(*table.get("stop"), "'stop' must be later than 'start'");
}

void read_parameters(const toml::table& table, toolchain::Parameters& parameters) {
    const auto flag = [](const toml::node& node) { return node.value_exact<bool>(); };
    const auto name = [](const toml::node& node) {
        return node.is_string() ? parse_name(node.as_string()->get()) : std::nullopt;
    };
    if (const auto value = toml_value(table, "autopilot", "true or false", flag)) parameters.autopilot = value;
    if (const auto value = toml_value(table, "name", name_form, name)) parameters.name = value;
    if (const auto value = toml_number<std::int64_t>(table, "skill", 1, highest_skill)) parameters.skill = word(*value);
    if (const auto value = toml_number<std::int64_t>(table, "seed", 0, all_ones)) parameters.seed = word(*value);
}

std::vector<const toml::table*> tables_in(const toml::table& parent, std::string_view key, std::string_view heading) {
    const auto convert = [](const toml::node& node) -> std::optional<std::vector<const toml::table*>> {
        if (!node.is_array_of_tables()) return std::nullopt;
        std::vector<const toml::table*> tables;
        for (const toml::node& element : *node.as_array()) tables.push_back(element.as_table());
        return tables;
    };
    return toml_value(parent, key, fmt::format("written as [[{}]] sections", heading), convert)
        .value_or(std::vector<const toml::table*>{});
}

class LabFileReader {
public:
    LabFileReader(const Path& path, MachinePlan defaults)
        : path_(path), root_(read_toml(path)), defaults_(std::move(defaults)) {}

    LabPlan read() {
        require_toml_version(root_, lab_file_version);
        allow_only(root_, {"version", "roms", "machine", "cable"});
        plan_.roms = path_in(root_, "roms");

        const std::vector<const toml::table*> machines = tables_in(root_, "machine", "machine");
        if (machines.empty()) throw Error("{}: describes no machine; add a [[machine]] section", path_.string());
        for (const toml::table* machine : machines) claim_host(*machine);
        for (const toml::table* machine : machines) read_machine(*machine);

        if (const toml::node* cable = root_.get("cable")) {
            if (!cable->is_table()) throw toml_fault(*cable, "'cable' must be written as one [cable] section");
            read_cable(*cable->as_table());
        }
        return plan_;
    }

private:
    std::optional<Path> path_of(const toml::node& node) const {
        const std::string_view written = node.value_or(std::string_view());
        return written.empty() ? std::nullopt : std::optional(path_.parent_path() / written);
    }

    std::optional<Path> path_in(const toml::table& table, std::string_view key) const {
        return toml_value(table, key, "a path in quotes", [&](const toml::node& node) { return path_of(node); });
    }

    std::optional<std::vector<Path>> images_of(const toml::node& node) const {
        const toml::array* list = node.as_array();
        std::vector<Path> images;
        for (std::size_t unit = 0; unit < (list == nullptr ? 1 : list->size()); ++unit) {
            const toml::node& entry = list == nullptr ? node : (*list)[unit];
            const Path written = entry.value_or(std::string_view());
            const std::optional<Path> image = is_built_in(written) ? written : path_of(entry);
            if (!image || unit >= unit_count) return std::nullopt;
            images.push_back(*image);
        }
        return images;
    }

    // Addresses that are written out come first, so that no machine is given one that a later machine names.
    void claim_host(const toml::table& machine) {
        const std::optional<Host> host = toml_value(machine, "host", host_form, host_in);
        if (host && !taken_.insert(*host).second)
            throw toml_fault(*machine.get("host"), "another machine has this address");
    }

    Host free_host(Host from) {
        while (!taken_.insert(from).second) from = ethernet::next_host(from);
        return from;
    }

    void read_machine(const toml::table& table) {
        allow_only(table, {"image", "model", "host", "script", "boot", "start", "stop", "count", "autopilot", "skill",
                           "name", "seed"});
        MachinePlan machine = defaults_;
        machine.images = toml_value(table, "image", "a path in quotes, or a list of two", [&](const toml::node& node) {
                             return images_of(node);
                         }).value_or(machine.images);
        machine.model =
            toml_value(table, "model", R"("alto1", "alto2", "alto2-2k" or "alto2-3k")", [](const toml::node& node) {
                return model_named(node.value_or(std::string_view()));
            }).value_or(machine.model);
        machine.boot =
            toml_value(table, "boot", R"("disk", "disk:ADDRESS", "net" or "net:NUMBER")", [](const toml::node& node) {
                return parse_boot(node.value_or(std::string_view()));
            }).value_or(machine.boot);
        if (table.contains("script")) machine.script = path_in(table, "script");
        read_period(table, machine.start, machine.stop);
        read_parameters(table, machine.parameters);

        std::optional<Host> named = toml_value(table, "host", host_form, host_in);
        for (auto count = toml_number<std::int64_t>(table, "count", 1, ethernet::most_machines).value_or(1); count > 0;
             --count) {
            if (plan_.machines.size() == ethernet::most_machines ||
                (!named && taken_.size() >= ethernet::most_machines)) {
                throw toml_fault(table, fmt::format("a cable takes at most {} machines", ethernet::most_machines));
            }
            machine.host_is_named = defaults_.host_is_named || named;
            machine.host = named ? *std::exchange(named, std::nullopt) : free_host(machine.host);
            plan_.machines.push_back(machine);
            vary_parameters(machine);
        }
    }

    void read_cable(const toml::table& table) {
        allow_only(table, {"seed", "loss", "delay", "jitter", "reorder", "partition"});
        ethernet::Faults& faults = plan_.faults;
        faults.seed = toml_number<std::int64_t>(table, "seed", 0, std::numeric_limits<std::int64_t>::max()).value_or(0);
        faults.loss = chance_in(table, "loss");
        faults.reorder = chance_in(table, "reorder");
        faults.delay = time_in(table, "delay", longest_cable_delay).value_or(Cycles{});
        faults.jitter = time_in(table, "jitter", longest_cable_delay).value_or(Cycles{});
        for (const toml::table* partition : tables_in(table, "partition", "cable.partition"))
            read_partition(*partition);
    }

    void read_partition(const toml::table& table) {
        allow_only(table, {"hosts", "start", "stop"});
        if (plan_.faults.partitions.size() == most_partitions) {
            throw toml_fault(table, fmt::format("a cable takes at most {} partitions", most_partitions));
        }
        const toml::array* hosts = table["hosts"].as_array();
        if (hosts == nullptr) throw toml_fault(table, "a partition needs 'hosts', the list of addresses to cut off");

        std::set<ethernet::Station> side;
        for (const toml::node& node : *hosts) {
            const auto machine = std::ranges::find(plan_.machines, host_in(node).value_or(Host{}), &MachinePlan::host);
            if (machine == plan_.machines.end()) throw toml_fault(node, "'hosts' holds an address that no machine has");
            side.insert(static_cast<ethernet::Station>(machine - plan_.machines.begin()));
        }
        ethernet::Partition partition{.side = {side.begin(), side.end()}};
        read_period(table, partition.start, partition.stop);
        plan_.faults.partitions.push_back(partition);
    }

    Path path_;
    toml::table root_;
    MachinePlan defaults_;
    LabPlan plan_;
    std::set<Host> taken_;
};

}  // namespace

LabPlan read_lab_file(const Path& path, const MachinePlan& defaults) { return LabFileReader(path, defaults).read(); }

}  // namespace alto::lab
