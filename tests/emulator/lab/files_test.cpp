#include "emulator/lab/case_file.hpp"
#include "emulator/lab/lab_file.hpp"
#include "tests/helpers/errors.hpp"
#include "tests/helpers/scratch.hpp"

namespace alto::lab {
namespace {

using testing::HasSubstr;

struct LabFiles : testing::Test {
    LabPlan read(std::string_view text) const { return read_lab_file(scratch.file("lab.toml", text)); }

    test::Scratch scratch;
};

TEST_F(LabFiles, DescribeMachinesAndTheCableWithPathsFromTheirOwnFolder) {
    const LabPlan plan = read(R"(roms = "proms"
        [[machine]]
        image = ["a.dsk", "b.dsk"]
        model = "Alto2-3K"
        script = "s"
        boot = "net:10"
        start = 1
        stop = 2.5
        [cable]
        seed = 7
        loss = 0.25
        reorder = 1
        delay = 0.01
        jitter = 2
        [[cable.partition]]
        hosts = [42]
        stop = 3)");
    const MachinePlan& machine = plan.machines.at(0);
    EXPECT_EQ(std::tie(plan.roms, machine.script), std::tuple(scratch / "proms", scratch / "s"));
    EXPECT_EQ(machine.images, (std::vector{scratch / "a.dsk", scratch / "b.dsk"}));
    EXPECT_TRUE(machine.model == Model::alto2_3k && machine.boot == (Boot{true, 010}));
    EXPECT_EQ(std::pair(cycle_number(machine.start), cycle_number(machine.stop)), std::pair(5'880'000L, 14'700'000L));
    EXPECT_TRUE(plan.faults == (ethernet::Faults{7,
                                                 ethernet::Chance{250'000},
                                                 ethernet::Chance::certain,
                                                 Cycles{58'800},
                                                 Cycles{11'760'000},
                                                 {{Cycle{}, Cycle{Cycles{17'640'000}}, {ethernet::Station{0}}}}}));
}

TEST_F(LabFiles, AddressesAreOctalAndThoseLeftOutAvoidThoseNamed) {
    std::vector<unsigned> hosts;
    const LabPlan plan = read("machine = [{count = 2}, {host = 43}, {host = '100', count = 2}, {host = 0o17}]");
    for (const MachinePlan& machine : plan.machines) hosts.push_back(static_cast<unsigned>(machine.host));
    EXPECT_THAT(hosts, testing::ElementsAre(042, 044, 043, 0100, 0101, 017));
}

TEST_F(LabFiles, AMistakeIsNamedWithItsLine) {
    for (const auto& [text, message] : {std::pair("imgae = 'a'", ":2: 'imgae' is not a key here"),
                                        {"image = ['a', 'b', 'c']", ":2: 'image' must be"},
                                        {"model = 'alto3'", ":2: 'model' must be"},
                                        {"host = 48", ":2: 'host' must be an octal address"},
                                        {"host = 5\n[[machine]]\nhost = 5", ":4: another machine has this address"},
                                        {"start = 2\nstop = 1", ":3: 'stop' must be later"},
                                        {"start = nan", ":2: 'start' must be a number"},
                                        {"count = 250\n[[machine]]", ":3: a cable takes at most 250"},
                                        {"[cable]\nloss = 5", ":3: 'loss' must be a number from 0"},
                                        {"[[cable.partition]]\nhosts = [7]", ":3: 'hosts' holds an address that no"},
                                        {"image = a.dsk", ":2:9: "}}) {
        const std::string whole = fmt::format("[[machine]]\n{}\n", text);
        EXPECT_THAT(test::error_from([&] { read(whole); }), HasSubstr(fmt::format("lab.toml{}", message)));
    }
    for (const char* bare : {"roms = trek", "roms = games.dsk", "roms = net", "roms = images"})
        EXPECT_THAT(test::error_from([&] { read(bare); }), testing::EndsWith("; text goes in quotes"));
    EXPECT_THAT(test::error_from([&] { read("[machine]"); }), HasSubstr("[[machine]] sections"));
    EXPECT_THAT(test::error_from([&] { read("version = 2"); }), HasSubstr("needs a later Altissimo"));
}

struct CaseFiles : testing::Test {
    Case read(std::string_view text) const {
        scratch.file("packs/a.dsk", "");
        return read_cases(scratch.file("cases/one/case.txt", text).parent_path().parent_path()).at(0);
    }

    test::Scratch scratch;
};

TEST_F(CaseFiles, NameAMachineItsPacksAndWhatToIgnoreInAnyOrderAndSpacing) {
    const Case found = read(
        "Model : ALTO1\r\n\r\ndisk1: b.dsk\ndisk0:a.dsk\ntolerance: 9\nignore: 1,2,3,4\t5, 6, 7, 8\nshows: a: b\n");
    const Path packs = std::filesystem::canonical(scratch / "packs");
    EXPECT_EQ(std::tuple(found.name, found.machine.model, found.tolerance), std::tuple("one", Model::alto1, 9));
    EXPECT_EQ(found.machine.images, (std::vector{packs / "a.dsk", packs / "b.dsk"}));
    ASSERT_EQ(found.ignored.size(), 2U);
    EXPECT_TRUE(found.ignored[1].holds(11, 13) && !found.ignored[1].holds(12, 13));
}

TEST_F(CaseFiles, AMistakeIsNamedWithItsLine) {
    for (const char* line : {"model alto2", "model: alto3", "disk0:", "tolerance: -1", "ignore: 1,2,3"}) {
        EXPECT_THAT(test::error_from([&] { read(fmt::format("# one\n{}", line)); }), HasSubstr("case.txt:2: ")) << line;
    }
    EXPECT_THAT(test::error_from([&] { read("disk1: b.dsk"); }), HasSubstr("no 'disk0'"));
}

}  // namespace
}  // namespace alto::lab
