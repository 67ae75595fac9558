#pragma once

// Hints to the compiler and the processor. None changes a result, and other compilers go without.

#include <algorithm>
#include <span>

#ifdef __GNUC__
#define GRIDTUNE_NOINLINE __attribute__((noinline))
/// Inlines every call in a function. Small results then stay in registers.
#define GRIDTUNE_FLATTEN __attribute__((flatten))
/// Before a short loop that is slower, or does not vectorise, once g++ has unrolled it.
#define GRIDTUNE_KEEP_LOOP _Pragma("GCC unroll 1")
/// For a formula on lanes. It has no instruction set of its own, and must become part of `Kernel::run`.
#define GRIDTUNE_IN_KERNEL __attribute__((always_inline))
#else
#define GRIDTUNE_NOINLINE
#define GRIDTUNE_FLATTEN
#define GRIDTUNE_KEEP_LOOP
#define GRIDTUNE_IN_KERNEL
#endif

namespace gridtune::detail {

/// Asks for what is at `address` to be brought into the cache, without waiting for it. Nothing need be there.
inline void prefetch([[maybe_unused]] const void* address)
{
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

template <class Item>
void prefetchAll(std::span<const Item> items)
{
    constexpr std::size_t inCacheLine = 64 / sizeof(Item);
    for (std::size_t index = 0; index < items.size(); index += inCacheLine)
        prefetch(&items[index]);
}

/// The first 8 cache lines, with no branch to mispredict.
template <class Item>
void prefetchFront(std::span<const Item> items)
{
    constexpr std::size_t inCacheLine = 64 / sizeof(Item);
    for (std::size_t line = 0; line < 8; ++line)
        prefetch(items.data() + std::min(line * inCacheLine, items.size()));
}

} // namespace gridtune::detail
