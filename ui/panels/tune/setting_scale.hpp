#pragma once

#include "ui/document/document.hpp"

#include <span>

namespace gridtune::ui {

/// One of the two tuned numbers, and the values that its slider and its keys stop at.
struct SettingScale {
    int Setting::* value;
    std::optional<int> TargetChoice::* choice;
    std::span<const int> stops; ///< Rising.

    int valueIn(const Scene& scene) const;
    Draft withValue(Draft draft, int newValue) const;
    /// The index of the last stop that is not above `number`.
    int stopOf(int number) const;
    /// The next stop up or down, or `number` itself if there is none.
    int stepped(int number, bool up) const;
};

const SettingScale& depthScale();
const SettingScale& limitScale();

/// Both numbers, as one undo step.
void applySetting(Document& document, Setting setting);

} // namespace gridtune::ui
