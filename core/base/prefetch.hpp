#pragma once

#include <cstddef>

/// For a function that only prefetches. g++ sees no effect in one, and drops a call that it has not inlined.
#ifdef __GNUC__
#define GRIDTUNE_ALWAYS_INLINE [[gnu::always_inline]] inline
#else
#define GRIDTUNE_ALWAYS_INLINE inline
#endif

namespace gridtune {

/// Starts to bring the cache line at `address` into the processor's cache. Some compilers go without.
GRIDTUNE_ALWAYS_INLINE void prefetchLine([[maybe_unused]] const void* address)
{
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

/// The same for all of `item`, for a loop that will soon need it.
template <class Item>
GRIDTUNE_ALWAYS_INLINE void prefetch(const Item& item)
{
    constexpr std::size_t cacheLine = 64;
    const auto* bytes = reinterpret_cast<const char*>(&item);
    for (std::size_t offset = 0; offset < sizeof(Item); offset += cacheLine)
        prefetchLine(bytes + offset);
    prefetchLine(bytes + sizeof(Item) - 1);
}

} // namespace gridtune
