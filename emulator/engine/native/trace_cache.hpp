#pragma once

#include <cstdlib>
#include <memory>
#include <unordered_map>
#include <vector>

#include "emulator/engine/native/backend.hpp"
#include "emulator/engine/native/translator.hpp"

namespace alto::native {

// Runs machines as native code, translating their microcode as it comes to be used. Traces belong to a bank's
// contents, so they serve every machine that has the same words there. One cache is for one thread.
class TraceCache {
public:
    // A place is translated when it has been reached `heat` times.
    TraceCache(std::unique_ptr<Backend> backend, unsigned heat);

    void run(Machine& machine, Outputs& outputs, Cycle until);

private:
    struct Free {
        void operator()(void* block) const { std::free(block); }
    };

    // These tables are large and sparse, and calloc leaves their unused pages to the system.
    template <typename Table>
    using Sparse = std::unique_ptr<Table, Free>;
    using IrTable = std::array<std::uint32_t, ir_case_count>;

    struct Place {
        std::uint32_t visits = 0;
        std::uint32_t code = 0;
        std::uint32_t versions = 0;
        std::int64_t credit = 0;
    };

    // The traces of one bank's contents, in one bank of one model, under one set of tripwires.
    struct BankCode {
        std::shared_ptr<const LoadedBank> words;
        Bank bank{};
        Model model{};
        std::shared_ptr<const Tripwires> tripwires;
        Sparse<EntryTable> entries;
        Habits habits{};
        std::unordered_map<std::uint64_t, Place> places;
        std::unordered_map<std::uint64_t, Sparse<IrTable>> ir_tables;
    };

    // An exit that came back to the engine, or may.
    struct Link {
        Exit::Kind kind = Exit::Kind::route;
        Entry target;
        std::uint32_t site = 0;
        std::optional<Entry> doubted;  // The trace that went this way more often than its own.
    };

    // A machine's own copy of a bank. Holding it keeps it from changing.
    struct Alias {
        std::shared_ptr<const LoadedBank> words;
        BankCode* code = nullptr;
    };

    struct AliasKey {
        const LoadedBank* words = nullptr;
        const Tripwires* tripwires = nullptr;
        Bank bank{};
        Model model{};

        AliasKey(const Run& run, Bank of);
        bool operator==(const AliasKey&) const = default;
    };
    struct AliasHash {
        std::size_t operator()(const AliasKey& key) const { return std::hash<const void*>()(key.words); }
    };

    void clear();
    BankCode* known_code(const Run& run, Bank bank) const;
    BankCode* code_for(const Run& run, Bank bank);
    Cycles run_natively(Run& run);
    bool enter(Run& run, Number flags);
    void warm(Run& run, const Link& link);
    void retire(BankCode& code, const Link& link);
    void link_exits(BankCode& code, const Entry& entry, Place& place);
    std::uint32_t code_when_hot(Run& run, BankCode& code, const Entry& entry);

    std::unique_ptr<Backend> backend_;
    unsigned heat_;
    unsigned cold_steps_ = 0;
    Sparse<EntryTable> no_entries_;
    std::vector<std::unique_ptr<BankCode>> banks_;
    std::unordered_map<AliasKey, Alias, AliasHash> aliases_;
    std::vector<Link> links_;
    std::size_t place_count_ = 0;
    std::size_t ir_table_count_ = 0;

    // Kept only for their capacity.
    Trace trace_;
    std::vector<std::uint32_t> sites_;
};

}  // namespace alto::native
