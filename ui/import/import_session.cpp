#include "ui/import/import_session.hpp"

#include "core/formats/recording/recording_reader.hpp"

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

void ImportSession::setRole(std::size_t column, std::optional<Role> role)
{
    std::ranges::replace(m_roles, role, std::nullopt);
    m_roles[column] = role;
    m_isGuess = false;
    ImportOptions next = options();
    if (!m_isDimensionLocked)
        next.is3d = hasZ() && (next.is3d || role == Role::Z || role == Role::ZMin);
    setOptions(std::move(next));
}

void ImportSession::setOptions(ImportOptions options)
{
    ImportOptions before = std::exchange(m_link.options, std::move(options));
    m_link.options.columns = columnList();
    // Bad rows are always skipped here, so that they can be listed.
    before.skipBadRows = m_link.options.skipBadRows;
    if (before != m_link.options)
        startReading();
    emit choicesChanged();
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
