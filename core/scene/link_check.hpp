#pragma once

#include "core/scene/scene.hpp"

namespace gridtune {

/// Every link must name another of the scene's objects, and no object may carry itself, however indirectly.
Result<> checkLinks(const Scene& scene);

} // namespace gridtune
