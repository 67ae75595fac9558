#include "core/targets/trees/tree_shape.hpp"

namespace gridtune {
namespace {

bool agreeBeyondDepthAndLimit(const Setting& a, const Setting& b)
{
    return std::ranges::equal(a, b, [](const Setting::Entry& one, const Setting::Entry& other) {
        return one.name == other.name &&
               (one.value == other.value || one.name == maxDepthName || one.name == cellLimitName);
    });
}

} // namespace

bool TreeShape::isBuiltBy(TreeSetting setting) const
{
    for (int depth = setting.minDepth; depth <= largestDepth; ++depth) {
        const auto& [leastSplit, mostUnsplit] = m_levels[depth];
        if (setting.splits(mostUnsplit, depth) ||
            (leastSplit != noSplit && !setting.splits(leastSplit, depth)))
            return false;
    }
    return true;
}

SettingTest TreeShape::settingsLike(const Setting& built) const
{
    return [shape = *this, built](const Setting& other) {
        return shape.isBuiltBy(TreeSetting::of(other)) && agreeBeyondDepthAndLimit(built, other);
    };
}

SettingTest settingsAsFineAs(const Setting& built)
{
    return [built, coarse = TreeSetting::of(built)](const Setting& other) {
        const TreeSetting fine = TreeSetting::of(other);
        return fine.maxDepth >= coarse.maxDepth && fine.cellLimit <= coarse.cellLimit &&
               agreeBeyondDepthAndLimit(built, other);
    };
}

} // namespace gridtune
