#include "tests/benchmarks/peers/entrants.hpp"
#include "tests/benchmarks/peers/rebuilder.hpp"

#include <boost/geometry/algorithms/disjoint.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace gridtune::benchmark {
namespace {

namespace geometry = boost::geometry;

template <int Dim>
using BoostBox = geometry::model::box<geometry::model::point<float, Dim, geometry::cs::cartesian>>;

BoostBox<2> boostBoxOf(const Box2& box)
{
    return {{box.min.x, box.min.y}, {box.max.x, box.max.y}};
}

BoostBox<3> boostBoxOf(const Box3& box)
{
    return {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
}

template <int Dim, std::size_t NodeSize>
class BoostRtree {
public:
    BoostRtree(const Cast& /*cast*/, const Tuning& /*tuning*/) {}

    /// The constructor that takes a range packs the tree, several times faster than moving each box.
    void rebuild(const Group<Dim>& group)
    {
        m_items.clear();
        for (Id id = group.first; id < group.end; ++id)
            m_items.emplace_back(boostBoxOf(group.boxes[id]), id);
        m_tree = Tree(m_items);
    }

    /// In the tree's own order, each query walks nearly the same nodes as the one before.
    void findPairs(PairWriter& writer) const
    {
        for (const Item& item : m_tree)
            query(item.first, [&](const Item& other) {
                writer.add({item.second, other.second}, item.second < other.second);
            });
    }

    void queryAll(const Group<Dim>& group, PairWriter& writer) const
    {
        for (Id id = group.first; id < group.end; ++id)
            query(boostBoxOf(group.boxes[id]), [&](const Item& other) { writer.add({id, other.second}); });
    }

private:
    using Item = std::pair<BoostBox<Dim>, Id>;
    using Tree = geometry::index::rtree<Item, geometry::index::linear<NodeSize>>;

    template <class Visit>
    void query(const BoostBox<Dim>& box, const Visit& visit) const
    {
        m_tree.query(geometry::index::intersects(box), boost::make_function_output_iterator(visit));
    }

    std::vector<Item> m_items;
    Tree m_tree;
};

/// A node size that is fixed at compile time keeps a node's entries inside it.
template <int Dim>
std::unique_ptr<Contender<Dim>> startRtree(const Cast& cast, const BoxFrame<Dim>& first, const Tuning& tuning)
{
    if (tuning[0] == 8)
        return start<Rebuilder<Dim, BoostRtree<Dim, 8>>>(cast, first, tuning);
    return start<Rebuilder<Dim, BoostRtree<Dim, 16>>>(cast, first, tuning);
}

} // namespace

template <int Dim>
Entrant<Dim> boostRtree()
{
    return {"Boost", History::None, {{"node size", {16, 8}}}, startRtree<Dim>};
}

template Entrant<2> boostRtree();
template Entrant<3> boostRtree();

} // namespace gridtune::benchmark
