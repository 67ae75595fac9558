#include "core/formats/recording/table_layout.hpp"

#include "core/formats/recording/column_roles.hpp"
#include "core/formats/recording/header_search.hpp"
#include "core/formats/text/field.hpp"

#include <QRegularExpression>
#include <fmt/format.h>

#include <functional>
#include <ranges>
#include <set>

namespace gridtune {
namespace {

tl::unexpected<Error> unclearColumns(std::string cause, std::size_t line)
{
    return fail(Error{.cause = std::move(cause),
                      .line = line,
                      .remedy = "name the columns in order with --columns, such as --columns frame,id,x,y"});
}

/// Where no header shows it. When in doubt a row is data, so that a bad one is reported.
std::size_t firstDataLine(const TableHead& head, const Columns& columns)
{
    const std::vector<TextRow> data = head.dataRows();
    const std::size_t latest = data.empty() ? 1 : data.front().line;
    const auto isValue = [](const std::string& field) {
        return isNumber(field) || field == "NaN" || field == "nan" || isSpreadsheetError(field);
    };
    for (const TextRow& row : head.rows) {
        const bool placed = *columns.of(columns.position()->second) < row.fields.size();
        if (row.line < latest && !row.comment && placed && std::ranges::any_of(row.fields, isValue))
            return row.line;
    }
    return latest;
}

/// The lines above the header that hold data by `isData`. A lone one is taken for a title.
std::vector<std::size_t> dataAbove(const TableHead& head, const std::function<bool(const TextRow&)>& isData)
{
    std::vector<std::size_t> lines;
    for (const TextRow& row : head.rows) {
        if (row.line < head.headerLine && looksLikeData(row) && isData(row))
            lines.push_back(row.line);
    }
    return lines.size() > 1 ? lines : std::vector<std::size_t>();
}

Result<TableLayout> layoutByList(const TableHead& head, const ImportOptions& options, ImportReport& report)
{
    const auto columns = Columns::fromList(options.columns, options.is3d);
    if (!columns)
        return fail(columns.error().cause, "--columns");
    if (head.names.empty())
        return TableLayout{head.separator, *columns, firstDataLine(head, *columns)};
    if (const auto above = dataAbove(head, [&](const TextRow& row) { return fitsUnder(row, *columns); });
        !above.empty())
        return TableLayout{head.separator, *columns, above.front()};
    const auto named = Columns::fromHeader(head.names);
    if (const auto role = named ? columns->placedElsewhereIn(*named) : std::nullopt)
        report.doubt(fmt::format("{} is read from column {}, but the header has it in column {}",
                                 roleNames.of(*role), *columns->of(*role) + 1, *named->of(*role) + 1),
                     {});
    // The list may be there because the header does not fit the rows.
    const std::vector<TextRow> data = head.dataRows();
    const bool fits = !head.hasKeys() && !data.empty() && data.front().fields.size() == head.names.size();
    return TableLayout{head.separator, *columns, head.headerLine, fits ? head.names.size() : 0};
}

/// The "m" of "x (m)" or "x/m".
std::string_view unitOf(std::string_view name)
{
    name.remove_prefix(std::min(name.find_first_of("([/"), name.size() - 1) + 1);
    return trimmed(name.substr(0, name.find_first_of(")]")));
}

std::vector<std::string> ignoredNames(std::span<const std::string> names, const Columns& columns)
{
    std::vector<std::string> ignored(names.begin(), names.end());
    for (std::size_t role = 0; role < roleNames.all.size(); ++role) {
        if (const auto column = columns.of(static_cast<ColumnRole>(role)))
            ignored[*column].clear();
    }
    std::erase(ignored, "");
    return ignored;
}

/// Reports what a header leaves in doubt.
void weighHeader(const TableHead& head, const Columns& columns, bool is3d, ImportReport& report)
{
    const std::vector<std::string> ignored = ignoredNames(head.names, columns);
    std::set<std::string_view> units;
    for (std::size_t index = 0; index < roleNames.all.size(); ++index) {
        const auto role = static_cast<ColumnRole>(index);
        const bool isLength =
            role >= ColumnRole::X && role <= ColumnRole::Position && (is3d || !isAlongZ(role));
        if (const auto column = columns.of(role); column && isLength && !unitOf(head.names[*column]).empty())
            units.insert(unitOf(head.names[*column]));
    }

    const std::string remedy = "if so, name the columns with --columns";
    if (!ignored.empty() && !columns.has(ColumnRole::Frame) && !columns.has(ColumnRole::Time))
        report.doubt("no column is called frame or time, so all rows are one frame, but " +
                         inQuotes(ignored.front()) + " or another could be the frame",
                     remedy);
    else if (const auto id = columns.has(ColumnRole::Id) ? std::nullopt : likelyIdColumn(head))
        report.doubt("no column is called id, so objects are numbered by their order in each frame, but " +
                         inQuotes(head.names[*id]) + " could be the id",
                     remedy);
    const auto isMostlyNumbers = [](const TextRow& row) {
        return 2 * std::ranges::count_if(row.fields, resemblesNumber) >= std::ssize(row.fields);
    };
    if (const auto above = dataAbove(head, isMostlyNumbers); !above.empty())
        report.doubt(fmt::format("{} rows above the header in line {} look like data, and are not read",
                                 above.size(), head.headerLine),
                     "to read them, name the columns with --columns");
    if (units.size() > 1)
        report.remark("the columns are in both " + inQuotes(*units.begin()) + " and " +
                      inQuotes(*units.rbegin()) + ", and are not converted");
}

} // namespace

Result<TableLayout> findLayout(const TableHead& head, const ImportOptions& options, ImportReport& report)
{
    if (!options.columns.empty())
        return layoutByList(head, options, report);
    const std::size_t line = head.headerLine > 0 ? head.headerLine : head.rows.front().line;
    if (const std::string& problem = head.rows.front().problem; head.names.empty() && !problem.empty())
        return fail(problem, {}, line);
    if (!Columns::isHeader(head.names) && head.hasKeys())
        return fail(Error{.cause = "the rows have no keys x and y",
                          .line = line,
                          .remedy =
                              "name the columns in order with --columns if a row is one object. If it has "
                              "several, they must be the items of a list that is one of its own keys"});
    if (!Columns::isHeader(head.names))
        return unclearColumns("no header names the columns x and y", line);
    const auto columns = Columns::fromHeader(head.names, options.is3d);
    if (!columns)
        return unclearColumns(columns.error().cause, line);
    const auto isOneWider = [&](const TextRow& row) {
        return row.fields.size() == head.names.size() + 1 && !row.fields.back().empty();
    };
    if (const auto data = head.dataRows();
        !head.hasKeys() && data.size() > 1 && std::ranges::all_of(data, isOneWider))
        return unclearColumns("the rows have one more value than the header has names", line);
    weighHeader(head, *columns, options.is3d, report);
    return TableLayout{head.separator, *columns, head.headerLine, head.hasKeys() ? 0 : head.names.size()};
}

void remarkOnIgnored(std::span<const std::string> names, const Columns& columns, ImportReport& report)
{
    constexpr std::size_t mostListed = 30;
    const std::vector<std::string> ignored = ignoredNames(names, columns);
    std::string list;
    for (const std::string& name : ignored | std::views::take(mostListed))
        list += (list.empty() ? "" : ", ") + inQuotes(name);
    if (ignored.size() > mostListed)
        list += fmt::format(" and {} more", ignored.size() - mostListed);
    if (!list.empty())
        report.remark("ignored columns: " + list);
}

std::optional<AngleUnit> statedAngleUnit(std::span<const std::string> names, const Columns& columns,
                                         const ImportOptions& options)
{
    const auto column = columns.of(ColumnRole::Angle);
    if (options.angles || !column)
        return options.angles;
    // A list of columns may give the unit too.
    const std::vector<std::string_view> listed = splitAt(options.columns, ',');
    for (const std::string_view written : {*column < listed.size() ? listed[*column] : "",
                                           *column < names.size() ? std::string_view(names[*column]) : ""}) {
        const QString name = QString::fromUtf8(written).toLower();
        if (name.contains("deg") || name.contains(u'°'))
            return AngleUnit::Degrees;
        if (name.contains(QRegularExpression("(?<!g)rad")))
            return AngleUnit::Radians;
    }
    return std::nullopt;
}

Result<Columns> withLateKeys(const Columns& before, std::span<const std::string> keys, bool is3d,
                             bool hasObjects)
{
    auto columns = Columns::fromHeader(keys, is3d);
    if (!columns)
        return columns;
    for (const ColumnRole role :
         {ColumnRole::Frame, ColumnRole::Id, ColumnRole::XMin, ColumnRole::X, ColumnRole::Time}) {
        const bool counts =
            role == ColumnRole::Id ? hasObjects : role != ColumnRole::Time || !before.has(ColumnRole::Frame);
        if (counts && columns->has(role) && !before.has(role))
            return fail("this row has the key " + inQuotes(keys[*columns->of(role)]) +
                        ", and the rows before it lack it");
    }
    return columns;
}

} // namespace gridtune
