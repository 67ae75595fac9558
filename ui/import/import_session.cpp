#include "ui/import/import_session.hpp"

#include "core/formats/recording/recording_reader.hpp"
#include "core/formats/text/vector_text.hpp"

namespace gridtune::ui {

ImportSession::ImportSession(RecordingLink link, TableHead head, bool suggest)
    : m_link(std::move(link)), m_head(std::move(head)), m_roles(statedRoles(m_head, options().columns))
{
    if (suggest && options().columns.empty())
        m_roles = suggestedRoles(m_head);
    m_isGuess = m_roles != statedRoles(m_head, options().columns);
    m_link.source = nullptr;
    m_link.options.columns = columnList();
    startReading();
}

void ImportSession::setRole(std::size_t column, std::optional<ColumnRole> role)
{
    std::ranges::replace(m_roles, role, std::nullopt);
    m_roles[column] = role;
    m_isGuess = false;
    ImportOptions next = options();
    if (!m_isDimensionLocked)
        next.is3d = hasZ() && (next.is3d || role == ColumnRole::Z || role == ColumnRole::ZMin);
    setOptions(std::move(next));
}

void ImportSession::setOptions(ImportOptions options)
{
    if (options.is3d || !hasZ())
        options.plane.reset();
    ImportOptions before = std::exchange(m_link.options, std::move(options));
    if (before.encoding != m_link.options.encoding)
        m_head = readHead(m_link).value_or(m_head);
    m_link.options.columns = columnList();
    // Bad rows are always skipped here, so that they can be listed.
    before.skipBadRows = m_link.options.skipBadRows;
    if (before != m_link.options)
        startReading();
    emit choicesChanged();
}

bool ImportSession::reads(ColumnRole role) const
{
    const ImportOptions inferred = m_link.source ? m_link.source->inferredOptions() : ImportOptions();
    const bool isOnXz = withFallback(options(), inferred).plane == Plane::Xz;
    if (needsQueryColumn(role) && !hasRole(ColumnRole::Query))
        return false;
    if (isAlongZ(role))
        return options().is3d || isOnXz;
    switch (role) {
    case ColumnRole::Y:
    case ColumnRole::YMin:
    case ColumnRole::YMax:
    case ColumnRole::ToY:
        return !isOnXz;
    case ColumnRole::Height:
        return !isOnXz || !hasRole(ColumnRole::Depth);
    case ColumnRole::Time:
        return !hasRole(ColumnRole::Frame);
    case ColumnRole::Position:
        return !hasRole(ColumnRole::X) && !hasRole(ColumnRole::Left) && !hasRole(ColumnRole::XMin);
    case ColumnRole::Angle:
        return !options().is3d && (hasRole(ColumnRole::Width) || hasRole(ColumnRole::XMin));
    default:
        return true;
    }
}

bool ImportSession::hasZ() const
{
    const std::vector<TextRow> rows =
        hasRole(ColumnRole::Position) ? m_head.dataRows() : std::vector<TextRow>();
    const std::size_t column = std::ranges::find(m_roles, ColumnRole::Position) - m_roles.begin();
    return hasRole(ColumnRole::Z) || hasRole(ColumnRole::ZMin) ||
           std::ranges::any_of(rows, [&](const TextRow& row) {
               return column < row.fields.size() &&
                      splitVector(row.fields[column]).value_or(VectorText()).size == 3;
           });
}

bool ImportSession::canChangeDimension() const
{
    return !m_isDimensionLocked && (options().is3d || hasZ());
}

bool ImportSession::canImport() const
{
    return !m_isReading && !m_problem && (m_report.badRowCount == 0 || options().skipBadRows);
}

/// Empty where the header says the same, so that a saved scene still reads the file if columns are added.
std::string ImportSession::columnList() const
{
    const bool isAsHeader =
        m_roles == statedRoles(m_head, {}) && Columns::fromHeader(m_head.names, options().is3d);
    return isAsHeader ? std::string() : listOf(m_roles);
}

void ImportSession::startReading()
{
    m_isReading = true;
    m_job.replace([this, wanted = m_link](const Job::Link& job) {
        RecordingLink link{wanted.path, wanted.options, nullptr, wanted.rows};
        link.options.skipBadRows = true;
        ImportReport report;
        const Result<> outcome = readLinked(link, report, job.stopToken());
        job.post([this, source = link.source, report, outcome] {
            m_link.source = source;
            m_report = report;
            m_problem = outcome ? std::nullopt : std::optional(outcome.error());
            m_isReading = false;
            emit read();
        });
    });
}

} // namespace gridtune::ui
