#pragma once

#include "core/reference/validation.hpp"
#include "core/scene/selection.hpp"
#include "core/targets/pipeline.hpp"
#include "ui/canvas/easel.hpp"

#include <QPainterPath>

namespace gridtune::ui {

/// In pixels: how far from its place an emitter's mark reaches.
inline constexpr double emitterMarkSize = 9;
/// The mark of an emitter.
QPolygonF diamondAt(QPointF center, double size);

/// A shape's border in pixels. A point gets a small circle.
QPainterPath pathOf(const Geometry& geometry, const ViewTransform& view);

/// Each body in its layer's colour, with a bright border if it collides.
void paintBodies(const Easel& easel, const FrameResult& result, Sight sight);
void paintEmitters(const Easel& easel, const Scene& scene, Sight sight);
void paintSelection(const Easel& easel, const Scene& scene, const Selection& selection, Sight sight);
/// Rings and links the pairs on which Boost.Geometry disagrees.
void paintDisagreements(const Easel& easel, const Frame& frame, const Verdict& verdict);

} // namespace gridtune::ui
