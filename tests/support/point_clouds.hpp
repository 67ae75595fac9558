#pragma once

// Seeded points for the tests and the benchmark of the fits.

#include "core/base/random.hpp"
#include "core/grid/src/volumes/wide_vec.hpp"

#include <vector>

namespace gridtune::test {

using detail::vecCast;
using detail::wide;
using detail::WideAxes;
using detail::WideVec;

template <int Dim, class Scalar = double>
using Cloud = std::vector<Vec<Dim, Scalar>>;

/// From -1 to 1 along each axis.
template <int Dim>
WideVec<Dim> inCube(Random& random)
{
    WideVec<Dim> point;
    for (int axis = 0; axis < Dim; ++axis)
        point[axis] = random.between(-1, 1);
    return point;
}

template <int Dim>
WideVec<Dim> onSphere(Random& random)
{
    return detail::unitAlong(inCube<Dim>(random));
}

/// Whole numbers from -3 to 3, so that points repeat and share lines, planes and circles.
template <int Dim>
WideVec<Dim> onLattice(Random& random)
{
    return wide(vecCast<int>(inCube<Dim>(random) * 3.99));
}

template <int Dim>
Cloud<Dim> cloudOf(std::size_t count, WideVec<Dim> (*draw)(Random&), Random& random)
{
    Cloud<Dim> cloud(count);
    for (WideVec<Dim>& point : cloud)
        point = draw(random);
    return cloud;
}

template <int Dim>
WideAxes<Dim> randomAxes(Random& random)
{
    const WideVec<Dim> first = onSphere<Dim>(random);
    if constexpr (Dim == 2) {
        return {first, detail::turnedLeft(first)};
    } else {
        const WideVec<3> second = detail::unitAlong(detail::crossProduct(first, onSphere<3>(random)));
        return {first, second, detail::crossProduct(first, second)};
    }
}

/// `point` stretched by `scale` and then laid along `axes`.
template <int Dim>
WideVec<Dim> placed(const WideVec<Dim>& point, const WideVec<Dim>& scale, const WideAxes<Dim>& axes)
{
    WideVec<Dim> sum;
    for (int axis = 0; axis < Dim; ++axis)
        sum = sum + axes[axis] * (point[axis] * scale[axis]);
    return sum;
}

/// Of the cube from -1 to 1. Bit k of an index is set on the upper side of axis k.
template <int Dim>
Cloud<Dim> cubeCorners()
{
    Cloud<Dim> corners(1U << Dim);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        for (int axis = 0; axis < Dim; ++axis)
            corners[i][axis] = (i >> axis & 1U) != 0 ? 1 : -1;
    }
    return corners;
}

template <class To, int Dim, class From>
Cloud<Dim, To> cloudCast(const Cloud<Dim, From>& cloud)
{
    Cloud<Dim, To> cast(cloud.size());
    std::ranges::transform(cloud, cast.begin(), vecCast<To, Dim, From>);
    return cast;
}

} // namespace gridtune::test
