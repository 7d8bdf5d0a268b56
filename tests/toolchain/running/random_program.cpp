#include "tests/toolchain/running/random_program.hpp"

#include <fmt/core.h>

#include <array>
#include <random>
#include <vector>

namespace alto::toolchain {
namespace {

constexpr std::array<std::string_view, 4> integer_types{"i16", "u16", "i32", "u32"};

// Functions change only their own variables, except through statements that call nothing, so no order of evaluation
// matters. Random choices are drawn one to a statement for the same reason.
class RandomWriter {
public:
    explicit RandomWriter(unsigned seed) : random_(seed) {}

    std::string one_case(int number) {
        name_ = fmt::format("r{}", number);
        helpers_.clear();
        text_ = fmt::format(
            "static i16 {0}_g; static u16 {0}_h = 9; static i32 {0}_l; static i16 {0}_a[24]; static struct Mixed "
            "{0}_s[4];\n",
            name_);
        for (int count = below(3); count > 0; --count) helper();
        text_ += fmt::format("CASE({}) {{\n", name_);
        variables_ = {name_ + "_g", name_ + "_h", name_ + "_l"};
        arrays_ = {name_ + "_a"};
        is_case_ = true;
        body(4 + below(6));
        is_case_ = false;
        return text_;
    }

private:
    int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
    std::string pick(const auto& choices) { return std::string(choices[below(choices.size())]); }
    std::string pick(std::initializer_list<std::string_view> choices) {
        return std::string(choices.begin()[below(choices.size())]);
    }
    std::string type() { return std::string(integer_types[below(4) == 0 ? 2 + below(2) : below(2)]); }

    std::string constant() {
        switch (below(6)) {
            case 0:
                return pick(
                    {"0", "1", "-1", "2", "-2", "32767", "-32768", "32768", "255", "65535", "65536", "2147483647"});
            case 1: return fmt::format("{}", 1 << below(18));
            case 2: return fmt::format("{}", static_cast<std::int32_t>(random_()) / 2 >> below(20));
            default: return fmt::format("{}", below(40) - 8);
        }
    }

    std::string index(int depth) {
        if (!counters_.empty() && below(3) != 0) {
            const std::string counter = pick(counters_);
            return counter + pick({"", "", " + 1", " + 3", " * 2"});
        }
        return below(2) == 0 ? fmt::format("{}", below(24)) : "(u16)" + expression(depth - 1) + " & 15";
    }

    std::string place(int depth) {
        const int choice = below(10);
        if (choice < 6) return pick(variables_);
        if (choice == 6 && is_case_) {
            const std::string element = fmt::format("{}_s[({}) & 3].", name_, index(depth));
            return element + pick({"a", "b", "c"});
        }
        const std::string array = pick(arrays_);
        return array + "[" + index(depth) + "]";
    }

    std::string condition(int depth) {
        const int choice = below(8);
        if (choice == 0 && depth > 0) {
            const std::string left = condition(depth - 1);
            const std::string operation = pick({" && ", " || ", " && !"});
            return "(" + left + operation + condition(depth - 1) + ")";
        }
        if (choice == 1) return expression(depth);
        if (choice == 2 && depth > 0) {
            const std::string test = condition(depth - 1);
            const std::string known = pick({" ? 0 : ", " ? 1 : "});
            return "(" + test + known + "!!" + condition(depth - 1) + ")";
        }
        const std::string cast = "(" + type() + ")";
        const std::string left = cast + expression(depth - 1);
        const std::string operation = pick({" < ", " <= ", " > ", " >= ", " == ", " != "});
        return "(" + left + operation + cast + expression(depth - 1) + ")";
    }

    std::string arithmetic(int depth) {
        const std::string kind = type();
        const std::string left = "(" + kind + ")" + expression(depth - 1);
        const std::string operation = pick({"+", "+", "-", "-", "*", "&", "|", "^", "/", "%", "<<", ">>"});
        std::string right = "(" + kind + ")" + expression(depth - 1);
        const int width = kind.ends_with("16") ? 16 : 32;
        if (operation == "/" || operation == "%") right = fmt::format("DIVISOR({}, {})", kind, right);
        if (operation.size() == 2)
            right = below(3) != 0 ? fmt::format("{}", below(width)) : fmt::format("({} & {})", right, width - 1);
        return fmt::format("({})({} {} {})", kind, left, operation, right);
    }

    std::string call(int depth) {
        const auto& [name, parameters] = helpers_[below(helpers_.size())];
        std::string text = name + "(";
        for (int at = 0; at < parameters; ++at)
            text += (at == 0 ? "" : ", ") + expression(std::min(depth - 1, below(2)));
        return text + ")";
    }

    std::string expression(int depth) {
        const int choice = depth <= 0 ? below(4) : below(14);
        if (choice == 0) return "(" + constant() + ")";
        if (choice == 1 && !counters_.empty()) return pick(counters_);
        if (choice < 4) return depth < 0 ? pick(variables_) : place(depth);
        if (choice == 4 && !helpers_.empty() && counters_.size() < 2) return call(depth);
        if (choice == 5) return "(!!" + condition(depth - 1) + ")";
        if (choice != 6 && choice != 7) return arithmetic(depth);
        const std::string cast = "(" + type() + ")";
        const std::string start = choice == 6 ? pick({"-", "~"}) : condition(depth - 1) + " ? " + cast;
        const std::string middle = choice == 6 ? "" : expression(depth - 1) + " : ";
        return cast + "(" + start + middle + cast + expression(depth - 1) + ")";
    }

    void block(int depth) {
        text_ += "{\n";
        for (int count = 1 + below(3); count > 0; --count) statement(depth - 1);
        text_ += "}\n";
    }

