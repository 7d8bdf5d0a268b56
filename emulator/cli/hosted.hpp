#pragma once

#include <CLI/CLI.hpp>
#include <string>

namespace alto::cli {

// Makes `app` the command line of a game from `alto gdl --native`, which is this program with a shared object added.
void host_game(CLI::App& app, std::string shared_object);

}  // namespace alto::cli
