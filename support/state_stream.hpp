#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <deque>
#include <optional>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "support/cycles.hpp"
#include "support/error.hpp"

// A type lists its state once, in `void visit_state(auto& visit)`, by calling `visit(name, field)` for each field and
// `visit.require(fact)` for whatever must hold if the code is to index and loop safely. Saving, loading and hashing
// all walk that list. The stream holds the fields in order, little-endian, with no names or padding.
namespace alto {

static_assert(std::endian::native == std::endian::little, "saved states are little-endian");

template <typename T>
concept PlainNumber = (std::is_integral_v<T> || std::is_enum_v<T>)&&!std::is_same_v<T, bool>;

// The walk over containers, shared by both directions. `Stream` supplies bytes(), require() and, if it
// loads, make_room().
template <typename Stream>
class StateVisitor {
public:
    template <typename T>
    void operator()(const char* name, T& value) {
        field_ = name;
        visit(value);
    }

protected:
    const char* field() const { return field_; }

private:
    Stream& stream() { return static_cast<Stream&>(*this); }

    // Writes `value`, or reads one that must be below `limit`.
    std::size_t count(std::size_t value, std::size_t limit) {
        auto stored = static_cast<std::uint32_t>(value);
        visit(stored);
        stream().require(stored < limit);
        return stored;
    }

    template <typename T>
    void visit(T& value) {
        if constexpr (PlainNumber<T>) {
            stream().bytes(&value, sizeof value);
        } else {
            value.visit_state(stream());
        }
    }

    void visit(bool& flag) {
        auto stored = static_cast<std::uint8_t>(flag);
        visit(stored);
        if constexpr (Stream::loading) flag = stored != 0;
    }

    void visit(Cycles& span) {
        std::int64_t stored = span.count();
        visit(stored);
        stream().require(stored >= -cycle_number(never) && stored <= cycle_number(never));
        if constexpr (Stream::loading) span = Cycles{stored};
    }

    void visit(Cycle& moment) {
        Cycles span = moment.time_since_epoch();
        visit(span);
        if constexpr (Stream::loading) moment = Cycle{span};
    }

    template <typename T, std::size_t Size>
    void visit(std::array<T, Size>& elements) {
        if constexpr (PlainNumber<T>) {
            stream().bytes(elements.data(), sizeof elements);
        } else {
            for (T& element : elements) visit(element);
        }
    }

    // Grows as it reads, so that a false length runs out of stream before it runs out of memory.
    void visit_sequence(auto& elements) {
        const std::size_t size = count(elements.size(), std::size_t{1} << 31);
        if constexpr (Stream::loading) {
            stream().make_room(size * sizeof elements[0]);
            elements.clear();
        }
        for (std::size_t at = 0; at < size; ++at) {
            if constexpr (Stream::loading) elements.resize(at + 1);
            visit(elements[at]);
        }
    }

    void visit(std::string& text) { visit_sequence(text); }

    template <typename T>
    void visit(std::vector<T>& elements) {
        visit_sequence(elements);
    }

    template <typename T>
    void visit(std::deque<T>& elements) {
        visit_sequence(elements);
    }

    template <typename T>
    void visit(std::optional<T>& value) {
        bool present = value.has_value();
        visit(present);
        if constexpr (Stream::loading) value = present ? std::optional<T>(T{}) : std::nullopt;
        if (present) visit(*value);
    }

    template <typename... Choices>
    void visit(std::variant<Choices...>& value) {
        [[maybe_unused]] const std::size_t choice = count(value.index(), sizeof...(Choices));
        if constexpr (Stream::loading) value = std::array{std::variant<Choices...>(Choices{})...}[choice];
        std::visit([&](auto& chosen) { this->visit(chosen); }, value);
    }

    const char* field_ = "";
};

class StateWriter : public StateVisitor<StateWriter> {
public:
    static constexpr bool loading = false;

    template <typename T>
    void write(const T& value) {
        (*this)("", const_cast<T&>(value));  // One list serves both directions; writing changes nothing.
    }

    void bytes(const void* data, std::size_t size) { stream_.append(static_cast<const char*>(data), size); }
    static void require(bool /*fact*/) {}
    const std::string& stream() const { return stream_; }

private:
    std::string stream_;
};

class StateReader : public StateVisitor<StateReader> {
public:
    static constexpr bool loading = true;

    // `room` is the memory that the lists which it reads may take together.
    StateReader(std::string_view stream, std::string name, std::size_t room = SIZE_MAX)
        : stream_(stream), name_(std::move(name)), room_(room) {}

    void bytes(void* data, std::size_t size) {
        require(size <= stream_.size());
        std::memcpy(data, stream_.data(), size);
        stream_.remove_prefix(size);
    }

    void require(bool fact) const {
        if (!fact) throw Error("{}: the saved state is damaged at or before '{}'", name_, field());
    }

    void make_room(std::size_t size) {
        if (size > room_) throw Error("{}: '{}' is past the limits of a saved state", name_, field());
        room_ -= size;
    }

    std::size_t room() const { return room_; }
    bool at_end() const { return stream_.empty(); }

private:
    std::string_view stream_;
    std::string name_;
    std::size_t room_;
};

}  // namespace alto
