#pragma once

// Boost.Geometry's answers, for the tests of the convex volumes. It is slow to compile, so it has one file.

#include <gridtune/geometry.hpp>

#include <vector>

namespace gridtune::test {

/// The corners of a convex polygon, the ends of a segment, or a point.
using CornerList = std::vector<Vec<2, double>>;

Box<3, double> boostEnvelope(const std::vector<Vec<3, double>>& points);
/// In any order, and perhaps with repeats.
CornerList boostHull(const std::vector<Vec<2, double>>& points);
double boostArea(const CornerList& corners);
bool boostCovers(const CornerList& corners, Vec<2, double> point);
bool boostIntersects(const CornerList& a, const CornerList& b);
bool boostIntersects(const Ray<3, double>& segment, const Box<3, double>& box);

} // namespace gridtune::test
