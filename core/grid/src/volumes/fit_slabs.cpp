// The volumes whose axes are fixed: the box and the k-DOP.

#include <gridtune/detail/arithmetic.hpp>
#include <gridtune/fit.hpp>

#include <algorithm>
#include <cmath>

namespace gridtune {
namespace {

/// Never below the true value, nor below what `dot` gives. The parts of `direction` are 0, 1 or -1.
template <int Dim, class Scalar>
Scalar dotRoundedUp(const Vec<Dim, Scalar>& point, const Vec<Dim, Scalar>& direction)
{
    Scalar sum = point.x * direction.x;
    for (int axis = 1; axis < Dim; ++axis)
        sum = detail::sumRoundedUp(sum, point[axis] * direction[axis]);
    return sum;
}

template <int Dim, class Scalar>
Scalar reachAlong(const Vec<Dim, Scalar>& direction, std::span<const Vec<Dim, Scalar>> points)
{
    Scalar reach = dotRoundedUp(points.front(), direction);
    for (const Vec<Dim, Scalar>& point : points)
        reach = std::max(reach, dotRoundedUp(point, direction));
    return reach;
}

} // namespace

template <int Dim, class Scalar>
std::optional<Box<Dim, Scalar>> fitBox(std::span<const Vec<Dim, Scalar>> points)
{
    if (points.empty())
        return std::nullopt;
    Box<Dim, Scalar> box{points.front(), points.front()};
    for (const Vec<Dim, Scalar>& point : points) {
        for (int axis = 0; axis < Dim; ++axis) {
            if (!std::isfinite(point[axis]))
                return std::nullopt;
            box.min[axis] = std::min(box.min[axis], point[axis]);
            box.max[axis] = std::max(box.max[axis], point[axis]);
        }
    }
    return box;
}

template <int Dim, class Scalar>
std::optional<Dop<Dim, Scalar>> fitDop(std::span<const Vec<Dim, Scalar>> points)
{
    const auto box = fitBox(points);
    if (!box)
        return std::nullopt;
    Dop<Dim, Scalar> dop;
    for (int i = 0; i < Dop<Dim, Scalar>::axisCount; ++i) {
        const Vec<Dim, Scalar>& axis = Dop<Dim, Scalar>::axes[i];
        dop.min[i] = i < Dim ? box->min[i] : -reachAlong(axis * Scalar{-1}, points);
        dop.max[i] = i < Dim ? box->max[i] : reachAlong(axis, points);
    }
    return dop;
}

template std::optional<Box<2, float>> fitBox(std::span<const Vec<2, float>>);
template std::optional<Box<3, float>> fitBox(std::span<const Vec<3, float>>);
template std::optional<Box<2, double>> fitBox(std::span<const Vec<2, double>>);
template std::optional<Box<3, double>> fitBox(std::span<const Vec<3, double>>);

template std::optional<Dop<2, float>> fitDop(std::span<const Vec<2, float>>);
template std::optional<Dop<3, float>> fitDop(std::span<const Vec<3, float>>);
template std::optional<Dop<2, double>> fitDop(std::span<const Vec<2, double>>);
template std::optional<Dop<3, double>> fitDop(std::span<const Vec<3, double>>);

} // namespace gridtune
