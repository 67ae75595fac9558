#pragma once

#include "core/scene/frame.hpp"

namespace gridtune {

/// Whether `a` comes to touch `b` as it moves straight by `shift`. The two must be apart before it moves.
///
/// It takes only sums and products, with no root or division. So every machine gives the same answer, and a
/// graze in whole numbers is exact.
bool runsInto(const Geometry& a, Point shift, const Geometry& b);

/// The body as it was a `share` of the way through its frame: at the start of its path for 0, and as it is
/// for 1. It keeps the part of its path that it had covered by then.
Body partWay(Body body, double share);

/// The share of their frame after which two bodies first touch, to six digits. They must collide.
double timeOfImpact(const Body& a, const Body& b);

} // namespace gridtune
