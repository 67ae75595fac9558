#pragma once

#include "core/scene/editing/selection.hpp"
#include "ui/canvas/paint_context.hpp"

namespace gridtune::ui {

/// The marks that the legend explains, apart from the layers and the emitters.
struct LegendMarks {
    bool hits = true;
    bool misses = false;
    bool tunnels = false;
    bool sweptPaths = false;
    bool search = false;
    bool queries = false;
    bool tints = true;
    bool flashes = true;
    std::optional<Volume> volume{};
};

/// Says what the canvas's colours and marks mean, in its bottom left corner.
void paintLegend(const PaintContext& context, const Scene& scene, const Sight& sight,
                 const LegendMarks& marks);

} // namespace gridtune::ui
