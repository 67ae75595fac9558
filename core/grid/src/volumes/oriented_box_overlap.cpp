// Two boxes are apart if their shadows on some line are. The lines to try are the boxes' axes and, in 3D,
// those at right angles to one axis of each.

#include <gridtune/convex.hpp>

#include "wide_vec.hpp"

#include <limits>

namespace gridtune {
namespace {

using namespace detail;

template <int Dim, class Scalar>
double halfShadow(const OrientedBox<Dim, Scalar>& box, const WideVec<Dim>& line)
{
    // The axes are at right angles only to within their rounding.
    const double doubt = 4 * Dim * largestPart(line) * std::numeric_limits<Scalar>::epsilon();
    double half = 0;
    for (int i = 0; i < Dim; ++i)
        half += box.halfSize[i] * (std::abs(dot(wide(box.axes[i]), line)) + doubt);
    return half;
}

/// Sound for a `line` of any length and direction, such as the noise that parallel edges give.
template <int Dim, class Scalar>
bool areApartOn(const WideVec<Dim>& line, const OrientedBox<Dim, Scalar>& a,
                const OrientedBox<Dim, Scalar>& b)
{
    return std::abs(dot(wide(b.center) - wide(a.center), line)) > halfShadow(a, line) + halfShadow(b, line);
}

template <class Scalar>
bool areApartEdgeToEdge(const OrientedBox<3, Scalar>& a, const OrientedBox<3, Scalar>& b)
{
    for (const Vec<3, Scalar>& edgeOfA : a.axes) {
        for (const Vec<3, Scalar>& edgeOfB : b.axes) {
            if (areApartOn(crossProduct(wide(edgeOfA), wide(edgeOfB)), a, b))
                return true;
        }
    }
    return false;
}

} // namespace

template <int Dim, class Scalar>
bool overlaps(const OrientedBox<Dim, Scalar>& a, const OrientedBox<Dim, Scalar>& b)
{
    for (int i = 0; i < Dim; ++i) {
        if (areApartOn(wide(a.axes[i]), a, b) || areApartOn(wide(b.axes[i]), a, b))
            return false;
    }
    if constexpr (Dim == 3)
        return !areApartEdgeToEdge(a, b);
    else
        return true;
}

template bool overlaps(const OrientedBox<2, float>&, const OrientedBox<2, float>&);
template bool overlaps(const OrientedBox<3, float>&, const OrientedBox<3, float>&);
template bool overlaps(const OrientedBox<2, double>&, const OrientedBox<2, double>&);
template bool overlaps(const OrientedBox<3, double>&, const OrientedBox<3, double>&);

} // namespace gridtune
