#include "tests/benchmarks/queries/index.hpp"

#include <CGAL/Orthogonal_k_neighbor_search.h>
#include <CGAL/Search_traits.h>

namespace gridtune::benchmark::queries {
namespace {

struct Site {
    std::array<float, 2> coordinates{};
    Id id = 0;
};

/// CGAL calls the first for the start of a point's coordinates, and the second for their end.
struct Coordinates {
    using result_type = const float*;

    const float* operator()(const Site& site) const { return site.coordinates.data(); }
    const float* operator()(const Site& site, int /*end*/) const { return site.coordinates.data() + 2; }
};

/// The k-d tree. CGAL's tree of boxes, `AABB_tree`, is for 3D alone.
class CgalIndex final : public Index {
public:
    CgalIndex(const Scene& scene, unsigned leafSize) : m_tree(Search::Splitter(leafSize))
    {
        for (Id id = 0; id < scene.boxes.size(); ++id)
            m_tree.insert({{scene.boxes[id].min.x, scene.boxes[id].min.y}, id});
        m_tree.build();
    }

    Neighbors nearest(const Vec2& point, unsigned k) override
    {
        constexpr float tolerance = 0;
        constexpr bool nearestFirst = true;
        constexpr bool sorted = false;
        m_found.clear();
        for (const auto& [site, squaredDistance] :
             Search(m_tree, {{point.x, point.y}}, k, tolerance, nearestFirst, {}, sorted))
            m_found.push_back({site.id});
        return m_found;
    }

private:
    using Traits = CGAL::Search_traits<float, Site, const float*, Coordinates, CGAL::Dimension_tag<2>>;
    using Search = CGAL::Orthogonal_k_neighbor_search<Traits>;

    Search::Tree m_tree;
    std::vector<Grid2::Neighbor> m_found;
};

} // namespace

Library cgalLibrary()
{
    return {"CGAL", setupsByLeafSize<CgalIndex>()};
}

} // namespace gridtune::benchmark::queries
