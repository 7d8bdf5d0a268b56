#include "emulator/ui/debugger/description_view.hpp"

#include <fmt/core.h>

namespace alto::ui::panels {

void draw_description(Desk& desk, const char* name, Box room, const debugger::Description& description) {
    struct Row {
        const debugger::Section* section;
        const debugger::Detail* detail;
    };
    std::vector<Row> rows;
    std::size_t widest = 0;
    for (const debugger::Section& section : description) {
        rows.push_back({&section, nullptr});
        for (const debugger::Detail& detail : section.details) {
            rows.push_back({&section, &detail});
            widest = std::max(widest, detail.name.size());
        }
    }
    draw_rows(name, room, rows.size(), std::nullopt, [&](std::size_t number, Box line) {
        const debugger::Detail* detail = rows[number].detail;
        if (detail == nullptr) return draw_heading(line, rows[number].section->title);
        line.cut_left(columns(1));
        if (detail->place) {
            if (clicked_in(line) || clicked_in(line, ImGuiMouseButton_Right)) desk.offer_word_menu(*detail->place);
            write_next(line, tint::link, fmt::format("{:6o}", address_of(*detail->place)));
        }
        write_next(line, tint::dim, fmt::format("{:{}}", detail->name, widest));
        write(line, detail->place && desk.changed(*detail->place) ? tint::changed : colour::text, detail->value);
        if (std::cmp_greater(detail->value.size(), columns_in(line.width))) explain(line, detail->value);
    });
}

}  // namespace alto::ui::panels
