#pragma once

#include "ui/canvas/scene_picture.hpp"
#include "ui/simulation/inquiry.hpp"
#include "ui/simulation/tunnel_watch.hpp"

namespace gridtune::ui {

/// All that a canvas shows at one moment, apart from the selection and the tool. Any thread may paint it.
struct CanvasSnapshot {
    ScenePicture::Subject subject;
    SceneSnapshot scene;
    Verdict verdict{};
    bool hasCodeMisses = false; ///< The verdict is on the user's code, which is at fault in some frame.
    std::vector<TunnelMark> tunnels{};
    bool hasTunnels = false; ///< In some frame.
    bool showsVolumes = false;
    bool showsSphereFits = false; ///< Of the object that the findings are about.
    std::shared_ptr<const Findings> findings{};
    std::optional<std::size_t> step{}; ///< Of the findings' trace.
    bool showsLegend = true;
    double textScale = 1; ///< A presentation enlarges text less than it does shapes.
};

/// What goes over the cells and the bodies: volumes, missed and tunnelled collisions, emitters and findings.
void paintMarks(const PaintContext& context, const CanvasSnapshot& snapshot);
/// The legend, and in 3D the compass. Unless the picture `isLive`, the legend has only the marks that are in
/// it.
void paintLegends(const PaintContext& context, const CanvasSnapshot& snapshot, bool isLive);
/// The whole of it, on an image or as vectors.
void paintSnapshot(QPainter& painter, const CanvasSnapshot& snapshot);

} // namespace gridtune::ui
