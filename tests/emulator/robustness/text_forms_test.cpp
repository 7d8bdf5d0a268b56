#include <map>

#include "tests/emulator/robustness/workroom.hpp"

namespace alto::test {
namespace {

struct TextForm {
    std::string_view name;
    std::string_view start;
    std::string_view line_end;
};

constexpr std::array text_forms{TextForm{"CRLF and a byte-order mark", "\xEF\xBB\xBF", "\r\n"},
                                TextForm{"CR", "", "\r"},
                                TextForm{"blank lines and stray spaces", "\n \n\t ", " \t\n\n \n  "}};

struct TextForms : Workroom {
    // What the command prints, and the file `out` that it may write, are the same for each form of the files.
    void expect_alike(const std::map<std::string, std::string_view>& files, const std::string& line, const Path& out) {
        const auto result = [&](const TextForm& form) {
            for (const auto& [name, text] : files) {
                std::string written(form.start);
                for (const char letter : text) written += letter == '\n' ? form.line_end : std::string_view(&letter, 1);
                scratch.file(name, written);
            }
            scratch.file(out, "");
            const std::string printed = alto(line);
            return printed + bytes_in(out);
        };
        const std::string clean = result({"clean", "", "\n"});
        EXPECT_NE(clean, "") << line;
        for (const TextForm& form : text_forms) EXPECT_TRUE(result(form) == clean) << line << " with " << form.name;
    }
};

TEST_F(TextForms, SourcesAndWhatTheyIncludeReadAlike) {
    expect_alike({{"à b.h", "#define A 5 // Five.\nenum { B = A };\n"},
                  {"é.c", "#include \"à b.h\"\n// Café\nint main(void) {\nreturn B;\n}"}},
                 "cc @é.c -o @é.boot", "é.boot");
    expect_alike({{"é.asm", "N = 5 ; Café\n.code main\nlda 0, =N\nloop: jmp loop\n"}}, "asm @é.asm -o @é.boot",
                 "é.boot");
    expect_alike({{"names.mu", "$X $R20; Café\n"}, {"é.mu", "#names.mu;\nA: L_ X+1,\nTASK; One.\nX_ L, :A;\n"}},
                 "mu @é.mu -o @é.mb", "é.mb");
}

TEST_F(TextForms, LabFilesSettingsAndScriptsReadAlike) {
    expect_alike({{"é.toml", "# Café\n[[machine]]\ncount = 2\nscript = 'à b'\n[cable]\nloss = 0.5\n"},
                  {"à b", "# Café\n5ms TypeLine a b\n- KeyStroke Ctrl C\n- MouseMove 1, 2\n- Command quit"},
                  {"ü.toml", "version = 1\n# Café\n"}},
                 fmt::format("{} @é.toml --settings @ü.toml --save-state @é.state", instant_run), "é.state");
}

TEST_F(TextForms, GamesReadAlike) {
    expect_alike({{"ü.c", "// Café\nint five(void) {\nreturn 5;\n}"},
                  {"é.gdl", "GAME \"One\"\nSTATE BEGIN\nint x;\nEND\nSTARTUP BEGIN // Café\nfive();\nEND"}},
                 "gdl @é.gdl @ü.c -o @é.boot", "é.boot");
}

TEST_F(TextForms, KioskFilesReadAlike) {
    expect_alike({{"é.toml", "# Café\n[[exhibit]]\ngame = 'trek'\nmachines = 1\nwait = 0\ntitle = 'Étoile'\n"}},
                 "kiosk --check @é.toml", "none");
}

TEST_F(TextForms, DebuggerCommandsReadAlike) {
    expect_alike({{"ü", "print 1 + 2\n"}, {"é", "# Café\nstep 5\nsource ü\nregisters\nexpect cycle == 5"}},
                 "debug --headless --commands @é", "none");
}

}  // namespace
}  // namespace alto::test
