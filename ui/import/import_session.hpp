#pragma once

#include "core/formats/recording/column_roles.hpp"
#include "core/formats/recording/import_report.hpp"
#include "core/scene/scene.hpp"
#include "ui/simulation/job.hpp"

namespace gridtune::ui {

/// The choices for reading one recording, and what they make of it. Each change reads it again.
class ImportSession : public QObject {
    Q_OBJECT

public:
    /// With `suggest`, columns that neither the options nor the header name start with a guessed role.
    ImportSession(RecordingLink link, TableHead head, bool suggest);

    const TableHead& head() const { return m_head; }
    const ColumnRoles& roles() const { return m_roles; }
    bool hasRole(ColumnRole role) const { return std::ranges::count(m_roles, role) > 0; }
    /// Whether a column with this role counts, beside the other roles and the options.
    bool reads(ColumnRole role) const;
    /// In a column of its own, or as the third number of a position.
    bool hasZ() const;
    /// Whether the roles are a guess that the user has not touched.
    bool isGuess() const { return m_isGuess; }
    /// Takes the role from any other column. A z makes the recording 3D, and losing the last makes it 2D.
    void setRole(std::size_t column, std::optional<ColumnRole> role);

    const ImportOptions& options() const { return m_link.options; }
    /// All but the columns, which follow the roles.
    void setOptions(ImportOptions options);
    /// Keeps the dimension as it is, for a scene that has other things in it.
    void lockDimension() { m_isDimensionLocked = true; }
    bool canChangeDimension() const;

    /// While it is, what follows still describes the reading before.
    bool isReading() const { return m_isReading; }
    /// It has a source unless there is a `problem`. Bad rows are left out of that either way.
    const RecordingLink& link() const { return m_link; }
    const std::optional<Error>& problem() const { return m_problem; }
    const ImportReport& report() const { return m_report; }
    bool canImport() const;

signals:
    void choicesChanged();
    void read();

private:
    std::string columnList() const;
    void startReading();

    RecordingLink m_link;
    TableHead m_head;
    ColumnRoles m_roles;
    bool m_isGuess = false;
    bool m_isDimensionLocked = false;
    bool m_isReading = false;
    std::optional<Error> m_problem;
    ImportReport m_report;
    Job m_job{[this](const Error& error) {
        m_link.source = nullptr;
        m_problem = error;
        m_isReading = false;
        emit read();
    }};
};

} // namespace gridtune::ui
