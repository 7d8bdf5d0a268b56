#include <sys/stat.h>

#include "tests/emulator/media/samples.hpp"
#include "tests/emulator/robustness/workroom.hpp"
#include "tests/helpers/soak.hpp"
#include "toolchain/object/archive.hpp"

namespace alto::test {
namespace {

// `pattern` may use {0}, the count so far, and {1}, one more.
std::string repeated(std::string_view pattern, int times) {
    std::string text;
    for (int count = 0; count < times; ++count) text += fmt::format(fmt::runtime(pattern), count, count + 1);
    return text;
}

std::string zstd_frame(std::string_view body) {
    const std::string sealed = toolchain::archive::seal({}, body);
    return sealed.substr(sealed.find('\n') + 1);
}

struct Limits : Workroom {
    Outcome capped(std::string_view line, std::size_t mebibytes = 1024) const {
        return attempt(line, {"prlimit", "--core=0", "--cpu=10", fmt::format("--as={}", mebibytes * mebibyte)});
    }

    // Puts `bytes` in the file that `line` ends with.
    void expect_refusal(std::string_view line, std::string_view bytes, std::string_view cause) const {
        const std::string_view name = split(line, ' ').back();
        scratch.file(name, bytes);
        const Outcome outcome = capped(line);
        EXPECT_EQ(outcome.status, 1) << line;
        EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(name), HasSubstr(cause)));
        EXPECT_LT(outcome.err.size(), 20'000U) << line;
    }

    static std::string running(std::string_view rest) { return fmt::format("{} {}", instant_run, rest); }

