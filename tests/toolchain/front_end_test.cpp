#include <gmock/gmock.h>

#include "tests/helpers/errors.hpp"
#include "tests/helpers/scratch.hpp"
#include "tests/toolchain/building.hpp"

namespace alto::toolchain {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using Faults = std::vector<std::pair<std::string, std::string>>;

std::string c_error(const std::string& source) {
    return test::error_from([&] { compile_c(source, "test.c"); });
}

// These need no preprocessing, which is most of the time that a small file takes.
void expect_faults(const Faults& faults) {
    for (const auto& fault : faults)
        EXPECT_THAT(test::error_from([&] {
                        c::parse({"test.c", fault.first, fault.first});
                    }),
                    HasSubstr(fault.second))
            << fault.first.substr(0, 80);
}

TEST(CErrors, ShowTheLineAsWrittenAndPointAtTheColumn) {
    EXPECT_EQ(c_error("int f(void) {\n\treturn   1 /* one */  +   nope;\n}"),
              "test.c:2:28: 'nope' is not declared\n    \treturn   1 /* one */  +   nope;\n    \t                      "
              "    ^");
}

TEST(CErrors, PointPastAMacroOrAtTheOneThatMadeTheFault) {
    EXPECT_THAT(c_error("#define SUM (1 + 2 + 3)\nint x = SUM  + y;"), StartsWith("test.c:2:16: 'y'"));
    EXPECT_THAT(c_error("#define BAD (1 + y)\nint x =   BAD + 1;"), StartsWith("test.c:2:11: 'y'"));
}

TEST(CErrors, PutAMissingSemicolonOnItsOwnLine) {
    EXPECT_THAT(c_error("int a = 1\nint b;"), StartsWith("test.c:1:10: expected ';'"));
}

TEST(CErrors, FollowIncludesAndLineDirectives) {
    const test::Scratch scratch;
    scratch.file("inner.h", "\nint x = ;");
    EXPECT_THAT(test::error_from([&] { translate(scratch.file("outer.c", "#include \"inner.h\"")); }),
                HasSubstr("inner.h:2:9: expected an expression"));
    const std::string game = scratch.file("tank.gdl", "OBJECT tank\n  UPDATE {  speed++; }\n");
    EXPECT_THAT(c_error("void f(void)\n#line 2 \"" + game + "\"\n{ speed++; }"),
                StartsWith(game + ":2:13: 'speed' is not declared\n      UPDATE"));
}

TEST(CErrors, RefuseByNameWhatIsLeftOut) {
    expect_faults({{"float x;", "floating point ('float') is not supported"},
                   {"int f(void) { return (double)1; }", "floating point ('double')"},
                   {"int x = 1.5;", "floating point"},
                   {"int x = 1e3;", "floating point"},
                   {"unsigned long long x;", "'long long' is not supported"},
                   {"long x = 1LL;", "'long long'"},
                   {"void f(int n) { int a[n]; }", "variable-length arrays are not supported"},
                   {"struct s { int a : 3; };", "bit fields are not supported"},
                   {"struct s { union { int a; }; };", "unnamed members"},
                   {"int f(a, b) int a, b; {}", "old-style parameter lists"},
                   {"void f(void) { asm(\"nop\"); }", "inline assembly"},
                   {"int x __attribute__((unused));", "'__attribute__' is not supported"},
                   {"int f(void) { return ({ 1; }); }", "statement expressions"},
                   {"void f(void) { void g(void) {} }", "nested functions"}});
}

TEST(CErrors, NameTheRuleThatADeclarationBreaks) {
    expect_faults({{"int x; long x;", "'x' was declared as 'int'"},
                   {"int x = 1; int x = 2;", "defined twice"},
                   {"void f(void) {} void f(void) {}", "already defined"},
                   {"void f(void) { int a; int a; }", "already declared"},
                   {"int f(void); static int f(void);", "without static"},
                   {"short long x;", "do not make a type"},
                   {"thing x;", "'thing' is not a type"},
                   {"struct s x;", "'struct s x' has no size"},
                   {"struct s { struct s inner; };", "has no size"},
                   {"struct s { int a, a; };", "already a member"},
                   {"struct s { int a; }; struct s { int b; };", "defined twice"},
                   {"struct s; union s* p;", "tag of a struct"},
                   {"int a[0];", "above 0"},
                   {"long a[40000];", "more than the Alto's memory"},
                   {"int a[2] = {1, 2, 3};", "no room"},
                   {"int a[] = {[70000] = 1};", "no room"},
                   {"char s[2] = \"abc\";", "too long"},
                   {"int a[2] = 1;", "list in braces"},
                   {"int a, b = a;", "needs a constant"},
                   {"enum { big = 65536 };", "16 bits"},
                   {"long x = 4294967296;", "at most 32 bits"},
                   {"int x = 09;", "not a number"},
                   {"int x = 'ab';", "one character"},
                   {R"(char* s = "\q";)", "escape"},
                   {"int f(void)[3];", "cannot return"},
                   {"int __interrupt h(int n);", "interrupt handler is declared"},
                   {"_Static_assert(sizeof(long) == 4, \"bytes\");", "static assertion failed: \"bytes\""}});
}

TEST(CErrors, NameTheRuleThatAStatementBreaks) {
    Faults faults{{"g();", "'g' is not declared"},
                  {"f(1);", "takes 3 arguments, not 1"},
                  {"n();", "'int' is not a function"},
                  {"p = 5;", "expected 'int *', not 'int'; cast it"},
                  {"long* q = p;", "expected 'long *', not 'int *'"},
                  {"p = (const int*)p;", "lose its const"},
                  {"const int c = 1; c++;", "const"},
                  {"n + 1 = 2;", "cannot be assigned"},
                  {"&3;", "no address"},
                  {"*n;", "expected a pointer"},
                  {"p * 2;", "'*' does not apply to 'int *' and 'int'"},
                  {"p + p;", "does not apply"},
                  {"p == 1;", "do not go together"},
                  {"(void*)p + 1;", "no size"},
                  {"s.b;", "no member 'b'"},
                  {"(&s).a;", "write '->'"},
                  {"if (s);", "true or false"},
                  {"(int)s;", "cannot be cast"},
                  {"break;", "outside any loop"},
                  {"switch (n) { case 1: continue; }", "outside any loop"},
                  {"case 1:;", "outside any switch"},
                  {"switch (n) { case 1: case 1:; }", "already a case 1"},
                  {"switch (n) { case n:; }", "integer constant"},
                  {"goto away;", "no label 'away'"},
                  {"return;", "must return a value"},
                  {"{", "never closed"},
                  {"n = \"open;", "closing quote"},
                  {"n = \xC2\xA0 1;", "only be in a string"}};
    for (auto& fault : faults)
        fault.first = "struct S { int a; }; int f(int n, int* p, struct S s) { " + fault.first + " }";
    expect_faults(faults);
}

TEST(CErrors, SayHowToMendTheUsualSlips) {
    expect_faults({{"struct P { int x; } int f(void);", "expected ';' before 'int'"},
                   {"void f(void) {} }", "this '}' closes nothing"},
                   {"struct P { int x; }; void f(void) { P p; }", "write 'struct P'"},
                   {"int f(void) { return g(); }", "a declaration above its first call"},
                   {"main() {}", "begins with the type of its result"},
                   {"typedef struct { int x; } P; int f(P p) { return p->x; }", "'P' is not a pointer; write '.'"},
                   {"typedef struct { int x; } P; P p; P* q = p;", "expected 'P *', not 'P'; is an '&' missing?"},
                   {"int f(int* p) { return p; }", "is a '*' missing?"},
                   {"int f(void) { return f; }", "call it with '()'"},
                   {"void f(int a, long b) { f(a); }", "'void f(int, long)' takes 2 arguments, not 1"},
                   {"int a[2][2], **p = a;", "holds no pointers"},
                   {"const int a[2][2]; int (*p)[2] = a;", "lose its const"},
                   {"char c = \"a\";", "single quotes"},
                   {"char s[3]; void f(void) { s = \"a\"; }", "strcpy"},
                   {"const int n = 3; int a[n];", "#define or enum"},
                   {"int a[200 * 200];", "make it a long"},
                   {"int x = 08;", "octal"},
                   {"uint8_t x;", "uint_least8_t"}});
    EXPECT_THAT(c_error("#include <alto/bitmap.h>\nint gray;"), HasSubstr(", at <alto>/alto/bitmap.h:"));
    EXPECT_EQ(c_error("int a[2][2]; const int (*p)[2] = a;"), "(no error)");
}

TEST(CErrors, NameTheHeaderThatIsWanted) {
    const Faults faults{{"int x = printf;", "is #include <stdio.h> missing?"},
                        {"bool x;", "is #include <stdbool.h> missing?"},
                        {"Bitmap x;", "is #include <alto/bitmap.h> missing?"},
                        {"int x = KEY_A;", "is #include <alto/input.h> missing?"},
                        {"int x = width;", "'width' is not declared\n"},
                        {"#include <display.h>", "write <alto/display.h>"},
                        {"#include <math.h>", "see <alto/fixed.h>"},
                        {"#include <conio.h>", " stdio.h stdlib.h "}};
    for (const auto& fault : faults) EXPECT_THAT(c_error(fault.first), HasSubstr(fault.second));
}

std::string error_in_call(const std::string& call) {
    return c_error("#include <stdio.h>\nvoid f(int n, long w, char* s) { " + call + "; }");
}

TEST(CFormats, RefuseArgumentsThatWouldBeMisread) {
    const Faults faults{{R"(printf("%5d", w))", "'%5d' takes a value of 16 bits, not 'long'; write '%ld'"},
                        {R"(fprintf(stderr, "%ld", n))", "'%ld' takes a long, not 'int'"},
                        {R"(snprintf(s, 9, "%*d", n))", "no argument for '%*d'"},
                        {R"(printf("%s", n))", "takes a string"},
                        {R"(printf("%.2f", n))", "'%.2f' is not supported"},
                        {R"(scanf("%d", n))", "takes an address"},
                        {R"(sscanf(s, "%*d %d", &w))", "not 'long *'"},
                        {R"(scanf("%ld", &n))", "the address of a long"}};
    for (const auto& fault : faults) EXPECT_THAT(error_in_call(fault.first), HasSubstr(fault.second));
}

TEST(CFormats, LetPassWhatWillBeReadAsItIsMeant) {
    EXPECT_EQ(error_in_call(R"(printf("%% %-*.*s %08lx %p %zu %f %", n, n, s, w, s, sizeof n); printf(s, w);
                               printf("%d", n, w); scanf("%*s %9[^]%l] %ld%% %c", s, &w, s))"),
              "(no error)");
    EXPECT_EQ(c_error(R"(int printf(const char*, ...); void f(void) { printf("%d"); })"), "(no error)");
}

std::vector<std::string> warnings_of(const std::string& statements) {
    const std::string source = "void f(int n, unsigned u, long w) { " + statements + "; }";
    return c::parse({"test.c", source, source})->warnings;
}

TEST(CWarnings, PointOutConstantsThatNeedMoreThanSixteenBits) {
    const Faults faults{{"n = 40000", "test.c:1:41: warning: 40000 becomes -25536"},
                        {"f(0, 100000, 0)", "100000 becomes 34464"},
                        {"w = 60 * 1000", "gives -5536, not 60000"},
                        {"w = 1000 << 8", "not 256000"},
                        {"w = n << 16", "shifts by 0"},
                        {"while (n < 100000) ++n", "is never 100000"}};
    for (const auto& fault : faults)
        EXPECT_THAT(warnings_of(fault.first), testing::ElementsAre(HasSubstr(fault.second)));
    EXPECT_EQ(warnings_of(repeated("n = 40000;", 100)).size(), 10);
}

TEST(CWarnings, LeaveAloneWhatIsPlainlyMeant) {
    EXPECT_THAT(warnings_of("n = 0xFFFF; n = -32768; u = 40000; u = -1L; n = (int)100000; n = 1 << 15; u = 0U - 1;"
                            "w = 60L * 1000; w <<= 16; n = u < 40000; n = w < 100000"),
                testing::IsEmpty());
}

TEST(CLimits, RefuseDeepNestingWithoutRunningOutOfStack) {
    constexpr int deep = 20'000;
    expect_faults({{"int x = " + repeated("(", deep), "nested more than 1000"},
                   {"int x = " + repeated("- ", deep), "nested more than 1000"},
                   {"void f(void) " + repeated("{", deep), "nested more than 1000"},
                   {"void f(int a) { " + repeated("if (a) a++; else ", deep), "nested more than 1000"},
                   {"void f(int a) { " + repeated("a = ", deep), "nested more than 1000"},
                   {"int f(int a) { return a" + repeated(" + a", deep) + "; }", "1000 operators deep"},
                   {"int " + repeated("*", deep) + "p;", "nested more than 1000"},
                   {"int " + repeated("(", deep), "nested more than 1000"},
                   {"int a = " + repeated("{", deep), "nested more than 1000"},
                   {repeated("struct { ", deep), "nested more than 1000"}});
}

TEST(CLimits, RefuseMoreTextThanAnyProgramHasBeforeItFillsMemory) {
    expect_faults({{std::string(2'000'001, ';'), "more than 2000000 tokens"},
                   {repeated('"' + std::string(60'000, 'x') + "\",", 40), "more than 2000000 tokens"}});
}

TEST(CLimits, AllowNestingJustShortOfTheLimit) {
    const std::string source = "int main(void) { volatile int a = 1; " + repeated("if (a == 2) a++; else ", 950) +
                               "return a" + repeated(" + a", 950) + "; }";
    EXPECT_GT(build_program(source).memory.size(), 950);
}

TEST(Preprocessor, HasNoneOfTheHostsHeadersOrMacros) {
    EXPECT_THAT(c_error("#include <unistd.h>"), StartsWith("test.c:1:10: there is no header 'unistd.h'"));
    EXPECT_EQ(c_error("#if defined __linux__ || defined __x86_64__ || defined __GNUC__ || defined unix || "
                      "!__ALTO__\n#error host\n#endif"),
              "(no error)");
}

TEST(Preprocessor, IsStoppedWhenItsInputHasNoEnd) {
    EXPECT_THAT(c_error("#include \"/dev/zero\""), HasSubstr("test.c: preprocessing took more than"));
}

TEST(Preprocessor, TakesAnOddFileNameAsText) {
    for (const std::string name : {R"(-o $(x) "a\b".c)", "two\nlines.c"})
        EXPECT_THAT(test::error_from([&] { compile_c("int x = y;", name); }), StartsWith(name + ":1:9:"));
}

TEST(Preprocessor, ReadsAFileAsWindowsSavesIt) {
    EXPECT_EQ(build_program("\xEF\xBB\xBF#define N \\\r\n 3\r\nint main(void) { // x\r\nreturn N; }").memory,
              build_program("int main(void) { return 3; }").memory);
}

TEST(SyntaxTree, SpellsOutEveryConversion) {
    const auto unit = parse_c("long f(unsigned char c, long n) { return c + n; }", "test.c");
    const c::Expression& sum = *unit->statics.front()->body->children.front()->expression;
    EXPECT_EQ(c::spelling(*sum.type), "long");
    EXPECT_EQ(sum.left->kind, c::Expression::Kind::cast);
    EXPECT_EQ(c::spelling(*sum.left->left->type), "unsigned char");
}

TEST(SyntaxTree, SpellsTypesAsCDoes) {
    const auto unit = parse_c("const char* (*table[3])(int, ...);", "test.c");
    EXPECT_EQ(c::spelling(*unit->statics.front()->type, "table"), "const char *(*table[3])(int, ...)");
}

// Running them is left to the system tests; here the compiler itself is under the sanitizers.
TEST(Compiler, GivesTheSameObjectEachTime) {
    for (const char* name : {"statements.c", "loops.c", "aggregates.c", "functions.c", "longs.c"}) {
        const Path file = test_file("programs") / name;
        EXPECT_TRUE(encode_objects(translate(file)) == encode_objects(translate(file))) << name;
    }
}

}  // namespace
}  // namespace alto::toolchain
