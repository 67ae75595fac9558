#pragma once

#include "ui/import/import_session.hpp"

#include <QTableWidget>

class QComboBox;

namespace gridtune::ui {

/// The first rows of a recording, with a choice of role above each column.
class ColumnTable : public QTableWidget {
    Q_OBJECT

public:
    explicit ColumnTable(ImportSession& session);

private:
    void addRoleChoice(int column);
    void showText();
    void refresh();

    ImportSession& m_session;
    std::vector<TextRow> m_rows;
    std::vector<QComboBox*> m_choices;
};

} // namespace gridtune::ui
