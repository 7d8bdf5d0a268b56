#include "ethernet/pup/breath_of_life.hpp"

#include "ethernet/big_endian.hpp"
#include "support/embedded.hpp"

namespace alto {
EmbeddedFiles embedded_breath_of_life();
}

namespace alto::pup {

ethernet::Packet breath_of_life() {
    std::string_view bytes = embedded_breath_of_life().front().bytes;
    return ethernet::take_words(bytes, bytes.size() / 2);
}

}  // namespace alto::pup
