// Each function keeps its variables in page zero, above the words that anything it calls can change. So a call saves
// nothing. Only a function that may be active twice, or that stands on too tall a chain, saves its frame on the stack.
#include <algorithm>

#include "support/error.hpp"
#include "toolchain/linker/piece.hpp"
#include "toolchain/object/memory_map.hpp"

namespace alto::toolchain::linker {
namespace {

constexpr int tallest_chain = 88;           // Page-zero words; a saved frame may lie above these.
constexpr int longest_call_chain = 10'000;  // They are followed on our own stack.

class FramePlanner {
public:
    explicit FramePlanner(Pieces& pieces) : pieces_(pieces), nodes_(pieces.size() + 1) {
        // One extra node stands for every call through a pointer.
        const int any = static_cast<int>(pieces.size());
        for (int index = 0; index < any; ++index) {
            const Piece& piece = pieces[index];
            nodes_[index].callees = piece.callees;
            if (piece.calls_through_pointer) nodes_[index].callees.push_back(any);
            if (piece.is_pointed_to && !is_handler(index)) nodes_[any].callees.push_back(index);
            for (const int callee : piece.callees) {
                if (is_handler(callee))
                    throw Error("{}: '{}' calls the interrupt handler '{}'; only an interrupt can", piece.object->name,
                                piece.section->name, pieces[callee].section->name);
            }
        }
    }

    FramePlan run() {
        const int count = static_cast<int>(pieces_.size());
        int interrupt_stack = 0;
        for (int index = 0; index < count; ++index) {
            if (nodes_[index].order == 0) visit(index);
            if (is_handler(index)) interrupt_stack = std::max(interrupt_stack, nodes_[index].stack);
        }
        for (int index = 0; index < count; ++index) wrap(index);
        for (Piece& piece : pieces_) relocate(piece);
        return {end_, nodes_[start_piece].stack + interrupt_stack};
    }

private:
    struct Node {
        std::vector<int> callees;
        int order = 0;
        int lowest = 0;
        bool is_done = false;
        bool saves_frame = false;
        int height = 0;  // How many page-zero words a call of it may change.
        int stack = 0;
        int wrapper = -1;
    };

    bool is_handler(int index) const { return pieces_[index].section->kind == Section::Kind::interrupt_handler; }
    bool is_piece(int index) const { return static_cast<std::size_t>(index) < pieces_.size(); }

    // Tarjan's algorithm, which finishes each group of mutually recursive functions after all that it calls.
    void visit(int index, int depth = 0) {
        if (depth >= longest_call_chain && is_piece(index))
            throw Error("{}: '{}' ends a chain of more than {} calls", pieces_[index].object->name,
                        pieces_[index].section->name, longest_call_chain);
        Node& node = nodes_[index];
        node.order = node.lowest = ++visited_;
        const std::size_t first = path_.size();
        path_.push_back(index);
        for (const int callee : node.callees) {
            if (nodes_[callee].order == 0) visit(callee, depth + 1);
            if (!nodes_[callee].is_done) node.lowest = std::min(node.lowest, nodes_[callee].lowest);
        }
        if (node.lowest != node.order) return;
        place(std::span(path_).subspan(first));
        path_.resize(first);
    }

    void place(std::span<const int> group) {
        int base = 0;
        int stack = 0;
        bool is_recursive = false;
        for (const int index : group) {
            if (is_piece(index)) base = std::max(base, pieces_[index].temps);
            for (const int callee : nodes_[index].callees) {
                is_recursive |= !nodes_[callee].is_done;
                base = std::max(base, nodes_[callee].height);
                stack = std::max(stack, nodes_[callee].stack);
            }
        }
        int height = base;
        for (const int index : group) {
            if (!is_piece(index)) continue;
            Piece& piece = pieces_[index];
            const int top = base + piece.frame_words;
            piece.frame_address = memory_map::first_temp + base;
            end_ = std::max(end_, memory_map::first_temp + top);
            nodes_[index].saves_frame =
                piece.frame_words > 0 && !is_handler(index) && (is_recursive || top > tallest_chain);
            stack += piece.section->function.stack_words + (nodes_[index].saves_frame ? piece.frame_words + 3 : 0);
            if (!nodes_[index].saves_frame) height = top;
        }
        for (const int index : group) {
            nodes_[index].height = is_recursive ? base : height;
            nodes_[index].stack = stack;
            nodes_[index].is_done = true;
        }
    }

    void wrap(int index) {
        Node& node = nodes_[index];
        if (!node.saves_frame && !is_handler(index)) return;
        node.wrapper = static_cast<int>(pieces_.size());
        pieces_.push_back(node.saves_frame ? frame_saver(pieces_[index], index)
                                           : interrupt_entry(pieces_[index], index, node.wrapper, node.height));
    }

    void relocate(Piece& piece) const {
        for (const int entry : piece.entries) {
            Address& address = piece.cells[entry].address;
            if (nodes_[address.piece].wrapper >= 0) address.piece = nodes_[address.piece].wrapper;
        }
        for (Cell& cell : piece.cells) {
            if (cell.address.piece == Address::own_frame)
                cell.address = Address::number(piece.frame_address + cell.address.offset);
        }
    }

    Pieces& pieces_;
    std::vector<Node> nodes_;
    std::vector<int> path_;
    int visited_ = 0;
    int end_ = memory_map::first_temp;
};

}  // namespace

FramePlan assign_frames(Pieces& pieces) { return FramePlanner(pieces).run(); }

}  // namespace alto::toolchain::linker
