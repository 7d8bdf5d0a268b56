#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

// What the program says of its commands, from their definitions.
namespace alto::cli {

// Those that --help shows, but for itself.
std::vector<const CLI::App*> listed_commands(const CLI::App& parent);
std::vector<const CLI::Option*> listed_options(const CLI::App& command);

// Like "alto pack get".
std::string full_name(const CLI::App& command);

// The full name and what must or may follow it, like "alto pack get PACK [NAME] [FILE]".
std::string synopsis(const CLI::App& command);

// Like "-o, --output", and "FILE" or for a flag nothing.
std::string spellings(const CLI::Option& option);
std::string value_name(const CLI::Option& option);

std::string help_page(const CLI::App& command);

// One line for a command line that `app` has just refused.
std::string explain_mistake(const CLI::App& app, const CLI::ParseError& error);

}  // namespace alto::cli
