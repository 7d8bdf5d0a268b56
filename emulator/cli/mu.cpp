#include <memory>

#include "emulator/cli/commands.hpp"
#include "microcode/assembler.hpp"
#include "microcode/listing.hpp"
#include "microcode/mb_file.hpp"
#include "support/error.hpp"

namespace alto::cli {
namespace {

struct MuOptions {
    std::vector<std::string> inputs;
    std::string output;
    std::string listing;
};

void run_mu(const MuOptions& options) {
    std::vector<mu::SourceFile> sources;
    for (const std::string& input : options.inputs) sources.push_back(mu::read_source(input));
    const mu::Assembly assembly = mu::assemble(std::move(sources));
    fmt::print(stderr, "{}", to_text(assembly.diagnostics));
    if (!assembly.ok()) throw Error("{} errors; {} was not written", assembly.error_count(), options.output);
    write_file(options.output, encode_mb(assembly.program));
    if (!options.listing.empty()) write_file(options.listing, mu::listing(assembly));
}

}  // namespace

void add_mu_command(CLI::App& app) {
    const auto options = std::make_shared<MuOptions>();
    CLI::App* command = app.add_subcommand("mu", "Assemble microcode");
    command->add_option("SOURCE", options->inputs, "Mu sources")->required();
    command->add_option("-o,--output", options->output, "The MB file to write")->required();
    command->add_option("-l,--listing", options->listing, "Also write a listing");
    command->callback([options] { run_mu(*options); });
}

}  // namespace alto::cli
