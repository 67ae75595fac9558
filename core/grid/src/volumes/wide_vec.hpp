#pragma once

// The fits and the tests of convex volumes work in double, whatever their points are stored in.

#include <gridtune/detail/arithmetic.hpp>
#include <gridtune/geometry.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace gridtune::detail {

template <int Dim>
using WideVec = Vec<Dim, double>;

/// Of length 1, at right angles, and right-handed.
template <int Dim>
using WideAxes = std::array<WideVec<Dim>, Dim>;

template <class To, int Dim, class From>
constexpr Vec<Dim, To> vecCast(const Vec<Dim, From>& from)
{
    Vec<Dim, To> to;
    for (int axis = 0; axis < Dim; ++axis)
        to[axis] = static_cast<To>(from[axis]);
    return to;
}

template <int Dim, class Scalar>
constexpr WideVec<Dim> wide(const Vec<Dim, Scalar>& vec)
{
    return vecCast<double>(vec);
}

/// Orders by x, and then by y.
template <class Scalar>
constexpr bool comesBefore(const Vec<2, Scalar>& a, const Vec<2, Scalar>& b)
{
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

template <int Dim>
WideVec<Dim> absolute(WideVec<Dim> vec)
{
    for (int axis = 0; axis < Dim; ++axis)
        vec[axis] = std::abs(vec[axis]);
    return vec;
}

template <int Dim>
double largestPart(const WideVec<Dim>& vec)
{
    double largest = 0;
    for (int axis = 0; axis < Dim; ++axis)
        largest = std::max(largest, std::abs(vec[axis]));
    return largest;
}

/// `vec` must not be zero. It is scaled first, as the square of a tiny one underflows.
template <int Dim>
WideVec<Dim> unitAlong(const WideVec<Dim>& vec)
{
    const WideVec<Dim> scaled = vec / largestPart(vec);
    return scaled / std::sqrt(dot(scaled, scaled));
}

inline WideVec<2> turnedLeft(const WideVec<2>& vec)
{
    return {-vec.y, vec.x};
}

inline WideVec<3> crossProduct(const WideVec<3>& a, const WideVec<3>& b)
{
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Axes whose third lies along `normal`, which must not be zero.
inline WideAxes<3> axesAbout(const WideVec<3>& normal)
{
    const WideVec<3> third = unitAlong(normal);
    const WideVec<3> aside = std::abs(third.y) < 0.7 ? WideVec<3>{0, 1, 0} : WideVec<3>{0, 0, 1};
    const WideVec<3> first = unitAlong(crossProduct(aside, third));
    return {first, crossProduct(third, first), third};
}

} // namespace gridtune::detail
