#pragma once

// The two npm packages of javascript_rules.hpp, as targets.

#include "core/targets/target_kind.hpp"

namespace gridtune {

TargetKind quadtreeJsKind();
TargetKind quadtreeTsKind();

} // namespace gridtune
