#include <gridtune/fit.hpp>

#include "wide_vec.hpp"

#include <numbers>

namespace gridtune {
namespace {

using namespace detail;

template <int Dim>
double productOf(const WideVec<Dim>& sides)
{
    double product = 1;
    for (int axis = 0; axis < Dim; ++axis)
        product *= sides[axis];
    return product;
}

} // namespace

template <int Dim, class Scalar>
double measureOf(const Box<Dim, Scalar>& box)
{
    return productOf(wide(box.max) - wide(box.min));
}

template <int Dim, class Scalar>
double measureOf(const Sphere<Dim, Scalar>& sphere)
{
    const double disc = std::numbers::pi * sphere.radius * sphere.radius;
    return Dim == 2 ? disc : disc * sphere.radius * 4 / 3;
}

template <int Dim, class Scalar>
double measureOf(const OrientedBox<Dim, Scalar>& box)
{
    return productOf(wide(box.halfSize) * 2.0);
}

template <class Scalar>
double measureOf(const Hull<Scalar>& hull)
{
    const auto spoke = [&](std::size_t i) { return wide(hull.points[i]) - wide(hull.points.front()); };
    double twice = 0;
    for (std::size_t i = 2; i < hull.points.size(); ++i)
        twice += dot(turnedLeft(spoke(i - 1)), spoke(i));
    return std::abs(twice) / 2;
}

template double measureOf(const Box<2, float>&);
template double measureOf(const Box<3, float>&);
template double measureOf(const Box<2, double>&);
template double measureOf(const Box<3, double>&);

template double measureOf(const Sphere<2, float>&);
template double measureOf(const Sphere<3, float>&);
template double measureOf(const Sphere<2, double>&);
template double measureOf(const Sphere<3, double>&);

template double measureOf(const OrientedBox<2, float>&);
template double measureOf(const OrientedBox<3, float>&);
template double measureOf(const OrientedBox<2, double>&);
template double measureOf(const OrientedBox<3, double>&);

template double measureOf(const Hull<float>&);
template double measureOf(const Hull<double>&);

} // namespace gridtune
