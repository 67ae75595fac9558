// The search starts from a core in the middle of the recording, and grows it by every object that is not far
// from it. What then remains outside is either strays or a distant town. A town joins the core, which goes
// on growing.

#include "core/formats/recording/strays.hpp"

#include "core/base/random.hpp"

#include <map>
#include <numeric>
#include <set>
#include <unordered_map>

namespace gridtune {
namespace {

constexpr double farInSides = 20;

/// What is not far from `core`.
Bounds reachOf(const Bounds& core)
{
    return grown(core, farInSides * longestSideOf(core));
}

/// Along the axis on which it is largest.
double gapBetween(const Bounds& a, const Bounds& b)
{
    const Point before = a.min - b.max;
    const Point beyond = b.min - a.max;
    return std::max({before.x, before.y, before.z, beyond.x, beyond.y, beyond.z});
}

/// Around the inner half of a sample of places. A pile counts once and an object at most twice, so that
/// neither a large pool nor a long fall outweighs the rest. Nothing if there is only one place.
std::optional<Bounds> startingCore(const PackedRows& rows, std::span<const std::uint32_t> order)
{
    constexpr std::size_t mostSamples = 16'384;
    const auto stride = static_cast<std::uint32_t>(order.size() / mostSamples + 1);
    Random random(1);
    std::set<std::array<double, 3>> seen;
    std::unordered_map<Id, int> timesCounted;
    std::vector<Bounds> places;
    for (std::size_t first = 0; first + stride <= order.size(); first += stride) {
        const std::uint32_t row = order[first + random.below(stride)];
        const Bounds place = rows.boundsOf(row);
        const Point center = centerOf(place);
        if (int& times = timesCounted[rows.labelOf(row).slot];
            times < 2 && seen.insert({center.x, center.y, center.z}).second) {
            ++times;
            places.push_back(place);
        }
    }

    if (places.size() < 2)
        return std::nullopt;
    const auto middle = places.begin() + std::ssize(places) / 2;
    Point median;
    for (int axis = 0; axis < axisCount; ++axis) {
        std::ranges::nth_element(places, middle, {},
                                 [&](const Bounds& place) { return centerOf(place)[axis]; });
        median[axis] = centerOf(*middle)[axis];
    }
    std::ranges::nth_element(places, middle, {},
                             [&](const Bounds& place) { return lengthOf(centerOf(place) - median); });
    return std::accumulate(places.begin(), middle, *middle, united);
}

/// An object with rows that are far from the core.
struct Outlier {
    Bounds nearestFar;
    std::optional<Bounds> near{}; ///< Around its other rows.
    /// It leaves by degrees, and not by a jump. Its way out must not stretch the core after it.
    bool falls = false;
};
using Outliers = std::map<Id, Outlier>;

class StraySearch {
public:
    StraySearch(const PackedRows& rows, std::span<const std::uint32_t> order, Id slotCount,
                const Bounds& core)
        : m_rows(rows), m_order(order), m_slotCount(slotCount), m_core(core)
    {
    }

    Strays run(const Bounds& all)
    {
        // Real recordings take a few rounds, since the core grows by a factor in each.
        constexpr int mostRounds = 50;
        for (int round = 0; round < mostRounds; ++round) {
            const Bounds before = m_core;
            if (united(reachOf(m_core), all) == reachOf(m_core))
                break;
            Outliers outliers = farObjects();
            growByTheRest(outliers);
            if (outliers.empty() || m_core != before)
                continue;
            const auto town = townAmong(outliers);
            if (!town)
                return {m_core, outliers.size(), outliers.begin()->first};
            m_core = united(m_core, *town);
        }
        return {all};
    }

private:
    Outliers farObjects() const
    {
        const Bounds reach = reachOf(m_core);
        Outliers outliers;
        for (const std::uint32_t row : m_order) {
            const Bounds place = m_rows.boundsOf(row);
            if (overlaps(place, reach))
                continue;
            Bounds& nearest =
                outliers.try_emplace(m_rows.labelOf(row).slot, Outlier{place}).first->second.nearestFar;
            if (gapBetween(place, m_core) < gapBetween(nearest, m_core))
                nearest = place;
        }
        return outliers;
    }

    void growByTheRest(Outliers& outliers)
    {
        const Bounds reach = reachOf(m_core);
        std::vector<Outlier*> bySlot(m_slotCount);
        for (auto& [slot, outlier] : outliers)
            bySlot[slot] = &outlier;
        for (const std::uint32_t row : m_order) {
            const Bounds place = m_rows.boundsOf(row);
            if (Outlier* outlier = bySlot[m_rows.labelOf(row).slot]; !outlier)
                m_core = united(m_core, place);
            else if (overlaps(place, reach))
                outlier->near = united(outlier->near.value_or(place), place);
        }
        // A pooled object counts for as long as it is in play.
        const Bounds rest = m_core;
        for (auto& [slot, outlier] : outliers) {
            outlier.falls =
                outlier.near && overlaps(outlier.nearestFar, reachOf(united(rest, *outlier.near)));
            if (outlier.near && !outlier.falls)
                m_core = united(m_core, *outlier.near);
        }
    }

    /// A place that belongs to the world after all: objects stand near each other there, or too many are
    /// far away to be exceptions.
    std::optional<Bounds> townAmong(const Outliers& outliers) const
    {
        constexpr std::size_t mostSpots = 100;
        std::vector<Bounds> spots;
        std::size_t fallers = 0;
        std::size_t inCore = m_slotCount - outliers.size();
        for (const auto& [slot, outlier] : outliers) {
            const Bounds& place = outlier.nearestFar;
            fallers += static_cast<std::size_t>(outlier.falls);
            inCore += static_cast<std::size_t>(outlier.near && !outlier.falls);
            const auto isWithin = [&](double gap) {
                return std::ranges::any_of(
                    spots, [&](const Bounds& spot) { return gapBetween(spot, place) <= gap; });
            };
            if (outlier.falls || isWithin(0))
                continue;
            if (spots.size() == mostSpots || isWithin(farInSides * longestSideOf(m_core)))
                return place;
            spots.push_back(place);
        }
        if (spots.size() + fallers <= std::min(inCore, std::max<std::size_t>(3, m_slotCount / 10)))
            return std::nullopt;
        const auto gapOf = [&](const auto& entry) { return gapBetween(entry.second.nearestFar, m_core); };
        return std::ranges::min_element(outliers, {}, gapOf)->second.nearestFar;
    }

    const PackedRows& m_rows;
    std::span<const std::uint32_t> m_order;
    Id m_slotCount;
    Bounds m_core;
};

} // namespace

Strays findStrays(const PackedRows& rows, std::span<const std::uint32_t> order, Id slotCount,
                  const Bounds& all)
{
    const auto core = startingCore(rows, order);
    return core ? StraySearch(rows, order, slotCount, *core).run(all) : Strays{all};
}

} // namespace gridtune
