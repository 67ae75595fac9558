#pragma once

#include "ui/canvas/scene_picture.hpp"
#include "ui/simulation/inquiry.hpp"

namespace gridtune::ui {

/// All that a canvas shows at one moment, apart from the selection and the tool. Any thread may paint it.
struct Still {
    ScenePicture::Subject subject;
    SceneSnapshot scene;
    Verdict verdict{};
    bool showsVolumes = false;
    bool showsSphereFits = false; ///< Of the object that the findings are about.
    std::shared_ptr<const Findings> findings{};
    std::optional<std::size_t> step{}; ///< Of the findings' trace.
};

/// What goes over the cells and the bodies: volumes, lost pairs, emitters and findings.
void paintMarks(const Easel& easel, const Still& still);
/// The legend, and in 3D the compass. A picture that does not move has no flashes to explain.
void paintLegends(const Easel& easel, const Still& still, bool withFlashes);
/// The whole of it, on an image or as vectors.
void paintStill(QPainter& painter, const Still& still);

} // namespace gridtune::ui
