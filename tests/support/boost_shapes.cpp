#include "tests/support/boost_shapes.hpp"

#include <boost/geometry/algorithms/area.hpp>
#include <boost/geometry/algorithms/convex_hull.hpp>
#include <boost/geometry/algorithms/correct.hpp>
#include <boost/geometry/algorithms/covered_by.hpp>
#include <boost/geometry/algorithms/envelope.hpp>
#include <boost/geometry/algorithms/intersects.hpp>
#include <boost/geometry/geometries/geometries.hpp>
#include <boost/geometry/geometries/register/point.hpp>
#include <boost/geometry/strategies/strategies.hpp>

#include <variant>

// The macros take no type with a comma in it.
using FlatPoint = gridtune::Vec<2, double>;
using SpacePoint = gridtune::Vec<3, double>;
BOOST_GEOMETRY_REGISTER_POINT_2D(FlatPoint, double, cs::cartesian, x, y)
BOOST_GEOMETRY_REGISTER_POINT_3D(SpacePoint, double, cs::cartesian, x, y, z)

namespace gridtune::test {
namespace {

namespace bg = boost::geometry;

using Line = bg::model::linestring<FlatPoint>;
using Ring = bg::model::ring<FlatPoint>;

Ring ringOf(const CornerList& corners)
{
    Ring ring(corners.begin(), corners.end());
    bg::correct(ring);
    return ring;
}

std::variant<FlatPoint, Line, Ring> geometryOf(const CornerList& corners)
{
    if (corners.size() == 1)
        return corners.front();
    if (corners.size() == 2)
        return Line(corners.begin(), corners.end());
    return ringOf(corners);
}

} // namespace

Box<3, double> boostEnvelope(const std::vector<SpacePoint>& points)
{
    bg::model::box<SpacePoint> box;
    bg::envelope(bg::model::multi_point<SpacePoint>(points.begin(), points.end()), box);
    return {box.min_corner(), box.max_corner()};
}

CornerList boostHull(const std::vector<FlatPoint>& points)
{
    Ring hull;
    bg::convex_hull(bg::model::multi_point<FlatPoint>(points.begin(), points.end()), hull);
    return {hull.begin(), hull.end()};
}

double boostArea(const CornerList& corners)
{
    return bg::area(ringOf(corners));
}

bool boostCovers(const CornerList& corners, FlatPoint point)
{
    return std::visit([&](const auto& geometry) { return bg::covered_by(point, geometry); },
                      geometryOf(corners));
}

bool boostIntersects(const CornerList& a, const CornerList& b)
{
    return std::visit([](const auto& one, const auto& other) { return bg::intersects(one, other); },
                      geometryOf(a), geometryOf(b));
}

bool boostIntersects(const Ray<3, double>& segment, const Box<3, double>& box)
{
    return bg::intersects(bg::model::segment<SpacePoint>(segment.from, segment.to),
                          bg::model::box<SpacePoint>(box.min, box.max));
}

} // namespace gridtune::test
