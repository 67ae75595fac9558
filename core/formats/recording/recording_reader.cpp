#include "core/formats/recording/recording_reader.hpp"

#include "core/base/limits.hpp"
#include "core/formats/recording/header_search.hpp"
#include "core/formats/recording/plane_choice.hpp"
#include "core/formats/recording/recording_builder.hpp"
#include "core/formats/recording/row_parser.hpp"
#include "core/formats/recording/tree_line.hpp"
#include "core/formats/text/field.hpp"

namespace gridtune {
namespace {

constexpr std::size_t mostBadRowsListed = 200;
/// A shorter table may well have been typed, and then often has no last line ending.
constexpr std::uint32_t leastRowsOfLog = 50;

class RecordingReader {
public:
    RecordingReader(const TableHead& head, const TableLayout& layout, const ImportOptions& options,
                    ImportReport& report)
        : m_head(head),
          m_options(options),
          m_report(report),
          m_firstLine(layout.firstLine),
          m_parser(layout, options),
          m_plane(layout, options),
          m_builder(options.is3d, layout.columns.has(ColumnRole::Frame))
    {
    }

    Result<> readRows(RowReader& reader, const std::stop_token& stop)
    {
        std::size_t keyCount = reader.keys().size();
        for (TextRow row; !stop.stop_requested();) {
            const auto more = reader.next(row);
            if (!more || !*more)
                return more.map([](bool) {});
            if (std::exchange(keyCount, reader.keys().size()) != reader.keys().size()) {
                if (const auto taken = takeLateKeys(reader.keys()); !taken)
                    return fail(taken.error().cause, {}, row.line);
            }
            m_mayBeCutOff = row.lacksEnding && !row.comment && reader.stream().isFile() &&
                            m_builder.rowCount() >= leastRowsOfLog;
            if (auto added = add(row, reader.stream().hasUndecodedBytes()); !added)
                return added;
        }
        return cancelled();
    }

    /// `names` are those of all the columns.
    Result<std::shared_ptr<const FrameSource>> finish(std::span<const std::string> names, RecordedTree tree)
    {
        if (m_builder.isEmpty())
            return fail(whyEmpty());
        if (const auto clear = m_parser.finish(m_report); !clear)
            return fail(clear.error());
        const auto plane = m_plane.finish(m_builder.rows(), m_builder.queryRows(), m_report);
        if (!plane)
            return fail(plane.error());
        const ImportOptions inferred{.plane = *plane, .angles = settleAngles(names)};
        const auto formed = m_builder.formFrames(m_report).and_then(
            [&] { return m_builder.dropRepeatedIds(std::bind_front(&RecordingReader::repeatedId, this)); });
        if (!formed)
            return fail(formed.error());
        auto recording =
            m_builder.finish(std::move(tree), inferred, m_parser.columns().has(ColumnRole::Query));
        noteWhatIsLeftOut(names, *recording);
        std::ranges::stable_sort(m_report.badRows, {}, &Error::line);
        return recording;
    }

private:
    std::string whyEmpty() const
    {
        if (!m_report.badRows.empty())
            return "every row is bad, such as " + m_report.badRows.front().message();
        return m_inactiveRows > 0 ? "no row is active" : "the file has no rows";
    }

    /// Gives the unit if it had to be inferred.
    std::optional<AngleUnit> settleAngles(std::span<const std::string> names)
    {
        const auto stated = statedAngleUnit(names, m_parser.columns(), m_options);
        const auto likely = stated ? std::nullopt : m_parser.shapes().likelyAngleUnit();
        if (stated == AngleUnit::Radians || likely == AngleUnit::Radians) {
            m_builder.rows().convertAnglesFromRadians();
            m_builder.queryRows().convertAnglesFromRadians();
        }
        if (likely == AngleUnit::Radians)
            m_report.remark("angles are read as radians, since all are within 2 pi",
                            "if they are not, add --angles degrees");
        else if (likely)
            m_report.remark("angles are read as degrees, since some are beyond 2 pi",
                            "if they are not, add --angles radians");
        return likely;
    }

    void noteWhatIsLeftOut(std::span<const std::string> names, const Recording& recording)
    {
        if (recording.slotCount() == 0)
            m_report.remark("every row is a query, so the recording has no object to find");
        if (m_commentedRows > 0)
            m_report.note("rows skipped as comments because they start with # or //: " +
                          withCommas(m_commentedRows));
        if (m_mayBeCutOff)
            m_report.note("the last line has no line ending, so the file may have been cut off, and its last "
                          "frame be incomplete");
        if (m_headers > 1)
            m_report.remark("the header is repeated, and the rows under each are read as one recording");
        if (m_head.nesting && m_head.nesting->clock == JsonNesting::Clock::Neither &&
            recording.frameCount() > 1)
            m_report.remark("no key is called frame or time, so each list " + inQuotes(m_head.nesting->key) +
                            " is read as a frame");
        if (m_inactiveRows > 0)
            m_report.remark("rows left out because they are not active: " + withCommas(m_inactiveRows));
        if (m_options.columns.empty())
            remarkOnIgnored(names, m_parser.columns(), m_report);
        if (const Strays& strays = recording.strays(); strays.count > 0 && !recording.tree().world)
            m_report.remark("strays, which are far from everything else and outside the default world: " +
                            withCommas(strays.count) + ", such as " +
                            inQuotes(recording.nameOf(strays.first)));
    }

