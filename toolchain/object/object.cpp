#include "toolchain/object/object.hpp"

#include "toolchain/object/archive.hpp"

namespace alto::toolchain {
namespace {

constexpr archive::Format object_format{"Altissimo object", 1};

}  // namespace

std::string encode_objects(const std::vector<Object>& objects) { return archive::encode(object_format, objects); }

std::vector<Object> decode_objects(std::string_view bytes, std::string_view name) {
    return archive::decode<std::vector<Object>>(object_format, bytes, name);
}

}  // namespace alto::toolchain
