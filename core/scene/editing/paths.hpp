#pragma once

// Editing an object's path. Places are in the world, where a `Path` measures from the object's start.

#include "core/scene/editing/handles.hpp"

namespace gridtune {

/// The start, the waypoints, and for a loop the start again. Empty if the object has no path.
std::vector<Point> routeOf(const Object& object);

/// One on the start and on each waypoint, and one for a new waypoint in the middle of each leg that is at
/// least `shortestLeg` long.
std::vector<Handle> pathHandlesOf(const Object& object, double shortestLeg);

/// `object` with one of those dragged to `to`. The rest of its path stays in place.
Object rerouted(Object object, const Handle& handle, Point to);
/// They are measured from its start. A path replaces its velocity, and with no waypoints it has no path.
void setWaypoints(Object& object, std::vector<Point> waypoints);
/// Without its last one, the object stands still.
Object withoutWaypoint(Object object, std::size_t index);

} // namespace gridtune
