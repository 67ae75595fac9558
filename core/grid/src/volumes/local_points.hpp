#pragma once

#include "wide_vec.hpp"

#include <gridtune/volumes.hpp>

#include <span>
#include <vector>

namespace gridtune::detail {

/// A copy of some points around the origin, scaled to reach from 1 to 2 along their longest axis.
/// Their precision then does not depend on where they were, and a tolerance can be a constant.
template <int Dim>
class LocalPoints {
public:
    template <class Scalar>
    LocalPoints(std::span<const Vec<Dim, Scalar>> points, const Box<Dim, Scalar>& bounds)
        : m_origin(wide(toCentered(bounds).center))
    {
        const double reach =
            std::max(largestPart(wide(bounds.min) - m_origin), largestPart(wide(bounds.max) - m_origin));
        // A power of two changes no digit.
        m_unit = reach > 0 ? std::ldexp(1.0, std::ilogb(reach)) : 1;
        m_points.reserve(points.size());
        for (const Vec<Dim, Scalar>& point : points)
            m_points.push_back((wide(point) - m_origin) / m_unit);
    }

    std::span<const WideVec<Dim>> points() const { return m_points; }
    WideVec<Dim> toWorld(const WideVec<Dim>& local) const { return m_origin + local * m_unit; }

private:
    WideVec<Dim> m_origin;
    double m_unit = 1;
    std::vector<WideVec<Dim>> m_points;
};

/// The two points that lie farthest against and along a direction.
template <int Dim>
struct Extremes {
    WideVec<Dim> first;
    WideVec<Dim> last;
    double min = 0; ///< The dot product of `first` with the direction.
    double max = 0;
};

/// `points` must not be empty.
template <int Dim>
Extremes<Dim> extremesAlong(const WideVec<Dim>& direction, std::span<const WideVec<Dim>> points)
{
    const double start = dot(points.front(), direction);
    Extremes<Dim> found{points.front(), points.front(), start, start};
    for (const WideVec<Dim>& point : points) {
        const double along = dot(point, direction);
        if (along < found.min) {
            found.min = along;
            found.first = point;
        } else if (along > found.max) {
            found.max = along;
            found.last = point;
        }
    }
    return found;
}

} // namespace gridtune::detail
