#include "core/formats/recording/passes.hpp"

#include <limits>
#include <utility>
#include <vector>

namespace gridtune {
namespace {

constexpr std::uint32_t neverSeen = std::numeric_limits<std::uint32_t>::max();

/// The value that `share` of them lie below.
double quantileOf(std::vector<double> values, double share)
{
    const auto place =
        values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
    std::ranges::nth_element(values, place);
    return *place;
}

class PassFinder {
public:
    PassFinder(const PackedRows& rows, const std::deque<FrameTally>& times, Id slotCount)
        : m_rows(rows), m_times(times), m_slotCount(slotCount)
    {
    }

    /// The first row of each pass.
    std::vector<std::uint32_t> starts() const
    {
        const std::optional<double> pause = usualPause();
        // Objects that are new may come first in a pass, ahead of the first id that comes back.
        return split([&](std::uint32_t earlier, std::uint32_t again) {
            for (std::uint32_t row = again; pause && row > earlier; --row) {
                if (gapBefore(row) >= *pause / 2)
                    return row;
            }
            return again;
        });
    }

private:
    double gapBefore(std::uint32_t row) const
    {
        return m_times[m_rows.labelOf(row).frame].value - m_times[m_rows.labelOf(row - 1).frame].value;
    }

    /// `startBetween` is told the two rows of each id that comes back within a pass, and starts the next.
    template <class Choose>
    std::vector<std::uint32_t> split(const Choose& startBetween) const
    {
        std::vector<std::uint32_t> starts{0};
        std::vector<std::uint32_t> latestRow(m_slotCount, neverSeen);
        for (std::uint32_t row = 0; row < m_rows.size(); ++row) {
            const std::uint32_t earlier = std::exchange(latestRow[m_rows.labelOf(row).slot], row);
            if (earlier != neverSeen && earlier >= starts.back())
                starts.push_back(startBetween(earlier, row));
        }
        return starts;
    }

    /// Between two passes. Nothing if it does not stand out from the clock's other steps.
    std::optional<double> usualPause() const
    {
        std::vector<double> pauses;
        split([&](std::uint32_t earlier, std::uint32_t again) {
            double& longest = pauses.emplace_back();
            for (std::uint32_t row = again; row > earlier; --row)
                longest = std::max(longest, gapBefore(row));
            return again;
        });
        if (pauses.empty())
            return std::nullopt;
        constexpr std::size_t mostSteps = 100'000;
        std::vector<double> steps;
        for (std::size_t time = 1; time < std::min(m_times.size(), mostSteps); ++time)
            steps.push_back(m_times[time].value - m_times[time - 1].value);
        const double pause = quantileOf(std::move(pauses), 0.5);
        return pause > 2.5 * quantileOf(std::move(steps), 0.25) ? std::optional(pause) : std::nullopt;
    }

    const PackedRows& m_rows;
    const std::deque<FrameTally>& m_times;
    Id m_slotCount;
};

} // namespace

bool hasClockForEachRow(const PackedRows& rows, Id slotCount)
{
    std::vector<std::uint32_t> latestTime(slotCount, neverSeen);
    std::uint32_t latestSharing = 0;
    std::uint32_t sharing = 0;
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
        const std::uint32_t time = rows.labelOf(row).frame;
        const std::uint32_t earlier = std::exchange(latestTime[rows.labelOf(row).slot], time);
        if (time > 0 && earlier == time - 1 && std::exchange(latestSharing, time) != time)
            ++sharing;
    }
    const std::uint32_t steps = rows.labelOf(rows.size() - 1).frame;
    return 2 * sharing < steps;
}

Passes groupIntoPasses(PackedRows& rows, const std::deque<FrameTally>& times, Id slotCount)
{
    std::vector<std::uint32_t> starts = PassFinder(rows, times, slotCount).starts();
    starts.push_back(rows.size());
    const auto timeOf = [&](std::uint32_t row) { return times[rows.labelOf(row).frame].value; };
    Passes passes;
    for (std::uint32_t pass = 0; pass + 1 < starts.size(); ++pass) {
        passes.spans.push_back({timeOf(starts[pass]), timeOf(starts[pass + 1] - 1)});
        passes.frames.push_back({static_cast<double>(pass), starts[pass + 1] - starts[pass]});
        for (std::uint32_t row = starts[pass]; row < starts[pass + 1]; ++row)
            rows.labelOf(row).frame = pass;
    }
    return passes;
}

bool hasClockForEachQuery(const std::deque<FrameTally>& frames, std::span<const double> queryTimes)
{
    const auto isOfItsOwn = [&](double time) {
        return !std::ranges::binary_search(frames, time, {}, &FrameTally::value);
    };
    return frames.size() > 1 && std::ranges::count_if(queryTimes, isOfItsOwn) >= std::ssize(frames);
}

std::vector<std::uint32_t> framesByPauses(std::span<const TimeSpan> spans, std::span<const double> times)
{
    std::vector<double> sorted(times.begin(), times.end());
    sorted.push_back(HUGE_VAL);
    std::ranges::sort(sorted);
    std::vector<double> starts; // Of each frame but the first.
    for (std::size_t frame = 1; frame < spans.size(); ++frame) {
        double before = spans[frame - 1].last;
        double longest = 0;
        double& start = starts.emplace_back(spans[frame].first);
        for (auto time = std::ranges::upper_bound(sorted, before); before < spans[frame].first; ++time) {
            const double next = std::min(*time, spans[frame].first);
            if (next - before >= longest) {
                longest = next - before;
                start = next;
            }
            before = next;
        }
    }
    std::vector<std::uint32_t> frames;
    frames.reserve(times.size());
    for (const double time : times)
        frames.push_back(static_cast<std::uint32_t>(std::ranges::upper_bound(starts, time) - starts.begin()));
    return frames;
}

} // namespace gridtune
