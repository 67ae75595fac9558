#pragma once

#include "core/reference/validation.hpp"
#include "core/scene/editing/selection.hpp"
#include "ui/canvas/paint_context.hpp"

// What goes over the bodies.

namespace gridtune::ui {

/// In pixels: how far from its place an emitter's mark reaches.
inline constexpr double emitterMarkSize = 9;
/// The mark of an emitter.
QPolygonF diamondAt(QPointF center, double size);

/// The outline of each body's bounding volume.
void paintVolumes(const PaintContext& context, const Frame& frame, Volume volume, const Sight& sight);
void paintEmitters(const PaintContext& context, const Scene& scene, const Sight& sight);
void paintSelection(const PaintContext& context, const Scene& scene, const Selection& selection,
                    const Sight& sight);
/// Rings and links the pairs and the query results on which Boost.Geometry disagrees.
void paintDisagreements(const PaintContext& context, const Frame& frame, const Verdict& verdict);

} // namespace gridtune::ui
