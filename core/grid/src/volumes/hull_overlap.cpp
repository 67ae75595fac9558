// Two hulls are apart if one passes under the other wherever they share an x. It is enough to compare each
// corner of the two facing sides with the edge across from it, which is one walk from left to right. Unlike
// a search for a separating axis, that needs no test but the exact one of three points.

#include <gridtune/convex.hpp>

#include "wide_vec.hpp"

#include <span>

namespace gridtune {
namespace {

using namespace detail;

/// The corners under a hull, from left to right.
template <class Scalar>
class Underside {
public:
    Underside(std::span<const Vec<2, Scalar>> corners, Vec<2, Scalar> offset)
        : m_corners(corners), m_offset(offset)
    {
        const auto [first, last] = std::ranges::minmax_element(
            corners, [&](const auto& a, const auto& b) { return comesBefore(a + offset, b + offset); });
        m_first = first - corners.begin();
        m_last = last - corners.begin();
    }

    /// That of the hull turned by a half about the origin, which was its top.
    Underside upsideDown() const
    {
        Underside turned = *this;
        std::swap(turned.m_first, turned.m_last);
        turned.m_sign = -m_sign;
        return turned;
    }

    std::size_t size() const { return wrapped(m_last + m_corners.size() - m_first) + 1; }
    WideVec<2> operator[](std::size_t i) const
    {
        return wide(m_corners[wrapped(m_first + i)] + m_offset) * m_sign;
    }

private:
    std::size_t wrapped(std::size_t i) const { return i < m_corners.size() ? i : i - m_corners.size(); }

    std::span<const Vec<2, Scalar>> m_corners;
    Vec<2, Scalar> m_offset;
    std::size_t m_first = 0;
    std::size_t m_last = 0;
    double m_sign = 1;
};

/// Whether no corner of `turned`, once it is turned back, is on or above `roof`.
template <class Scalar>
bool cornersPassUnder(const Underside<Scalar>& turned, const Underside<Scalar>& roof)
{
    std::size_t next = 0;
    for (std::size_t i = turned.size(); i-- > 0;) {
        const WideVec<2> corner = turned[i] * -1.0;
        while (next < roof.size() && roof[next].x < corner.x)
            ++next;
        if (next == roof.size())
            break;
        const bool reaches = next == 0 ? corner.x == roof[0].x && corner.y >= roof[0].y
                                       : orientation(roof[next - 1], roof[next], corner) >= 0;
        if (reaches)
            return false;
    }
    return true;
}

template <class Scalar>
bool passesUnder(const Underside<Scalar>& lower, const Underside<Scalar>& upper)
{
    const Underside<Scalar> top = lower.upsideDown();
    return cornersPassUnder(top, upper) && cornersPassUnder(upper, top);
}

} // namespace

template <class Scalar>
bool overlaps(const Hull<Scalar>& a, const Hull<Scalar>& b, Vec<2, Scalar> offsetOfB)
{
    if (a.points.empty() || b.points.empty())
        return false;
    const Underside<Scalar> ofA(a.points, {});
    const Underside<Scalar> ofB(b.points, offsetOfB);
    return !passesUnder(ofA, ofB) && !passesUnder(ofB, ofA);
}

template bool overlaps(const Hull<float>&, const Hull<float>&, Vec<2, float>);
template bool overlaps(const Hull<double>&, const Hull<double>&, Vec<2, double>);

} // namespace gridtune
