#pragma once

#include <cstddef>
#include <vector>

namespace gridtune {

/// Asks the system for large pages, if the block is so big that the allocator maps it afresh each time.
/// Faulting in small ones would take a third of a frame of a million objects.
void preferLargePages(void* block, std::size_t bytes);

/// `reserve`, for a list that is made in every frame and has an item for each body.
template <class Item>
void reserveForFrame(std::vector<Item>& items, std::size_t count)
{
    items.reserve(count);
    preferLargePages(items.data(), count * sizeof(Item));
}

} // namespace gridtune
