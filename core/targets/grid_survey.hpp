#pragma once

#include "core/targets/grid_frame.hpp"
#include "core/targets/target.hpp"

namespace gridtune {

/// The grid's work under each setting, in getting to `frame` from the one `before`, or from no objects.
///
/// A cell's count does not depend on the setting. It exists under the limits below its parent's
/// count, and is a leaf under those from its own count up. So one descent of the finest tree
/// serves every setting.
std::vector<Result<Tally>> surveyGrid(const GridFrame& frame, const GridFrame* before,
                                      std::span<const Setting> settings, const std::stop_token& stop);

} // namespace gridtune
