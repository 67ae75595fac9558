#pragma once

// Moving and removing things. What loses its carrier stays where it is in the frame shown.

#include "core/scene/editing/selection.hpp"

namespace gridtune {

/// Whether any of it has a velocity or a path, rides or chases.
bool isAnyMoving(const Scene& scene, const Selection& selection);

/// An object with a velocity gets the start that brings it to its new place in `frame`. A path moves with its
/// object, and a rider whose carrier moves too keeps its offset.
void move(Scene& scene, const Selection& selection, Point offset, int frame);
void remove(Scene& scene, const Selection& selection, const Sight& sight);
/// With all that is in it, and the queries that it carries.
void removeLayer(Scene& scene, Layer layer, const Sight& sight);

} // namespace gridtune
