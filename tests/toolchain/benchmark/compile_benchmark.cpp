// Times the compiler, cpp included, on 10,000 and 100,000 lines. Fails if the larger takes over 15 times as long.
// The same lines as one function, which outgrows the host's caches, are timed for information.
#include <fmt/core.h>
#include <sys/resource.h>

#include "toolchain/build.hpp"

namespace {

constexpr std::string_view declarations = R"(struct Ship { int x, y, vx, vy, energy, alive, state; };
extern struct Ship ships[];
extern int count, total;
void report(const char* format, ...);
)";

constexpr int lines_in_part = 20;
constexpr std::string_view part = R"(
{{
    int best = -1, sum = ship->x + {0};
    if (ship->energy < {0} || !ship->alive) return 0;
    for (int i = 0; i < count; i++) {{
        struct Ship* other = &ships[i];
        if (other == ship || !other->alive) continue;
        int dx = other->x - ship->x, dy = other->y - ship->y;
        long range = (long)dx * dx + (long)dy * dy;
        if (range < 1000L * {0} && other->energy > best) best = other->energy;
        sum += dx >> 2;
    }}
    switch (ship->state) {{
        case 0: ship->vx += sum & 7; break;
        case 1: ship->vy -= best; break;
        default: report("state", ship->state, {0});
    }}
    ship->energy -= sum / 3;
    total += best * 5 + sum;
}}
)";

double cpu_seconds() {
    double total = 0;
    for (const int who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
        rusage usage{};
        getrusage(who, &usage);
        for (const timeval& time : {usage.ru_utime, usage.ru_stime})
            total += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    }
    return total;
}

double seconds_to_compile(int lines, bool is_one_function) {
    std::string source(declarations);
    for (int number = 0; number < lines / lines_in_part; ++number) {
        if (number == 0 || !is_one_function)
            source += fmt::format("{}int f{}(struct Ship* ship) {{", number == 0 ? "" : "}", number);
        source += fmt::format(part, number % 500 + 3);
    }
    const double start = cpu_seconds();
    alto::toolchain::encode_objects({alto::toolchain::compile_c(source + "}", "large.c")});
    return cpu_seconds() - start;
}

}  // namespace

int main() {
    bool scales = true;
    for (const bool is_one_function : {false, true}) {
        const double small = seconds_to_compile(10'000, is_one_function);
        const double large = seconds_to_compile(100'000, is_one_function);
        fmt::print("| {} | {:.2f} s | {:.2f} s | {:.1f} |\n",
                   is_one_function ? "One function" : "Functions of 20 lines", small, large, large / small);
        scales &= is_one_function || large < 15 * small;
    }
    return scales ? 0 : 1;
}
