#pragma once

#include "core/formats/recording/import_report.hpp"
#include "core/scene/frame_source.hpp"

namespace gridtune {

/// From a first line such as "# --target quadtree-js --world 0,0,800,600 --depth 4 --limit 10". It is a
/// comment, so a bad option ends it with a note, and the rows are still read.
RecordedTree readTreeLine(std::string_view text, int dimensions, ImportReport& report);

} // namespace gridtune
