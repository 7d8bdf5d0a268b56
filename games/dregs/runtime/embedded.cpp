#include "games/dregs/runtime/embedded.hpp"

#include "support/embedded.hpp"

namespace alto {

EmbeddedFiles embedded_runtime_headers();
EmbeddedFiles embedded_dregs_headers();
EmbeddedFiles embedded_dregs_sources();

namespace c = toolchain::c;

c::PreprocessorOptions dregs::preprocessor_options(const toolchain::BuildOptions& options) {
    c::PreprocessorOptions result{options.include_folders, options.definitions};
    for (const EmbeddedFiles headers : {embedded_runtime_headers(), embedded_dregs_headers()})
        result.headers.insert(result.headers.end(), headers.begin(), headers.end());
    return result;
}

std::vector<toolchain::Object> dregs::runtime_objects() {
    const c::PreprocessorOptions options = preprocessor_options();
    std::vector<toolchain::Object> objects;
    for (const auto& [name, text] : embedded_dregs_sources()) {
        const std::string shown = std::string(c::runtime_prefix) + "dregs/" + std::string(name);
        objects.push_back(toolchain::compile(*c::parse(c::preprocess(text, shown, options))));
    }
    return objects;
}

}  // namespace alto
