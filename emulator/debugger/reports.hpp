#pragma once

#include "emulator/debugger/breakpoints.hpp"
#include "emulator/lab/lab.hpp"

// The lines that commands, logs and traces share.
namespace alto::debugger {

// "1234", or "2:1234" outside bank 0.
std::string location_text(Location place);

// "rom0:0020 Next  MAR_ T_ PC+SKIP, :Fetching;"
std::string micro_line(const Machine& machine, const Symbols& symbols, MicroPlace place,
                       std::optional<Task> task = std::nullopt);

// "001234 main+3  020012  lda 0,12"
std::string nova_line(const Machine& machine, const Symbols& symbols, Word address);

// "hello.c:5", or nothing.
std::string source_place(const Symbols& symbols, Word address);

// "nova.mu:12", or nothing.
std::string source_place(const Machine& machine, const Symbols& symbols, MicroPlace place);

// Counted from 1. Empty if there is no such line.
std::string_view source_line(std::string_view text, int number);

std::string cable_line(const lab::Lab& lab, const lab::CableEvent& event);

// The word, register or frame that a hit is about, the values that its rule shows, and any trouble.
std::string what_was_caught(Workbench& bench, const Hit& hit);

std::string stop_line(Workbench& bench, const Hit& hit);
std::string log_line(Workbench& bench, const Hit& hit);

// Says where the selected machine is: in time, in microcode, in Nova code and in C.
void report_place(Workbench& bench);

}  // namespace alto::debugger
