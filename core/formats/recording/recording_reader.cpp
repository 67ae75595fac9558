#include "core/formats/recording/recording_reader.hpp"

#include "core/base/limits.hpp"
#include "core/formats/recording/header_search.hpp"
#include "core/formats/recording/row_parser.hpp"
#include "core/formats/recording/tree_line.hpp"
#include "core/formats/text/field.hpp"

namespace gridtune {
namespace {

constexpr std::size_t mostBadRowsListed = 200;

class RecordingReader {
public:
    RecordingReader(const TableHead& head, const TableLayout& layout, const ImportOptions& options,
                    ImportReport& report)
        : m_head(head),
          m_options(options),
          m_report(report),
          m_firstLine(layout.firstLine),
          m_parser(layout, options),
          m_builder(options.is3d, layout.columns.has(Role::Frame))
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
            if (auto added = add(row); !added)
                return added;
        }
        return cancelled();
    }

    Result<std::shared_ptr<const FrameSource>> finish(RecordedTree tree)
    {
        if (m_builder.isEmpty())
            return fail(m_report.badRows.empty()
                            ? "the file has no rows"
                            : "every row is bad, such as " + m_report.badRows.front().message());
        if (const auto clear = m_parser.finish(m_report); !clear)
            return fail(clear.error());
        if (m_commentedRows > 0)
            m_report.note("rows skipped as comments because they start with # or //: " +
                          withCommas(m_commentedRows));
        if (m_headers > 1)
            m_report.note("the header is repeated, and the rows under each are read as one recording");
        auto recording =
            m_builder.finish(std::move(tree), [this](Error error) { return badRow(std::move(error)); });
        std::ranges::stable_sort(m_report.badRows, {}, &Error::line);
        return recording;
    }

private:
    Result<> takeLateKeys(std::span<const std::string> keys)
    {
        if (!m_head.hasKeys())
            return fail("this row is an object, and others are lists");
        if (!m_options.columns.empty())
            return {};
        return withLateKeys(m_parser.columns(), keys, m_options.is3d).map([&](const Columns& columns) {
            m_parser.setColumns(columns);
        });
    }

    Result<> add(const TextRow& row)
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
        auto values = m_parser.parse(row);
        if (values)
            return m_builder.add(*values, row.line);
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
    RecordingBuilder m_builder;
    std::size_t m_commentedRows = 0;
    std::size_t m_headers = 0;
};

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
    RecordedTree tree = readTreeLine(text.ahead(), options.is3d ? 3 : 2, report);
    RecordingReader reader(*head, *layout, options, report);
    return reader.readRows(*head->readerOf(std::move(text)), stop).and_then([&] {
        return reader.finish(std::move(tree));
    });
}

Result<TextStream> openRecording(const RecordingLink& link)
{
    return link.rows ? TextStream(*link.rows) : TextStream::open(link.path);
}

Result<> readLinked(RecordingLink& link, ImportReport& report, const std::stop_token& stop)
{
    return openRecording(link)
        .and_then([&](TextStream text) { return readRecording(std::move(text), link.options, report, stop); })
        .map([&](std::shared_ptr<const FrameSource> source) { link.source = std::move(source); })
        .map_error([&](const Error& error) { return error.inFile(link.path.string()); });
}

} // namespace gridtune
