#pragma once

#include "hints.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

namespace gridtune::detail {

/// It grows by an eighth, where a vector's own doubling could leave half of the grid's memory unused.
template <class Item>
GRIDTUNE_NOINLINE void lengthen(std::vector<Item>& items, std::size_t size)
{
    if (size > items.capacity())
        items.reserve(size + size / 8);
    items.resize(size);
}

/// Makes `items` at least `size` long. Ids are mostly inserted in order, so adding one item is quick.
template <class Item>
inline void extend(std::vector<Item>& items, std::size_t size)
{
    if (size == items.size() + 1 && items.size() != items.capacity())
        items.emplace_back();
    else if (size > items.size())
        lengthen(items, size);
}

/// Makes scratch space at least `size` long, with enough to spare that like frames need no more. The spare
/// room stops at `most`.
template <class Item>
void extendScratch(std::vector<Item>& items, std::size_t size, std::size_t most = SIZE_MAX)
{
    if (size <= items.size())
        return;
    const std::size_t room = std::min(size + size / 4 + 32, most);
    items.reserve(room);
    items.resize(room);
}

} // namespace gridtune::detail
