#include <memory>

#include "emulator/cli/build_request.hpp"
#include "emulator/cli/commands.hpp"

namespace alto::cli {
namespace {

void run_build(const BuildRequest& request) {
    for (const std::string& output : request.outputs) toolchain::check_output_name(output);
    std::vector<toolchain::Object> objects;
    for (const std::string& input : request.inputs)
        std::ranges::move(toolchain::translate(input, request.options()), std::back_inserter(objects));
    show_warnings(objects);
    for (const std::string& output : request.outputs) toolchain::write_output(output, objects);
}

// `alto asm` and `alto cc` are one program: each takes the other's files too.
CLI::App* add_build_command(CLI::App& app, const std::string& name, const std::string& purpose,
                            const std::shared_ptr<BuildRequest>& request) {
    CLI::App* command = app.add_subcommand(name, purpose);
    request->add_files(*command, "C (.c), assembly (.asm), microcode (.packed) and object (.o) files",
                       "OUT.dsk, OUT.boot, OUT.lst or OUT.o");
    command->callback([request] { run_build(*request); });
    return command;
}

}  // namespace

void add_asm_command(CLI::App& app) {
    add_build_command(app, "asm", "Assemble and link Nova code", std::make_shared<BuildRequest>());
}

void add_cc_command(CLI::App& app) {
    const auto request = std::make_shared<BuildRequest>();
    request->add_c_options(*add_build_command(app, "cc", "Compile and link C", request));
}

}  // namespace alto::cli
