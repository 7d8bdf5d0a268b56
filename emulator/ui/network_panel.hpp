#pragma once

#include "emulator/lab/session.hpp"

namespace alto::ui {

// The machines' addresses, each bridge's state and counts, and what is served. It leaves the keyboard to the Alto, so
// that an address can be typed from it. Closing it clears `open`.
void draw_network_panel(const lab::Session& session, bool& open);

}  // namespace alto::ui
