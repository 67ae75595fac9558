#pragma once

class QAction;

namespace gridtune::ui {

/// The commands of the menus for which the Tune tab has buttons.
struct TuningActions {
    QAction* exportConfig = nullptr;
    QAction* timeCode = nullptr;
};

} // namespace gridtune::ui
