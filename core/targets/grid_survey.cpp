#include "core/targets/grid_survey.hpp"

#include "core/base/limits.hpp"
#include "core/targets/cell_work.hpp"
#include "core/targets/frame_limits.hpp"

namespace gridtune {
namespace {

template <int Dim>
class GridSurvey {
public:
    using Place = detail::Place<Dim>;
    using Contents = CellContents<Dim>;

    GridSurvey(const LayerMatrix& layers, std::span<const Setting> settings, std::stop_token stop)
        : m_layers(layers), m_stop(std::move(stop))
    {
        for (const Setting& setting : settings)
            m_limits.push_back(setting.cellLimit);
        std::ranges::sort(m_limits);
        m_limits.erase(std::ranges::unique(m_limits).begin(), m_limits.end());
        m_deepest.resize(m_limits.size());
        for (const Setting& setting : settings) {
            int& deepest = m_deepest[limitsBelow(setting.cellLimit)];
            deepest = std::max(deepest, setting.maxDepth);
        }
        for (Level& level : m_levels) {
            level.present.resize(m_limits.size() + 1);
            level.split.resize(m_limits.size() + 1);
        }
    }

    /// The cell exists under the `lowest` limits.
    void visit(const Contents& contents, const Place& place, std::size_t lowest)
    {
        Level& level = m_levels[place.depth];
        const CellShare share = shareOf(contents, place, m_layers);
        level.present[lowest] += share.always;
        level.present[lowest] += share.asLeaf;
        const std::size_t splitting = limitsBelow(share.count);
        if (!isWanted(place.depth + 1, splitting))
            return;

        level.split[splitting] -= share.asLeaf;
        level.split[splitting].splits += 1;
        level.split[std::min(splitting, limitsBelow(share.countBefore))].splits -= 1;
        m_sinceCheck += contents.objects.size() + contents.queries.size();
        if (m_sinceCheck > limits::cells / 4)
            dropHopeless();
        handDown(contents, place, level.children);
        for (unsigned child = 0; child < Place::childCount; ++child)
            visit(level.children[child], place.child(child), splitting);
    }

    std::size_t limitCount() const { return m_limits.size(); }

    Result<Work> resultUnder(Setting setting) const
    {
        for (const auto& [coarsest, refusal] : m_dropped) {
            if (isAsFine(setting, coarsest))
                return fail(refusal);
        }
        const Work work = workUnder(setting);
        return checkLimits(work).map([&] { return work; });
    }

private:
    /// Item n of each list applies under the lowest n limits.
    struct Level {
        std::vector<Work> present; ///< What the cells of this depth add, as if they were leaves.
        std::vector<Work> split;   ///< What changes when they may split.
        std::array<Contents, Place::childCount> children;
    };

    std::size_t limitsBelow(int count) const
    {
        return std::ranges::lower_bound(m_limits, count) - m_limits.begin();
    }

    /// Whether any of the `lowest` limits is still wanted with this depth.
    bool isWanted(int depth, std::size_t lowest) const
    {
        return std::ranges::any_of(std::span(m_deepest).first(lowest),
                                   [&](int most) { return most >= depth; });
    }

    Work workUnder(Setting setting) const
    {
        Work work;
        const std::size_t first = limitsBelow(setting.cellLimit) + 1;
        for (int depth = 0; depth <= setting.maxDepth; ++depth) {
            for (std::size_t index = first; index <= m_limits.size(); ++index) {
                work += m_levels[depth].present[index];
                if (depth < setting.maxDepth)
                    work += m_levels[depth].split[index];
            }
        }
        return work;
    }

    static void handDown(const Contents& contents, const Place& place,
                         std::array<Contents, Place::childCount>& children)
    {
        for (Contents& child : children) {
            child.objects.clear();
            child.queries.clear();
        }
        for (const CellObject<Dim>& object : contents.objects) {
            const unsigned now = object.isIn ? place.childrenTouching(object.now) : 0;
            const unsigned before = object.wasIn ? place.childrenTouching(object.before) : 0;
            for (unsigned rest = now | before; rest != 0; rest &= rest - 1) {
                const unsigned child = std::countr_zero(rest);
                CellObject<Dim>& copy = children[child].objects.emplace_back(object);
                copy.isIn = (now >> child & 1U) != 0;
                copy.wasIn = (before >> child & 1U) != 0;
            }
        }
        for (const CellQuery<Dim>& query : contents.queries) {
            for (unsigned rest = place.childrenTouching(query.span); rest != 0; rest &= rest - 1)
                children[std::countr_zero(rest)].queries.push_back(query);
        }
    }

    /// Stops descending for the settings whose trees are already too large, however the rest turns out.
    void dropHopeless()
    {
        m_sinceCheck = 0;
        if (m_stop.stop_requested())
            std::ranges::fill(m_deepest, 0);
        for (std::size_t index = 0; index < m_limits.size(); ++index) {
            for (int& depth = m_deepest[index]; depth > 0; --depth) {
                const Setting setting{depth, m_limits[index]};
                const Work work = workUnder(setting);
                const auto fits = checkLimits({.cells = work.cells, .entries = work.entries});
                if (fits)
                    break;
                m_dropped.emplace_back(setting, fits.error());
            }
        }
    }

    const LayerMatrix& m_layers;
    std::stop_token m_stop;
    std::vector<int> m_limits;  ///< Rising.
    std::vector<int> m_deepest; ///< The greatest depth still wanted for each limit.
    std::array<Level, largestDepth + 1> m_levels;
    std::vector<std::pair<Setting, Error>> m_dropped; ///< Each stands for all finer settings too.
    std::size_t m_sinceCheck = 0;
};

template <int Dim>
std::vector<Result<Tally>> surveyFrom(const CellContents<Dim>& root, const GridFrame& frame,
                                      std::span<const Setting> settings, const std::stop_token& stop)
{
    GridSurvey<Dim> survey(frame.layers, settings, stop);
    survey.visit(root, {}, survey.limitCount());

    std::vector<Result<Tally>> tallies;
    for (const Setting& setting : settings) {
        tallies.push_back(survey.resultUnder(setting).map([&](Work work) {
            work.objects = static_cast<double>(frame.stored.size());
            work.askers = static_cast<double>(root.queries.size());
            return Tally{work};
        }));
    }
    return tallies;
}

} // namespace

std::vector<Result<Tally>> surveyGrid(const GridFrame& frame, const GridFrame* before,
                                      std::span<const Setting> settings, const std::stop_token& stop)
{
    if (settings.empty())
        return {};
    return std::visit(
        [&](auto type) { return surveyFrom(rootContents(type, frame, before), frame, settings, stop); },
        frame.type);
}

} // namespace gridtune
