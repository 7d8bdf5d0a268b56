#include <gmock/gmock.h>

#include "support/text.hpp"
#include "tests/helpers/process.hpp"

namespace alto::test {
namespace {

using testing::HasSubstr;

TEST(Help, EveryPageFitsATerminalAndIsAlsoReachedByTheWordHelp) {
    std::vector<Arguments> pages{{}};
    for (std::size_t next = 0; next < pages.size(); ++next) {
        const Arguments command = pages[next];
        Arguments asking = command;
        asking.insert(asking.begin(), "help");
        const std::string page = run_alto(asking).out;
        EXPECT_THAT(page, HasSubstr("\nUsage: alto "));
        for (const std::string_view line : split(page, '\n')) {
            EXPECT_LT(line.size(), 80) << line;
            if (page.find("\nCommands:\n") == std::string::npos || line.find_first_not_of(' ') != 2 || line[2] == '-')
                continue;
            pages.emplace_back(command).emplace_back(split(trim(line), ' ').front());
        }
    }
    EXPECT_THAT(pages, testing::Contains(Arguments{"pack", "put"}));
    EXPECT_EQ(run_alto({"help", "pack", "put"}).out, run_alto({"pack", "put", "--help"}).out);
}

TEST(Help, AMistakeIsOneLineThatNamesItAndThePageToRead) {
    const std::vector<std::pair<Arguments, std::string>> mistakes{
        {{"rnu"}, "'rnu' is not a command; see 'alto --help'"},
        {{"games.dsk"}, "'games.dsk' is not a command, but 'alto run' boots an image; see 'alto --help'"},
        {{"pack"}, "give one of the commands ls, get, put, rm, new, check; see 'alto pack --help'"},
        {{"pack", "list", "a.dsk"}, "'list' is not a command; see 'alto pack --help'"},
        {{"pack", "ls"}, "PACK is required; see 'alto pack ls --help'"},
        {{"pack", "ls", "a.dsk", "b.dsk"}, "'b.dsk' is one argument too many; see 'alto pack ls --help'"},
        {{"run", "--seconds"}, "--seconds needs a value; see 'alto run --help'"},
        {{"run", "--seed", "1", "--seed", "2"}, "--seed is given twice; see 'alto run --help'"},
        {{"run", "--sped", "3"}, "there is no option --sped; see 'alto run --help'"},
    };
    for (const auto& [arguments, line] : mistakes) {
        const Outcome outcome = run_alto(arguments);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_EQ(outcome.err, "alto: " + line + '\n');
    }
}

TEST(Help, OutputThatCouldNotBeWrittenIsAFailure) {
    const Outcome outcome = Process({"sh", "-c", R"("$0" complete "alto p" >/dev/full)", alto_binary()}).wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("standard output"));
}

}  // namespace
}  // namespace alto::test
