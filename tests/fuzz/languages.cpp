#include "emulator/lab/lab_file.hpp"
#include "emulator/lab/script.hpp"
#include "games/dregs/runtime/embedded.hpp"
#include "microcode/assembler.hpp"
#include "microcode/listing.hpp"
#include "microcode/mb_file.hpp"
#include "microcode/packed_image.hpp"
#include "microcode/program_text.hpp"
#include "support/text.hpp"
#include "tests/fuzz/targets.hpp"
#include "toolchain/assembler/assembler.hpp"
#include "toolchain/build.hpp"
#include "toolchain/gdl/translate.hpp"
#include "toolchain/object/archive.hpp"

namespace alto::fuzz {
namespace {

void run_script(std::string_view input) {
    const auto parse = [](std::string_view text) {
        return lab::parse_script(plain_text(text, "script"), "script", lab::PackFiles::unchecked);
    };
    format_script(parse(format_script(parse(input))));
}

Seeds script_seeds() {
    return {"- KeyDown A\n10ms KeyUp a\n500 KeyStroke Ctrl C\n1.5 ms Type Hello\n- TypeLine dir *\n# Note\n- Wait\n",
            "- MouseDown Left\n- MouseUp Left\n- MouseMove 10,-20\n- MouseMoveAbsolute 300, 400\n",
            "- Command load disk 1 \"a b.dsk\"\n- Command unload disk 0\n- Command new disk 1 n.dsk44\n",
            "- Command set ethernet address 42\n- Command set keyboard net boot file 10\n- Command reset\n"
            "- Command set keyboard disk boot address 4\n- Command start with keyboard disk boot\n- Command stop\n"
            "- Command start with keyboard net boot\n- Command start\n- Command quit without saving\n"};
}

void run_lab_file(std::string_view input) { lab::read_lab_file(as_file(input)); }

Seeds lab_file_seeds() { return examples_in("labs.md", "```toml\n"); }

// The only file that can be included is the source itself, besides the standard definitions.
mu::Assembly assemble_mu(std::string_view source) {
    const std::array files{EmbeddedFile{"self.mu", source}};
    return mu::assemble({{"self.mu", std::string(source)}}, mu::include_from(files));
}

void run_mu(std::string_view input) {
    const mu::Assembly assembly = assemble_mu(input);
    to_text(assembly.diagnostics);
    if (!assembly.ok()) return;
    listing(assembly);
    expect(mu::decode_mb(encode_mb(assembly.program), "mb").words == assembly.program.words, "MB keeps the words");
}

Seeds mu_seeds() {
    Seeds seeds = contents_of(project_files("games", ".mu"));
    for (const std::string& part : contents_of(project_files("roms", ".mu"))) seeds.push_back(part.substr(0, 2000));
    seeds.emplace_back(
        "#AltoConsts23.mu;\n$X $R20; $S1 $R41; $Five $5; $Mask $M4:377; $Op $L 024001,000000,000100;\n"
        "!1,2,Even,Odd; %7,1777,20,A,,B;\nA: L_ X+1, BUS=0, TASK;\nB: X_ L LSH 1, :Even;\n"
        "Even: MAR_ T_ Five, :A;\nOdd: T_ MD, IR_ MD, :B;\n");
    return seeds;
}

void run_mb(std::string_view input) {
    const bool packed = input.starts_with('\0') && input.size() == encode_packed_image(mu::Program{}).size();
    const mu::Program program = packed ? mu::decode_packed_image(input, "packed") : mu::decode_mb(input, "mb");
    unmet_constants(program);
    const mu::Assembly again = assemble_mu(disassemble_program(program, input.size() / 2 % 16));
    expect(again.ok() && again.program.words == program.words, "a disassembly assembles to the same words");
}

Seeds mb_seeds() {
    const mu::Program small = assemble_mu("$X $R20; $Five $5; A: L_ X+1, TASK; B: X_ L, T_ Five, :A;").program;
    const mu::Program large = assemble_mu(mu_seeds().front()).program;
    return {encode_mb(small), encode_mb(large), encode_packed_image(small)};
}

void build_program(const std::vector<toolchain::Object>& objects) {
    const toolchain::Program program = toolchain::link_with_runtime(objects);
    listing(program);
    boot_file(program);
}

// What we wrote must not be taken for damaged.
void build_own(const toolchain::Object& object) {
    std::vector<toolchain::Object> objects;
    try {
        objects = toolchain::decode_objects(toolchain::encode_objects({object}), "object");
    } catch (const Error& error) {
        expect(false, error.what());
    }
    build_program(objects);
}

void run_asm(std::string_view input) { build_own(toolchain::assemble(input, "source.asm")); }

Seeds asm_seeds() {
    Seeds seeds = contents_of(project_files("games/runtime", ".asm"));
    for (const Path folder : {"tests/toolchain/kernels", "toolchain/image"}) {
        for (const std::string& source : contents_of(project_files(folder, ".asm"))) seeds.push_back(source);
    }
    return seeds;
}

// The input stands for cpp's output, since cpp is not ours.
toolchain::Object compile_expanded(std::string_view input) {
    const std::string text = plain_text(input, "source.c");
    using toolchain::Optimization;
    return compile(*toolchain::c::parse({"source.c", text, text}),
                   input.size() % 4 == 0 ? Optimization::for_debugging : Optimization::full);
}

void run_c(std::string_view input) { build_own(compile_expanded(input)); }

Seeds c_seeds() { return contents_of(project_files("tests/fuzz/c", ".c")); }

// cpp's output for a game, without its line markers: the runtime's headers, and then the game and its C files.
std::pair<std::string, std::string> expanded_game(const Path& game, const std::vector<Path>& c_files) {
    const std::string whole = toolchain::gdl::preprocess(game, c_files, dregs::preprocessor_options()).text;
    std::string text;
    for (const std::string_view line : split(whole, '\n')) {
        if (!trim(line).empty() && !line.starts_with('#')) text += fmt::format("{}\n", trim(line));
    }
    const std::size_t start = text.find('\n', text.find("__gdl_start"));
    return {text.substr(0, start), text.substr(start)};
}

void run_gdl(std::string_view input) {
    static const std::string headers = expanded_game(project_files("tests/fuzz/gdl", ".gdl").front(), {}).first;
    const std::string text = headers + plain_text(input, "game.gdl");
    compile(*toolchain::gdl::translate({"game.gdl", text, text}), toolchain::Optimization::for_debugging);
}

Seeds gdl_seeds() {
    Seeds seeds;
    for (const Path& game : project_files("tests/fuzz/gdl", ".gdl")) seeds.push_back(expanded_game(game, {}).second);
    return seeds;
}

// The input is what the file's zstd frame holds, after a byte that tells objects from debug information.
constexpr toolchain::archive::Format fuzzed_objects{"Altissimo object", 1};
constexpr toolchain::archive::Format fuzzed_debug{"Altissimo debug information", 1};

void run_object(std::string_view input) {
    if (input.empty()) return;
    const std::string_view body = input.substr(1);
    if (input.front() == 'o') return build_program(toolchain::decode_objects(seal(fuzzed_objects, body), "object"));
    const toolchain::debug::Info info = toolchain::debug::decode(seal(fuzzed_debug, body), "debug");
    info.addresses_of("source.c", 2);
    info.line_at(01100);
    info.function_at(01100);
}

Seeds object_seeds() {
    Seeds seeds;
    for (const std::string& source : c_seeds()) {
        std::vector objects{compile_expanded(source)};
        toolchain::debug::Info info = toolchain::link_with_runtime(objects).debug;
        for (auto& file : info.files) file.text.clear();
        for (auto& file : objects[0].files) file.text.resize(20);
        toolchain::archive::put(seeds.emplace_back("o"), objects);
        toolchain::archive::put(seeds.emplace_back("d"), info);
    }
    return seeds;
}

}  // namespace

std::vector<Target> language_targets() {
    return {{"script", run_script, script_seeds},
            {"lab_file", run_lab_file, lab_file_seeds},
            {"mu", run_mu, mu_seeds},
            {"mb", run_mb, mb_seeds},
            {"asm", run_asm, asm_seeds},
            {"c", run_c, c_seeds},
            {"gdl", run_gdl, gdl_seeds},
            {"object", run_object, object_seeds}};
}

}  // namespace alto::fuzz
