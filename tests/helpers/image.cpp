#include "tests/helpers/image.hpp"

#include <png.h>

#include "support/error.hpp"

namespace alto::test {

Image::Image(const Path& path) {
    png_image image{.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_file(&image, path.c_str()) == 0) throw Error("{}: {}", path.string(), image.message);
    image.format = PNG_FORMAT_GRAY;
    width = static_cast<int>(image.width);
    height = static_cast<int>(image.height);
    greys.resize(width * height);
    if (png_image_finish_read(&image, nullptr, greys.data(), 0, nullptr) == 0)
        throw Error("{}: {}", path.string(), image.message);
}

}  // namespace alto::test
