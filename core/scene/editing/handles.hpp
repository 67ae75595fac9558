#pragma once

#include "core/scene/object.hpp"
#include "core/scene/scene_query.hpp"

namespace gridtune {

/// A spot that can be dragged to reshape an object, its path or a query.
struct Handle {
    enum class Role { Radius, Corner, Vertex, Turn, PathStart, Waypoint, NewWaypoint };

    Role role = Role::Vertex;
    std::size_t index = 0; ///< Of the corner, vertex or waypoint.
    Point at;

    bool isOnPath() const { return role >= Role::PathStart; }
};

/// The handle that turns the object stands `turnGap` clear of it.
std::vector<Handle> handlesOf(const Object& object, double turnGap);

/// `object` with one of its handles dragged to `to`. A box keeps its opposite corner in place.
Object reshaped(Object object, const Handle& handle, Point to);

/// Those of a query that makes this search: its radius, its corners, the end of its ray, or its range.
std::vector<Handle> handlesOf(const Query::Form& form);
/// The same for a query, which made the search `shown` when the drag began.
SceneQuery reshaped(SceneQuery query, const Query::Form& shown, const Handle& handle, Point to);
/// The middle of its shape, the start of its ray, or its point.
Point anchorOf(const Query::Form& form);

} // namespace gridtune
