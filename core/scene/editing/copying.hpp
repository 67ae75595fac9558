#pragma once

// Copying things out of a scene, and into one.

#include "core/scene/editing/selection.hpp"

namespace gridtune {

/// A scene with the selection in it. Each other object that the selection has a link to is there as a
/// placeholder, at its place in the frame shown, with an id such as "original:player".
Scene extract(const Scene& scene, const Selection& selection, const Sight& sight = {});

/// Adds the objects, emitters and queries of `other`, with layers matched by name, and selects them. They get
/// new ids if any of theirs is taken, and their links follow. A link to a placeholder goes to the original if
/// `scene` has it, and otherwise ends.
Result<Selection> append(Scene& scene, const Scene& other);

} // namespace gridtune