    // Counters stay within 0 to 11, so that they can index.
    void loop(int depth) {
        const std::string name = fmt::format("i{}", counters_.size());
        const std::string limit = below(2) == 0 ? fmt::format("{}", below(9)) : "((i16)" + expression(0) + " & 7)";
        const std::string first = pick({"0", "0", "1", "3"});
        const std::string kind = pick({"int", "int", "i16", "unsigned", "i32"});
        constexpr std::array<std::string_view, 7> shapes{"for ({0} {1} = {2}, n{1} = {3}; {1} < n{1}; {1}++)",
                                                         "for ({0} {1} = {2}; {1} <= {3}; ++{1})",
                                                         "for ({0} {1} = {3}; {1} > {2}; {1}--)",
                                                         "for (int {1} = {3}; {1} >= {2}; {1} -= 1)",
                                                         "for ({0} {1} = {2}; {1} < {3}; {1} += 2)",
                                                         "for ({0} {1} = {3}; {1}--;)",
                                                         "for ({0} {1} = 0, n{1} = {3}; {1} != n{1}; {1}++)"};
        text_ += fmt::format(fmt::runtime(pick(shapes)), kind, name, first, limit);
        counters_.push_back(name);
        if (below(4) == 0) {
            const std::string target = pick(arrays_) + "[" + name + "] = ";
            text_ += target + (below(2) == 0 ? pick(variables_) : place(0)) + ";\n";
        } else {
            block(depth);
        }
        counters_.pop_back();
    }

    void choice_of_cases(int depth) {
        const int spacing = below(3) == 0 ? 9 : 1;
        text_ += fmt::format("switch (((i16){} & 7) * {} - 1) {{\n", expression(1), spacing);
        for (int value = -below(2); value < 7; value += 1 + below(2)) {
            text_ += fmt::format("case {}: ", value * spacing - (spacing > 1 ? 1 : 0));
            statement(std::min(depth - 1, 0));
            if (below(3) != 0) text_ += "break;\n";
        }
        text_ += pick({"}\n", "default: sum++; }\n"});
    }

    void statement(int depth) {
        const int choice = depth <= 0 ? below(6) : below(12);
        if (choice < 4) {
            const std::string target = place(1) + pick({" = ", " = ", " += ", " -= ", " ^= ", " |= ", " *= "});
            text_ += target + expression(below(4)) + ";\n";
        } else if (choice == 4) {
            const std::string target = place(0);
            text_ += target + pick({"++;\n", "--;\n"});
        } else if (choice == 5) {
            const std::string exit = counters_.empty() ? "sum += 3;\n" : pick({"break;\n", "continue;\n"});
            text_ += "if (" + condition(1) + ") " + exit;
        } else if (choice < 8) {
            text_ += "if (" + condition(2) + ")";
            block(depth);
            if (below(2) == 0) text_ += "else", block(depth);
        } else if (choice == 8) {
            choice_of_cases(depth);
        } else {
            loop(depth);
        }
    }

    void body(int statements) {
        text_ += "u32 sum = 0; i16 own[24] = {3, -7, 300}; i16* p = own;\n";
        for (int at = below(12) == 0 ? 50 : 1 + below(5); at > 0; --at) {
            const std::string kind = type();
            text_ += fmt::format("{} v{} = opaque({});\n", kind, at, constant());
            variables_.push_back(fmt::format("v{}", at));
        }
        arrays_.push_back(pick({"own", "p"}));
        for (; statements > 0; --statements) statement(is_case_ ? 3 : 1);
        for (const std::string& variable : variables_) text_ += fmt::format("sum = sum * 3 + {};\n", variable);
        for (const std::string& array : arrays_) text_ += fmt::format("sum += digest({}, 24);\n", array);
        if (is_case_)
            text_ += fmt::format("for (int i = 0; i < 4; i++) sum = sum * 5 + {0}_s[i].a + {0}_s[i].b + {0}_s[i].c;\n",
                                 name_);
        text_ += "return sum;\n}\n";
    }

    void helper() {
        const std::string name = fmt::format("{}_f{}", name_, helpers_.size());
        const int parameters = 1 + below(below(5) == 0 ? 18 : 4);
        const std::string linkage = pick({"", "static ", "static inline "});
        text_ += linkage + type() + " " + name + "(";
        variables_.clear();
        arrays_.clear();
        for (int at = 0; at < parameters; ++at) {
            text_ += fmt::format("{}{} p{}", at == 0 ? "" : ", ", type(), at);
            variables_.push_back(fmt::format("p{}", at));
        }
        text_ += ") {\n";
        if (below(2) == 0) {
            arrays_ = {"primes"};
            text_ += "return " + expression(3) + ";\n}\n";
        } else {
            body(below(3));
        }
        helpers_.emplace_back(name, parameters);
    }

    std::mt19937 random_;
    std::string name_;
    std::string text_;
    bool is_case_ = false;
    std::vector<std::string> variables_;
    std::vector<std::string> arrays_;
    std::vector<std::string> counters_;
    std::vector<std::pair<std::string, int>> helpers_;
};

}  // namespace

std::string random_cases(unsigned seed, int count) {
    std::string text = R"(#include "cases.h"
#define DIVISOR(type, value) ((value) == 0 || (value) == (type)-1 ? (type)3 : (value))
struct Mixed { i16 a; u32 b; u16 c; };
static const i16 primes[24] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, -41, 43, 47, 53, 59, 61, 32749, 71, 73};
)";
    RandomWriter writer(seed);
    for (int number = 0; number < count; ++number) text += writer.one_case(number);
    return text;
}

}  // namespace alto::toolchain
