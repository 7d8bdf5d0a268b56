#include <memory>

#include "emulator/cli/commands.hpp"
#include "toolchain/build.hpp"

namespace alto::cli {
namespace {

struct BuildRequest {
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    std::vector<std::string> include_folders;
    toolchain::BuildOptions options;
    bool is_for_debugging = false;
};

void run_build(BuildRequest& request) {
    for (const std::string& output : request.outputs) toolchain::check_output_name(output);
    request.options.include_folders.assign(request.include_folders.begin(), request.include_folders.end());
    if (request.is_for_debugging) request.options.optimization = toolchain::Optimization::for_debugging;
    std::vector<toolchain::Object> objects;
    for (const std::string& input : request.inputs)
        std::ranges::move(toolchain::translate(input, request.options), std::back_inserter(objects));
    for (const std::string& output : request.outputs) toolchain::write_output(output, objects);
}

// `alto asm` and `alto cc` are one program: each takes the other's files too.
CLI::App* add_build_command(CLI::App& app, const std::string& name, const std::string& purpose,
                            const std::shared_ptr<BuildRequest>& request) {
    CLI::App* command = app.add_subcommand(name, purpose);
    command->add_option("SOURCE", request->inputs, "C (.c), assembly (.asm), microcode (.packed) and object (.o) files")
        ->required();
    command->add_option("-o,--output", request->outputs, "OUT.dsk, OUT.boot, OUT.lst or OUT.o; may be repeated")
        ->required()
        ->allow_extra_args(false);
    command->callback([request] { run_build(*request); });
    return command;
}

}  // namespace

void add_asm_command(CLI::App& app) {
    add_build_command(app, "asm", "Assemble and link Nova code", std::make_shared<BuildRequest>());
}

void add_cc_command(CLI::App& app) {
    const auto request = std::make_shared<BuildRequest>();
    CLI::App* command = add_build_command(app, "cc", "Compile and link C", request);
    command->add_option("-I", request->include_folders, "Look for headers in this folder")->allow_extra_args(false);
    command->add_option("-D", request->options.definitions, "Define a macro: NAME or NAME=VALUE")
        ->allow_extra_args(false);
    command->add_flag("-g,--debug", request->is_for_debugging,
                      "Keep every variable where the debugger can see it; slower");
}

}  // namespace alto::cli
