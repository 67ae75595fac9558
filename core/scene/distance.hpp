#pragma once

// The exact tests of queries. Shapes are closed and solid.

#include "core/scene/numbers.hpp"
#include "core/scene/query.hpp"

namespace gridtune {

/// 0 if the point is inside the shape.
double distanceBetween(Point point, const Geometry& shape);
/// How far along the ray it first touches the shape, if it does. That is 0 if it starts inside.
std::optional<double> distanceAlong(const Segment& ray, const Geometry& shape);

/// The distance of the hit, if the query reaches the shape at all. Whether nearer shapes crowd it out of a
/// first-hit or a nearest query is for the caller to decide.
std::optional<double> distanceOfHit(const Query& query, const Geometry& shape, Numbers numbers);

} // namespace gridtune
