#include "ethernet/libpcap.hpp"

#include <dlfcn.h>

#include "support/error.hpp"

namespace alto::ethernet {
namespace {

void* require_loaded(void* address) {
    if (address != nullptr) return address;
    throw Error("libpcap is not installed, so --net pcap: and the --capture options are off ({})", dlerror());
}

}  // namespace

const Libpcap& Libpcap::load() {
    static const Libpcap functions(require_loaded(dlopen(ALTO_LIBPCAP_NAME, RTLD_NOW)));
    return functions;
}

Libpcap::Symbol Libpcap::find(const char* name) const { return {require_loaded(dlsym(library_, name))}; }

}  // namespace alto::ethernet
