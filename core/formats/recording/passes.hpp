#pragma once

// A logger that reads its clock for each row gives the rows of one frame different times.

#include "core/formats/recording/packed_rows.hpp"

namespace gridtune {

/// The rows that have one frame number, or one time.
struct FrameTally {
    double value = 0;
    std::uint32_t rows = 0;
};

/// The times of a frame's first and last objects.
struct TimeSpan {
    double first = 0;
    double last = 0;
};

struct Passes {
    std::deque<FrameTally> frames;
    std::vector<TimeSpan> spans;
};

/// Whether most consecutive times share no id. The rows are in the order of their times.
bool hasClockForEachRow(const PackedRows& rows, Id slotCount);

/// Makes each pass over the objects a frame, in place of each of the `times`, and relabels the rows.
Passes groupIntoPasses(PackedRows& rows, const std::deque<FrameTally>& times, Id slotCount);

/// Whether there are as many queries at times of their own as there are `frames`, whose times rise.
bool hasClockForEachQuery(const std::deque<FrameTally>& frames, std::span<const double> queryTimes);

/// The frame for each time. Those between two frames are divided at the longest pause. `spans` is in order.
std::vector<std::uint32_t> framesByPauses(std::span<const TimeSpan> spans, std::span<const double> times);

} // namespace gridtune
