#pragma once

#include "core/formats/recording/import_report.hpp"
#include "core/scene/frame_source.hpp"

namespace gridtune {

/// From a first line such as "# --target quadtree-js --world 0,0,800,600 --set max_depth=4". It is a
/// comment, so a bad option gets a note, and the rows are still read.
RecordedTree readTreeLine(std::string_view text, int dimensions, ImportReport& report);

} // namespace gridtune
