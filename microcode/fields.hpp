#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace alto::mu {

// Values for some fields of a logical microinstruction.
struct Settings {
    std::uint32_t mask = 0;
    std::uint32_t bits = 0;

    constexpr Settings operator|(Settings other) const { return {mask | other.mask, bits | other.bits}; }
    constexpr bool hold_in(std::uint32_t logical) const { return (logical & mask) == bits; }
    bool operator==(const Settings&) const = default;
};

struct Field {
    std::string_view name;
    unsigned shift = 0;
    unsigned highest = 0;

    constexpr std::uint32_t mask() const { return highest << shift; }
    constexpr unsigned of(std::uint32_t logical) const { return logical >> shift & highest; }
    constexpr bool is_in(Settings settings) const { return (settings.mask & mask()) != 0; }

    // The setting of this field to a number or an enumerator.
    constexpr Settings operator()(auto value) const { return {mask(), static_cast<std::uint32_t>(value) << shift}; }
};

namespace field {

inline constexpr Field rsel{"RSEL", 27, 037};
inline constexpr Field aluf{"ALUF", 23, 017};
inline constexpr Field bs{"BS", 20, 07};
inline constexpr Field f1{"F1", 16, 017};
inline constexpr Field f2{"F2", 12, 017};
inline constexpr Field load_t{"T", 11, 1};
inline constexpr Field load_l{"L", 10, 1};
inline constexpr Field next{"NEXT", 0, 01777};

// Those that a clause such as F1=14 can set directly.
inline constexpr std::array numbered{rsel, aluf, bs, f1, f2};

}  // namespace field
}  // namespace alto::mu
