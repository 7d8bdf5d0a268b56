#include "emulator/engine/native/code_space.hpp"

#include <sys/mman.h>

namespace alto::native {

// With an old size of 0, mremap makes a second mapping of the same shared pages.
CodeSpace::CodeSpace(std::size_t size)
    : size_(size),
      writable_(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)),
      executable_(writable_ == MAP_FAILED ? MAP_FAILED : mremap(writable_, 0, size, MREMAP_MAYMOVE)),
      granted_(executable_ != MAP_FAILED && mprotect(executable_, size, PROT_READ | PROT_EXEC) == 0) {}

CodeSpace::~CodeSpace() {
    if (executable_ != MAP_FAILED) munmap(executable_, size_);
    if (writable_ != MAP_FAILED) munmap(writable_, size_);
}

}  // namespace alto::native
