#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace gridtune {

/// A stable sort by `keyOf`, which gives a number below `keyCount`. It compares nothing, and so has no
/// branches to mispredict.
template <class Item, class KeyOf>
void countingSort(std::vector<Item>& items, std::size_t keyCount, const KeyOf& keyOf)
{
    std::vector<std::uint32_t> starts(keyCount + 1);
    for (const Item& item : items)
        ++starts[keyOf(item) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Item> sorted(items.size());
    for (const Item& item : items)
        sorted[starts[keyOf(item)]++] = item;
    items = std::move(sorted);
}

} // namespace gridtune
