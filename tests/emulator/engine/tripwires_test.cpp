#include "tests/emulator/machine/rig.hpp"

namespace alto::test {
namespace {

Cycle first_trip(Model model, const Tripwires& wires, std::string_view microcode) {
    MicrocodeRig rig(model);
    rig.poke(0100, 010);
    rig.outputs->tripwires = std::make_shared<Tripwires>(wires);
    rig.load(microcode);
    rig.run_for(100);
    return rig.outputs->tripped;
}

TEST(Tripwires, NoteTheCycleInWhichAWordIsTransferred) {
    struct Touch {
        Model model;
        Word address;
        Tripwires::Access access;
        const char* microcode;
        Cycle tripped;
    };
    for (const Touch& touch :
         std::initializer_list<Touch>{{Model::alto2, 0100, Tripwires::read, "MAR_ 100; NOP; T_ MD; L_ MD", cycle(4)},
                                      {Model::alto2, 0100, Tripwires::read, "MAR_ 101; NOP; T_ MD; L_ MD", cycle(5)},
                                      {Model::alto2, 0101, Tripwires::read, "MAR_ 100; NOP; T_ MD", never},
                                      {Model::alto2, 0100, Tripwires::read, "MAR_ 100; NOP; MD_ R1", never},
                                      {Model::alto2, 0101, Tripwires::write, "MAR_ 100; NOP; MD_ R1; MD_ R1", cycle(3)},
                                      {Model::alto1, 0101, Tripwires::write, "MAR_ 100; NOP; MD_ R1; MD_ R1", cycle(5)},
                                      {Model::alto2, 0100, Tripwires::fetch, "MAR_ 100; NOP; IR_ MD", cycle(4)},
                                      {Model::alto2, 0100, Tripwires::fetch, "MAR_ 100; NOP; T_ MD", never}}) {
        const auto wires = std::make_unique<Tripwires>();
        wires->watch(location(touch.address), touch.access);
        EXPECT_EQ(first_trip(touch.model, *wires, touch.microcode), touch.tripped) << touch.microcode;
    }
}

TEST(Tripwires, NoteTheFirstCycleInWhichAnInstructionRuns) {
    const auto wires = std::make_unique<Tripwires>();
    wires->instruction = [](Task, Bank, MicroAddress, const Decoded& instruction) { return instruction.loads_t; };
    EXPECT_EQ(first_trip(Model::alto2, *wires, "Again: MAR_ 100; NOP; T_ MD, :Again"), cycle(4));
}

}  // namespace
}  // namespace alto::test
