#pragma once

#include <cstddef>

namespace gridtune {

/// Starts to bring all of `item` into the processor's cache, for a loop that will soon need it.
template <class Item>
[[gnu::always_inline]] inline void prefetch(const Item& item)
{
    constexpr std::size_t cacheLine = 64;
    const auto* bytes = reinterpret_cast<const char*>(&item);
    for (std::size_t offset = 0; offset < sizeof(Item); offset += cacheLine)
        __builtin_prefetch(bytes + offset);
    __builtin_prefetch(bytes + sizeof(Item) - 1);
}

} // namespace gridtune
