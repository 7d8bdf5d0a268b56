#include <algorithm>
#include <memory>

#include "emulator/cli/build_request.hpp"
#include "emulator/cli/commands.hpp"
#include "games/dregs/runtime/embedded.hpp"
#include "support/text.hpp"
#include "toolchain/gdl/translate.hpp"
#include "toolchain/host/host.hpp"

namespace alto::cli {
namespace {

struct GameRequest : BuildRequest {
    bool is_native = false;
};

struct GameSources {
    Path game;
    std::vector<Path> c_files;
    std::vector<Path> others;
};

GameSources sort_sources(const std::vector<std::string>& inputs) {
    GameSources sources;
    for (const Path input : inputs) {
        const std::string extension = lower_case(input.extension().string());
        if (extension == ".gdl" && !sources.game.empty())
            throw UsageError("{}: a game is one .gdl file, which may #include others", input.string());
        if (extension == ".gdl") {
            sources.game = input;
        } else {
            (extension == ".c" ? sources.c_files : sources.others).push_back(input);
        }
    }
    if (sources.game.empty()) throw UsageError("one source's name must end in .gdl; 'alto cc' compiles plain C");
    return sources;
}

// A host program may have any name, so nothing else keeps a slip from replacing a source or a pack.
void check_program_name(const Path& output, const std::vector<std::string>& inputs) {
    constexpr std::array<std::string_view, 10> taken{".gdl", ".c",   ".h",    ".asm", ".packed",
                                                     ".o",   ".dsk", ".boot", ".lst", ".toml"};
    std::error_code absent;
    if (std::ranges::count(taken, lower_case(output.extension().string())) != 0 ||
        std::ranges::any_of(inputs,
                            [&](const Path& input) { return std::filesystem::equivalent(input, output, absent); }))
        throw UsageError("{}: --native writes a program for this computer; give it a name of its own, such as '{}'",
                         output.string(), output.stem().string());
}

void build_game(const GameRequest& request) {
    const GameSources sources = sort_sources(request.inputs);
    for (const std::string& output : request.outputs)
        request.is_native ? check_program_name(output, request.inputs) : toolchain::check_output_name(output);

    const toolchain::BuildOptions options = request.options();
    const auto unit = toolchain::gdl::translate(sources.game, sources.c_files, dregs::preprocessor_options(options));
    std::vector<toolchain::Object> objects;
    objects.push_back(toolchain::compile(*unit, options.optimization));
    for (const Path& other : sources.others)
        std::ranges::move(toolchain::translate(other, options), std::back_inserter(objects));
    show_warnings(objects);
    std::ranges::move(dregs::runtime_objects(), std::back_inserter(objects));

    for (const std::string& output : request.outputs)
        request.is_native ? toolchain::host::write_executable(output, objects)
                          : toolchain::write_output(output, objects);
}

}  // namespace

void add_gdl_command(CLI::App& app) {
    const auto request = std::make_shared<GameRequest>();
    CLI::App* command = app.add_subcommand("gdl", "Compile a game for many players, written in GDL");
    request->add_files(*command, "One .gdl file, its C files, and anything else that 'alto cc' takes",
                       "OUT.dsk, OUT.boot, OUT.lst or OUT.o, or with --native the program's name");
    request->add_c_options(*command);
    command->add_flag("--native", request->is_native, "Make a program for this computer, which plays with the Altos");
    command->callback([request] { build_game(*request); });
}

}  // namespace alto::cli
