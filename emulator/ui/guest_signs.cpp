#include "emulator/ui/guest_signs.hpp"

#include "emulator/machine/reserved_words.hpp"
#include "toolchain/image/image.hpp"

namespace alto::ui {
namespace {

template <std::size_t Count>
std::array<Word, Count> peek_words(const Machine& machine, Word address) {
    std::array<Word, Count> words{};
    for (Word& value : words) value = machine.peek(location(address++));
    return words;
}

}  // namespace

Controls controls_for(const Machine& machine) {
    constexpr std::size_t room_for_block = 32;
    auto block = peek_words<room_for_block>(machine, toolchain::memory_map::parameter_block);
    return toolchain::set_parameters(block, {}) ? Controls::game : Controls::typing;
}

bool has_cursor(const Machine& machine) {
    return peek_words<reserved::cursor_size>(machine, reserved::cursor_bitmap) !=
           std::array<Word, reserved::cursor_size>{};
}

bool has_nothing_to_run(const Machine& machine) {
    const bool booting_from_network = machine.switches.down(Key::bs);
    return !machine.disk.drives().pack(0) && !booting_from_network &&
           machine.peek(location(reserved::display_list)) == 0;
}

}  // namespace alto::ui
