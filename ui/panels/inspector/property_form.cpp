#include "ui/panels/inspector/property_form.hpp"

#include "ui/panels/inspector/suggesting_edit.hpp"
#include "ui/theme/widgets.hpp"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>

namespace gridtune::ui {
namespace {

bool looksAlike(const Property& a, const Property& b)
{
    return a.label == b.label && std::ranges::equal(a.fields, b.fields, {}, &Field::choices, &Field::choices);
}

} // namespace

PropertyForm::PropertyForm(Document& document) : m_document(document)
{
    (new QVBoxLayout(this))->setContentsMargins(0, 0, 0, 0);
}

void PropertyForm::setProperties(Properties properties)
{
    const bool alike = m_rows && std::ranges::equal(m_properties, properties, looksAlike);
    m_properties = std::move(properties);
    if (!alike)
        rebuild();
    showValues();
}

void PropertyForm::rebuild()
{
    QString focused;
    for (const Editor& editor : std::exchange(m_editors, {})) {
        editor.widget->disconnect(this);
        if (editor.widget->hasFocus())
            focused = editor.widget->accessibleName();
    }
    if (m_rows) {
        // One of its editors may be what asked for this.
        m_rows->hide();
        m_rows->deleteLater();
    }
    m_rows = new QWidget;
    m_problem = problemLabel();
    m_problem->setParent(m_rows);
    m_grid = new QGridLayout(m_rows);
    m_grid->setContentsMargins(0, 0, 0, 0);
    m_grid->setVerticalSpacing(5);
    m_grid->setColumnStretch(1, 1);
    m_grid->setColumnMinimumWidth(0, fontMetrics().horizontalAdvance(tr("At the edge")) + 4);
    for (std::size_t row = 0; row < m_properties.size(); ++row) {
        QLabel* label = quietLabel(m_properties[row].label);
        label->setToolTip(m_properties[row].help);
        // Every other row of the grid is left for a problem.
        m_grid->addWidget(label, 2 * static_cast<int>(row), 0);
        m_grid->addWidget(makeRow(row), 2 * static_cast<int>(row), 1);
    }
    layout()->addWidget(m_rows);
    m_rows->show();
    for (const Editor& editor : m_editors) {
        if (editor.widget->accessibleName() == focused)
            editor.widget->setFocus();
    }
}

QWidget* PropertyForm::makeRow(std::size_t row)
{
    auto* widget = new QWidget;
    auto* layout = new QHBoxLayout(widget);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(4);
    const auto say = [layout](const QString& text) {
        if (!text.isEmpty())
            layout->addWidget(quietLabel(text));
    };
    for (std::size_t index = 0; index < m_properties[row].fields.size(); ++index) {
        say(m_properties[row].fields[index].prefix);
        m_editors.push_back({row, index, makeEditor(row, index)});
        layout->addWidget(m_editors.back().widget, 1);
    }
    say(m_properties[row].unit);
    return widget;
}

QWidget* PropertyForm::makeEditor(std::size_t row, std::size_t index)
{
    const Property& property = m_properties[row];
    const Field& field = property.fields[index];
    QWidget* widget = nullptr;
    if (field.choices.isEmpty()) {
        QLineEdit* edit = field.suggest ? makeSuggestingEdit(row, index) : new QLineEdit;
        edit->setMaxLength(std::numeric_limits<int>::max());
        connect(edit, &QLineEdit::editingFinished, this, [this, edit, row, index] {
            if (edit->isModified())
                write(row, index, edit->text().trimmed());
        });
        widget = edit;
    } else {
        auto* box = new QComboBox;
        box->setPlaceholderText(tr("mixed"));
        box->addItems(field.choices);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(box, &QComboBox::textActivated, this,
                [this, row, index](const QString& text) { write(row, index, text); });
        widget = box;
    }
    widget->setAccessibleName(QStringLiteral("%1 %2").arg(property.label, field.part).trimmed());
    widget->setToolTip(property.help.isEmpty() ? field.part : property.help);
    return widget;
}

QLineEdit* PropertyForm::makeSuggestingEdit(std::size_t row, std::size_t index)
{
    auto* edit = new SuggestingEdit(m_properties[row].fields[index].suggest);
    connect(edit, &SuggestingEdit::suggestionChosen, this, [this, row, index](const QString& text) {
        // As Enter does, so that the keys of the tools work again.
        window()->setFocus();
        write(row, index, text);
    });
    return edit;
}

void PropertyForm::showValues()
{
    showProblem(m_problem, {});
    for (const auto& [row, index, widget] : m_editors) {
        const Field& field = m_properties[row].fields[index];
        const std::optional<QString> text = field.read(m_document.scene(), m_document.selection());
        if (auto* edit = qobject_cast<QLineEdit*>(widget)) {
            edit->setPlaceholderText(text ? field.placeholder : tr("mixed"));
            edit->setText(text.value_or(QString()));
            edit->setCursorPosition(0);
        } else {
            qobject_cast<QComboBox*>(widget)->setCurrentIndex(
                text ? static_cast<int>(field.choices.indexOf(*text)) : -1);
        }
    }
}

void PropertyForm::write(std::size_t row, std::size_t index, const QString& text)
{
    const QString label = m_properties[row].label;
    Draft draft = m_document.draft();
    Result<> result = m_properties[row].fields[index].write(draft, text);
    if (result)
        result = m_document.apply(tr("Change %1").arg(label), std::move(draft));
    showValues();
    if (result)
        return;
    m_grid->addWidget(m_problem, 2 * static_cast<int>(row) + 1, 0, 1, 2);
    showProblem(m_problem, tr("%1: %2").arg(label, toText(result.error().cause)));
}

} // namespace gridtune::ui
