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

/// Whether it has no inside to fill.
bool isLine(const Geometry& geometry);
/// A shape's border in pixels. A point gets a small circle.
QPainterPath pathOf(const Geometry& geometry, const ViewTransform& view);

/// With more bodies than this in view, the small ones are drawn as plain squares.
inline constexpr std::size_t crowd = 4000;

/// A body that is on the canvas.
struct SeenBody {
    const Body* body = nullptr;
    Point center;
    double width = 0; ///< In pixels.
    bool hit = false;
};

std::vector<SeenBody> bodiesSeen(const ViewTransform& view, const FrameResult& result, const Sight& sight);
/// A point gets a small one.
double radiusOnScreen(const Ball& ball, const ViewTransform& view);
/// Draws a small body as a plain square, and says whether it was small enough.
bool paintInCrowd(const Easel& easel, const SeenBody& seen, const QColor& color);

/// Each body of a 2D frame in its layer's colour, with a bright border if it collides.
void paintBodies(const Easel& easel, const FrameResult& result, const Sight& sight);
/// The outline of each body's bounding volume.
void paintVolumes(const Easel& easel, const Frame& frame, Volume volume, const Sight& sight);
void paintEmitters(const Easel& easel, const Scene& scene, const Sight& sight);
void paintSelection(const Easel& easel, const Scene& scene, const Selection& selection, const Sight& sight);
/// Rings and links the pairs on which Boost.Geometry disagrees.
void paintDisagreements(const Easel& easel, const Frame& frame, const Verdict& verdict);

} // namespace gridtune::ui
