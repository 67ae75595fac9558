#pragma once

#include "core/targets/target_kind.hpp"

namespace gridtune {

/// A uniform grid with no bounds, which keeps only its occupied cells. A body is in every cell that its box
/// touches.
TargetKind spatialHashKind();

} // namespace gridtune
