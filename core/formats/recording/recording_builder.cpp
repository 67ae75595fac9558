#include "core/formats/recording/recording_builder.hpp"

#include "core/base/limits.hpp"
#include "core/formats/layer_names.hpp"

#include <fmt/format.h>

#include <numeric>

namespace gridtune {
namespace {

tl::unexpected<Error> tooMany(std::size_t limit, std::string_view what, std::size_t line)
{
    return fail("the recording is " + overLimit(limit, what), {}, line);
}

} // namespace

Result<> RecordingBuilder::add(const RowValues& values, std::size_t line)
{
    if (++m_rowCount > limits::rows)
        return tooMany(limits::rows, "rows", line);
    const auto layer = layerOf(values.layer);
    if (!layer)
        return fail(layer.error().cause, "layer", line);
    if (isQueryRow(values.kind))
        return m_contents.queries.add(values, *layer, line);

    const std::uint32_t frame = frameOf(values.frame);
    if (m_frames.size() > limits::frames && !mayBeRowTimes())
        return tooMany(limits::frames, "frames", line);
    if (++m_frames[frame].rows > limits::objects)
        return tooMany(limits::objects, "objects in one frame", line);
    const Id slot = values.id.empty() ? m_frames[frame].rows - 1 : m_contents.ids.numberOf(values.id);
    m_contents.rows.add(values.shape, values.angle,
                        {static_cast<std::uint32_t>(line), frame, slot, *layer, values.kind});
    return {};
}

std::uint32_t RecordingBuilder::frameOf(double value)
{
    if (!m_frames.empty() && m_frames[m_latestFrame].value == value)
        return m_latestFrame;
    const auto next = static_cast<std::uint32_t>(m_frames.size());
    m_latestFrame = next;
    if (!m_framesByValue.empty() || (next > 0 && value < m_frames.back().value)) {
        for (auto frame = static_cast<std::uint32_t>(m_framesByValue.size()); frame < next; ++frame)
            m_framesByValue.emplace(m_frames[frame].value, frame);
        m_latestFrame = m_framesByValue.try_emplace(value, next).first->second;
    }
    if (m_latestFrame == next)
        m_frames.push_back({value});
    return m_latestFrame;
}

/// A layer keeps the first spelling of its name.
Result<std::uint16_t> RecordingBuilder::layerOf(std::string_view name)
{
    const std::uint32_t spelling = m_layerSpellings.numberOf(name);
    if (spelling < m_layersBySpelling.size())
        return m_layersBySpelling[spelling];
    std::string bare = withoutSurroundingSpaces(name);
    if (bare.empty())
        bare = defaultLayerName;
    const std::uint32_t layer = m_layerKeys.numberOf(layerKey(bare));
    if (layer == m_layers.count()) {
        if (const auto added = m_layers.findOrAdd(bare); !added)
            return fail(added.error());
        m_contents.layers.push_back(std::move(bare));
    }
    return m_layersBySpelling.emplace_back(static_cast<std::uint16_t>(layer));
}

Result<> RecordingBuilder::formFrames(ImportReport& report)
{
    PackedRows& rows = m_contents.rows;
    constexpr std::size_t fewFrames = 10;
    std::vector<TimeSpan> spans;
    if (mayBeRowTimes() && hasClockForEachRow(rows, m_contents.ids.size())) {
        Passes passes = groupIntoPasses(rows, m_frames, m_contents.ids.size());
        m_frames = std::move(passes.frames);
        spans = std::move(passes.spans);
        report.remark("the clock was read for each row, so each pass over the objects is one frame: " +
                      withCommas(m_frames.size()) + " in all");
    } else if (!m_isNumbered && m_contents.ids.size() != 1 && m_frames.size() >= fewFrames &&
               3 * m_frames.size() > 2 * std::size_t{rows.size()}) {
        report.doubt("most times have only one row, so little can collide. If the clock was read for each "
                     "row, the rows need a frame, or else ids and the order of their times",
                     {});
    }
    std::vector<std::uint32_t> queryFrames = framesOfQueries(std::move(spans), report);
    if (m_frames.size() > limits::frames)
        return tooMany(limits::frames, "frames", 0);
    if (std::ranges::max(m_frames, {}, &FrameTally::rows).rows > limits::objects)
        return tooMany(limits::objects, "objects in one frame", 0);
    const std::vector<std::uint32_t> places = orderRows();
    for (std::uint32_t& frame : queryFrames)
        frame = places[frame];
    return m_contents.queries.sortIntoFrames(queryFrames, m_frames.size());
}

std::vector<std::uint32_t> RecordingBuilder::framesOfQueries(std::vector<TimeSpan> spans,
                                                             ImportReport& report)
{
    const std::vector<double> times = m_contents.queries.times();
    if (spans.empty() && !m_isNumbered && m_framesByValue.empty() && hasClockForEachQuery(m_frames, times)) {
        spans.reserve(m_frames.size());
        for (const FrameTally& frame : m_frames)
            spans.push_back({frame.value, frame.value});
        report.remark("the clock was read for each query, so the queries between two frames are divided at "
                      "the longest pause");
    }
    if (!spans.empty())
        return framesByPauses(spans, times);
    std::vector<std::uint32_t> frames;
    for (std::size_t run = 0; run < times.size() && m_frames.size() <= limits::frames; ++run)
        frames.push_back(frameOf(times[run]));
    return frames;
}

bool RecordingBuilder::idsAlwaysRepeat() const
{
    const auto& [rows, queries, order, starts, numbers, ids, layers, tree, inferred, hasQueryColumn] =
        m_contents;
    const std::size_t frames = m_frames.size() - std::ranges::count(m_frames, 0U, &FrameTally::rows);
    if (ids.size() == 1 && rows.size() > 2 * frames)
        return true;
    std::vector<std::uint32_t> frameAfterLatest(ids.size());
    std::size_t framesWithRepeats = 0;
    for (std::uint32_t frame = 0; frame < m_frames.size(); ++frame) {
        bool repeats = false;
        for (std::uint32_t place = starts[frame]; place < starts[frame + 1] && !repeats; ++place)
            repeats =
                std::exchange(frameAfterLatest[rows.labelOf(order[place]).slot], frame + 1) == frame + 1;
        framesWithRepeats += static_cast<std::size_t>(repeats);
    }
    return frames >= 3 && 2 * framesWithRepeats > frames;
}

std::shared_ptr<const Recording> RecordingBuilder::finish(RecordedTree tree, ImportOptions inferred,
                                                          bool hasQueryColumn)
{
    m_contents.queries.findOwners(m_contents.ids, m_contents.rows, m_contents.order, m_contents.starts);
    m_contents.hasQueryColumn = hasQueryColumn;
    m_contents.tree = std::move(tree);
    m_contents.inferred = std::move(inferred);
    return std::make_shared<const Recording>(std::move(m_contents));
}

/// A counting sort, which keeps the order within a frame and moves no row.
std::vector<std::uint32_t> RecordingBuilder::orderRows()
{
    std::vector<std::uint32_t> sorted(m_frames.size());
    std::iota(sorted.begin(), sorted.end(), 0);
    std::ranges::sort(sorted, {}, [&](std::uint32_t frame) { return m_frames[frame].value; });

    std::vector<std::uint32_t> nextPlace(m_frames.size());
    std::vector<std::uint32_t> places(m_frames.size());
    m_contents.starts = {0};
    for (const std::uint32_t frame : sorted) {
        places[frame] = static_cast<std::uint32_t>(m_contents.starts.size() - 1);
        nextPlace[frame] = m_contents.starts.back();
        m_contents.starts.push_back(nextPlace[frame] + m_frames[frame].rows);
        if (m_isNumbered)
            m_contents.numbers.push_back(m_frames[frame].value);
    }
    m_contents.order.resize(m_contents.rows.size());
    for (std::uint32_t row = 0; row < m_contents.rows.size(); ++row)
        m_contents.order[nextPlace[m_contents.rows.labelOf(row).frame]++] = row;
    return places;
}

Result<> RecordingBuilder::dropRepeatedIds(const RepeatHandler& onRepeat)
{
    auto& [rows, queries, order, starts, numbers, ids, layers, tree, inferred, hasQueryColumn] = m_contents;
    if (ids.size() == 0)
        return {};
    std::optional<bool> always;
    std::vector<std::uint32_t> placeAfterLatest(ids.size());
    std::uint32_t kept = 0;
    for (std::uint32_t frame = 0, place = 0; frame < m_frames.size(); ++frame) {
        for (; place < starts[frame + 1]; ++place) {
            const PackedRows::Label& label = rows.labelOf(order[place]);
            std::uint32_t& after = placeAfterLatest[label.slot];
            if (after <= starts[frame]) {
                order[kept++] = order[place];
                after = kept;
                continue;
            }
            // Only now is the question worth a pass, and no row has moved yet.
            if (!always)
                always = idsAlwaysRepeat();
            const std::string cause =
                fmt::format("{} is already in this frame, on line {}", inQuotes(ids.nameOf(label.slot)),
                            rows.labelOf(order[after - 1]).line);
            if (auto skipped = onRepeat({cause, "id", label.line}, *always); !skipped)
                return skipped;
        }
        starts[frame + 1] = kept;
    }
    order.resize(kept);
    return {};
}

} // namespace gridtune
