#include "ui/files/export_choices.hpp"

#include "ui/theme/widgets.hpp"

#include <QButtonGroup>
#include <QGridLayout>
#include <QLabel>
#include <QRadioButton>

namespace gridtune::ui {

ExportChoices::ExportChoices(const QStringList& names)
    : m_buttons(new QButtonGroup(this)), m_grid(new QGridLayout(this))
{
    setRole(this, "card");
    m_grid->setContentsMargins(12, 10, 12, 10);
    m_grid->setHorizontalSpacing(20);
    m_grid->setVerticalSpacing(8);
    m_grid->setColumnStretch(1, 1);
    for (int row = 0; row < names.size(); ++row) {
        auto* button = new QRadioButton;
        button->setObjectName(names[row]);
        m_buttons->addButton(button, row);
        m_grid->addWidget(button, row, 0);
        m_grid->addWidget(noteLabel(), row, 1);
        m_grid->addWidget(plainLabel(), row, 2, Qt::AlignRight);
        m_grid->addWidget(headingLabel(), row, 3, Qt::AlignRight);
    }
    // Tab goes to the one that is selected, even if the user has not selected it.
    connect(m_buttons, &QButtonGroup::buttonToggled, this, [this] {
        for (QAbstractButton* button : m_buttons->buttons())
            button->setFocusPolicy(button == m_buttons->checkedButton() ? Qt::StrongFocus : Qt::ClickFocus);
    });
    connect(m_buttons, &QButtonGroup::idClicked, this, &ExportChoices::picked);
}

void ExportChoices::showLine(int row, const Line& line)
{
    QStringList figures{line.setting, line.cost, line.gain};
    for (int column = 1; const QString& figure : figures)
        qobject_cast<QLabel*>(m_grid->itemAtPosition(row, column++)->widget())->setText(figure);
    figures.removeAll(QString());
    QAbstractButton* button = m_buttons->button(row);
    button->setText(line.title);
    button->setAccessibleDescription(figures.join(". "));
    button->setEnabled(line.isEnabled);
}

int ExportChoices::current() const
{
    return m_buttons->checkedId();
}

void ExportChoices::setCurrent(int row)
{
    m_buttons->button(row)->setChecked(true);
}

QList<QWidget*> ExportChoices::buttons() const
{
    const QList<QAbstractButton*> all = m_buttons->buttons();
    return {all.begin(), all.end()};
}

} // namespace gridtune::ui
