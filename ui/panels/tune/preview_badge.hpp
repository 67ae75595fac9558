#pragma once

#include "ui/simulation/live_frame.hpp"

#include <QFrame>

namespace gridtune::ui {

/// Floats in a corner of the canvas while that shows a preview, and offers to end it.
class PreviewBadge : public QFrame {
    Q_OBJECT

public:
    PreviewBadge(LiveFrame& live, QWidget* canvas);
};

} // namespace gridtune::ui
