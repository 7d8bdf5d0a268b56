#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "support/error.hpp"
#include "toolchain/build.hpp"
#include "toolchain/host/function_writer.hpp"
#include "toolchain/host/host.hpp"

namespace alto {
EmbeddedFiles embedded_host_sources();
EmbeddedFiles embedded_runtime_sources();
}  // namespace alto

namespace alto::toolchain::host {
namespace {

std::string host_source(std::string_view name) {
    return std::string(std::ranges::find(embedded_host_sources(), name, &EmbeddedFile::name)->bytes);
}

const Object& twins() {
    static const Object object = [] {
        std::string text = host_source("interface.h") + host_source("twins/twins.h");
        for (const EmbeddedFile& file : embedded_host_sources()) {
            if (file.name.starts_with("twins/") && file.name.ends_with(".c")) text += file.bytes;
        }
        return compile_c(text, "<twins>");
    }();
    return object;
}

class Translator {
public:
    explicit Translator(std::span<const Object> objects) : objects_(objects) {
        program_ = link_with_runtime(objects, &meanings_);
        for (const auto& [symbol, meaning] : meanings_) {
            if (symbol->is_global) globals_[symbol->name] = meaning;
            if (symbol == meaning.definition && section_of(meaning).is_code()) code_.emplace(meaning.address, meaning);
        }
    }

    Translation run() {
        std::string cases;
        for (const auto& [address, meaning] : code_) {
            if (const auto name = function(meaning))
                cases += fmt::format("        case {}: return {}(link, a, b, c);\n", address, *name);
        }
        std::string declarations;
        std::string definitions;
        for (std::size_t number = 0; number < wanted_.size(); ++number) {
            declarations += fmt::format("FUNCTION(f{});\n", number);
            definitions += fmt::format("\nFUNCTION(f{}) {}", number, body(wanted_[number]));
        }
        std::string c = fmt::format(
            "{}\nenum {{ STACK_POINTER = {}, FIRST_TEMP = {} }};\n\n{}\n{}{}\n"
            "unsigned alto_call(struct HostLink* link, unsigned address, unsigned a, unsigned b, unsigned c) {{\n"
            "    switch (address) {{\n{}        default: return link->serve(link, host_wild_call, address, 0);\n    "
            "}}\n}}\n\n"
            "const unsigned short alto_memory[65536] = {{{}}};\n",
            host_source("interface.h"), memory_map::stack_pointer, memory_map::first_temp, host_source("prelude.c"),
            declarations, definitions, cases, fmt::join(program_.memory, ","));
        return {std::move(program_), std::move(c)};
    }

private:
    // The object is the one whose symbols the function uses.
    struct Source {
        const Object* object;
        const ir::Function* function;
    };

    static const Section& section_of(const Meaning& meaning) {
        return meaning.object->sections[meaning.definition->section];
    }

    std::string name_of(Source source) {
        const auto [entry, is_new] = numbers_.emplace(source.function, wanted_.size());
        if (is_new) wanted_.push_back(source);
        return fmt::format("f{}", entry->second);
    }

    std::string twin(const Symbol& symbol) {
        return name_of({&twins(), twins().sections[symbol.section].optimized.get()});
    }

    // The runtime is embedded as an object file, so its C is compiled again, to the same sections and symbols.
    const Object* recompiled(const Object& object) {
        const auto source = std::ranges::find_if(embedded_runtime_sources(), [&](const EmbeddedFile& file) {
            return object.name == fmt::format("{}{}", c::runtime_prefix, file.name);
        });
        if (source == embedded_runtime_sources().end()) return nullptr;
        const auto [entry, is_new] = recompiled_.try_emplace(&object);
        if (is_new) entry->second = compile_c(source->bytes, object.name);
        return &entry->second;
    }

    std::optional<std::string> function(const Meaning& meaning) {
        if (meaning.object == nullptr || !section_of(meaning).is_code()) return std::nullopt;
        const Object& object = *meaning.object;
        const Symbol& symbol = *meaning.definition;
        if (const auto& optimized = section_of(meaning).optimized) return name_of({&object, optimized.get()});
        if (std::ranges::any_of(objects_, [&](const Object& given) { return &given == &object; }))
            throw Error("{}: '{}' is machine code, which the host cannot run; give its source in C", object.name,
                        symbol.name);
        if (const Object* again = recompiled(object))
            return name_of({&object, again->sections[symbol.section].optimized.get()});
        const auto found = std::ranges::find(twins().symbols, symbol.name, &Symbol::name);
        if (!symbol.is_global || found == twins().symbols.end() || found->section < 0) return std::nullopt;
        return twin(*found);
    }

    const Meaning& meaning_of(const Object& object, const Symbol& symbol) const {
        return &object == &twins() ? globals_.at(symbol.name) : meanings_.at(&symbol);
    }

    std::string body(Source source) {
        const Object& object = *source.object;
        const auto address = [&](int index) { return meaning_of(object, object.symbols[index]).address; };
        const auto callee = [&](int index) -> std::optional<std::string> {
            const Symbol& symbol = object.symbols[index];
            if (&object == &twins() && symbol.section >= 0) return twin(symbol);
            if (&object == &twins() && symbol.name == "__host") return "ask_host";
            return function(meaning_of(object, symbol));
        };
        return write_function(*source.function, {address, callee});
    }

    std::span<const Object> objects_;
    Meanings meanings_;
    Program program_;
    std::map<std::string_view, Meaning> globals_;
    std::multimap<Word, Meaning> code_;
    std::map<const Object*, Object> recompiled_;
    std::map<const ir::Function*, std::size_t> numbers_;
    std::vector<Source> wanted_;
};

}  // namespace

Translation translate(std::span<const Object> objects) { return Translator(objects).run(); }

}  // namespace alto::toolchain::host
