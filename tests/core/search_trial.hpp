#pragma once

#include "core/base/random.hpp"
#include "trial.hpp"

#include <gridtune/grid.hpp>
#include <gridtune/volumes.hpp>

#include <algorithm>
#include <cmath>

namespace gridtune::test {

/// Compares a grid's pairs and queries with brute force, through whichever kernel it was built with.
///
/// Corners are small whole numbers, so that many boxes touch and every squared distance is exact.
template <int Dim, class Scalar>
class SearchTrial : public Trial {
public:
    /// Says what went wrong first, if anything.
    std::string run()
    {
        // In the widest world, the whole crowd is within a few steps of the lattice.
        play(side * 20'000, 128);
        play(side, 8);
        play(side, 1024);
        // Every corner lies on a line of this lattice.
        play(256, 128);
        // So few objects that a table answers a batch of queries.
        fill(side, 128, 20);
        checkBatch();
        return failure();
    }

private:
    using G = Grid<Dim, Scalar>;
    using Box = G::Box;
    using Vec = G::Vec;

    static constexpr int side = Dim == 2 ? 300 : 90;

    void play(int worldSide, int cellLimit)
    {
        fill(worldSide, cellLimit, 600);
        // Everything moves, and then fewer and fewer.
        for (const std::size_t stride : {1, 3, 40}) {
            for (std::size_t id = 0; id < m_boxes.size(); id += stride)
                m_boxes[id] = anyBox();
            expect(m_grid.moveAll(m_boxes) == Status::Ok);
            checkPairs();
        }
        checkBatch();
        for (int query = 0; query < 25; ++query) {
            checkOverlaps();
            checkRay();
            checkNearest();
        }
    }

    void fill(int worldSide, int cellLimit, Id count)
    {
        Box world;
        for (int axis = 0; axis < Dim; ++axis)
            world.max[axis] = static_cast<Scalar>(worldSide);
        m_grid = G({.world = world, .cellLimit = cellLimit});
        m_boxes.resize(count);
        for (Id id = 0; id < count; ++id)
            expect(m_grid.insert(id, m_boxes[id] = anyBox()) == Status::Ok);
    }

    /// Some are outside the world.
    Vec anyPoint()
    {
        Vec point;
        for (int axis = 0; axis < Dim; ++axis)
            point[axis] = static_cast<Scalar>(m_random.below(side + 6)) - 3;
        return point;
    }

    Box anyBox()
    {
        const std::uint32_t longest = m_random.below(30) == 0 ? side / 2 : 12;
        const Vec corner = anyPoint();
        Box box{corner, corner};
        for (int axis = 0; axis < Dim; ++axis)
            box.max[axis] += static_cast<Scalar>(m_random.below(longest));
        return box;
    }

    template <class IsHit>
    std::vector<Id> idsWhere(const IsHit& isHit) const
    {
        std::vector<Id> ids;
        for (Id id = 0; id < m_boxes.size(); ++id) {
            if (isHit(m_boxes[id]))
                ids.push_back(id);
        }
        return ids;
    }

    template <class Shape>
    std::vector<Id> idsOverlapping(const Shape& shape) const
    {
        return idsWhere([&](const Box& box) { return overlaps(shape, box); });
    }

    static std::vector<Id> sorted(std::vector<Id> ids)
    {
        std::ranges::sort(ids);
        return ids;
    }

    void checkPairs()
    {
        std::vector<Pair> wanted;
        for (Id a = 0; a < m_boxes.size(); ++a) {
            for (Id b = a + 1; b < m_boxes.size(); ++b) {
                if (overlaps(m_boxes[a], m_boxes[b]))
                    wanted.push_back({a, b});
            }
        }
        std::vector<Pair> pairs;
        expect(m_grid.findPairs(pairs, Order::Sorted) == Status::Ok && pairs == wanted);
    }

    void checkBatch()
    {
        std::vector<Box> queries(400);
        std::vector<Hit> wanted;
        for (std::uint32_t query = 0; query < queries.size(); ++query) {
            for (const Id id : idsOverlapping(queries[query] = anyBox()))
                wanted.push_back({query, id});
        }
        std::vector<Hit> hits;
        expect(m_grid.queryAll(queries, hits, Order::Sorted) == Status::Ok && hits == wanted);
    }

    void checkOverlaps()
    {
        const Box box = anyBox();
        const typename G::Sphere sphere{box.min, box.max[0] - box.min[0]};
        std::vector<Id> ids;
        expect(m_grid.queryBox(box, ids) == Status::Ok && sorted(ids) == idsOverlapping(box));
        expect(m_grid.querySphere(sphere, ids) == Status::Ok && sorted(ids) == idsOverlapping(sphere));
        expect(m_grid.queryPoint(box.min, ids) == Status::Ok &&
               sorted(ids) == idsOverlapping(Box{box.min, box.min}));
    }

    static bool crosses(const G::Ray& ray, const Box& box)
    {
        double enter = 0;
        double leave = 1;
        for (int axis = 0; axis < Dim; ++axis) {
            const double from = ray.from[axis];
            const double atMin = (box.min[axis] - from) / (ray.to[axis] - from);
            const double atMax = (box.max[axis] - from) / (ray.to[axis] - from);
            enter = std::max(enter, std::min(atMin, atMax));
            leave = std::min(leave, std::max(atMin, atMax));
        }
        return enter <= leave;
    }

    void checkRay()
    {
        // Off the whole numbers, so that it grazes no corner, where rounding would decide.
        typename G::Ray ray{anyPoint(), anyPoint()};
        for (int axis = 0; axis < Dim; ++axis) {
            ray.from[axis] += static_cast<Scalar>(m_random.between(0.1, 0.9));
            ray.to[axis] += static_cast<Scalar>(m_random.between(0.1, 0.9));
        }
        std::vector<typename G::RayHit> hits;
        expect(m_grid.queryRay(ray, hits) == Status::Ok);
        expect(std::ranges::is_sorted(hits, {}, &G::RayHit::fraction));
        std::vector<Id> ids(hits.size());
        std::ranges::transform(hits, ids.begin(), &G::RayHit::id);
        expect(sorted(ids) == idsWhere([&](const Box& box) { return crosses(ray, box); }));

        std::optional<typename G::RayHit> first;
        expect(m_grid.queryFirstHit(ray, first) == Status::Ok);
        expect(hits.empty() ? !first : first && first->id == hits.front().id);
    }

    void checkNearest()
    {
        const Vec point = anyPoint();
        std::vector<std::pair<Scalar, Id>> wanted(m_boxes.size());
        for (Id id = 0; id < m_boxes.size(); ++id) {
            wanted[id].second = id;
            for (int axis = 0; axis < Dim; ++axis) {
                const Scalar gap =
                    point[axis] - std::clamp(point[axis], m_boxes[id].min[axis], m_boxes[id].max[axis]);
                wanted[id].first += gap * gap;
            }
        }
        std::ranges::sort(wanted);
        wanted.resize(std::size_t{1} << m_random.below(7));
        std::vector<typename G::Neighbor> found;
        expect(m_grid.queryNearest(point, wanted.size(), found) == Status::Ok);
        expect(std::ranges::equal(found, wanted, {}, &G::Neighbor::id, &std::pair<Scalar, Id>::second));
    }

    Random m_random{Dim};
    G m_grid{typename G::Settings{}};
    std::vector<Box> m_boxes;
};

/// In 2D and 3D, with float and double.
inline std::string runSearchTrials()
{
    return SearchTrial<2, float>().run() + SearchTrial<3, float>().run() + SearchTrial<2, double>().run() +
           SearchTrial<3, double>().run();
}

} // namespace gridtune::test
