#pragma once

// What says how things move: paths, and the links between things.

#include "core/scene/editing/linking.hpp"
#include "ui/canvas/paint_context.hpp"

namespace gridtune::ui {

/// Each in the colour of its object's layer. Of too many to tell apart, it draws the first.
void paintRoutes(const PaintContext& context, const Scene& scene, const Sight& sight);
/// A dashed line through the corners, with a dot on each.
void paintRoute(const PaintContext& context, std::span<const Point> route, const QColor& color);

/// An arrow from each selected thing to the objects that it rides on, aims at or chases, and their names.
void paintLinks(const PaintContext& context, const Scene& scene, const Selection& selection,
                const Sight& sight);
void paintLinkArrow(const PaintContext& context, Point from, Point to);
/// A ring around the object that a link leads to, under `text`.
void paintLinkTarget(const PaintContext& context, const Geometry& shape, const QString& text);

} // namespace gridtune::ui
