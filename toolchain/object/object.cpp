#include "toolchain/object/object.hpp"

#include <algorithm>

#include "toolchain/object/archive.hpp"
#include "toolchain/object/nova.hpp"

namespace alto::toolchain {
namespace {

constexpr archive::Format object_format{"Altissimo object", 1};

// Whether the linker can follow an object's indexes and add up its sizes.
class Soundness {
public:
    explicit Soundness(const Object& object) : object_(object) {}

    bool operator()() const {
        return all(object_.sections) && all(object_.symbols) && all(object_.types) && all(object_.globals);
    }

private:
    // Far more than any program has, and small enough for sums not to overflow.
    static constexpr std::size_t most_words = 1 << 20;

    static bool below(int index, std::size_t end) { return static_cast<std::size_t>(index) < end; }
    static bool within(const Section& section, int item) {
        return below(item, (section.is_code() ? section.items.size() : section.size()) + 1);
    }
    bool is_type(int index) const { return below(index, object_.types.size()); }

    bool all(const auto& list, const auto&... owner) const {
        return std::ranges::all_of(list, [&](const auto& element) { return this->sound(element, owner...); });
    }

    bool sound(const Section& section) const {
        const debug::Function& function = section.function;
        return section.kind <= Section::Kind::page_zero && section.items.size() < most_words &&
               below(section.zeros, section.is_code() ? 1 : most_words) && below(function.stack_words, most_words) &&
               is_type(function.result_type) && all(section.items, section) && all(section.lines, section) &&
               all(function.without_stack, section) && all(function.return_address, section) &&
               all(function.locals, section);
    }
    bool sound(const Symbol& symbol) const {
        if (symbol.section < 0) return symbol.is_global;
        return below(symbol.section, object_.sections.size()) && within(object_.sections[symbol.section], symbol.item);
    }
    bool sound(const debug::Type& type) const { return is_type(type.target) && all(type.members); }
    bool sound(const debug::Member& member) const { return is_type(member.type); }
    bool sound(const debug::Global& global) const {
        return is_type(global.type) && below(global.address, object_.sections.size());
    }

    bool sound(const Item& item, const Section& section) const {
        const Target& target = item.target;
        return item.kind <= Item::Kind::literal && target.kind <= Target::Kind::frame &&
               (target.kind != Target::Kind::symbol || below(target.index, object_.symbols.size())) &&
               (target.kind != Target::Kind::local || within(section, target.index)) &&
               (target.kind < Target::Kind::temp || target.offset < nova::page_size);
    }
    bool sound(const debug::Line& line, const Section& section) const {
        return within(section, line.address) && below(line.file, object_.files.size()) && line.line >= 0;
    }
    static bool sound(const debug::Span& span, const Section& section) {
        return within(section, span.from) && within(section, span.to);
    }
    static bool sound(const debug::Place& place, const Section& section) {
        return within(section, place.from) && within(section, place.to) && below(place.where, most_words);
    }
    bool sound(const debug::Local& local, const Section& section) const {
        return is_type(local.type) && all(local.places, section);
    }

    const Object& object_;
};

}  // namespace

std::string encode_objects(const std::vector<Object>& objects) { return archive::encode(object_format, objects); }

std::vector<Object> decode_objects(std::string_view bytes, std::string_view name) {
    auto objects = archive::decode<std::vector<Object>>(object_format, bytes, name);
    if (!std::ranges::all_of(objects, [](const Object& object) { return Soundness(object)(); }))
        throw Error("{}: the file is damaged; build it again", name);
    return objects;
}

}  // namespace alto::toolchain
