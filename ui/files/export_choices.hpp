#pragma once

#include <QFrame>

class QButtonGroup;
class QGridLayout;

namespace gridtune::ui {

/// The files that Export offers, with a radio button and a line of figures for each.
class ExportChoices : public QFrame {
    Q_OBJECT

public:
    struct Line {
        QString title;
        QString setting{};
        QString cost{};
        QString gain{};
        bool isEnabled = true;
    };

    /// A row for each of these object names.
    explicit ExportChoices(const QStringList& names);

    void showLine(int row, const Line& line);
    int current() const;
    void setCurrent(int row);
    QList<QWidget*> buttons() const;

signals:
    /// By the user.
    void picked();

private:
    QButtonGroup* m_buttons;
    QGridLayout* m_grid;
};

} // namespace gridtune::ui
