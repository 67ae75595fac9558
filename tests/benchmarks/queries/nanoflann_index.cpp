#include "tests/benchmarks/queries/insertion_order.hpp"

#include <nanoflann.hpp>

namespace gridtune::benchmark::queries {
namespace {

/// The tree holds only indices into this. In Z-order, the points of a leaf lie together in memory.
struct PointCloud {
    std::vector<std::array<float, 2>> points;
    std::vector<Id> ids;

    explicit PointCloud(const Scene& scene)
    {
        for (const auto& [box, id] : objectsInOrder(scene, Insertion::ZOrder)) {
            points.push_back({box.min.x, box.min.y});
            ids.push_back(id);
        }
    }

    // NOLINTBEGIN(readability-identifier-naming): nanoflann calls these.
    std::size_t kdtree_get_point_count() const { return points.size(); }
    float kdtree_get_pt(std::size_t index, std::size_t axis) const { return points[index][axis]; }

    template <class Bounds>
    bool kdtree_get_bbox(Bounds& /*bounds*/) const
    {
        return false;
    }
    // NOLINTEND(readability-identifier-naming)
};

class NanoflannIndex final : public Index {
public:
    NanoflannIndex(const Scene& scene, std::size_t leafSize) : m_cloud(scene), m_tree(2, m_cloud, {leafSize})
    {
    }

    Neighbors nearest(const Vec2& point, unsigned k) override
    {
        m_indices.resize(k);
        m_squaredDistances.resize(k);
        m_found.resize(k);
        const std::array coordinates{point.x, point.y};
        const std::size_t count =
            m_tree.knnSearch(coordinates.data(), k, m_indices.data(), m_squaredDistances.data());
        for (std::size_t rank = 0; rank < count; ++rank)
            m_found[rank].id = m_cloud.ids[m_indices[rank]];
        return {m_found.data(), count};
    }

private:
    using Metric = nanoflann::L2_Simple_Adaptor<float, PointCloud>;

    PointCloud m_cloud;
    nanoflann::KDTreeSingleIndexAdaptor<Metric, PointCloud, 2, std::uint32_t> m_tree;
    std::vector<std::uint32_t> m_indices;
    std::vector<float> m_squaredDistances;
    std::vector<Grid2::Neighbor> m_found;
};

} // namespace

Library nanoflannLibrary()
{
    return {"nanoflann", setupsByLeafSize<NanoflannIndex>()};
}

} // namespace gridtune::benchmark::queries
