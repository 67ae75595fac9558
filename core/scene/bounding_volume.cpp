#include "core/scene/bounding_volume.hpp"

#include <gridtune/fit.hpp>
#include <gridtune/volumes.hpp>

#include <cmath>

namespace gridtune {
namespace {

/// A shape as a volume sees it: all that lies within `radius` of the hull of `points`.
template <int Dim>
struct Skeleton {
    std::vector<Vec<Dim, double>> points;
    double radius = 0;
};

Point originOf(const Geometry& shape)
{
    if (const auto* ball = std::get_if<Ball>(&shape))
        return ball->center;
    if (const auto* figure = std::get_if<Figure>(&shape))
        return figure->at;
    return std::get<Bounds>(shape).min;
}

/// About `originOf(shape)`.
template <int Dim>
Skeleton<Dim> skeletonOf(const Geometry& shape)
{
    if (const auto* ball = std::get_if<Ball>(&shape))
        return {std::vector<Vec<Dim, double>>(1), ball->radius};
    Skeleton<Dim> skeleton;
    if (const auto* figure = std::get_if<Figure>(&shape)) {
        for (const Point& point : figure->outline->points)
            skeleton.points.push_back(narrowed<Dim>(point));
        skeleton.radius = figure->outline->shape.radius;
    } else {
        for (unsigned corner = 0; corner < 1U << Dim; ++corner)
            skeleton.points.push_back(narrowed<Dim>(cornerOf({{}, sizeOf(std::get<Bounds>(shape))}, corner)));
    }
    return skeleton;
}

template <int Dim>
Box<Dim, double> boxOf(const Skeleton<Dim>& skeleton)
{
    const auto [min, max] = fitBox(skeleton.points).value();
    const auto margin = narrowed<Dim>(diagonal(skeleton.radius, Dim));
    return {min - margin, max + margin};
}

template <int Dim>
Sphere<Dim, double> sphereOf(const Skeleton<Dim>& skeleton, SphereFit fit)
{
    using Points = std::span<const Vec<Dim, double>>;
    // In the order of SphereFit.
    const std::array<std::optional<Sphere<Dim, double>> (*)(Points), 3> fits{
        fitBoxSphere<Dim, double>, fitRitterSphere<Dim, double>, fitMinimalSphere<Dim, double>};
    const auto [center, radius] = fits[static_cast<std::size_t>(fit)](skeleton.points).value();
    return {center, radius + skeleton.radius};
}

OrientedBox<2, double> orientedBoxOf(const Skeleton<2>& skeleton)
{
    OrientedBox<2, double> box = fitOrientedBox(skeleton.points).value();
    box.halfSize = box.halfSize + Vec<2, double>{skeleton.radius, skeleton.radius};
    return box;
}

/// Nothing in a 3D scene is turned, so no search would beat the upright box.
OrientedBox<3, double> orientedBoxOf(const Skeleton<3>& skeleton)
{
    const auto [center, halfSize] = toCentered(boxOf(skeleton));
    return {center, {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, halfSize};
}

template <int Dim>
Dop<Dim, double> dopOf(const Skeleton<Dim>& skeleton)
{
    Dop<Dim, double> dop = fitDop(skeleton.points).value();
    for (std::size_t i = 0; i < dop.min.size(); ++i) {
        const double margin = skeleton.radius * lengthOf(widened(Dop<Dim, double>::axes[i]));
        dop.min[i] -= margin;
        dop.max[i] += margin;
    }
    return dop;
}

/// Each point becomes a polygon of `sides` around its circle. With 16, the hull lies inside the 8-DOP.
Hull<double> hullOf(const Skeleton<2>& skeleton, int sides)
{
    Hull<double> inner = fitHull(skeleton.points).value();
    if (skeleton.radius == 0)
        return inner;
    const double step = 360.0 / sides;
    std::vector<Vec<2, double>> corners;
    for (int side = 0; side < sides; ++side) {
        const auto offset =
            narrowed<2>(heading((side + 0.5) * step) * (skeleton.radius / heading(step / 2).x));
        for (const auto& point : inner.points)
            corners.push_back(point + offset);
    }
    return fitHull(corners).value();
}

template <int Dim>
BoundingVolume::Fitted fitted(const Body& body, Volume volume, double slack)
{
    Skeleton<Dim> skeleton = skeletonOf<Dim>(body.geometry);
    for (std::size_t i = 0, count = skeleton.points.size(); i < count && body.isSwept(); ++i)
        skeleton.points.push_back(skeleton.points[i] - narrowed<Dim>(body.travel));
    const bool isRound = skeleton.radius > 0;
    skeleton.radius += slack * longestSideOf(united(widened(boxOf(skeleton)), {}));
    switch (volume) {
    case Volume::Aabb:
        break;
    case Volume::Sphere:
        return sphereOf(skeleton, SphereFit::Minimal);
    case Volume::Obb:
        return orientedBoxOf(skeleton);
    case Volume::Kdop:
        return dopOf(skeleton);
    case Volume::Hull:
        if constexpr (Dim == 2)
            return hullOf(skeleton, isRound ? 16 : 4);
    }
    return boxOf(skeleton);
}

template <template <int, class> class Convex, int Dim>
bool overlapsAt(const Convex<Dim, double>& a, const Convex<Dim, double>& b, Point offset)
{
    return overlaps(a, translated(b, narrowed<Dim>(offset)));
}

bool overlapsAt(const Hull<double>& a, const Hull<double>& b, Point offset)
{
    return overlaps(a, b, narrowed<2>(offset));
}

} // namespace

BoundingVolume::BoundingVolume(const Geometry& shape, int dimensions, Volume volume, double slack)
    : BoundingVolume(Body{shape}, dimensions, volume, slack)
{
}

BoundingVolume::BoundingVolume(const Body& body, int dimensions, Volume volume, double slack)
    : m_at(originOf(body.geometry)),
      m_fitted(dimensions == 3 ? fitted<3>(body, volume, slack) : fitted<2>(body, volume, slack))
{
}

bool BoundingVolume::overlaps(const BoundingVolume& other) const
{
    return visit([&]<class Convex>(const Convex& own) {
        return overlapsAt(own, std::get<Convex>(other.m_fitted), other.m_at - m_at);
    });
}

double BoundingVolume::measure() const
{
    return visit([](const auto& own) { return measureOf(own); });
}

std::size_t BoundingVolume::bytes() const
{
    if (const auto* hull = std::get_if<Hull<double>>(&m_fitted))
        return hull->points.size() * sizeof(Vec2);
    return visit([](const auto& own) { return sizeof(own) / sizeof(double) * sizeof(float); });
}

Ball ballAround(const Geometry& shape, SphereFit fit)
{
    const Ball ball = sphereOf(skeletonOf<3>(shape), fit);
    return {ball.center + originOf(shape), ball.radius};
}

} // namespace gridtune
