#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

// C's types on a machine that addresses 16-bit words. Sizes and offsets count words, and nothing is padded.
namespace alto::toolchain::c {

struct Type;

struct Member {
    std::string_view name;
    const Type* type = nullptr;
    int offset = 0;  // For an enumerator, its value.
};

// The body of a struct, union or enum.
struct Record {
    std::string_view keyword;
    std::string_view tag;
    std::string_view alias;  // For one with no tag, the typedef that named it.
    bool is_complete = false;
    bool has_const_member = false;
    int size = 0;
    std::vector<Member> members;
    std::unordered_map<std::string_view, int> member_indexes;

    bool is_union() const { return keyword == "union"; }
};

struct Qualifiers {
    bool is_const = false;
    bool is_volatile = false;
    bool operator==(const Qualifiers&) const = default;
    Qualifiers operator|(Qualifiers other) const {
        return {is_const || other.is_const, is_volatile || other.is_volatile};
    }
};

struct Type {
    enum class Kind : std::uint8_t {
        none,
        boolean,
        plain_char,
        byte,
        short_int,
        plain_int,
        long_int,
        pointer,
        array,
        function,
        record
    };
    Kind kind = Kind::none;  // `none` is void, and `byte` is signed or unsigned char.
    bool is_unsigned = false;
    Qualifiers qualifiers;
    const Type* target = nullptr;  // What is pointed to, held or returned.
    int length = -1;               // Of an array; negative if not given.
    int array_size = 0;
    int depth = 0;
    Record* record = nullptr;  // An enum is an int that has one.
    std::vector<const Type*> parameters;
    bool is_variadic = false;
    bool has_prototype = false;

    bool is_void() const { return kind == Kind::none; }
    bool is_integer() const { return kind >= Kind::boolean && kind <= Kind::long_int; }
    bool is_long() const { return kind == Kind::long_int; }
    bool is_pointer() const { return kind == Kind::pointer; }
    bool is_scalar() const { return is_integer() || is_pointer(); }
    bool is_array() const { return kind == Kind::array; }
    bool is_function() const { return kind == Kind::function; }
    bool is_record() const { return kind == Kind::record; }
    bool is_signed() const { return is_integer() && !is_unsigned; }
    bool is_complete() const;
    int size() const;

    // The value of this scalar type that has the low bits of `value`.
    std::int64_t wrap(std::int64_t value) const;
};

inline constexpr int largest_object = 0177777;

// Whether the two could be declarations of one thing, leaving aside their own qualifiers.
bool compatible(const Type& left, const Type& right);

// A declaration of `name`; with no name, the type as a cast has it.
std::string spelling(const Type& type, const std::string& name = "");

// Owns the types of one translation unit.
class Types {
public:
    const Type* basic(Type::Kind kind, bool is_unsigned = false);
    const Type* int_type(bool is_unsigned = false) { return basic(Type::Kind::plain_int, is_unsigned); }
    const Type* pointer_to(const Type* target);
    const Type* array_of(const Type* element, int length);
    const Type* with(const Type* type, Qualifiers more);
    const Type* unqualified(const Type* type);
    const Type* promoted(const Type* type);
    const Type* common(const Type* left, const Type* right);
    const Type* add(Type type);
    Record* new_record(std::string_view keyword, std::string_view tag);

private:
    std::deque<Type> types_;
    std::deque<Record> records_;
    std::unordered_map<int, const Type*> basics_;
    std::unordered_map<const Type*, const Type*> pointers_;
    std::unordered_map<const Type*, const Type*> unqualified_;
};

}  // namespace alto::toolchain::c
