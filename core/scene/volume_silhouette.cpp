// What a bounding volume looks like.

#include "core/scene/bounding_volume.hpp"

#include <gridtune/fit.hpp>

namespace gridtune {
namespace {

// The points whose hull is the volume.

template <int Dim>
std::vector<Point> verticesOf(const OrientedBox<Dim, double>& box)
{
    std::vector<Point> vertices(1U << Dim, widened(box.center));
    for (unsigned corner = 0; corner < vertices.size(); ++corner) {
        for (int axis = 0; axis < Dim; ++axis) {
            const double sign = (corner >> axis & 1U) != 0 ? 1 : -1;
            vertices[corner] = vertices[corner] + widened(box.axes[axis]) * (sign * box.halfSize[axis]);
        }
    }
    return vertices;
}

template <int Dim>
std::vector<Point> verticesOf(const Box<Dim, double>& box)
{
    std::vector<Point> vertices(1U << Dim);
    for (unsigned corner = 0; corner < vertices.size(); ++corner)
        vertices[corner] = cornerOf(widened(box), corner);
    return vertices;
}

std::vector<Point> verticesOf(const Hull<double>& hull)
{
    std::vector<Point> vertices(hull.points.size());
    std::ranges::transform(hull.points, vertices.begin(),
                           [](Vec<2, double> point) { return widened(point); });
    return vertices;
}

std::vector<Point> verticesOf(const Dop<2, double>& dop)
{
    return verticesOf(outlineOf(dop));
}

/// Adds the points at which a side of each of three slabs meet, unless another slab cuts them off.
void addVertices(std::vector<Point>& vertices, const Dop<3, double>& dop, std::array<std::size_t, 3> slabs)
{
    const auto axis = [](std::size_t slab) { return widened(Dop<3, double>::axes[slab]); };
    const std::array duals{perpendicularTo(axis(slabs[1]), axis(slabs[2])),
                           perpendicularTo(axis(slabs[2]), axis(slabs[0])),
                           perpendicularTo(axis(slabs[0]), axis(slabs[1]))};
    const double determinant = dot(axis(slabs[0]), duals[0]);
    const double slack = 1e-12 * (std::ranges::max(dop.max) - std::ranges::min(dop.min));
    for (unsigned sides = 0; sides < 8 && determinant != 0; ++sides) {
        Point vertex;
        for (std::size_t i = 0; i < slabs.size(); ++i)
            vertex =
                vertex + duals[i] * (((sides >> i & 1U) != 0 ? dop.max : dop.min)[slabs[i]] / determinant);
        bool isInside = true;
        for (std::size_t slab = 0; slab < dop.min.size() && isInside; ++slab) {
            const double along = dot(vertex, axis(slab));
            isInside = along >= dop.min[slab] - slack && along <= dop.max[slab] + slack;
        }
        if (isInside)
            vertices.push_back(vertex);
    }
}

std::vector<Point> verticesOf(const Dop<3, double>& dop)
{
    std::vector<Point> vertices;
    for (std::size_t third = 0; third < dop.min.size(); ++third) {
        for (std::size_t second = 0; second < third; ++second) {
            for (std::size_t first = 0; first < second; ++first)
                addVertices(vertices, dop, {first, second, third});
        }
    }
    return vertices;
}

template <class Convex>
Geometry silhouetteOf(const Convex& convex, const Projection& projection)
{
    return geometryOf({.kind = ShapeKind::Polygon, .points = projection.outlineOf(verticesOf(convex))});
}

template <int Dim>
Geometry silhouetteOf(const Sphere<Dim, double>& sphere, const Projection& projection)
{
    return Ball{projection.flat(widened(sphere.center)), sphere.radius};
}

} // namespace

Geometry BoundingVolume::silhouette(const Projection& projection) const
{
    return translated(visit([&](const auto& own) { return silhouetteOf(own, projection); }),
                      projection.flat(m_at));
}

} // namespace gridtune
