#pragma once

#include "core/scene/selection.hpp"
#include "ui/canvas/easel.hpp"

namespace gridtune::ui {

/// The backing of something to be read over the scene.
void paintPlate(const Easel& easel, const QRectF& box);
/// Says what the canvas's colours and marks mean, in its bottom left corner.
void paintLegend(const Easel& easel, const Scene& scene, const Sight& sight, bool withVolumes);

} // namespace gridtune::ui
