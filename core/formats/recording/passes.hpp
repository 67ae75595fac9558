#pragma once

// A logger that reads its clock for each row gives the rows of one frame different times.

#include "core/formats/recording/packed_rows.hpp"

namespace gridtune {

/// The rows that have one frame number, or one time.
struct FrameTally {
    double value = 0;
    std::uint32_t rows = 0;
};

/// Whether most consecutive times share no id. The rows are in the order of their times.
bool hasClockForEachRow(const PackedRows& rows, Id slotCount);

/// Makes each pass over the objects a frame, in place of each of the `times`, and relabels the rows.
std::deque<FrameTally> groupIntoPasses(PackedRows& rows, const std::deque<FrameTally>& times, Id slotCount);

} // namespace gridtune
