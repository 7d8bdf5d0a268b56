#pragma once

#include "emulator/ui/debugger/desk.hpp"

namespace alto::ui::panels {

// Where the user types the place that a panel should show.
class AddressField {
public:
    // Takes its room off the left of `bar`. Returns the place when Return is pressed.
    std::optional<Location> draw(const Desk& desk, Box& bar, unsigned bank);

private:
    std::string text_;
};

// For the banks of main memory that the machine has.
void draw_bank_chips(const Desk& desk, Box& bar, unsigned& bank);

}  // namespace alto::ui::panels
