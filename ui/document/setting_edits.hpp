#pragma once

#include "core/targets/target_kind.hpp"
#include "ui/document/document.hpp"

namespace gridtune::ui {

/// With those of the values that differ from its own. The others stay given or left out, as they were.
TargetChoice withValues(TargetChoice choice, const Setting& values);
Draft withValues(Draft draft, const Setting& values);
// Each is one undo step.
void applySetting(Document& document, const Setting& values);
void applyTarget(Document& document, const TargetKind& kind);
void applyChoice(Document& document, const TargetChoice& choice);

} // namespace gridtune::ui
