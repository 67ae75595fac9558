#pragma once

#include "core/scene/shape.hpp"

#include <gridtune/settings.hpp>

#include <cmath>
#include <optional>
#include <span>

namespace gridtune {

/// An index into a frame's bodies.
using BodyIndex = std::uint32_t;

/// Finds every stored body that the shape touches.
struct OverlapQuery {
    Geometry shape;
};

/// Finds every stored body that the segment touches, or only the nearest of them.
struct RayQuery {
    Segment ray;
    bool stopsAtFirst = false;
};

/// Finds the `count` stored bodies that are nearest to a point, among those within `range` of it.
struct NearestQuery {
    Point at;
    std::uint32_t count = 1;
    double range = HUGE_VAL;
};

/// A search that a game makes in one frame. It is not stored, and makes no pairs.
struct Query {
    using Form = std::variant<OverlapQuery, RayQuery, NearestQuery>;

    Form form;
    Layer layer = anyLayer;           ///< It finds the layers that collide with this one.
    std::optional<BodyIndex> owner{}; ///< Which it never finds.
    /// The index of the scene's query that it comes from, unless it is a recorded one.
    std::optional<std::uint32_t> source{};
};

struct QueryHit {
    BodyIndex body = 0;
    /// From the ray's start or from the point, to the shape. It is 0 inside the shape, and for an overlap.
    double distance = 0;

    bool operator==(const QueryHit&) const = default;
};

/// The hits of each of a frame's queries: nearest first, and in the order of the bodies among equals.
class QueryResults {
public:
    /// Those of the next query.
    void add(std::span<const QueryHit> hits)
    {
        m_hits.insert(m_hits.end(), hits.begin(), hits.end());
        m_ends.push_back(m_hits.size());
    }

    std::size_t queryCount() const { return m_ends.size(); }
    std::size_t hitCount() const { return m_hits.size(); }
    std::span<const QueryHit> of(std::size_t query) const
    {
        return std::span(m_hits).first(m_ends[query]).subspan(query == 0 ? 0 : m_ends[query - 1]);
    }

    bool operator==(const QueryResults&) const = default;

private:
    std::vector<QueryHit> m_hits;
    std::vector<std::size_t> m_ends;
};

} // namespace gridtune
