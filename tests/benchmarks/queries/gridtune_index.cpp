#include "tests/benchmarks/queries/index.hpp"

namespace gridtune::benchmark::queries {
namespace {

void expectOk(Status status)
{
    if (status != Status::Ok)
        throw std::runtime_error(describe(status));
}

/// Never calls `update`: a grid that is only queried has to split by itself.
class GridtuneIndex final : public Index {
public:
    explicit GridtuneIndex(const Scene& scene) : m_grid({.world = scene.world})
    {
        expectOk(m_grid.status());
        for (Id id = 0; id < scene.boxes.size(); ++id)
            expectOk(m_grid.insert(id, scene.boxes[id]));
    }

    Overlaps inBox(const Box2& box) override
    {
        expectOk(m_grid.queryBox(box, m_ids));
        return m_ids;
    }

    Overlaps inCircle(const Sphere2& circle) override
    {
        expectOk(m_grid.querySphere(circle, m_ids));
        return m_ids;
    }

    RayHits firstHit(const Ray2& ray) override
    {
        expectOk(m_grid.queryFirstHit(ray, m_first));
        return m_first ? RayHits(&*m_first, 1) : RayHits();
    }

    RayHits allHits(const Ray2& ray) override
    {
        expectOk(m_grid.queryRay(ray, m_hits));
        return m_hits;
    }

    Neighbors nearest(const Vec2& point, unsigned k) override
    {
        expectOk(m_grid.queryNearest(point, k, m_neighbors));
        return m_neighbors;
    }

private:
    Grid2 m_grid;
    std::vector<Id> m_ids;
    std::optional<Grid2::RayHit> m_first;
    std::vector<Grid2::RayHit> m_hits;
    std::vector<Grid2::Neighbor> m_neighbors;
};

} // namespace

Library gridtuneLibrary()
{
    const std::vector all{Family::Overlap, Family::Ray, Family::UncutRay, Family::NearestPoint,
                          Family::NearestBox};
    return {"gridtune", {setupOf<GridtuneIndex>("default", all)}};
}

} // namespace gridtune::benchmark::queries
