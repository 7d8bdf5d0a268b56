#include "emulator/lab/screenshot.hpp"

#include <png.h>

#include <vector>

#include "support/error.hpp"

namespace alto::lab {

void write_screenshot(const Path& path, const Picture& picture) {
    std::vector<png_byte> greys;
    for (int y = 0; y < screen_height; ++y) {
        for (int x = 0; x < screen_width; ++x) greys.push_back(picture.black(x, y) ? 0 : 255);
    }
    png_image image{
        .version = PNG_IMAGE_VERSION, .width = screen_width, .height = screen_height, .format = PNG_FORMAT_GRAY};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, greys.data(), 0, nullptr) == 0) {
        throw Error("{}: cannot make the picture: {}", path.string(), image.message);
    }
    write_file(path, {bytes.data(), size});
}

Picture read_screenshot(const Path& path) {
    const std::string bytes = read_file(path, mebibyte);
    png_image image{.version = PNG_IMAGE_VERSION};
    std::vector<png_byte> greys(std::size_t{screen_width} * screen_height);
    const bool suits = png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) != 0 &&
                       image.width == screen_width && image.height == screen_height;
    image.format = PNG_FORMAT_GRAY;
    if (!suits || png_image_finish_read(&image, nullptr, greys.data(), 0, nullptr) == 0) {
        png_image_free(&image);
        throw Error("{}: is not a picture of an Alto's screen", path.string());
    }
    Picture picture;
    for (int y = 0; y < screen_height; ++y) {
        for (int x = 0; x < screen_width; ++x) {
            if (greys[y * screen_width + x] == 0) picture.rows[y][x / 16] |= word(0100000 >> x % 16);
        }
    }
    return picture;
}

Path numbered_path(const Path& first, std::size_t machine) {
    if (machine == 0) return first;
    return first.parent_path() / fmt::format("{}-{}{}", first.stem().string(), machine + 1, first.extension().string());
}

}  // namespace alto::lab
