#include <memory>
#include <set>

#include "emulator/cli/commands.hpp"
#include "microcode/assembler.hpp"
#include "microcode/disassembler.hpp"
#include "microcode/listing.hpp"
#include "microcode/mb_file.hpp"
#include "microcode/packed_image.hpp"
#include "microcode/program_text.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace alto::cli {
namespace {

struct MuOptions {
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    std::string listing;
    std::string task = "0";
};

enum class MuFormat : std::uint8_t { mb, packed, source, listing, unknown };

MuFormat mu_format(const Path& path) {
    const std::string extension = lower_case(path.extension().string());
    if (extension == ".mb") return MuFormat::mb;
    if (extension == ".packed") return MuFormat::packed;
    if (extension == ".mu") return MuFormat::source;
    return extension == ".lst" ? MuFormat::listing : MuFormat::unknown;
}

bool is_binary_microcode(const std::string& path) {
    return mu_format(path) == MuFormat::mb || mu_format(path) == MuFormat::packed;
}

struct MuOutput {
    std::string path;
    MuFormat format;
};

std::vector<MuOutput> mu_outputs(const MuOptions& options) {
    std::vector<MuOutput> outputs;
    if (!options.listing.empty()) outputs.push_back({options.listing, MuFormat::listing});
    for (const std::string& path : options.outputs) outputs.push_back({path, mu_format(path)});
    return outputs;
}

void check_mu_usage(const MuOptions& options, const std::vector<MuOutput>& outputs) {
    std::set<Path> named;
    for (const MuOutput& output : outputs) {
        if (output.format == MuFormat::unknown)
            throw UsageError("{}: the output's name must end in .mb, .packed, .mu or .lst", output.path);
        if (!named.insert(weakly_canonical(absolute(Path(output.path)))).second)
            throw UsageError("{}: the outputs need different names", output.path);
    }
    if (mu::parse_octal(options.task).value_or(task_count) >= task_count) {
        throw UsageError("--task {}: a task is an octal number from 0 to 17", options.task);
    }
    const auto binary = std::ranges::find_if(options.inputs, is_binary_microcode);
    if (binary == options.inputs.end()) return;
    if (options.inputs.size() > 1) throw UsageError("{}: assembled microcode must be the only input", *binary);
    if (std::ranges::count(outputs, MuFormat::listing, &MuOutput::format) != 0) {
        throw UsageError("{}: a listing needs the source; use -o FILE.mu to disassemble", *binary);
    }
}

mu::Program read_binary_microcode(const std::string& path) {
    const std::string bytes = read_file(path, mu::source_size_limit);
    mu::Program program =
        mu_format(path) == MuFormat::mb ? mu::decode_mb(bytes, path) : mu::decode_packed_image(bytes, path);
    for (const std::string& unmet : unmet_constants(program)) fmt::print(stderr, "{}: warning: {}\n", path, unmet);
    return program;
}

mu::Assembly assemble_mu_sources(const MuOptions& options) {
    std::vector<mu::SourceFile> sources;
    std::ranges::transform(options.inputs, std::back_inserter(sources), mu::read_source);
    mu::Assembly assembly = mu::assemble(std::move(sources));
    fmt::print(stderr, "{}", to_text(assembly.diagnostics));
    if (assembly.ok()) {
        if (assembly.program.words_used() == 0)
            fmt::print(stderr, "{}: warning: no instructions\n", options.inputs.back());
        return assembly;
    }
    const std::size_t errors = assembly.error_count();
    throw Error("{} error{}; {} was not written", errors, errors == 1 ? "" : "s", options.outputs.front());
}

// X.mb usually lies beside the X.mu that it came from, whose comments no disassembly brings back.
void protect_mu_sources(const std::string& output, const std::vector<std::string>& files_read) {
    std::error_code absent;
    if (!std::filesystem::is_regular_file(output, absent)) return;
    for (const std::string& input : files_read) {
        if (std::filesystem::equivalent(output, input, absent)) {
            throw Error("{}: is also an input; choose another name for the output", output);
        }
    }
    if (mu_format(output) != MuFormat::source) return;
    const std::string old = read_file(output, mu::source_size_limit);
    if (old.empty() || old.starts_with(mu::disassembly_heading)) return;
    throw Error("{}: holds source that would be lost; remove it, or choose another name", output);
}

std::string render_microcode(const mu::Assembly& assembly, MuFormat format, unsigned task) {
    switch (format) {
        case MuFormat::mb: return encode_mb(assembly.program);
        case MuFormat::packed: return encode_packed_image(assembly.program);
        case MuFormat::source: return disassemble_program(assembly.program, task);
        default: return listing(assembly);
    }
}

void run_mu(const MuOptions& options) {
    const std::vector<MuOutput> outputs = mu_outputs(options);
    check_mu_usage(options, outputs);
    const std::string& first = options.inputs.front();
    const mu::Assembly assembly =
        is_binary_microcode(first) ? mu::Assembly{read_binary_microcode(first)} : assemble_mu_sources(options);

    std::vector<std::string> files_read = options.inputs;
    for (const mu::SourceFile& file : assembly.map.files) files_read.push_back(file.name);
    for (const MuOutput& output : outputs) protect_mu_sources(output.path, files_read);

    const unsigned task = mu::parse_octal(options.task).value_or(0);
    for (const MuOutput& output : outputs) write_file(output.path, render_microcode(assembly, output.format, task));
}

}  // namespace

void add_mu_command(CLI::App& app) {
    const auto options = std::make_shared<MuOptions>();
    CLI::App* command = app.add_subcommand("mu", "Assemble or disassemble microcode");
    command->add_option("SOURCE", options->inputs, "Mu sources, or one .mb or .packed file")
        ->required()
        ->type_name("FILE");
    command
        ->add_option("-o,--output", options->outputs,
                     "OUT.mb, OUT.packed, OUT.lst, or OUT.mu to disassemble; may be repeated")
        ->required()
        ->allow_extra_args(false)
        ->type_name("FILE");
    command->add_option("-l,--listing", options->listing, "Also write a listing to this file")->type_name("FILE");
    command->add_option("--task", options->task, "Disassemble with this task's function names; by default 0")
        ->type_name("OCTAL");
    command->callback([options] { run_mu(*options); });
}

}  // namespace alto::cli
