#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "support/error.hpp"

// Our binary files: a line naming the format and version, then one zstd frame of unsigned LEB128 numbers.
// A struct takes part by listing its members once, in `static auto fields(auto& self)`.
namespace alto::toolchain::archive {

struct Format {
    std::string_view name;
    int version;
};

std::string seal(Format format, std::string_view body);
std::string unseal(Format format, std::string_view bytes, std::string_view file);

template <typename T>
void put(std::string& out, const T& value) {
    if constexpr (std::is_same_v<T, std::string>) {
        put(out, value.size());
        out += value;
    } else if constexpr (std::is_scalar_v<T>) {
        auto number = static_cast<std::uint32_t>(value);
        for (; number >= 0x80; number >>= 7) out += static_cast<char>(number | 0x80);
        out += static_cast<char>(number);
    } else if constexpr (requires { value.begin(); }) {
        put(out, value.size());
        for (const auto& element : value) put(out, element);
    } else {
        std::apply([&](const auto&... field) { (put(out, field), ...); }, T::fields(value));
    }
}

class Reader {
public:
    Reader(std::string_view body, std::string_view file) : rest_(body), file_(file) {}

    template <typename T>
    void get(T& value) {
        if constexpr (std::is_same_v<T, std::string>) {
            value = text();
        } else if constexpr (std::is_scalar_v<T>) {
            value = static_cast<T>(number());
        } else if constexpr (requires { value.begin(); }) {
            value.clear();
            for (std::uint32_t count = length_of_list(sizeof value[0]); count > 0; --count) {
                value.push_back({});
                get(value.back());
            }
        } else {
            std::apply([this](auto&... field) { (this->get(field), ...); }, T::fields(value));
        }
    }

private:
    std::uint32_t number();
    std::uint32_t length_of_list(std::size_t element_size);
    std::string_view text();

    std::string_view rest_;
    std::string_view file_;
    std::size_t in_lists_ = 0;  // Bytes of memory.
};

template <typename T>
std::string encode(Format format, const T& value) {
    std::string body;
    put(body, value);
    return seal(format, body);
}

template <typename T>
T decode(Format format, std::string_view bytes, std::string_view file) {
    const std::string body = unseal(format, bytes, file);
    T value;
    Reader(body, file).get(value);
    return value;
}

}  // namespace alto::toolchain::archive
