#pragma once

#include <CLI/CLI.hpp>

// Each adds one subcommand, whose callback does the job and throws Error if it fails.
namespace alto::cli {

void add_play_command(CLI::App& app);
void add_run_command(CLI::App& app);
void add_debug_command(CLI::App& app);
void add_kiosk_command(CLI::App& app);
void add_bench_command(CLI::App& app);
void add_pack_command(CLI::App& app);
void add_mu_command(CLI::App& app);
void add_asm_command(CLI::App& app);
void add_cc_command(CLI::App& app);
void add_gdl_command(CLI::App& app);

// These two serve the installed package, and --help leaves them out.
void add_manual_command(CLI::App& app);
void add_complete_command(CLI::App& app);

}  // namespace alto::cli
