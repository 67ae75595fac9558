#pragma once

#include <gridtune/settings.hpp>

#include <algorithm>
#include <limits>

namespace gridtune::detail {

/// When a cell splits. Its count is of the objects that touch it and are small enough for its depth.
struct TreeRules {
    static constexpr std::uint32_t noCrowdLimit = std::numeric_limits<std::uint32_t>::max();

    int maxDepth = 0;
    std::uint32_t cellLimit = 1;
    std::size_t maxCells = 0;
    std::size_t maxEntries = 0;
    /// A cell that counts more splits whatever the setting says, into cells that only the search sees.
    std::uint32_t crowdLimit = noCrowdLimit;

    /// The setting's own rules.
    template <int Dim, class Scalar>
    static TreeRules of(const Settings<Dim, Scalar>& settings)
    {
        return {settings.maxDepth, static_cast<std::uint32_t>(settings.cellLimit), settings.maxCells,
                settings.maxEntries};
    }

    /// A shallow tree is chosen for its large leaves, which are the quickest to search for pairs. A deep one
    /// that still has them has run out of depth, as in a huge world, so they are split much further.
    TreeRules withCrowdLimit() const
    {
        constexpr int deep = 10;
        constexpr std::uint32_t largeLeaf = 2048;
        constexpr std::uint32_t smallLeaf = 256;
        TreeRules rules = *this;
        rules.crowdLimit = maxDepth < deep ? largeLeaf : std::clamp(2 * cellLimit, smallLeaf, largeLeaf);
        return rules;
    }

    bool settingSplits(std::uint32_t count, int depth) const { return count > cellLimit && depth < maxDepth; }

    bool splits(std::uint32_t count, int depth) const
    {
        return settingSplits(count, depth) || (count > crowdLimit && depth < largestDepth);
    }
};

} // namespace gridtune::detail
