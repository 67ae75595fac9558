// The corners and the measure of a k-DOP, from its sides.

#include "wide_vec.hpp"

#include <gridtune/fit.hpp>

namespace gridtune {
namespace {

using namespace detail;

/// The points p with `dot(p, normal) <= limit`.
template <int Dim>
struct Side {
    WideVec<Dim> normal;
    double limit = 0;
};

/// With the least corner of the k-DOP's box as the origin, which keeps the digits of one far away.
template <int Dim, class Scalar>
Dop<Dim, double> atOrigin(const Dop<Dim, Scalar>& dop)
{
    Dop<Dim, double> copy;
    std::ranges::copy(dop.min, copy.min.begin());
    std::ranges::copy(dop.max, copy.max.begin());
    WideVec<Dim> offset;
    for (int axis = 0; axis < Dim; ++axis)
        offset[axis] = -copy.min[axis];
    return translated(copy, offset);
}

template <int Dim, class Scalar>
Side<Dim> upperSide(const Dop<Dim, Scalar>& dop, int axis)
{
    return {Dop<Dim, double>::axes[axis], dop.max[axis]};
}

template <int Dim, class Scalar>
Side<Dim> lowerSide(const Dop<Dim, Scalar>& dop, int axis)
{
    return {Dop<Dim, double>::axes[axis] * -1.0, -dop.min[axis]};
}

/// Counter-clockwise from +x, with each side moved in until it touches the octagon.
template <class Scalar>
std::array<Side<2>, 8> tightSides(const Dop<2, Scalar>& dop)
{
    std::array sides{upperSide(dop, 0), upperSide(dop, 2), upperSide(dop, 1), lowerSide(dop, 3),
                     lowerSide(dop, 0), lowerSide(dop, 2), lowerSide(dop, 1), upperSide(dop, 3)};
    const auto limit = [&](int i) -> double& { return sides[(i + 8) % 8].limit; };
    for (int i = 0; i < 8; i += 2)
        limit(i) = std::min({limit(i), (limit(i - 1) + limit(i + 1)) / 2, limit(i - 2) + limit(i + 1),
                             limit(i - 1) + limit(i + 2)});
    for (int i = 1; i < 8; i += 2)
        limit(i) = std::min(limit(i), limit(i - 1) + limit(i + 1));
    return sides;
}

WideVec<2> cornerOf(const Side<2>& straight, const Side<2>& diagonal)
{
    return straight.normal * straight.limit +
           (diagonal.normal - straight.normal) * (diagonal.limit - straight.limit);
}

std::vector<WideVec<3>> clipped(const std::vector<WideVec<3>>& polygon, const Side<3>& side)
{
    std::vector<WideVec<3>> inside;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const WideVec<3>& from = polygon[i];
        const WideVec<3>& to = polygon[(i + 1) % polygon.size()];
        const double fromHeight = dot(from, side.normal) - side.limit;
        const double toHeight = dot(to, side.normal) - side.limit;
        if (fromHeight <= 0)
            inside.push_back(from);
        if ((fromHeight <= 0) != (toHeight <= 0))
            inside.push_back(from + (to - from) * (fromHeight / (fromHeight - toHeight)));
    }
    return inside;
}

/// What the other axes leave of a large square on `side`. Counter-clockwise from outside.
std::vector<WideVec<3>> faceOf(const Dop<3, double>& dop, int axis, const Side<3>& side)
{
    const WideAxes<3> axes = axesAbout(side.normal);
    const WideVec<3> foot = side.normal * (side.limit / dot(side.normal, side.normal));
    const double reach = 2 * (dop.max[0] + dop.max[1] + dop.max[2]);
    std::vector face{foot + axes[0] * reach, foot + axes[1] * reach, foot - axes[0] * reach,
                     foot - axes[1] * reach};
    for (int other = 0; other < Dop<3, double>::axisCount; ++other) {
        if (other != axis)
            face = clipped(clipped(face, lowerSide(dop, other)), upperSide(dop, other));
    }
    return face;
}

/// The sum of the pyramids from the origin to each face.
double volumeOf(const Dop<3, double>& dop)
{
    double sixfold = 0;
    for (int axis = 0; axis < Dop<3, double>::axisCount; ++axis) {
        for (const Side<3>& side : {lowerSide(dop, axis), upperSide(dop, axis)}) {
            const std::vector<WideVec<3>> face = faceOf(dop, axis, side);
            for (std::size_t i = 2; i < face.size(); ++i)
                sixfold += dot(face[0], crossProduct(face[i - 1] - face[0], face[i] - face[0]));
        }
    }
    const double box = dop.max[0] * dop.max[1] * dop.max[2];
    return std::max(0.0, std::min(sixfold / 6, box));
}

} // namespace

template <class Scalar>
Hull<Scalar> outlineOf(const Dop<2, Scalar>& dop)
{
    const std::array<Side<2>, 8> sides = tightSides(dop);
    std::array<Vec<2, Scalar>, 8> corners;
    for (int i = 0; i < 8; i += 2) {
        corners[i] = vecCast<Scalar>(cornerOf(sides[i], sides[(i + 7) % 8]));
        corners[i + 1] = vecCast<Scalar>(cornerOf(sides[i], sides[i + 1]));
    }
    return fitHull(corners).value_or(Hull<Scalar>{});
}

template <int Dim, class Scalar>
double measureOf(const Dop<Dim, Scalar>& dop)
{
    if constexpr (Dim == 2)
        return measureOf(outlineOf(atOrigin(dop)));
    else
        return volumeOf(atOrigin(dop));
}

template Hull<float> outlineOf(const Dop<2, float>&);
template Hull<double> outlineOf(const Dop<2, double>&);

template double measureOf(const Dop<2, float>&);
template double measureOf(const Dop<3, float>&);
template double measureOf(const Dop<2, double>&);
template double measureOf(const Dop<3, double>&);

} // namespace gridtune
