#pragma once

#include "ui/canvas/crowd_painter.hpp"

#include <QPainterPath>

namespace gridtune::ui {

/// Whether it has no inside to fill.
bool isLine(const Geometry& geometry);
/// A shape's border in pixels. A point gets a small circle.
QPainterPath pathOf(const Geometry& geometry, const ViewTransform& view, const MarkScale& markScale = {});
/// A point gets a small one.
double radiusOnScreen(const Ball& ball, const ViewTransform& view, const MarkScale& markScale = {});

/// That of a 2D frame: a body has its layer's colour, with a bright border if it collides.
BodyStyle flatStyle(const MarkScale& markScale);
/// The bodies of a 2D frame.
void paintBodies(const PaintContext& context, const FrameResult& result, const Sight& sight,
                 CrowdPainter& crowdPainter);
} // namespace gridtune::ui
