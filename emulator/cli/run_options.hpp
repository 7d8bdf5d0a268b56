#pragma once

#include <CLI/CLI.hpp>
#include <memory>
#include <optional>
#include <vector>

#include "emulator/cli/headless.hpp"
#include "emulator/lab/pacer.hpp"
#include "emulator/lab/session.hpp"

namespace alto::cli {

// The options of a command that runs a lab. Those left out are empty.
struct RunOptions {
    std::vector<Path> images;
    std::optional<Path> roms;
    std::optional<Model> model;
    std::optional<std::size_t> machines;
    std::optional<Host> host;
    std::optional<lab::Boot> boot;
    std::optional<Path> script;
    std::optional<Path> load_state;
    toolchain::Parameters parameters;
    bool with_opponents = false;  // The computer plays on every machine but the first.

    bool headless = false;
    bool at_launcher = false;
    std::optional<lab::Speed> speed;
    std::optional<Path> settings;
    lab::SessionOptions session;

    std::optional<Path> screenshot;
    std::optional<Path> save_state;
    std::optional<Path> report;
};

void add_engine_options(CLI::App& command, lab::SessionOptions& options);
void add_run_options(CLI::App& command, RunOptions& options);

lab::Speed headless_speed(const RunOptions& options);

// Throws unless every output can be written, and is none of the inputs, which include those `taken`.
void check_outputs(const RunOptions& options, std::vector<std::optional<Path>> taken);

// Checks all that can be checked, and opens the lab. Nothing has run yet.
std::unique_ptr<lab::Session> open_session(const RunOptions& options, media::Notify notify = print_notice);

void print_bridge_counts(const lab::Network& network);

// Closes the packs and writes the files asked for at exit: as many as can be, even if one fails.
void close_session(lab::Session& session, const RunOptions& options);

}  // namespace alto::cli