    const std::vector<std::string> readers{"cc -o out.dsk in.c",
                                           "cc -o out.dsk in.o",
                                           "asm -o out.dsk in.asm",
                                           "mu -o out.mb in.mu",
                                           "mu -o out.mu in.mb",
                                           "gdl -o out.dsk in.gdl",
                                           "kiosk --check kiosk.toml",
                                           "debug --headless --commands in.commands",
                                           "pack ls in.dsk",
                                           "pack new new.dsk --boot other.boot",
                                           running("in.boot"),
                                           running("lab.toml"),
                                           running("--script in.script"),
                                           running("--settings settings.toml"),
                                           running("--load-state in.state")};
};

TEST_F(Limits, AnEndlessFileIsRefusedByEveryCommand) {
    for (const std::string& line : readers) {
        const std::string_view name = split(line, ' ').back();
        std::filesystem::create_symlink("/dev/zero", name);
        const Outcome outcome = capped(line);
        EXPECT_EQ(outcome.status, 1) << line;
        EXPECT_THAT(outcome.err, HasSubstr(name));
    }
}

TEST_F(Limits, AHugeFileIsRefusedUnread) {
    for (const std::string& line : readers) {
        const std::string_view name = split(line, ' ').back();
        std::filesystem::resize_file(scratch.file(name, ""), 4096 * mebibyte);
        EXPECT_THAT(capped(line, 256).err, HasSubstr(name)) << line;
    }
}

TEST_F(Limits, NoCommandWaitsForEverOnAPipeWithNoWriter) {
    std::vector<std::unique_ptr<Process>> commands;
    for (const std::string& line : readers) {
        mkfifo(std::string(split(line, ' ').back()).c_str(), 0600);
        commands.push_back(std::make_unique<Process>(command(line)));
    }
    for (const auto& process : commands) EXPECT_THAT(process->wait().err, HasSubstr("a pipe that nothing writes to"));
}

TEST_F(Limits, DeepTomlIsRefused) {
    for (const std::string& line :
         {running("lab.toml"), running("--settings settings.toml"), std::string("kiosk --check kiosk.toml")}) {
        expect_refusal(line, repeated("a.", 100'000) + "a = 1", "limit of 10000 periods");
        expect_refusal(line, "a = " + std::string(100'000, '['), "depth");
        expect_refusal(line, "a = " + repeated("{{a = ", 1000), "depth");
        expect_refusal(line, repeated("a.", 9'999) + "a = 1", "'a' is not a key");
    }
}

TEST_F(Limits, DeepSourceIsRefused) {
    constexpr int deep = 20'000;
    for (const std::string& source :
         {"int x = " + repeated("(", deep), "int x = " + repeated("~", deep), "void f(void) " + repeated("{{", deep),
          "int " + repeated("*", deep) + "p;", repeated("struct {{", deep), "int x = " + repeated("{{", deep),
          "int a; void f(void) { " + repeated("a = ", deep), "int a; void f(void) { " + repeated("a, ", deep) + "a; }",
          "typedef int T0; " + repeated("typedef T{} *T{};", deep)}) {
        expect_refusal("cc -o out.dsk in.c", source, "1000");
    }
    expect_refusal("gdl -o out.dsk in.gdl", "STARTUP BEGIN " + repeated("{{", deep) + repeated("}}", deep) + "END",
                   "1000");
    expect_refusal("gdl -o out.dsk in.gdl",
                   "struct S0 { int a; };" + repeated("struct S{1} {{ struct S{0} a; }};", deep) +
                       "STATE BEGIN struct S20000 s; END STARTUP BEGIN END",
                   "32");
    expect_refusal("debug --headless --commands in.commands", "print " + repeated("(", 900), "50");
    expect_refusal("asm -o out.dsk in.asm", ".data d\n.word " + repeated("(", deep), "nested too deeply");
    expect_refusal("asm -o out.dsk in.asm", ".data d\n.word " + repeated("-", deep), "nested too deeply");
    expect_refusal("asm -o out.dsk in.asm",
                   ".code main\njmp f0\n" + repeated(".code f{}\njmp f{}\n", 60'000) + ".code f60000\njmp .",
                   "10000 calls");
}

TEST_F(Limits, AFileThatIncludesItselfIsRefused) {
    expect_refusal("cc -o out.dsk in.c", "#include \"in.c\"\n#include \"in.c\"\n", "nested depth");
    expect_refusal("debug --headless --commands self", "source self\nsource self\n", "8 deep");
    expect_refusal("mu -o out.mb in.mu", "#in.mu; #in.mu;", "include each other");
    for (int level = 0; level < 40; ++level)
        scratch.file(fmt::format("{}.mu", level), fmt::format("#{0}.mu;\n#{0}.mu;", level + 1));
    scratch.file("40.mu", "");
    EXPECT_THAT(capped("mu -o out.mb 0.mu").err, HasSubstr("10000"));
}

TEST_F(Limits, SmallSourceThatStandsForAnEnormousProgramIsRefused) {
    expect_refusal("cc -o out.dsk in.c", "#include \"/dev/zero\"\n", "preprocessing took more than");
    expect_refusal("cc -o out.dsk in.c",
                   "#define A0 " + std::string(10'000, 'x') + "\n" + repeated("#define A{1} A{0} A{0}\n", 60) + "A60",
                   "preprocessing took more than");
    expect_refusal("cc -o out.dsk in.c", repeated("int a{}[30000] = {{[29999] = 1}};\n", 3000), "far more than");
    expect_refusal("asm -o out.dsk in.asm", repeated(".data d{}\n.blk 60000\n.word 1\n", 3000), "far more than");
}

TEST_F(Limits, SoakAPreprocessorThatMakesNoProgressIsStopped) {
    scratch.file("idle.c", "#define A0\n" + repeated("#define A{1} A{0} A{0}\n", 60) + "A60");
    EXPECT_THAT(attempt("cc -o out.dsk idle.c", {"prlimit", "--cpu=1"}).err, HasSubstr("preprocessing took more than"));
    if (!soaking()) return;
    mkfifo("pipe.h", 0600);
    expect_refusal("cc -o out.dsk in.c", "#include \"pipe.h\"\n", "did not end in 60 seconds");
}

TEST_F(Limits, TypesThatDoubleAtEachLevelAreComparedQuickly) {
    scratch.file("in.c", "typedef int T0, U0;" +
                             repeated("typedef void (*T{1})(T{0}, T{0}), (*U{1})(U{0}, U{0});", 60) +
                             "T60 x; U60 y; int main(void) { x = y; }");
    EXPECT_EQ(capped("cc -o out.o in.c").status, 0);
}

TEST_F(Limits, CompressedFilesExpandOnlySoFar) {
    const std::string zeros(4 * mebibyte, '\0');
    std::string bomb = media::gzipped(zeros);
    for (int doubling = 0; doubling < 10; ++doubling) bomb += bomb;
    expect_refusal("pack ls in.dsk", bomb, "limit of 64 MiB");

    std::string objects;
    toolchain::archive::put(objects, 4'000'000);
    expect_refusal("cc -o out.dsk in.o", "Altissimo object 1\n" + zstd_frame(objects + zeros), "limit of 256 MiB");

    // A cable with no faults and a thousand million stations.
    const std::string cable = zeros.substr(0, 36) + std::string("\0\0\0\x40", 4) + zeros;
    expect_refusal(running("--load-state in.state"), "Altissimo saved state, format 1\n" + zstd_frame(cable),
                   "past the limits");
}

TEST_F(Limits, TheMachinesOfASavedStateShareTheirPacksAndScript) {
    alto("pack new full.dsk");
    scratch.file("noise", media::random_bytes(2'000'000, 1));
    alto("pack put full.dsk noise");
    scratch.file("long", repeated("1ms MouseMove 1,1\n", 20'000));
    alto(running("full.dsk full.dsk --script long --machines 50 --engine reference --save-state state"));
    EXPECT_LT(std::filesystem::file_size("state"), 4 * mebibyte);
    EXPECT_EQ(capped(running("--engine reference --load-state state --save-state again"), 256).err, "");
    EXPECT_TRUE(bytes_in("again") == bytes_in("state"));
}

TEST_F(Limits, RunningOutOfMemoryIsSaidInPlainWords) {
    EXPECT_EQ(capped("mu -o out.mb /dev/zero", 256).err, "alto: out of memory\n");
}

}  // namespace
}  // namespace alto::test
