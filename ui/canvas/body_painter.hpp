#pragma once

#include "core/reference/validation.hpp"
#include "ui/canvas/crowd_painter.hpp"

#include <QPainterPath>

namespace gridtune::ui {

/// In pixels: how far from its place an emitter's mark reaches.
inline constexpr double emitterMarkSize = 9;
/// The mark of an emitter.
QPolygonF diamondAt(QPointF center, double size);

/// Whether it has no inside to fill.
bool isLine(const Geometry& geometry);
/// A shape's border in pixels. A point gets a small circle.
QPainterPath pathOf(const Geometry& geometry, const ViewTransform& view, const Grain& grain = {});
/// A point gets a small one.
double radiusOnScreen(const Ball& ball, const ViewTransform& view, const Grain& grain = {});

/// That of a 2D frame: a body has its layer's colour, with a bright border if it collides.
BodyStyle flatStyle(const Grain& grain);
/// The bodies of a 2D frame.
void paintBodies(const Easel& easel, const FrameResult& result, const Sight& sight,
                 CrowdPainter& crowdPainter);
/// The outline of each body's bounding volume.
void paintVolumes(const Easel& easel, const Frame& frame, Volume volume, const Sight& sight);
void paintEmitters(const Easel& easel, const Scene& scene, const Sight& sight);
void paintSelection(const Easel& easel, const Scene& scene, const Selection& selection, const Sight& sight);
/// Rings and links the pairs on which Boost.Geometry disagrees.
void paintDisagreements(const Easel& easel, const Frame& frame, const Verdict& verdict);

} // namespace gridtune::ui
