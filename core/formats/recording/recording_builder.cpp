#include "core/formats/recording/recording_builder.hpp"

#include "core/base/limits.hpp"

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
    const std::uint32_t frame = frameOf(values.frame);
    if (m_frames.size() > limits::frames)
        return tooMany(limits::frames, "frames", line);
    if (++m_frames[frame].rows > limits::objects)
        return tooMany(limits::objects, "objects in one frame", line);
    if (m_contents.rows.size() == limits::rows)
        return tooMany(limits::rows, "rows", line);

    const std::uint32_t layer = m_layerNames.numberOf(values.layer);
    if (layer == m_layers.count()) {
        if (const auto added = m_layers.findOrAdd(values.layer); !added)
            return fail(added.error().cause, "layer", line);
        m_contents.layers.emplace_back(values.layer);
    }
    const Id slot = values.id.empty() ? 0 : m_contents.ids.numberOf(values.id);
    m_contents.rows.add(values.shape,
                        {static_cast<std::uint32_t>(line), frame, slot, static_cast<std::uint16_t>(layer)});
    return {};
}

std::uint32_t RecordingBuilder::frameOf(double value)
{
    if (!m_frames.empty() && m_frames[m_latestFrame].value == value)
        return m_latestFrame;
    const auto [entry, isNew] =
        m_framesByValue.try_emplace(value, static_cast<std::uint32_t>(m_frames.size()));
    if (isNew)
        m_frames.push_back({value});
    return m_latestFrame = entry->second;
}

Result<std::shared_ptr<const FrameSource>> RecordingBuilder::finish(RecordedTree tree,
                                                                    const BadRowHandler& onBadRow)
{
    m_contents.tree = std::move(tree);
    orderRows();
    if (const auto unique = m_contents.ids.size() == 0 ? Result<>() : dropRepeatedIds(onBadRow); !unique)
        return fail(unique.error());
    return std::make_shared<const Recording>(std::move(m_contents));
}

/// A counting sort, which keeps the order within a frame and moves no row.
void RecordingBuilder::orderRows()
{
    std::vector<std::uint32_t> sorted(m_frames.size());
    std::iota(sorted.begin(), sorted.end(), 0);
    std::ranges::sort(sorted, {}, [&](std::uint32_t frame) { return m_frames[frame].value; });

    std::vector<std::uint32_t> nextPlace(m_frames.size());
    m_contents.starts = {0};
    for (const std::uint32_t frame : sorted) {
        nextPlace[frame] = m_contents.starts.back();
        m_contents.starts.push_back(nextPlace[frame] + m_frames[frame].rows);
        if (m_isNumbered)
            m_contents.numbers.push_back(m_frames[frame].value);
    }
    m_contents.order.resize(m_contents.rows.size());
    for (std::uint32_t row = 0; row < m_contents.rows.size(); ++row)
        m_contents.order[nextPlace[m_contents.rows.labelOf(row).frame]++] = row;
}

Result<> RecordingBuilder::dropRepeatedIds(const BadRowHandler& onBadRow)
{
    auto& [rows, order, starts, numbers, ids, layers, tree] = m_contents;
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
            const std::string cause =
                fmt::format("{} is already in this frame, on line {}", inQuotes(ids.nameOf(label.slot)),
                            rows.labelOf(order[after - 1]).line);
            if (auto skipped = onBadRow({cause, "id", label.line}); !skipped)
                return skipped;
        }
        starts[frame + 1] = kept;
    }
    order.resize(kept);
    return {};
}

} // namespace gridtune
