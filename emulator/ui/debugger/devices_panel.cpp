#include "emulator/debugger/decoders/control_blocks.hpp"
#include "emulator/ui/debugger/description_view.hpp"

namespace alto::ui::panels {
namespace {

struct Device {
    const char* name;
    debugger::Description (*describe)(const Machine&);
};

constexpr std::array<Device, 3> devices{{{"Display", debugger::describe_display},
                                         {"Disk", debugger::describe_disk},
                                         {"Ethernet", debugger::describe_ethernet}}};

// All three side by side if there is room, and otherwise the one that is chosen.
class DevicesPanel : public Panel {
public:
    void draw(Desk& desk, Box room) override {
        const auto draw_device = [&](const Device& device, Box box) {
            draw_description(desk, device.name, box, device.describe(desk.machine()));
        };
        if (const float third = room.width / devices.size(); third > columns(60)) {
            for (const Device& device : devices) draw_device(device, room.cut_left(third).inset(em(0.2F)));
            return;
        }
        Box bar = cut_bar(room);
        for (const Device& device : devices) {
            if (chip(bar, device.name, &device == chosen_)) chosen_ = &device;
        }
        draw_device(*chosen_, room);
    }

private:
    const Device* chosen_ = devices.data();
};

}  // namespace

std::unique_ptr<Panel> devices_panel() { return std::make_unique<DevicesPanel>(); }

}  // namespace alto::ui::panels
