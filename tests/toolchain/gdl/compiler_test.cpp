#include <fmt/core.h>

#include <set>

#include "games/dregs/runtime/embedded.hpp"
#include "support/text.hpp"
#include "tests/helpers/errors.hpp"
#include "tests/helpers/scratch.hpp"
#include "toolchain/gdl/translate.hpp"

namespace alto::toolchain::gdl {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using Numbers = std::vector<std::int64_t>;

class Gdl : public testing::Test {
protected:
    std::unique_ptr<c::TranslationUnit> unit_of(std::string_view game, std::string_view c_source = "") const {
        const std::array c_files{scratch.file("rules.c", c_source)};
        return translate(scratch.file("game.gdl", game), c_files, dregs::preprocessor_options());
    }

    // Without the folder.
    std::string error_in(std::string_view game, std::string_view c_source = "") const {
        const std::string message = test::error_from([&] { unit_of(game, c_source); });
        const std::size_t folder = message.rfind(scratch.path());
        return folder == std::string::npos ? message : message.substr(folder + scratch.path().string().size() + 1);
    }

    // A backquote in each game marks where its message must point.
    void expect_faults(const std::vector<std::pair<std::string, std::string_view>>& faults) const {
        for (auto [game, cause] : faults) {
            const std::size_t mark = game.find('`');
            game.erase(mark, 1);
            const auto lines_before = split({game.data(), mark}, '\n');
            const std::string message = error_in(game);
            EXPECT_THAT(message, StartsWith(fmt::format("game.gdl:{}:{}: ", lines_before.size(),
                                                        lines_before.back().size() + 1)));
            EXPECT_THAT(message.substr(0, message.find('\n')), HasSubstr(std::string(cause))) << game.substr(0, 200);
        }
    }

    // What a generated table starts with, less its addresses.
    static Numbers numbers_in(const c::TranslationUnit& unit, std::string_view name) {
        const auto found = std::ranges::find(unit.statics, name, &c::Variable::name);
        Numbers numbers;
        if (found == unit.statics.end()) return numbers;
        for (const c::Initializer& part : (*found)->initializers) {
            if (!part.value->type->is_pointer()) numbers.push_back(c::static_value(*part.value).number);
        }
        return numbers;
    }

