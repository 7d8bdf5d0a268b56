#include "emulator/lab/assembly.hpp"

#include <map>

#include "roms/built_in.hpp"
#include "roms/prom_dumps.hpp"
#include "support/error.hpp"

namespace alto::lab {
namespace {

// Only the machine's copy of the pack is changed.
void fill_in_parameters(media::Pack& pack, const MachinePlan& planned) {
    const toolchain::Parameters& given = planned.parameters;
    if ((given.autopilot || given.skill || given.name || given.seed) && !toolchain::set_parameters(pack, given)) {
        throw Error("{}: takes no autopilot, skill, name or seed, since it was not built by 'alto cc' or 'alto asm'",
                    planned.images.front().string());
    }
}

}  // namespace

Firmware firmware_for(Model model, const std::optional<Path>& dumps) {
    if (!dumps && (model == Model::alto2 || model == Model::alto2_3k)) return roms::built_in_firmware();
    if (!dumps) {
        throw Error(
            "the {} model needs Xerox's PROM dumps, since our own ROM is for alto2 and alto2-3k; give their folder "
            "with --roms",
            traits_of(model).name);
    }
    if (model == Model::alto1) return roms::read_prom_dumps(*dumps, roms::PromSet::alto1);
    return roms::read_prom_dumps(*dumps,
                                 model == Model::alto2_2k ? roms::PromSet::alto2_with_mesa : roms::PromSet::alto2);
}

Lab assemble_lab(const LabPlan& plan, PackShelf& shelf) {
    std::map<Model, Machine> new_machines;  // Copies share their microcode.
    std::map<Path, std::shared_ptr<const Script>> scripts;
    for (const MachinePlan& machine : plan.machines) {
        if (machine.script && !scripts.contains(*machine.script)) {
            scripts[*machine.script] = std::make_shared<const Script>(read_script(*machine.script));
        }
        if (!new_machines.contains(machine.model))
            new_machines.emplace(machine.model, Machine(machine.model, firmware_for(machine.model, plan.roms), Host{}));
    }

    std::vector<Seat> seats;
    seats.reserve(plan.machines.size());
    for (const MachinePlan& planned : plan.machines) {
        const std::size_t number = seats.size();
        Machine machine = new_machines.at(planned.model);
        machine.ethernet.rewire(planned.host);
        for (std::size_t unit = 0; unit < planned.images.size(); ++unit) {
            const ChangePack load{ChangePack::Kind::load, static_cast<std::uint8_t>(unit), planned.images[unit]};
            std::optional<media::Pack> pack = shelf.change(number, planned.host, load);
            if (unit == 0) fill_in_parameters(pack.value(), planned);
            machine.disk.drives().change_pack(load.unit, std::move(pack));
        }
        const Cycles stagger = static_cast<int>(number) * boot_stagger;
        seats.emplace_back(std::move(machine), planned.boot, planned.start + stagger,
                           std::min(planned.stop + stagger, never));
        if (planned.script) seats.back().play(scripts[*planned.script]);
    }
    return {std::move(seats), ethernet::Cable(plan.machines.size(), plan.faults)};
}

void shelve_packs(const std::vector<Seat>& seats, const LabSources& sources, PackShelf& shelf) {
    for (std::size_t number = 0; number < seats.size(); ++number) {
        const Machine& machine = seats[number].machine();
        for (unsigned unit = 0; unit < unit_count; ++unit) {
            if (const std::optional<media::Pack>& pack = machine.disk.drives().pack(unit))
                shelf.resume(number, machine.ethernet.host(), unit, sources[number][unit], *pack);
        }
    }
}

Lab resume_lab(SavedState state, const std::optional<Path>& script, PackShelf& shelf) {
    const auto steps = script ? std::make_shared<const Script>(read_script(*script, PackFiles::unchecked)) : nullptr;
    const auto is_new_to = [&](const Seat& seat) { return steps && *steps != seat.player().script(); };
    if (std::ranges::any_of(state.seats, is_new_to))
        read_script(*script);  // One that is playing has made its packs already.
    shelve_packs(state.seats, state.sources, shelf);
    for (Seat& seat : state.seats) {
        if (is_new_to(seat)) seat.play(steps);
    }
    return {std::move(state.seats), std::move(state.cable)};
}

}  // namespace alto::lab
