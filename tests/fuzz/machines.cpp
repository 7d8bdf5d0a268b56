#include "emulator/debugger/decoders/control_blocks.hpp"
#include "emulator/lab/saved_state.hpp"
#include "microcode/constants.hpp"
#include "roms/built_in.hpp"
#include "support/big_endian.hpp"
#include "support/state_stream.hpp"
#include "tests/emulator/lab/guests.hpp"
#include "tests/fuzz/targets.hpp"

namespace alto::fuzz {
namespace {

constexpr Cycles sector_time{19'600};

void run_on(Engine& engine, Machine& machine, Outputs& outputs, Cycle until) {
    while (machine.now < until) engine.run(machine, outputs, until);
}

// A frame of these words arrives meanwhile.
void compare_engines(Machine plain, const std::vector<Word>& words, Cycles span) {
    static Engine reference(EngineKind::reference);
    static std::array translators{Engine(EngineKind::fast, 1), Engine(EngineKind::portable, 1)};
    Engine& fast = translators.at(words.size() % 2);
    const ethernet::Frame frame{plain.now + span / 4, {words.end() - std::ssize(words) % 32, words.end()}};
    for (const ethernet::Symbol& symbol : symbols_of(frame)) plain.ethernet.hear({ethernet::Station{1}, symbol});
    Machine translated = plain;
    Outputs plain_outputs;
    Outputs translated_outputs;
    run_on(reference, plain, plain_outputs, plain.now + span);
    run_on(fast, translated, translated_outputs, plain.now);
    expect(plain == translated && plain_outputs.sector_writes == translated_outputs.sector_writes, "the engines agree");
}

// The input is repeated to fill the ROM.
void run_microcode(std::string_view input) {
    static const media::Pack blank(media::DriveKind::diablo31);
    const std::vector<Word> words = words_of(input);
    if (words.size() < 2) return;
    Firmware firmware{.constants = standard_constants()};
    for (std::size_t address = 0; address < bank_words; ++address) {
        const std::size_t place = address % (words.size() / 2) * 2;
        firmware.rom0[address] = {std::uint32_t{words[place]} << 16 | words[place + 1]};
    }
    Machine machine(static_cast<Model>(input.size() % models.size()), firmware, Host{042});
    machine.disk.drives().change_pack(0, blank);
    compare_engines(std::move(machine), words, 3 * sector_time / 2);
}

Seeds microcode_seeds() {
    std::string rom;
    for (const Microinstruction instruction : roms::built_in_firmware().rom0) put_number(rom, instruction.logical, 4);
    return {rom, rom.substr(0, 65), rom.substr(0, 258), rom.substr(0, 1027)};
}

// It has booted from its pack, and spins just past the start of the boot sector.
const Machine& idle_machine() {
    static const Machine idle = [] {
        test::BootSector guest;
        guest.halt();
        Machine machine(Model::alto2_3k, roms::built_in_firmware(), Host{042});
        machine.disk.drives().change_pack(0, guest.pack());
        Engine engine(EngineKind::fast);
        Outputs outputs;
        run_on(engine, machine, outputs, Cycle{30 * sector_time});
        return machine;
    }();
    return idle;
}

// The input is memory from address 1 on: a boot sector's code, then the devices' control blocks.
Machine machine_running(const std::vector<Word>& words) {
    Machine machine = idle_machine();
    for (std::size_t at = 0; at < words.size(); ++at) machine.poke(location(word(at + 1)), words[at]);
    return machine;
}

void run_guest(std::string_view input) {
    const std::vector<Word> words = words_of(input);
    const Machine machine = machine_running(words);
    for (const auto describe : {debugger::describe_display, debugger::describe_disk, debugger::describe_ethernet})
        describe(machine);
    compare_engines(machine, words, 3 * sector_time);
}

Seeds guest_seeds() {
    Seeds seeds;
    for (const auto& guest :
         {test::mirror_guest(), test::writer_guest(), test::talker_guest(20, 40), test::listener_guest()}) {
        seeds.push_back(bytes_of(guest.pack().sector({}).data) + std::string(600, '\0'));
    }
    return seeds;
}

// A state's stream without memory, pictures, microcode and sectors, which are nearly all of it and may hold anything.
template <typename Stream>
class LeanStream : public StateVisitor<LeanStream<Stream>> {
public:
    static constexpr bool loading = Stream::loading;

    explicit LeanStream(Stream& whole) : whole_(whole) {}

    void bytes(void* data, std::size_t size) {
        if (std::exchange(field_, this->field()) != this->field()) {
            const std::string_view name = field_;
            in_bulk_ = name == "microcode" || name == "spare" || name == "header" || name == "label";
        }
        if (size < 256 && !in_bulk_) whole_.bytes(data, size);
    }
    void make_room(std::size_t size) { whole_.make_room(size); }
    void require(bool fact) { whole_.require(fact); }

private:
    Stream& whole_;
    const char* field_ = nullptr;
    bool in_bulk_ = false;
};

lab::Seat seat_running(std::string_view guest, bool with_pack) {
    Machine machine = machine_running(words_of(guest));
    if (!with_pack) machine.disk.drives().change_pack(0, std::nullopt);
    lab::Seat seat(std::move(machine), {}, never, never);
    lab::Outside nowhere;
    seat.perform(lab::SetRunning{true}, 0, nowhere);
    return seat;
}

void run_state(std::string_view input) {
    static const std::array runners{lab::make_runner(EngineKind::reference), lab::make_runner(EngineKind::fast, 1)};
    static const lab::Seat talker = seat_running(guest_seeds()[2], false);
    StateReader whole(input, "state");
    LeanStream visit(whole);
    ethernet::Cable cable;
    visit("cable", cable);
    std::vector<lab::Seat> seats(std::min<std::size_t>(cable.station_count(), 2), talker);
    for (lab::Seat& seat : seats) visit("seat", seat);
    visit.require(lab::fit_together(seats, cable));

    lab::Lab lab(std::move(seats), std::move(cable));
    lab::Outside nowhere;
    lab.run_until(lab.now() + sector_time * 3 / 2, *runners.at(input.size() % 2), nowhere);
}

Seeds state_seeds() {
    const Seeds guests = guest_seeds();
    const auto script = std::make_shared<const lab::Script>(
        lab::parse_script("3ms KeyStroke A\n- MouseMove 5,5\n- Wait\n- Command quit", "script"));
    ethernet::Faults faults{.partitions = {{.side = {ethernet::Station{0}}}}};
    faults.delay = faults.jitter = Cycles{5000};
    Seeds seeds;
    for (const std::vector<int>& cast : {std::vector{0}, {1}, {2}, {2, 2}, {2, 3}}) {
        std::vector<lab::Seat> seats;
        seats.reserve(cast.size());
        for (const int guest : cast) seats.push_back(seat_running(guests[guest], guest == 1));
        seats.front().play(script);
        lab::Lab lab(std::move(seats), ethernet::Cable(cast.size(), cast.back() == 3 ? faults : ethernet::Faults{}));
        lab::Outside nowhere;
        lab.import({lab.now() + sector_time / 2, {}, ethernet::Packet(8, 042)});
        lab.run_until(lab.now() + sector_time / 2 + Cycles{100}, *lab::make_runner(EngineKind::reference), nowhere);

        StateWriter whole;
        LeanStream visit(whole);
        ethernet::Cable cable = lab.cable();
        visit("cable", cable);
        for (lab::Seat seat : lab.seats()) visit("seat", seat);
        seeds.insert(seeds.end(), {whole.stream(), whole.stream() + ' '});
    }
    return seeds;
}

}  // namespace

std::vector<Target> machine_targets() {
    return {{"state", run_state, state_seeds},
            {"microcode", run_microcode, microcode_seeds},
            {"guest", run_guest, guest_seeds}};
}

}  // namespace alto::fuzz