    test::Scratch scratch;
};

std::string object(std::string_view parts) { return fmt::format("OBJECT A BEGIN\n{}\nEND\n", parts); }
std::string with_x(std::string_view parts) {
    return object(fmt::format("STATE BEGIN int x; char s[4]; END\n{}", parts));
}

std::string numbered(std::string_view pattern, int count) {
    std::string text;
    for (int number = 0; number < count; ++number) text += fmt::format(fmt::runtime(pattern), number, number + 1);
    return text;
}

TEST_F(Gdl, FaultsOfStructureAreShownWhereTheyAre) {
    expect_faults({{"OBJECT `A BEGIN\nUPDATE BEGIN END\n", "OBJECT A has no END"},
                   {"OBJECT `A BEGIN\nOBJECT B BEGIN END", "no END before the OBJECT at line 2"},
                   {object("UPDATE `BEGIN\n;\nDISPLAY BEGIN END"), "no END before the BEGIN at line 4"},
                   {object("UPDATE BEGIN\nif (1) `{\nEND"), "'{' is not closed before the 'END' at line 4"},
                   {object("UPDATE BEGIN `} END"), "closes nothing"},
                   {object("UPDATE `{ }"), "expected BEGIN"},
                   {object("`UPDAET BEGIN END"), "expected STATE, INITIALIZE"},
                   {object("`Update BEGIN END"), "in capitals"},
                   {object("`static int f(void) { return 0; }"), "functions outside it"},
                   {object("REPLICATED `void f(int n) BEGIN END"), "no type before its name"},
                   {object("UPDATE BEGIN if (1) `BEGIN return; END END"), "blocks take '{' and '}'"},
                   {object("UPDATE `BEGIN\nREPLICATED f(int n) BEGIN END"), "no END before the BEGIN at line 3"},
                   {object("UPDATE BEGIN return `END"), "expected ';' before 'END'"},
                   {object("STATE BEGIN int x `END"), "expected ';' before 'END'"},
                   {"`object A begin end", "in capitals"},
                   {"STARTUP BEGIN\n`end\n", "in capitals"},
                   {"`START BEGIN END", "expected a heading"},
                   {"STARTUP BEGIN END\n`END", "this END has no BEGIN"},
                   {"`OBJECT", "the file ends"},
                   {"int x`\nSTARTUP BEGIN END", "expected ';'"},
                   {object("UPDATE BEGIN END\n`UPDATE BEGIN END"), "already given, at line 2"},
                   {object("") + "OBJECT `A BEGIN END", "already an OBJECT A"},
                   {object("REPLICATED f BEGIN END\nREPLICATED `f BEGIN END"), "already"},
                   {"`CONTACT BEGIN END", "belongs inside an OBJECT"},
                   {object("STATE BEGIN int x `= 1; END"), "no initial values"},
                   {object("") + "int `main(void) { return 0; }", "put this code in STARTUP"}});
    EXPECT_THAT(error_in(object(""), "int A_pool;"), HasSubstr("generated for this line needs that name"));
    EXPECT_THAT(error_in("// Nothing yet\n"), StartsWith("game.gdl: there is no game here"));
}

TEST_F(Gdl, FaultsInHeadingsAreShownWhereTheyAre) {
    expect_faults({{"INPUT `'9-0' BEGIN END", "runs backwards"},
                   {"INPUT `'é' BEGIN END", "only ASCII"},
                   {"INPUT `\"a\" BEGIN END", "expected characters such as"},
                   {"INPUT 'a', `BEGIN END", "expected characters such as"},
                   {"INPUT 'a' `'b' BEGIN END", "expected ','"},
                   {"INPUT `KEY_F13 BEGIN END", "'KEY_F13' is not declared"},
                   {"INPUT `KEY_UP BEGIN END", "KEYSET_1 to KEYSET_4"},
                   {"INPUT `KEY_ESC BEGIN END", "autopilot"},
                   {"INPUT `BEGIN END", "expected keys"},
                   {"TIMER `0 SECONDS BEGIN END", "from 1 to 1000000, not 0"},
                   {"TIMER 2 `HOURS BEGIN END", "expected TICKS"},
                   {"TIMER `SECONDS BEGIN END", "expected an expression"},
                   {"TIMER `0.5 SECONDS BEGIN END", "such as MILLISECONDS"},
                   {"TIMER `99 MILLISECONDS BEGIN END", "shorter than a quantum"},
                   {"GAME `Tank\n" + object(""), "in double quotes"},
                   {"`RATE\n20\n" + object(""), "on the same line"}});
}

TEST_F(Gdl, FaultsInCAreShownAtTheLineAsItWasWritten) {
    expect_faults({{with_x("UPDATE BEGIN A_Ptr->`y = 1; END"), "'y'"},
                   {with_x("UPDATE BEGIN\n\n  /* one */ A_Ptr->x   =  `speed;\nEND"), "'speed' is not declared"},
                   {with_x("UPDATE BEGIN\nA_Ptr->x = 1`\nEND"), "expected ';'"},
                   {with_x("UPDATE BEGIN A_Ptr->x = `A_Input.i_char; END"), "only the INPUT bodies of OBJECT A"},
                   {"STARTUP BEGIN `A_Ptr->x = 1; END\n" + with_x(""), "only the bodies of OBJECT A"},
                   {"UPDATE BEGIN `Game_Ptr->x = 1; END", "comes with a STATE"},
                   {"STARTUP BEGIN `A a = {1}; END\n" + with_x(""), "'struct A'"},
                   {"STARTUP BEGIN `printf(\"\"); END", "draw_printf"},
                   {object("STATE BEGIN `float x; END"), "floating point"},
                   {object("REPLICATED f(`Size n) BEGIN END"), "'Size' is not a type"}});
    EXPECT_THAT(error_in(object(""), "\nint f(void) { return y; }"), StartsWith("rules.c:2:22: 'y'"));
    EXPECT_THAT(error_in("\n/* never closed\n" + object(""), "/* */"),
                HasSubstr("game.gdl:2:1: error: unterminated comment"));
    scratch.file("more.gdl", object("UPDATE BEGIN ++y; END"));
    EXPECT_THAT(error_in("#include \"more.gdl\""), StartsWith("more.gdl:2:16: 'y'"));
}

TEST_F(Gdl, DrawingOnAnArenaThatNothingOpensIsRefused) {
    expect_faults({{"DISPLAY BEGIN bitmap_clear(`dregs_arena); END", "call dregs_open_arena in STARTUP"}});
    const std::string game = "STARTUP BEGIN begin(); END DISPLAY BEGIN bitmap_clear(dregs_arena); END";
    EXPECT_EQ(error_in(game, "void begin(void) { dregs_open_arena(0); }"), "(no error)");
    EXPECT_EQ(error_in(game, "void begin(void) { dregs_arena = screen_open(); }"), "(no error)");
}

TEST_F(Gdl, StateThatCannotBeReplicatedIsRefused) {
    expect_faults({{object("STATE BEGIN int x;\nstruct A* `next; END"), "'next' cannot be replicated: it is a pointer"},
                   {"typedef char* Text;\n" + object("STATE BEGIN Text `names[3]; END"), "'names[]' cannot"},
                   {"STATE BEGIN Bitmap `art; END\n" + object(""), "'art.bits' cannot"},
                   {object("STATE BEGIN void (*`act)(void); END"), "it is a pointer"},
                   {object("STATE BEGIN union { int a; long b; } `u; END"), "it is a union"},
                   {object("STATE BEGIN int n; int `rest[]; END"), "size is not known"},
                   {object("REPLICATED f(int a, char `text[9]) BEGIN END"), "'text' cannot be replicated"},
                   {object("REPLICATED `f(int a, ...) BEGIN END"), "cannot take '...'"}});
}

TEST_F(Gdl, CodeThatWouldMakeSitesDivergeIsRefused) {
    expect_faults(
        {{with_x("DISPLAY BEGIN `++A_Ptr->x; END"), "from DISPLAY (line 3), which runs at one site only"},
         {with_x("CONTACT BEGIN for (struct A* a = A_First(); a; a = A_Next(a)) a->s[1] `= 0; END"), "REPLICATED"},
         {with_x("AUTOPILOT BEGIN dregs_sites[dregs_me].score `+= 1; END"), "from AUTOPILOT"},
         {"void f(int* p) { *p `= 1; }\n" + with_x("DISPLAY BEGIN f(&A_Ptr->x); END"), "from DISPLAY"},
         {"#include <string.h>\n" + with_x("DISPLAY BEGIN `strcpy(A_Ptr->s, \"\"); END"), "from DISPLAY"},
         {"STATE BEGIN int x; END STARTUP BEGIN Game_Ptr->x `= 1; END", "do it in an INITIALIZE"},
         {with_x("UPDATE BEGIN if (`key_down(KEY_A)) ++A_Ptr->x; END"), "use an INPUT section"},
         {"#include <alto/random.h>\nint f(void) { return `random_word(); }\nTIMER 1 BEGIN f(); END", "dregs_random"},
         {with_x("UPDATE BEGIN int n = dregs_me; A_Ptr->x `= n + 1; END"), "depends on 'dregs_me'"},
         {"#include <time.h>\n" + with_x("UPDATE BEGIN A_Ptr->x `= clock(); END"), "depends on 'clock'"},
         {with_x("UPDATE BEGIN if (dregs_is_native(A_Ptr)) `A_Create(0); END"), "'dregs_is_native'"},
         {with_x("UPDATE BEGIN if (dregs_me != 0) return; `dregs_random(2); END"), "'dregs_me'"}});
}

TEST_F(Gdl, CodeThatOnlyLooksLikeThatIsAccepted) {
    EXPECT_EQ(error_in(with_x(R"(
                  DISPLAY BEGIN
                      struct A copy = *A_Ptr, *p = A_Ptr;
                      step(&copy);
                      p = &copy;
                      p->x = key_down(KEY_A);
                      either(A_Ptr);
                      seen[A_Ptr->x] = 1;
                  END
                  UPDATE BEGIN
                      if (dregs_is_native(A_Ptr)) { dregs_announce("%d", A_Ptr->x); seen[0] = dregs_me; }
                      step(A_Ptr);
                  END)"),
                       "int seen[9]; void step(struct A* a) { ++a->x; if (a->x < 0) step(a); }"
                       "void either(struct A* a) { if (dregs_in_shared_code) a->x = 0; }"),
              "(no error)");
}

TEST_F(Gdl, EachLimitIsReachedAndThenRefused) {
    const auto nested = [](int depth) {
        return "struct S0 { int x; };" + numbered("struct S{1} {{ struct S{0} s; }};", depth - 2) + "\n";
    };
    EXPECT_EQ(error_in("GAME \"Twelve chars\"\nRATE 30\nPLAYERS 32\n" + nested(32) +
                       numbered("OBJECT B{}[1] BEGIN END\n", 14) +
                       "struct P { long n[90]; };\n"
                       "OBJECT A[255] BEGIN STATE BEGIN struct S30 s; END REPLICATED f(struct P p) BEGIN END\n" +
                       numbered("REPLICATED f{} BEGIN END\n", 254) + "END"),
              "(no error)");
    expect_faults(
        {{"GAME `\"Thirteen char\"\n" + object(""), "at most 12"},
         {"RATE `31\n" + object(""), "RATE must be from 1 to 30"},
         {"PLAYERS `33\n" + object(""), "from 1 to 32"},
         {"OBJECT A[`256] BEGIN END", "from 1 to 255"},
         {numbered("OBJECT B{}[1] BEGIN END\n", 15) + "OBJECT `A BEGIN END", "at most 15 kinds"},
         {numbered("TIMER {1} BEGIN END\n", 255) + "`TIMER 1 BEGIN END", "more than 255 sections"},
         {numbered("INPUT 'a-z' BEGIN END // {}\n", 16) + object("`INPUT 'q' BEGIN END"), "more than 16 INPUT"},
         {nested(33) + object("STATE BEGIN struct S31 `s; END"), "more than 32 deep"},
         {"struct P { long n[91]; };\nREPLICATED `f(struct P p) BEGIN END", "182 words of XDR"},
         {"OBJECT `A BEGIN STATE BEGIN int n[200]; END END", "allow fewer than the 64 of these"}});
}

TEST_F(Gdl, InputsBecomeRulesThatDoNotOverlap) {
    const auto unit =
        unit_of("#define FIRE KEYSET_5\nINPUT 'a-fc-k', '0'-'9', '+-', '\\r', FIRE, BUTTONS, MOUSE BEGIN END");
    EXPECT_EQ(numbers_in(*unit, "game_inputs"),
              (Numbers{0, '\n', '\n', 0, '+', '+', 0, '-', '-', 0, '0', '9', 0, 'a', 'k', 1, 76, 79, 2, 0, 0}));
}

TEST_F(Gdl, TimersCountQuantaAtTheGamesRate) {
    const auto unit = unit_of(R"(
        enum { TIMER = 3, PERIOD = TIMER + 1 };
        TIMER 7 BEGIN END  TIMER PERIOD TICKS BEGIN END  TIMER 1 SECOND BEGIN END
        TIMER 130 MILLISECONDS BEGIN END  TIMER (2 * 30) MINUTES BEGIN END
        RATE 20)");
    EXPECT_THAT(numbers_in(*unit, "game_timers"), ElementsAre(7, 4, 20, 3, 72000));
}

TEST_F(Gdl, OnlyAChangeOfTokensMakesAnotherGame) {
    const auto signature = [&](std::string_view game, std::string_view c_source = "int y;") {
        return numbers_in(*unit_of(game, c_source), "game_description").at(0);
    };
    const std::int64_t plain = signature("RATE 9\nSTARTUP BEGIN // Go\ny = 1;\nEND\n");
    EXPECT_EQ(signature("\xEF\xBB\xBFRATE 9\r\nSTARTUP BEGIN // Go\r\ny = 1;\r\nEND", "\xEF\xBB\xBFint y;\r\n"), plain);
    EXPECT_EQ(signature("RATE 9\rSTARTUP BEGIN // Go\ry = 1;\rEND\r", "// y\rint y;\r"), plain);
    EXPECT_EQ(signature("\n\tRATE  9 \n\nSTARTUP\nBEGIN y=/**/1;END // \\"), plain);
    EXPECT_NE(signature("RATE 9\nSTARTUP BEGIN y = 2; END"), plain);
    EXPECT_NE(signature("RATE 9\nSTARTUP BEGIN y = 1; END", "long y;"), plain);
    EXPECT_THAT(error_in("\xEF\xBB\xBFRATE 9\r\rSTARTUP BEGIN z; END\r"), StartsWith("game.gdl:3:15: 'z'"));
}

TEST_F(Gdl, AllCodeStandsAtLinesOfTheGdl) {
    const std::string game =
        with_x("UPDATE BEGIN\n++A_Ptr->x;\n\n--A_Ptr->s[A_Ptr->x];\nEND\nREPLICATED f(int n) BEGIN END");
    const Object compiled = compile(*unit_of(game), Optimization::for_debugging);
    std::map<std::string, std::set<int>> lines;
    for (const Section& section : compiled.sections) {
        for (const debug::Line& line : section.lines) {
            const debug::SourceFile& file = compiled.files.at(line.file);
            if (file.name.starts_with(c::runtime_prefix)) continue;
            EXPECT_EQ(file.text, game);
            lines[section.name].insert(line.line);
        }
    }
    EXPECT_THAT(lines["A_UPDATE"], ElementsAre(3, 4, 6, 7));
    EXPECT_THAT(lines["A_Create"], ElementsAre(1));
    EXPECT_THAT(lines["A_xdr"], ElementsAre(2));
    EXPECT_THAT(lines["f_RECEIVE"], ElementsAre(8));
}

}  // namespace
}  // namespace alto::toolchain::gdl
