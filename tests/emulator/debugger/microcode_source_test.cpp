#include <fmt/core.h>

#include "emulator/debugger/symbols.hpp"
#include "support/text.hpp"
#include "tests/emulator/debugger/rig.hpp"

namespace alto::test {
namespace {

using testing::HasSubstr;

// The ROM too has a parity.mu, and a label Parity.
constexpr std::string_view parity_source = R"($AC0 $R3;
$Odd $R41;
$Home $L4020,0,0;
%1,1777,100,Parity;

Parity: L_ AC0+1;
        Odd_ L, :Finish;
#finish.mu;
)";

constexpr std::string_view finish_source = R"(; Included.
Finish: L_ Odd,
           SWMODE;
        AC0_ L, :Home;
)";

class MicrocodeSource : public Debugging {
protected:
    MicrocodeSource() {
        start({mirror_guest()});
        scratch.file("finish.mu", finish_source);
        say(fmt::format("run 150ms\nload \"{}\"", scratch.file("parity.mu", parity_source).string()));
    }
};

TEST_F(MicrocodeSource, EveryWordOfRomAndControlRamLeadsToItsLineAndBack) {
    for (const Bank bank : {Bank::rom0, Bank::ram0}) {
        const mu::Assembly& assembly = debugger->symbols().microcode(bank).assembly;
        ASSERT_GE(assembly.program.words_used(), 4U);
        for (MicroAddress address = 0; address < bank_words; ++address) {
            if (!assembly.program.words[address]) continue;
            const std::string_view name = debugger::name_of(bank);
            const std::string listed = say(fmt::format("micro {}:{:o} 1", name, address));
            const std::string_view line = trim(std::string_view{listed}.substr(listed.find(';') + 1));
            ASSERT_THAT(line, HasSubstr(".mu:")) << listed;
            EXPECT_EQ(say(fmt::format("micro \"{}:{}\" 1", name, line)), listed);
        }
    }
    EXPECT_THAT(say("micro ram0:100 1"), testing::EndsWith("parity.mu:6\n"));
    EXPECT_THAT(say("micro finish.mu:3 1"), testing::AllOf(HasSubstr(" Finish "), testing::EndsWith("finish.mu:2\n")));
}

TEST_F(MicrocodeSource, OfTheUsersOwnComesBeforeTheRomsOfTheSameName) {
    EXPECT_THAT(say("break Parity"), HasSubstr("at ram0:0100"));
    EXPECT_THAT(say("break parity.mu:6"), HasSubstr("at ram0:0100"));
    EXPECT_THAT(say("break parity.mu:5"), HasSubstr("no microinstruction of ram0"));
    EXPECT_THAT(say("break rom0:Parity"), HasSubstr("at rom0:0015"));
}

TEST_F(MicrocodeSource, NamesTheRegistersAndTheProfileOfItsOwnBank) {
    say("step nova\npoke 5000 61010 400\nset ac0 5\nset ac1 100\nset pc 5000");  // JMPRAM, and a halt.
    EXPECT_THAT(say("break register s1\ncontinue"), HasSubstr(": Odd goes from"));
    EXPECT_THAT(say("step 20\nprofile 40"), HasSubstr("ram0:Parity"));
}

}  // namespace
}  // namespace alto::test
