#include "core/scene/contact.hpp"

#include "core/scene/chain.hpp"
#include "core/scene/swept_contact.hpp"

#include <gridtune/fixed.hpp>
#include <gridtune/volumes.hpp>

namespace gridtune {
namespace {

bool chainsTouch(const Chain& a, const Chain& b)
{
    const double reach = a.radius() + b.radius();
    for (std::size_t i = 0; i < a.segmentCount(); ++i) {
        const Segment segment = a.segment(i);
        for (std::size_t j = 0; j < b.segmentCount(); ++j) {
            if (isWithin(segment, b.segment(j), reach))
                return true;
        }
    }
    return a.encloses(b.start()) || b.encloses(a.start());
}

/// `b` is a ball or an upright box. `convert` gives the numbers to test in.
template <class Convert>
bool ballTouches(const Ball& a, const Geometry& b, const Convert& convert)
{
    const auto sphereOf = [&](const Ball& ball) {
        return Sphere<3, decltype(convert(0.0))>{narrowed<3>(ball.center, convert), convert(ball.radius)};
    };
    if (const auto* ball = std::get_if<Ball>(&b))
        return overlaps(sphereOf(a), sphereOf(*ball));
    const auto& box = std::get<Bounds>(b);
    return overlaps(sphereOf(a), Box<3, decltype(convert(0.0))>{narrowed<3>(box.min, convert),
                                                                narrowed<3>(box.max, convert)});
}

bool ballTouches(const Ball& a, const Geometry& b, Numbers numbers)
{
    return numbers == Numbers::Fixed ? ballTouches(a, b, Fixed::nearest)
                                     : ballTouches(a, b, [](double value) { return value; });
}

} // namespace

bool touches(const Geometry& a, const Geometry& b, Numbers numbers)
{
    return overlaps(boundsOf(a), boundsOf(b)) && touchesWithinBounds(a, b, numbers);
}

bool touches(const Body& a, const Body& b, Numbers numbers)
{
    return overlaps(boundsOf(a), boundsOf(b)) && touchesWithinBounds(a, b, numbers);
}

bool touchesWithinBounds(const Body& a, const Body& b, Numbers numbers)
{
    if (!a.isSwept() && !b.isSwept())
        return touchesWithinBounds(a.geometry, b.geometry, numbers);
    // As `b` sees it, `a` goes back in time by the difference of their travels.
    return touches(a.geometry, b.geometry, numbers) ||
           (a.travel != b.travel && runsInto(a.geometry, b.travel - a.travel, b.geometry));
}

bool touchesWithinBounds(const Geometry& a, const Geometry& b, Numbers numbers)
{
    for (const Geometry* geometry : {&a, &b}) {
        if (const auto* figure = std::get_if<Figure>(geometry))
            return chainsTouch(Chain(a, figure->at), Chain(b, figure->at));
    }
    if (const auto* ball = std::get_if<Ball>(&a))
        return ballTouches(*ball, b, numbers);
    if (const auto* ball = std::get_if<Ball>(&b))
        return ballTouches(*ball, a, numbers);
    return true;
}

} // namespace gridtune
