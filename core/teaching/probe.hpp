#pragma once

#include "core/targets/rules.hpp"

namespace gridtune {

/// A shape that the user asks the tree about. It meets the stored objects of every layer.
using Probe = std::variant<Bounds, Ball, Segment>;

Guest guestOf(const Probe& probe);
/// The exact test. Touching counts.
bool probeTouches(const Probe& probe, const Geometry& geometry);

} // namespace gridtune
