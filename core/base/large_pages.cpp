#include "core/base/large_pages.hpp"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace gridtune {

void preferLargePages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes)
{
#ifdef __linux__
    constexpr std::size_t largePage = std::size_t{2} << 20;
    constexpr std::size_t leastBytes = 12 * largePage;
    // It is only a hint, so a refusal does not matter.
    if (bytes >= leastBytes && std::align(largePage, largePage, block, bytes))
        madvise(block, bytes / largePage * largePage, MADV_HUGEPAGE);
#endif
}

} // namespace gridtune
