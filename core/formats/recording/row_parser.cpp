#include "core/formats/recording/row_parser.hpp"

#include "core/base/limits.hpp"
#include "core/formats/text/field.hpp"
#include "core/formats/text/separator.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gridtune {
namespace {

/// Spreadsheets save TRUE and FALSE in their own language.
std::optional<bool> parseFlag(std::string_view field)
{
    constexpr std::string_view on = " true t yes y on wahr vrai verdadero verdadeiro vero waar ";
    constexpr std::string_view off = " false f no n off falsch faux falso onwaar ";
    if (field.empty() || field == "1" || isNoValue(field))
        return true;
    const std::string word = fmt::format(" {} ", inLowerCase(field));
    if (on.find(word) < on.size() || off.find(word) < off.size())
        return on.find(word) < on.size();
    const auto number = parseNumber(field);
    return number ? std::optional(*number != 0) : std::nullopt;
}

} // namespace

RowParser::RowParser(const TableLayout& layout, ImportOptions options)
    : m_separator(layout.separator),
      m_headerWidth(layout.headerWidth),
      m_options(std::move(options)),
      m_cells(layout.columns,
              NumberReader(usualDecimalMark(layout.separator.value_or(',')), m_options.decimal)),
      m_shapes(m_cells, m_options)
{
    setColumns(layout.columns);
}

void RowParser::setColumns(const Columns& columns)
{
    m_cells.setColumns(columns);
    m_shapes.followColumns();
    for (std::size_t role = 0; role < roleNames.all.size(); ++role)
        m_fullWidth = std::max(m_fullWidth, columns.of(static_cast<ColumnRole>(role)).value_or(0) + 1);
}

bool RowParser::isInactive(const TextRow& row)
{
    if (!columns().has(ColumnRole::Active) || !row.problem.empty())
        return false;
    m_cells.moveTo(row);
    checkWidth(kind());
    const auto isActive = m_cells.error() ? true : parseFlag(trimmed(m_cells.text(ColumnRole::Active)));
    if (!isActive && m_unknownActive.empty())
        m_unknownActive =
            m_cells.describe(ColumnRole::Active, "flag", "neither true nor false, so such rows are kept");
    return !isActive.value_or(true);
}

Result<RowValues> RowParser::parse(const TextRow& row, bool mayHaveUndecodedBytes)
{
    if (!row.problem.empty())
        return fail(row.problem, {}, row.line);
    m_cells.moveTo(row);
    const NumberReader::Evidence before = m_cells.numbers().evidence();
    const RowKind rowKind = columns().has(ColumnRole::Query) ? kind() : RowKind::Stored;
    checkWidth(rowKind);
    if (mayHaveUndecodedBytes)
        rejectUndecoded();
    RowValues values{m_shapes.shape(rowKind),
                     frame(),
                     unguarded(m_cells.text(ColumnRole::Id)),
                     unguarded(m_cells.text(ColumnRole::Layer)),
                     0,
                     rowKind};
    if (values.id.empty() && columns().has(ColumnRole::Id) && !isQueryRow(rowKind))
        m_cells.reject({"is empty"}, ColumnRole::Id);
    if (columns().has(ColumnRole::Angle) && rowKind <= RowKind::Overlap)
        values.angle = m_shapes.angle(std::holds_alternative<Bounds>(values.shape));
    if (rowKind == RowKind::Nearest)
        values.nearestCount = nearestCount();
    if (m_cells.error()) {
        m_cells.numbers().revertTo(before);
        return fail(*m_cells.error());
    }
    return values;
}

Result<> RowParser::finish(ImportReport& report) const
{
    m_shapes.addNotes(report);
    if (!m_unknownActive.empty())
        report.doubt(m_unknownActive, "to ignore the column, give it _ in --columns");
    if (m_cells.numbers().evidence().mark == ',' && m_separator != ';' && !m_options.decimal)
        report.remark("commas in numbers are read as decimal marks");
    return m_cells.numbers().checkSettled();
}

RowKind RowParser::kind()
{
    const std::string_view cell = trimmed(m_cells.text(ColumnRole::Query));
    const auto* const name = std::ranges::find(rowKindNames.all, isNoValue(cell) ? "" : inLowerCase(cell));
    if (name != rowKindNames.all.end())
        return static_cast<RowKind>(name - rowKindNames.all.begin());
    m_cells.reject({.cause = inQuotes(cell) + " is neither empty nor one of: " + rowKindNames.list(),
                    .remedy = "to ignore the column, give it _ in --columns"},
                   ColumnRole::Query);
    return RowKind::Stored;
}

