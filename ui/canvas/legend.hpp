#pragma once

#include "core/scene/editing/selection.hpp"
#include "ui/canvas/easel.hpp"

namespace gridtune::ui {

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