    Result<> takeLateKeys(std::span<const std::string> keys)
    {
        if (!m_head.hasKeys())
            return fail("this row is an object, and others are lists");
        if (!m_options.columns.empty())
            return {};
        return withLateKeys(m_parser.columns(), keys, m_options.is3d, m_builder.rows().size() > 0)
            .map([&](const Columns& columns) {
                m_parser.setColumns(columns);
                m_plane.setColumns(columns);
            });
    }

    Result<> add(const TextRow& row, bool mayHaveUndecodedBytes)
    {
        if (row.line < m_firstLine)
            return {};
        if (m_head.isHeader(row)) {
            ++m_headers;
            return {};
        }
        if (row.comment) {
            if (auto same = checkNoOtherHeader(row); !same)
                return same;
            const std::size_t y = *m_parser.columns().of(m_parser.columns().position()->second);
            m_commentedRows += static_cast<std::size_t>(y < row.fields.size() && isNumber(row.fields[y]));
            return {};
        }
        if (m_parser.isInactive(row)) {
            ++m_inactiveRows;
            return {};
        }
        auto values = m_parser.parse(row, mayHaveUndecodedBytes);
        if (values) {
            m_plane.add(row, values->kind, m_parser);
            return m_builder.add(*values, row.line);
        }
        if (m_mayBeCutOff)
            values.error().cause += ", and the file may have been cut off here";
        return checkNoOtherHeader(row).and_then([&] { return badRow(std::move(values.error())); });
    }

    /// To skip such a header would put the numbers under it in the wrong roles.
    Result<> checkNoOtherHeader(const TextRow& row) const
    {
        const auto isName = [](const std::string& field) { return roleOf(field).has_value(); };
        if (m_builder.isEmpty() || m_head.hasKeys() ||
            2 * std::ranges::count_if(row.fields, isName) <= std::ssize(row.fields))
            return {};
        const std::vector<std::string> names = namesIn(row, m_head.separator);
        const Columns other = Columns::firstOfEach(names);
        if (names == m_head.names || names.size() < m_parser.fullWidth() || !other.position() ||
            !m_parser.columns().placedElsewhereIn(other))
            return {};
        return fail("this header has the columns in another order; give each part a file of its own", {},
                    row.line);
    }

    Result<> repeatedId(Error error, bool idsAlwaysRepeat)
    {
        if (idsAlwaysRepeat && !std::exchange(m_idsAreInDoubt, true)) {
            error.remedy = "ids repeat in most frames, so leave them out with --columns " +
                           m_parser.columns().listWithout(ColumnRole::Id);
            m_report.doubt("ids repeat in most frames, so that column may be no id",
                           "leave it out with --columns " + m_parser.columns().listWithout(ColumnRole::Id));
        }
        return badRow(std::move(error));
    }

    Result<> badRow(Error error)
    {
        if (!m_options.skipBadRows) {
            error.remedy += error.remedy.empty() ? "--skip-bad-rows drops such rows" : "";
            return fail(std::move(error));
        }
        if (++m_report.badRowCount > limits::rows)
            return fail(overLimit(limits::rows, "bad rows"), {}, error.line);
        if (m_report.badRows.size() < mostBadRowsListed)
            m_report.badRows.push_back(std::move(error));
        return {};
    }

    const TableHead& m_head;
    const ImportOptions& m_options;
    ImportReport& m_report;
    std::size_t m_firstLine;
    RowParser m_parser;
    PlaneChoice m_plane;
    RecordingBuilder m_builder;
    std::size_t m_commentedRows = 0;
    std::size_t m_inactiveRows = 0;
    std::size_t m_headers = 0;
    bool m_mayBeCutOff = false;
    bool m_idsAreInDoubt = false;
};

Result<TextStream> openRecording(const RecordingLink& link)
{
    return link.rows ? TextStream(*link.rows) : TextStream::open(link.path, link.options.encoding);
}

} // namespace

Result<std::shared_ptr<const FrameSource>> readRecording(TextStream text, const ImportOptions& options,
                                                         ImportReport& report, const std::stop_token& stop)
{
    const auto head = readHead(text.ahead());
    if (!head)
        return fail(head.error());
    const auto layout = findLayout(*head, options, report);
    if (!layout)
        return fail(layout.error());
    if (const auto placed =
            options.plane == Plane::Xz && !options.is3d ? layout->columns.checkAlongZ(false) : Result<>();
        !placed)
        return fail(placed.error().cause + ", which the plane xz needs");
    RecordedTree tree = readTreeLine(text.ahead(), options.is3d ? 3 : 2, report);
    RecordingReader reader(*head, *layout, options, report);
    const std::unique_ptr<RowReader> rows = head->readerOf(std::move(text));
    return reader.readRows(*rows, stop).and_then([&] {
        return reader.finish(head->hasKeys() ? rows->keys() : head->names, std::move(tree));
    });
}

Result<TableHead> readHead(const RecordingLink& link)
{
    return openRecording(link).and_then([](const TextStream& text) { return readHead(text.ahead()); });
}

Result<> readLinked(RecordingLink& link, ImportReport& report, const std::stop_token& stop)
{
    return openRecording(link)
        .and_then([&](TextStream text) { return readRecording(std::move(text), link.options, report, stop); })
        .map([&](std::shared_ptr<const FrameSource> source) { link.source = std::move(source); })
        .map_error([&](const Error& error) { return error.inFile(link.path.string()); });
}

} // namespace gridtune
