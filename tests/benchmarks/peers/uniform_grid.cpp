#include "tests/benchmarks/peers/entrants.hpp"
#include "tests/benchmarks/peers/rebuilder.hpp"
#include "tests/benchmarks/peers/sorted_cells.hpp"

namespace gridtune::benchmark {
namespace {

/// The mixed workload's giants have sides of 16 to 32, and no other box reaches 8.
constexpr float leastGiantSide = 8;
constexpr float giantCellSide = 33;

/// The few giants get coarser cells of their own, or every search would have to reach as far as they do.
template <int Dim>
class UniformGrid {
public:
    UniformGrid(const Cast& cast, const Tuning& tuning)
        : m_small(cast.side, tuning[0]), m_giants(cast.side, giantCellSide)
    {
    }

    void rebuild(const Group<Dim>& group)
    {
        gather(group, m_items);
        m_giantItems = std::ranges::partition(m_items, isSmall);
        m_small.rebuild(std::span(m_items).first(m_items.size() - m_giantItems.size()));
        m_giants.rebuild(m_giantItems);
    }

    void findPairs(PairWriter& writer) const
    {
        m_small.findPairs(writer);
        m_giants.findPairs(writer);
        m_small.queryAll(m_giantItems, writer);
    }

    void queryAll(const Group<Dim>& group, PairWriter& writer)
    {
        gather(group, m_queries);
        m_small.queryAll(m_queries, writer);
        m_giants.queryAll(m_queries, writer);
    }

private:
    using Item = SortedCells<Dim>::Item;

    static bool isSmall(const Item& item) { return item.box.max.x - item.box.min.x < leastGiantSide; }

    static void gather(const Group<Dim>& group, std::vector<Item>& items)
    {
        items.resize(group.size());
        for (Id id = group.first; id < group.end; ++id)
            items[id - group.first] = {group.boxes[id], id};
    }

    SortedCells<Dim> m_small;
    SortedCells<Dim> m_giants;
    std::vector<Item> m_items;
    std::span<const Item> m_giantItems;
    std::vector<Item> m_queries;
};

} // namespace

template <int Dim>
Entrant<Dim> uniformGrid()
{
    return {uniformGridName,
            History::None,
            {{"cell", {3, 1.25, 1.6F, 2, 4.1F, 5.6F, 8}}},
            start<Rebuilder<Dim, UniformGrid<Dim>>>};
}

template Entrant<2> uniformGrid();
template Entrant<3> uniformGrid();

} // namespace gridtune::benchmark
