#pragma once

#include "core/scene/object.hpp"

namespace gridtune {

/// A spot on an object that can be dragged to reshape it.
struct Handle {
    enum class Role { Radius, Corner, Vertex, Turn };

    Role role = Role::Vertex;
    std::size_t index = 0; ///< Of the corner or vertex.
    Point at;
};

/// The handle that turns the object stands `turnGap` clear of it.
std::vector<Handle> handlesOf(const Object& object, double turnGap);

/// `object` with one of its handles dragged to `to`. A box keeps its opposite corner in place.
Object reshaped(Object object, const Handle& handle, Point to);

} // namespace gridtune
