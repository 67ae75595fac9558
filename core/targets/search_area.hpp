#pragma once

#include "core/scene/frame.hpp"

namespace gridtune {

/// What a game hands to its structure to get candidates. A structure that knows only boxes goes by `box`.
struct SearchArea {
    Bounds box;
    std::variant<std::monostate, Ball, Segment> shape{};
};

SearchArea areaOf(const Geometry& shape);
/// That of a swept body is the box around its path, even if the body is round.
SearchArea areaOf(const Body& body);

/// The area that a structure with searches of its own goes through for these final hits. A first-hit ray ends
/// at its hit, and a nearest query looks as far as its last one, or else as far as it may.
SearchArea areaOfOwnSearch(const Query& query, std::span<const QueryHit> hits, int dimensions);

/// The areas with which a game answers a frame's queries, where its structure has no search for that kind.
///
/// An overlap or a ray is one area, and a nearest query with a range is the box of that range. Without a
/// range the game tries a box that would hold enough bodies if they were spread evenly, and doubles it until
/// the nearest ones are certain.
class QueryPlan {
public:
    /// With `growsToRange`, a nearest query starts from a small box even if it has a range.
    explicit QueryPlan(const Frame& frame, bool growsToRange = false);

    /// The area of an attempt, counted from 0.
    SearchArea areaOf(const Query& query, int attempt) const;
    /// Whether the query is answered once that attempt has given these hits.
    bool isAnswered(const Query& query, int attempt, std::span<const QueryHit> hits) const;
    /// The attempt that gave these as the final hits.
    int lastAttempt(const Query& query, std::span<const QueryHit> hits) const;

private:
    double reachOf(const NearestQuery& query, int attempt) const;

    int m_dimensions;
    bool m_growsToRange;
    Bounds m_extent;      ///< Around the stored bodies.
    double m_spacing = 1; ///< Between them, if they were spread evenly over the world.
};

} // namespace gridtune
