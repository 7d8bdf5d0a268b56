#include "emulator/ui/guest_signs.hpp"

#include "emulator/lab/boot_watch.hpp"
#include "emulator/machine/reserved_words.hpp"

namespace alto::ui {

Controls controls_for(const Machine& machine) {
    return lab::runs_our_program(machine) ? Controls::game : Controls::typing;
}

bool has_cursor(const Machine& machine) {
    Word pixels = 0;
    for (int row = 0; row < reserved::cursor_size; ++row)
        pixels |= machine.peek(location(word(reserved::cursor_bitmap + row)));
    return pixels != 0;
}

bool has_nothing_to_run(const Machine& machine) {
    const bool booting_from_network = machine.switches.down(Key::bs);
    return !machine.disk.drives().pack(0) && !booting_from_network &&
           machine.peek(location(reserved::display_list)) == 0;
}

}  // namespace alto::ui
