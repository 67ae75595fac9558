#pragma once

#include "core/targets/target.hpp"
#include "core/targets/trees/tree_setting.hpp"

namespace gridtune {

inline constexpr std::string_view coarserTree = "lower the max depth or raise the cell limit";

/// For each depth of a tree, the counts that decided where it split. They tell which other settings would
/// build the very same tree, as most of a sweep's do.
class TreeShape {
public:
    void addCell(int depth, std::uint32_t count, bool isLeaf)
    {
        Level& level = m_levels[depth];
        if (isLeaf)
            level.mostUnsplit = std::max(level.mostUnsplit, count);
        else
            level.leastSplit = std::min(level.leastSplit, count);
    }

    /// The settings that give the same tree and the same work as `built`, which gave this one.
    SettingTest settingsLike(const Setting& built) const;

private:
    static constexpr std::uint32_t noSplit = ~std::uint32_t{0};

    struct Level {
        std::uint32_t leastSplit = noSplit;
        std::uint32_t mostUnsplit = 0;
    };

    bool isBuiltBy(TreeSetting setting) const;

    std::array<Level, largestDepth + 1> m_levels{};
};

/// The settings that split every cell that `built` does. If its tree is too large, so are theirs.
SettingTest settingsAsFineAs(const Setting& built);

} // namespace gridtune
