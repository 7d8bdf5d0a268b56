#include "tests/helpers/scratch.hpp"

#include <cstdlib>
#include <fstream>

#include "support/error.hpp"

namespace alto::test {

Scratch::Scratch() {
    std::string name = std::filesystem::temp_directory_path() / "alto tést-XXXXXX";  // Awkward on purpose.
    if (mkdtemp(name.data()) == nullptr) throw Error("{}: cannot make the folder", name);
    path_ = name;
    setenv("XDG_DATA_HOME", (path_ / "data").c_str(), 1);
    setenv("XDG_CONFIG_HOME", (path_ / "config").c_str(), 1);
    setenv("XDG_STATE_HOME", (path_ / "state").c_str(), 1);
    setenv("XDG_RUNTIME_DIR", path_.c_str(), 1);
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

Path Scratch::file(const Path& name, std::string_view bytes) const {
    Path full = path_ / name;
    std::filesystem::create_directories(full.parent_path());
    std::ofstream(full, std::ios::binary) << bytes;
    return full;
}

}  // namespace alto::test
