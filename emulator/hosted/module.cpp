#include "emulator/hosted/module.hpp"

#include <dlfcn.h>
#include <sys/mman.h>

#include <cerrno>
#include <cstring>

#include "support/error.hpp"

namespace alto::hosted {

Module::Module(std::string_view shared_object)
    : file_(memfd_create("alto-program", MFD_CLOEXEC)), library_(nullptr, dlclose) {
    if (!file_ || write(file_.number(), shared_object.data(), shared_object.size()) != std::ssize(shared_object))
        throw Error("cannot load the program: {}", std::strerror(errno));
    library_.reset(dlopen(fmt::format("/proc/self/fd/{}", file_.number()).c_str(), RTLD_NOW));
    if (library_) {
        memory_ = static_cast<const Word*>(dlsym(library_.get(), "alto_memory"));
        call_ = reinterpret_cast<decltype(call_)>(dlsym(library_.get(), "alto_call"));
    }
    if (memory_ == nullptr || call_ == nullptr) throw Error("cannot load the program: {}", dlerror());
}

}  // namespace alto::hosted
