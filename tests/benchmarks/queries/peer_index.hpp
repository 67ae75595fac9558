#pragma once

#include "tests/benchmarks/peers/pair_writer.hpp"
#include "tests/benchmarks/queries/exact.hpp"
#include "tests/benchmarks/queries/index.hpp"

#include <cmath>

namespace gridtune::benchmark::queries {

/// More than a library's own ray test can lose to rounding in float. Boxes are grown by it for that test.
inline constexpr float rayMargin = 0.005F;

/// A tree that does not search from front to back would visit much of a long ray before it found the first
/// hit. So it is given the ray in stretches of this length, which is a little over the mean distance to a
/// hit.
inline constexpr double stretchLength = 12;

inline Vec2 narrowed(const Point& point)
{
    return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

/// Answers overlap and ray queries from the candidates that a library's structure finds. `Structure` has:
///
/// - `query(box, visit)`, which calls `visit(id, box)` once for each candidate;
/// - `cast(from, to, visit)`, which does the same along a segment. Here `visit` returns the fraction of that
///   segment beyond which nothing is of interest, which is above 0 and may be above 1;
/// - `findsOnlyOverlaps`, if the candidates of `query` need no further test;
/// - `castsInOrder`, if `cast` goes from front to back and stops early.
template <class Structure>
class PeerIndex : public Index {
public:
    template <class... Arguments>
    explicit PeerIndex(const Scene& scene, Arguments... arguments)
        : m_structure(scene, arguments...), m_ids(scene.boxes.size() + 1)
    {
    }

    Overlaps inBox(const Box2& box) final
    {
        return collect(box,
                       [&](const Box2& other) { return Structure::findsOnlyOverlaps || meet(box, other); });
    }

    Overlaps inCircle(const Sphere2& circle) final
    {
        const double reach = static_cast<double>(circle.radius) * circle.radius;
        return collect(boxAround(circle.center, {circle.radius, circle.radius}),
                       [&](const Box2& other) { return squaredDistance(circle.center, other) <= reach; });
    }

    RayHits firstHit(const Ray2& ray) final
    {
        const Segment segment(ray);
        if constexpr (Structure::castsInOrder)
            return firstHitInSteps(segment, 1);
        else
            return firstHitInSteps(segment, stretchLength / std::sqrt(dot(segment.travel, segment.travel)));
    }

    RayHits firstHitUncut(const Ray2& ray) final { return firstHitInSteps(Segment(ray), 1); }

    RayHits allHits(const Ray2& ray) final
    {
        const Segment segment(ray);
        m_crossings.clear();
        m_structure.cast(segment.at(0), segment.at(1), [&](Id id, const Box2& box) {
            if (const double entry = segment.entryInto(box); entry != never)
                m_crossings.emplace_back(entry, id);
            return never;
        });
        std::ranges::sort(m_crossings);
        m_hits.clear();
        for (const Crossing& crossing : m_crossings)
            m_hits.push_back(hitOf(crossing));
        return m_hits;
    }

protected:
    const Structure& structure() const { return m_structure; }

private:
    using Crossing = std::pair<double, Id>; ///< Where the ray enters an object.

    static Grid2::RayHit hitOf(const Crossing& crossing)
    {
        return {crossing.second, static_cast<float>(crossing.first)};
    }

    /// Writes every candidate and keeps those that pass, which takes no branch.
    template <class Test>
    Overlaps collect(const Box2& bounds, const Test& passes)
    {
        Id* end = m_ids.data();
        m_structure.query(bounds, [&](Id id, const Box2& box) {
            *end = id;
            end += passes(box) ? 1 : 0;
        });
        return {m_ids.data(), end};
    }

    /// `step` is a fraction of the ray.
    RayHits firstHitInSteps(const Segment& segment, double step)
    {
        Crossing first{never, 0};
        for (double begin = 0; begin < 1 && begin <= first.first;) {
            const double end = std::min(begin + step, 1.0);
            first = firstBetween(segment, begin, end, first);
            begin = end;
        }
        m_first = hitOf(first);
        return {&m_first, first.first == never ? 0U : 1U};
    }

    Crossing firstBetween(const Segment& segment, double begin, double end, Crossing first)
    {
        // The ray is clipped just past a hit, since another object may tie with it.
        constexpr double slack = 1e-6;
        const double scale = 1 / (end - begin);
        m_structure.cast(segment.at(begin), segment.at(end), [&](Id id, const Box2& box) {
            first = std::min(first, {segment.entryInto(box), id});
            return (first.first - begin) * scale + slack;
        });
        return first;
    }

    Structure m_structure;
    std::vector<Id> m_ids;
    Grid2::RayHit m_first;
    std::vector<Crossing> m_crossings;
    std::vector<Grid2::RayHit> m_hits;
};

} // namespace gridtune::benchmark::queries
