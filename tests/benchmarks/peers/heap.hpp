#pragma once

#include <cstddef>

namespace gridtune::benchmark {

/// Stops freed memory from going back to the system, so that a peer which rebuilds in each frame does not
/// pay for fresh pages.
void keepFreedMemory();

/// The calls of `operator new` so far.
std::size_t allocationCount();

/// With the allocator's overhead, and with what C libraries take through `malloc`.
std::size_t heapBytesInUse();

} // namespace gridtune::benchmark
