#include "tests/benchmarks/peers/entrants.hpp"
#include "tests/benchmarks/peers/rebuilder.hpp"

#include <CGAL/box_intersection_d.h>

namespace gridtune::benchmark {
namespace {

/// CGAL sorts its boxes in place, so a small one of our own is faster than its `Box_with_info_d`.
template <int Dim>
struct Item {
    using NT = float;
    using ID = Id;

    std::array<float, Dim> min{};
    std::array<float, Dim> max{};
    Id object = 0;

    // NOLINTBEGIN(readability-identifier-naming): CGAL calls these.
    static int dimension() { return Dim; }
    float min_coord(int axis) const { return min[axis]; }
    float max_coord(int axis) const { return max[axis]; }
    Id id() const { return object; }
    // NOLINTEND(readability-identifier-naming)
};

/// Keeps the order that CGAL left the items in, since they are then nearly sorted already.
template <int Dim>
void refresh(std::vector<Item<Dim>>& items, const Group<Dim>& group)
{
    while (items.size() < group.size())
        items.push_back({.object = group.first + static_cast<Id>(items.size())});
    for (Item<Dim>& item : items) {
        for (int axis = 0; axis < Dim; ++axis) {
            item.min[axis] = group.boxes[item.object].min[axis];
            item.max[axis] = group.boxes[item.object].max[axis];
        }
    }
}

template <int Dim>
class CgalBoxes {
public:
    CgalBoxes(const Cast& cast, const Tuning& tuning)
        : m_cutoff(static_cast<std::ptrdiff_t>(tuning[0])), m_startsAfresh(cast.coherence == Coherence::None)
    {
    }

    void rebuild(const Group<Dim>& group)
    {
        if (m_startsAfresh)
            m_items.clear();
        refresh(m_items, group);
    }

    void findPairs(PairWriter& writer)
    {
        CGAL::box_self_intersection_d(m_items.begin(), m_items.end(), reportTo(writer), m_cutoff);
    }

    void queryAll(const Group<Dim>& group, PairWriter& writer)
    {
        refresh(m_queries, group);
        CGAL::box_intersection_d(m_items.begin(), m_items.end(), m_queries.begin(), m_queries.end(),
                                 reportTo(writer), m_cutoff);
    }

private:
    static auto reportTo(PairWriter& writer)
    {
        return [&writer](const Item<Dim>& a, const Item<Dim>& b) { writer.add({a.object, b.object}); };
    }

    std::ptrdiff_t m_cutoff; ///< Below this many boxes, it scans instead of dividing them further.
    bool m_startsAfresh;
    std::vector<Item<Dim>> m_items;
    std::vector<Item<Dim>> m_queries;
};

/// From the cutoff at 10,000 objects. CGAL scans slices of the world, and the best is one of a fixed width.
template <int Dim>
float cutoffFor(float cutoff, const Cast& cast)
{
    return std::round(cutoff * std::pow(static_cast<float>(cast.objects) / 10'000, 1 - 1.0F / Dim));
}

} // namespace

template <int Dim>
Entrant<Dim> cgalBoxes()
{
    return {"CGAL",
            History::None,
            {{"cutoff", {300, 150, 600, 1000, 3000}, cutoffFor<Dim>}},
            start<Rebuilder<Dim, CgalBoxes<Dim>>>,
            100'000};
}

template Entrant<2> cgalBoxes();
template Entrant<3> cgalBoxes();

} // namespace gridtune::benchmark
