#include "ethernet/pup/breath_of_life.hpp"

#include "support/big_endian.hpp"
#include "support/embedded.hpp"

namespace alto {
EmbeddedFiles embedded_breath_of_life();
}

namespace alto::pup {

ethernet::Packet breath_of_life() { return words_of(embedded_breath_of_life().front().bytes); }

}  // namespace alto::pup
