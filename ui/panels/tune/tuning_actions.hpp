#pragma once

#include "core/targets/target_kind.hpp"

#include <functional>

class QAction;

namespace gridtune::ui {

/// The commands of the menus for which the Tune tab has buttons.
struct TuningActions {
    QAction* exportFile = nullptr;
    QAction* timeCode = nullptr;
    QAction* addScenes = nullptr;
    /// Opens Export at that target's drop-in, as it was timed beside the user's code.
    std::function<void(const TargetKind&)> exportDropIn{};
};

} // namespace gridtune::ui
