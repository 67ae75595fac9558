#pragma once

// What a grid refuses.

#include "entry.hpp"
#include "lattice.hpp"

#include <gridtune/status.hpp>

namespace gridtune::detail {

template <class Scalar>
constexpr Scalar largestCoordinate()
{
    if constexpr (std::same_as<Scalar, Fixed>)
        return fixedLimit;
    else
        return std::numeric_limits<Scalar>::max();
}

/// Every comparison with a NaN is false, so this refuses those too.
template <int Dim, class Scalar>
bool isValid(const Box<Dim, Scalar>& box)
{
    constexpr auto largest = largestCoordinate<Scalar>();
    constexpr Scalar least = -largest;
    bool valid = true;
    for (int axis = 0; axis < Dim; ++axis) {
        valid &= least <= box.min[axis];
        valid &= box.min[axis] <= box.max[axis];
        valid &= box.max[axis] <= largest;
    }
    return valid;
}

template <int Dim, class Scalar>
bool isValid(const Vec<Dim, Scalar>& point)
{
    return isValid(Box<Dim, Scalar>{point, point});
}

template <int Dim, class Scalar>
bool isValid(const Sphere<Dim, Scalar>& sphere)
{
    return isValid(sphere.center) && sphere.radius >= 0 && sphere.radius <= largestCoordinate<Scalar>();
}

template <int Dim, class Scalar>
bool isValid(const Ray<Dim, Scalar>& ray)
{
    return isValid(ray.from) && isValid(ray.to);
}

template <int Dim, class Scalar>
Status checkSettings(const Settings<Dim, Scalar>& settings)
{
    const bool hasWorld = settings.world != Box<Dim, Scalar>{};
    if (hasWorld && !(isValid(settings.world) && Lattice<Dim, Scalar>::canDivide(settings.world)))
        return Status::BadWorld;
    if (settings.maxDepth < 0 || settings.maxDepth > largestDepth)
        return Status::BadMaxDepth;
    if (settings.cellLimit < 1 || settings.cellLimit > largestCellLimit)
        return Status::BadCellLimit;
    return settings.maxIds > largestMaxIds ? Status::BadMaxIds : Status::Ok;
}

inline Status checkQuery(bool validShape, Layer layer)
{
    if (!validShape)
        return Status::BadBox;
    return layer < maxLayers || layer == anyLayer ? Status::Ok : Status::BadLayer;
}

} // namespace gridtune::detail
