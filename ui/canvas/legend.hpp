#pragma once

#include "core/scene/editing/selection.hpp"
#include "ui/canvas/easel.hpp"

namespace gridtune::ui {

/// The backing of something to be read over the scene.
void paintPlate(const Easel& easel, const QRectF& box);
/// A few words on a plate, which stands on `foot` but stays on the canvas. Long text is cut short.
void paintTag(const Easel& easel, QPointF foot, const QString& text, const QColor& color);
QSizeF tagSize(const Easel& easel, const QString& text);

/// The marks that are not always there.
struct LegendExtras {
    bool volumes = false;
    bool misses = false;
    bool flashes = true;
    bool search = false;
};

/// Says what the canvas's colours and marks mean, in its bottom left corner.
void paintLegend(const Easel& easel, const Scene& scene, const Sight& sight, const LegendExtras& extras);

} // namespace gridtune::ui
