#include "toolchain/build.hpp"

#include <algorithm>

#include "emulator/media/pack_image.hpp"
#include "support/big_endian.hpp"
#include "support/text.hpp"
#include "toolchain/assembler/assembler.hpp"
#include "toolchain/object/source_text.hpp"

namespace alto {
EmbeddedFiles embedded_runtime_headers();
EmbeddedFiles embedded_runtime_objects();
}  // namespace alto

namespace alto::toolchain {
namespace {

std::string extension_of(const Path& file) { return lower_case(file.extension().string()); }

Object data_object(std::string_view bytes, const Path& file) {
    const std::string name = file.stem();
    if (!std::ranges::all_of(name, is_name_character) || is_digit(name.front()))
        throw Error("{}: its words take the name '{}', which C cannot spell; rename the file", file.string(), name);
    Section section{.name = name, .kind = Section::Kind::data, .even = true};
    for (const Word value : words_of(bytes)) section.items.push_back(Item::data(Target::number(value)));
    return {.name = file, .sections = {std::move(section)}, .symbols = {{name, true, 0}}};
}

}  // namespace

std::unique_ptr<c::TranslationUnit> parse_c(std::string_view source, std::string_view name,
                                            const BuildOptions& options) {
    const EmbeddedFiles headers = embedded_runtime_headers();
    return c::parse(
        c::preprocess(source, name, {options.include_folders, options.definitions, {headers.begin(), headers.end()}}));
}

Object compile_c(std::string_view source, std::string_view name, const BuildOptions& options) {
    return compile(*parse_c(source, name, options), options.optimization);
}

std::vector<Object> translate(const Path& file, const BuildOptions& options) {
    const std::string extension = extension_of(file);
    const auto bytes = [&] { return read_file(file, largest_source); };
    if (extension == ".o") return decode_objects(bytes(), file.string());
    std::vector<Object> objects;
    if (extension == ".c") objects.push_back(compile_c(bytes(), file.string(), options));
    if (extension == ".asm") objects.push_back(assemble(bytes(), file.string()));
    if (extension == ".packed") objects.push_back(data_object(bytes(), file));
    if (extension == ".mu" || extension == ".mb")
        throw UsageError("{0}: microcode must be packed first: alto mu {0} -o {1}.packed", file.string(),
                         file.stem().string());
    if (extension == ".gdl") throw UsageError("{}: a game in GDL is compiled by 'alto gdl'", file.string());
    if (objects.empty()) throw UsageError("{}: a source's name must end in .c, .asm, .packed or .o", file.string());
    return objects;
}

Program link_with_runtime(std::span<const Object> objects, Meanings* meanings) {
    static const std::vector<Object> runtime = decode_objects(embedded_runtime_objects().front().bytes, "the runtime");
    return link(objects, runtime, meanings);
}

void check_output_name(const Path& output) {
    const std::string extension = extension_of(output);
    if (extension != ".dsk" && extension != ".boot" && extension != ".lst" && extension != ".o")
        throw UsageError("{}: the output's name must end in .dsk, .boot, .lst or .o", output.string());
}

void write_output(const Path& output, const std::vector<Object>& objects) {
    check_output_name(output);
    const std::string extension = extension_of(output);
    if (extension == ".o") return write_file(output, encode_objects(objects));
    const Program program = link_with_runtime(objects);
    if (extension == ".lst") return write_file(output, listing(program));
    const std::string boot = boot_file(program);
    const std::string debug = debug::encode(program.debug);
    if (extension == ".dsk") return write_file(output, media::encode_pack(bootable_pack(boot, output.string(), debug)));
    write_file(debug_path(output), debug);
    write_file(output, boot);
}

}  // namespace alto::toolchain
