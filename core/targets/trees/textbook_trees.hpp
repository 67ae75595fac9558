#pragma once

// The four trees of textbook_rules.hpp, as targets.

#include "core/targets/target_kind.hpp"

namespace gridtune {

TargetKind pointsKind();
TargetKind classicKind();
TargetKind enclosingKind();
TargetKind looseKind();

} // namespace gridtune
