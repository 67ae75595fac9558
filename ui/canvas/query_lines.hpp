#pragma once

// Where a query lies on the canvas, in pixels. Lines end a little beyond the canvas, since a painter takes
// long over dashes that are far outside it.

#include "core/scene/editing/selection.hpp"
#include "ui/canvas/view_transform.hpp"

#include <QPainterPath>

namespace gridtune::ui {

/// A query is hidden with its layer.
bool showsQuery(const Sight& sight, const Query& query);
/// The mark of a result: a ring around a small shape, and the border of a large one.
QPainterPath ringAround(const Geometry& shape, const ViewTransform& view);
/// Around its shape, its ray or its range. With no range, that is its point.
Bounds reachOf(const Query& query);
/// Its shape, its ray or its range. A box in 3D has all its edges, and a point is a small ring.
QPainterPath outlineOf(const Query& query, const ViewTransform& view);
/// The start of a ray, or the point of a nearest query.
std::optional<Point> originOf(const Query& query);
/// Empty if it passes far from the canvas.
QPainterPath lineBetween(Point from, Point to, const ViewTransform& view);

} // namespace gridtune::ui
