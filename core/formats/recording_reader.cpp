#include "core/formats/recording_reader.hpp"

#include "core/formats/field.hpp"
#include "core/formats/row_parser.hpp"
#include "core/scene/limits.hpp"

#include <fmt/core.h>

#include <unordered_map>

namespace gridtune {
namespace {

class RecordingReader {
public:
    RecordingReader(const TableLayout& layout, const ImportOptions& options)
        : m_layout(layout), m_parser(layout, options), m_skipBadRows(options.skipBadRows)
    {
        m_contents.numbered = layout.columns.has(Role::Frame);
    }

    Result<> readRows(std::string_view text, const std::stop_token& stop)
    {
        TableReader reader(text, m_layout.separator);
        for (TextRow row; !stop.stop_requested();) {
            const auto more = reader.next(row);
            if (!more || !*more)
                return more.map([](bool) {});
            if (auto added = add(row); !added)
                return added;
        }
        return fail("reading was cancelled");
    }

    Result<std::shared_ptr<const FrameSource>> finish(Warnings& warnings)
    {
        std::vector<Sample>& samples = m_contents.samples;
        if (!std::ranges::is_sorted(samples, {}, &Sample::frame))
            std::ranges::stable_sort(samples, {}, &Sample::frame);
        if (const auto unique = dropRepeatedIds(); !unique)
            return fail(unique.error());
        if (samples.empty())
            return fail(m_firstBadRow ? "every row is bad, such as " + m_firstBadRow->message()
                                      : "the file has no rows");

        std::ranges::move(m_parser.notes(), std::back_inserter(warnings));
        if (m_firstBadRow)
            warnings.push_back(fmt::format("bad rows skipped: {}, such as {}", withCommas(m_badRows),
                                           m_firstBadRow->message()));
        if (m_commentedRows > 0)
            warnings.push_back(fmt::format("rows skipped as comments because they start with # or //: {}",
                                           withCommas(m_commentedRows)));
        for (Layer layer = 0; layer < m_layers.count(); ++layer)
            m_contents.layers.push_back(m_layers.name(layer));
        auto recording = std::make_shared<const Recording>(std::move(m_contents));
        if (recording->frameCount() > limits::frames)
            return fail(
                fmt::format("the recording is over the limit of {} frames", withCommas(limits::frames)));
        return recording;
    }

private:
    Result<> add(const TextRow& row)
    {
        if (row.line < m_layout.firstLine)
            return {};
        if (row.comment) {
            const std::size_t y = *m_layout.columns.of(m_layout.columns.position()->second);
            m_commentedRows += static_cast<std::size_t>(y < row.fields.size() && parseNumber(row.fields[y]));
            return {};
        }
        const auto values = m_parser.parse(row);
        if (!values)
            return badRow(values.error());
        const auto layer = m_layers.findOrAdd(values->layer);
        if (!layer)
            return fail(layer.error().cause, "layer", row.line);
        m_contents.samples.push_back(
            {values->shape, values->frame, static_cast<std::uint32_t>(row.line), slotOf(values->id), *layer});
        return {};
    }

    Id slotOf(std::string_view id)
    {
        if (id.empty())
            return 0;
        const auto [entry, isNew] = m_slots.try_emplace(std::string(id), static_cast<Id>(m_slots.size()));
        if (isNew)
            m_contents.ids.emplace_back(id);
        return entry->second;
    }

    Result<> badRow(Error error)
    {
        if (!m_skipBadRows) {
            error.cause += " (--skip-bad-rows drops such rows)";
            return fail(std::move(error));
        }
        ++m_badRows;
        if (!m_firstBadRow)
            m_firstBadRow = std::move(error);
        return {};
    }

    Result<> dropRepeatedIds()
    {
        if (m_contents.ids.empty())
            return {};
        std::vector<Sample>& samples = m_contents.samples;
        std::vector<const Sample*> latest(m_contents.ids.size());
        std::size_t kept = 0;
        for (const Sample& sample : samples) {
            if (const Sample* before = latest[sample.slot]; before && before->frame == sample.frame) {
                const std::string cause = fmt::format("{} is already in this frame, on line {}",
                                                      inQuotes(m_contents.ids[sample.slot]), before->line);
                if (auto skipped = badRow({cause, "id", sample.line}); !skipped)
                    return skipped;
                continue;
            }
            latest[sample.slot] = &samples[kept];
            samples[kept++] = sample;
        }
        samples.resize(kept);
        return {};
    }

    TableLayout m_layout;
    RowParser m_parser;
    bool m_skipBadRows;
    Recording::Contents m_contents;
    std::unordered_map<std::string, Id> m_slots;
    Layers m_layers;
    std::size_t m_badRows = 0;
    std::size_t m_commentedRows = 0;
    std::optional<Error> m_firstBadRow;
};

} // namespace

Result<std::shared_ptr<const FrameSource>> readRecording(std::string_view text, const ImportOptions& options,
                                                         Warnings& warnings, const std::stop_token& stop)
{
    const auto layout = findLayout(text, options.columns, options.is3d);
    if (!layout)
        return fail(layout.error());
    RecordingReader reader(*layout, options);
    return reader.readRows(text, stop).and_then([&] { return reader.finish(warnings); });
}

} // namespace gridtune
