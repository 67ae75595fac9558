#include "tests/benchmarks/peers/heap.hpp"

#include <malloc.h>

#include <array>
#include <cstdlib>
#include <limits>
#include <new>

namespace {

std::size_t allocations = 0;

void* counted(void* block)
{
    if (!block)
        throw std::bad_alloc();
    ++allocations;
    return block;
}

/// glibc keeps up to 7 freed blocks of each small size at hand, and reports them as in use. With that cache
/// full at every reading, it drops out of their differences.
void fillBlockCache()
{
    for (std::size_t size = 24; size <= 1032; size += 16) {
        std::array<void* volatile, 7> blocks{};
        for (auto& block : blocks)
            block = std::malloc(size);
        for (void* block : blocks)
            std::free(block);
    }
}

} // namespace

// The array and non-throwing forms call these.

void* operator new(std::size_t size)
{
    return counted(std::malloc(size));
}

void* operator new(std::size_t size, std::align_val_t alignment)
{
    return counted(memalign(static_cast<std::size_t>(alignment), size));
}

void operator delete(void* block) noexcept
{
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept
{
    std::free(block);
}

void operator delete(void* block, std::align_val_t /*alignment*/) noexcept
{
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept
{
    std::free(block);
}

namespace gridtune::benchmark {

void keepFreedMemory()
{
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
}

std::size_t allocationCount()
{
    return allocations;
}

std::size_t heapBytesInUse()
{
    fillBlockCache();
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

} // namespace gridtune::benchmark
