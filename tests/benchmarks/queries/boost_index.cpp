#include "tests/benchmarks/queries/peer_index.hpp"

#include <boost/geometry/algorithms/comparable_distance.hpp>
#include <boost/geometry/algorithms/disjoint.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/geometries/segment.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace gridtune::benchmark::queries {
namespace {

namespace geometry = boost::geometry;

using BoostPoint = geometry::model::point<float, 2, geometry::cs::cartesian>;
using BoostBox = geometry::model::box<BoostPoint>;
using BoostSegment = geometry::model::segment<geometry::model::point<double, 2, geometry::cs::cartesian>>;

template <class Shape>
Shape shapeOf(const Box2& box)
{
    if constexpr (std::same_as<Shape, BoostPoint>)
        return {box.min.x, box.min.y};
    else
        return {{box.min.x, box.min.y}, {box.max.x, box.max.y}};
}

Box2 boxOf(const BoostBox& box)
{
    const auto vecOf = [](const BoostPoint& point) { return Vec2{point.get<0>(), point.get<1>()}; };
    return {vecOf(box.min_corner()), vecOf(box.max_corner())};
}

/// A node size that is fixed at compile time keeps a node's entries inside it.
template <class Shape, std::size_t NodeSize>
using Rtree = geometry::index::rtree<std::pair<Shape, Id>, geometry::index::linear<NodeSize>>;

/// The constructor that takes a range packs the tree.
template <class Shape, std::size_t NodeSize>
Rtree<Shape, NodeSize> packedTreeOf(const Scene& scene)
{
    std::vector<std::pair<Shape, Id>> items(scene.boxes.size());
    for (Id id = 0; id < items.size(); ++id)
        items[id] = {shapeOf<Shape>(scene.boxes[id]), id};
    return Rtree<Shape, NodeSize>(items);
}

template <class Tree>
Neighbors nearestIn(const Tree& tree, const Vec2& point, unsigned k, std::vector<Grid2::Neighbor>& found)
{
    found.clear();
    tree.query(
        geometry::index::nearest(BoostPoint(point.x, point.y), k),
        boost::make_function_output_iterator([&](const auto& item) { found.push_back({item.second}); }));
    return found;
}

/// The test of a segment lets fewer boxes through than that of its bounding box, but costs more.
enum class Casting { ByBounds, BySegment };

template <std::size_t NodeSize>
struct BoxTree {
    static constexpr bool findsOnlyOverlaps = true;
    static constexpr bool castsInOrder = false;

    Rtree<BoostBox, NodeSize> tree;
    Casting casting;

    BoxTree(const Scene& scene, Casting how) : tree(packedTreeOf<BoostBox, NodeSize>(scene)), casting(how) {}

    template <class Visit>
    void query(const Box2& box, const Visit& visit) const
    {
        intersect(shapeOf<BoostBox>(box), visit);
    }

    template <class Visit>
    void cast(const Point& from, const Point& to, const Visit& visit) const
    {
        if (casting == Casting::BySegment) {
            intersect(BoostSegment({from.x, from.y}, {to.x, to.y}), visit);
        } else {
            query({narrowed({std::min(from.x, to.x), std::min(from.y, to.y)}),
                   narrowed({std::max(from.x, to.x), std::max(from.y, to.y)})},
                  visit);
        }
    }

    template <class Shape, class Visit>
    void intersect(const Shape& shape, const Visit& visit) const
    {
        const auto take = [&](const auto& item) { visit(item.second, boxOf(item.first)); };
        tree.query(geometry::index::intersects(shape), boost::make_function_output_iterator(take));
    }
};

template <std::size_t NodeSize>
class BoostBoxIndex final : public PeerIndex<BoxTree<NodeSize>> {
public:
    using PeerIndex<BoxTree<NodeSize>>::PeerIndex;

    Neighbors nearest(const Vec2& point, unsigned k) override
    {
        return nearestIn(this->structure().tree, point, k, m_found);
    }

private:
    std::vector<Grid2::Neighbor> m_found;
};

template <std::size_t NodeSize>
class BoostPointIndex final : public Index {
public:
    explicit BoostPointIndex(const Scene& scene) : m_tree(packedTreeOf<BoostPoint, NodeSize>(scene)) {}

    Neighbors nearest(const Vec2& point, unsigned k) override { return nearestIn(m_tree, point, k, m_found); }

private:
    Rtree<BoostPoint, NodeSize> m_tree;
    std::vector<Grid2::Neighbor> m_found;
};

template <std::size_t NodeSize>
void addSetups(std::vector<Setup>& setups)
{
    const std::string name = "nodes of " + std::to_string(NodeSize);
    using Boxes = BoostBoxIndex<NodeSize>;
    setups.push_back(
        setupOf<Boxes>(name, {Family::Overlap, Family::Ray, Family::NearestBox}, Casting::ByBounds));
    setups.push_back(
        setupOf<Boxes>(name + ", by segment", {Family::Ray, Family::UncutRay}, Casting::BySegment));
    setups.push_back(setupOf<BoostPointIndex<NodeSize>>(name, {Family::NearestPoint}));
}

} // namespace

Library boostLibrary()
{
    Library library{"Boost"};
    addSetups<16>(library.setups);
    addSetups<4>(library.setups);
    addSetups<8>(library.setups);
    return library;
}

} // namespace gridtune::benchmark::queries
