#include <algorithm>
#include <unordered_map>

#include "toolchain/linker/piece.hpp"
#include "toolchain/object/memory_map.hpp"

namespace alto::toolchain::linker {
namespace {

class DebugTables {
public:
    debug::Info run(const Pieces& pieces, std::span<const int> in_address_order) {
        info_.types.emplace_back();
        for (const int index : in_address_order) {
            piece_ = &pieces[index];
            unit_ = &unit_of(*piece_->object);
            if (piece_->is_wrapper) {
                add_wrapper();
            } else {
                unit_->pieces[piece_->section] = piece_;
                add_lines();
                if (piece_->is_code()) add_function();
            }
        }
        for (const Object* object : objects_) add_names(*object);
        std::ranges::stable_sort(info_.labels, {}, &debug::Label::address);
        return std::move(info_);
    }

private:
    struct Unit {
        int first_type = 0;
        std::unordered_map<const Section*, const Piece*> pieces;
    };

    Unit& unit_of(const Object& object) {
        const auto [entry, is_new] = units_.try_emplace(&object);
        if (!is_new) return entry->second;
        objects_.push_back(&object);
        const int first = entry->second.first_type = static_cast<int>(info_.types.size());
        for (debug::Type type : object.types) {
            type.target += first;
            for (debug::Member& member : type.members) member.type += first;
            info_.types.push_back(std::move(type));
        }
        return entry->second;
    }

    int address_of(int item) const { return piece_->address + piece_->offset_of(item); }
    debug::Span whole() const { return {piece_->address, piece_->address + piece_->size()}; }

    int file_index(const debug::SourceFile& file) {
        const auto [entry, is_new] = files_.emplace(file.name, info_.files.size());
        if (is_new) info_.files.push_back(file);
        return entry->second;
    }

    void add_line(const debug::Line& line) {
        if (!info_.lines.empty() && info_.lines.back().address == line.address) info_.lines.pop_back();
        info_.lines.push_back(line);
    }

    void add_lines() {
        if (!piece_->is_code()) return;
        for (const debug::Line& line : piece_->section->lines)
            add_line({address_of(line.address), file_index(piece_->object->files.at(line.file)), line.line});
        add_line({whole().to, 0, 0});
    }

    void relocate(std::vector<debug::Place>& places) const {
        for (debug::Place& place : places) {
            place.from = address_of(place.from);
            place.to = address_of(place.to);
            if (place.kind == debug::Place::Kind::accumulator) continue;
            place.where += place.kind == debug::Place::Kind::temp ? memory_map::first_temp : piece_->frame_address;
            place.kind = debug::Place::Kind::memory;
        }
    }

    void add_function() {
        debug::Function function = piece_->section->function;
        function.name = piece_->section->name;
        function.code = whole();
        function.result_type += unit_->first_type;
        relocate(function.return_address);
        for (debug::Span& span : function.without_stack) span = {address_of(span.from), address_of(span.to)};
        for (debug::Local& local : function.locals) {
            local.type += unit_->first_type;
            relocate(local.places);
        }
        info_.functions.push_back(std::move(function));
    }

    void add_wrapper() {
        debug::Function function = piece_->wrapper;
        function.code = whole();
        function.save_area = address_of(function.save_area);
        function.resume_point = address_of(function.resume_point - 1) + 1;
        info_.labels.push_back({function.name + ".entry", piece_->address});
        info_.functions.push_back(std::move(function));
    }

    void add_names(const Object& object) {
        const Unit& unit = units_.at(&object);
        const auto find_piece = [&](int section) {
            const auto found = section < 0 ? unit.pieces.end() : unit.pieces.find(&object.sections.at(section));
            piece_ = found == unit.pieces.end() ? nullptr : found->second;
            return piece_ != nullptr;
        };
        for (const Symbol& symbol : object.symbols) {
            if (find_piece(symbol.section)) info_.labels.push_back({symbol.name, address_of(symbol.item)});
        }
        for (const debug::Global& global : object.globals) {
            if (find_piece(global.address))
                info_.globals.push_back({global.name, global.function, global.type + unit.first_type, piece_->address});
        }
    }

    debug::Info info_;
    std::vector<const Object*> objects_;
    std::unordered_map<const Object*, Unit> units_;
    std::unordered_map<std::string_view, int> files_;
    const Piece* piece_ = nullptr;
    Unit* unit_ = nullptr;
};

}  // namespace

debug::Info debug_tables(const Pieces& pieces, std::span<const int> in_address_order) {
    return DebugTables().run(pieces, in_address_order);
}

}  // namespace alto::toolchain::linker
