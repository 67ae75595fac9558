#pragma once

#include "core/targets/target_kind.hpp"

namespace gridtune {

/// No structure: each search goes through every stored body of the layers that it collides with.
TargetKind scanKind();

} // namespace gridtune