std::uint16_t RowParser::nearestCount()
{
    const double count = m_cells.hasValue(ColumnRole::K) ? m_cells.number(ColumnRole::K) : 1;
    if (count >= 1 && count <= limits::nearestCount && count == std::floor(count))
        return static_cast<std::uint16_t>(count);
    m_cells.reject({fmt::format("{} is not a whole number from 1 to the limit of {}",
                                inQuotes(m_cells.text(ColumnRole::K)), withCommas(limits::nearestCount))},
                   ColumnRole::K);
    return 1;
}

/// A row of another width than the header has probably slipped, and would put numbers in the wrong roles.
void RowParser::checkWidth(RowKind kind)
{
    const std::vector<std::string>& fields = m_cells.row().fields;
    const std::size_t wanted = m_headerWidth;
    const auto surplus = std::span(fields).subspan(std::min(wanted, fields.size()));
    const bool tooLong = wanted > 0 && !std::ranges::all_of(surplus, &std::string::empty);
    if (tooLong || (m_separator == ' ' && fields.size() < wanted))
        m_cells.reject({fmt::format("the row has {} values, but the header has {}", fields.size(), wanted)});
    if (fields.size() >= m_fullWidth)
        return;

    // Some programs leave off the empty values at the end of a row, such as the size of a circle.
    const bool hasSize =
        !m_cells.text(ColumnRole::Radius).empty() || !m_cells.text(ColumnRole::Width).empty();
    const auto isUnusedPoint = [&](ColumnRole role) {
        return columns().has(ColumnRole::Query) && columns().has(ColumnRole::XMin) && role >= ColumnRole::X &&
               role <= ColumnRole::Depth;
    };
    std::optional<ColumnRole> missing;
    for (std::size_t index = 0; index < roleNames.all.size(); ++index) {
        const auto role = static_cast<ColumnRole>(index);
        // A query that lacks a cell which it needs is refused when that is read.
        const bool optional = (isQueryRow(kind) && role > ColumnRole::Layer) || isUnusedPoint(role) ||
                              (isAlongZ(role) && !m_options.is3d) || role > ColumnRole::Position ||
                              (hasSize && role >= ColumnRole::Radius && role <= ColumnRole::Depth);
        if (!optional && columns().of(role) >= fields.size() &&
            (!missing || columns().of(role) < columns().of(*missing)))
            missing = role;
    }
    if (missing)
        m_cells.reject({"is missing, because the row ends early"}, missing);
}

double RowParser::frame()
{
    if (!columns().has(ColumnRole::Frame)) {
        const std::string_view time = m_cells.text(ColumnRole::Time);
        if (time.find(':') == std::string_view::npos)
            return columns().has(ColumnRole::Time) ? m_cells.number(ColumnRole::Time) : 0;
        const auto seconds = m_clock.read(time);
        if (!seconds)
            m_cells.reject({inQuotes(time) +
                            (time.find('/') <= 2
                                 ? " could have its day or its month first; write it as 2031-04-05 06:07:08"
                                 : " is not a time such as 1:02.5 or 2031-04-05T06:07:08")},
                           ColumnRole::Time);
        return seconds.value_or(0);
    }
    // Most rows repeat the frame of the row before.
    const std::string_view text = m_cells.text(ColumnRole::Frame);
    if (!text.empty() && text == m_frameDigits)
        return m_frameOfDigits;
    const double frame = m_cells.number(ColumnRole::Frame);
    if (std::abs(frame) >= 0x1p53)
        m_cells.reject({"is too large to tell from the next frame; call the column time"}, ColumnRole::Frame);
    if (!m_cells.error() && text.find_first_not_of("0123456789") == std::string_view::npos) {
        m_frameDigits = text;
        m_frameOfDigits = frame;
    }
    return frame;
}

void RowParser::rejectUndecoded()
{
    for (const ColumnRole role : {ColumnRole::Id, ColumnRole::Layer, ColumnRole::Frame,
                                  m_shapes.positionRole(0), m_shapes.positionRole(1)}) {
        if (const std::string_view cell = m_cells.text(role); findUndecoded(cell) < cell.size())
            m_cells.reject({.cause = fmt::format("{} is not in the encoding {}", inQuotes(cell),
                                                 m_options.encoding.empty() ? "UTF-8" : m_options.encoding),
                            .remedy = "name the file's own with --encoding, such as windows-1252 or GBK"},
                           role);
    }
}

} // namespace gridtune
