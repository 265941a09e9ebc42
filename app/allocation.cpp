#include <cstdlib>
#include <new>

#include "massprop/system/console.hpp"

// The tool's own, which the library's other users don't get. Without large pages, a third of a
// large run goes on faults.

void* operator new(std::size_t size) {
    void* block = massprop::allocate(size);
    if (block == nullptr) throw std::bad_alloc();
    return block;
}

void operator delete(void* block) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}
