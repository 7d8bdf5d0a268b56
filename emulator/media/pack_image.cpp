#include "emulator/media/pack_image.hpp"

#include "emulator/media/image_file.hpp"
#include "emulator/media/image_format.hpp"

namespace alto::media {

Pack decode_pack(std::string_view bytes, std::string_view name) { return decode_image(bytes, name).pack; }

Pack read_pack(const Path& path) { return ImageFile::read(path).pack; }

std::string encode_pack(const Pack& pack) { return encode_image(pack, ImageFormat::plain); }

}  // namespace alto::media
