#pragma once

#include "ui/panels/inspector/property.hpp"

#include <QWidget>

class QGridLayout;
class QLabel;
class QLineEdit;

namespace gridtune::ui {

/// Shows properties, and makes each change an undo step. A refused value says why under its row.
class PropertyForm : public QWidget {
    Q_OBJECT

public:
    explicit PropertyForm(Document& document);

    /// Keeps its widgets, and so the focus, if the rows are of the same kinds as before.
    void setProperties(Properties properties);

private:
    struct Editor {
        std::size_t row;
        std::size_t field;
        QWidget* widget;
    };

    void rebuild();
    QWidget* makeRow(std::size_t row);
    QWidget* makeEditor(std::size_t row, std::size_t index);
    QLineEdit* makeSuggestingEdit(std::size_t row, std::size_t index);
    void showValues();
    void write(std::size_t row, std::size_t index, const QString& text);

    Document& m_document;
    Properties m_properties;
    std::vector<Editor> m_editors;
    QWidget* m_rows = nullptr;
    QGridLayout* m_grid = nullptr;
    QLabel* m_problem = nullptr;
};

} // namespace gridtune::ui
