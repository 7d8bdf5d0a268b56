#pragma once

#include "support/word.hpp"

// The addresses at which programs meet the standard microcode and the devices.
namespace alto::reserved {

inline constexpr Word display_list = 0420;
inline constexpr Word field_channels = 0421;
inline constexpr Word timer_channels = 0423;
inline constexpr Word mouse_x = 0424;
inline constexpr Word mouse_y = 0425;
inline constexpr Word cursor_x = 0426;
inline constexpr Word cursor_y = 0427;
inline constexpr Word cursor_bitmap = 0431;
inline constexpr int cursor_size = 16;

inline constexpr Word waiting_channels = 0452;
inline constexpr Word active_channels = 0453;
inline constexpr Word interrupt_vector = 0501;

inline constexpr Word disk_commands = 0521;
inline constexpr Word disk_status = 0522;
inline constexpr Word disk_address = 0523;
inline constexpr Word sector_channels = 0524;

inline constexpr Word ethernet_status = 0600;
inline constexpr Word ethernet_channels = 0601;
inline constexpr Word ethernet_words_left = 0602;
inline constexpr Word ethernet_load = 0603;
inline constexpr Word ethernet_input_count = 0604;
inline constexpr Word ethernet_input_pointer = 0605;
inline constexpr Word ethernet_output_count = 0606;
inline constexpr Word ethernet_output_pointer = 0607;
inline constexpr Word ethernet_host = 0610;

inline constexpr Word memory_error_address = 0177024;
inline constexpr Word memory_error_status = 0177025;
inline constexpr Word memory_error_control = 0177026;
inline constexpr Word utilin = 0177030;  // One word at four addresses.
inline constexpr Word keyboard = 0177034;
inline constexpr unsigned keyboard_words = 4;
inline constexpr Word bank_registers = 0177740;

}  // namespace alto::reserved
