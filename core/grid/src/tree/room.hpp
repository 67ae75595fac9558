#pragma once

#include <vector>

namespace gridtune::detail {

/// Makes `items` at least `size` long. It grows by an eighth, where a vector's own doubling could
/// leave half of the grid's memory unused.
template <class Item>
void extend(std::vector<Item>& items, std::size_t size)
{
    if (size > items.capacity())
        items.reserve(size + size / 8);
    // Ids are mostly inserted in order, and `resize` is slow to add one item.
    if (size == items.size() + 1)
        items.emplace_back();
    else if (size > items.size())
        items.resize(size);
}

/// Makes scratch space at least `size` long, with enough to spare that like frames need no more.
template <class Item>
void extendScratch(std::vector<Item>& items, std::size_t size)
{
    if (size > items.size())
        items.resize(size + size / 4 + 64);
}

} // namespace gridtune::detail
