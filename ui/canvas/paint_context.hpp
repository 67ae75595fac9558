#pragma once

#include "ui/canvas/view_transform.hpp"
#include "ui/theme/colors.hpp"

#include <QPainter>

namespace gridtune::ui {

/// What everything that draws on the canvas needs. The painter works in pixels.
struct PaintContext {
    QPainter& painter;
    const ViewTransform& view;
    const Colors& colors;
};

} // namespace gridtune::ui
