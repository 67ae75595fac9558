#include "ui/panels/tune/code_section.hpp"

#include "ui/panels/tune/parameter_control.hpp"
#include "ui/theme/widgets.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSlider>

namespace gridtune::ui {

CodeSection::CodeSection(Workspace& workspace, const QWidget& replaced)
    : m_workspace(workspace),
      m_replaced(replaced),
      m_name(headingLabel()),
      m_leave(linkButton(tr("Back to built-in"))),
      m_rows(new QVBoxLayout),
      m_problem(problemLabel()),
      m_note(noteLabel())
{
    m_name->setObjectName("codeName");
    m_name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_name->setContentsMargins(0, 4, 0, 4);
    m_leave->setObjectName("leaveCode");
    m_leave->setToolTip(tr("Stop using your code, and go back to the built-in implementations"));
    m_note->setObjectName("codeNote");
    m_note->setAlignment(Qt::AlignTop);
    m_note->setTextInteractionFlags(Qt::TextSelectableByMouse);
    makeSmall(m_note);
    QVBoxLayout* layout = sectionLayout(this, {});
    auto* first = new QHBoxLayout;
    layout->addLayout(first);
    first->addWidget(m_name, 1);
    first->addWidget(m_leave);
    layout->addLayout(m_rows);
    layout->addWidget(m_problem);
    layout->addWidget(m_note, 1);
    layout->addStretch();
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    CodeTuner& code = workspace.code;
    connect(m_leave, &QPushButton::clicked, &code, &CodeTuner::leave);
    connect(&code, &CodeTuner::parametersChanged, this, &CodeSection::makeControls);
    connect(&code, &Tuner::changed, this, [this, &code] {
        // Progress must not wipe what the user is typing.
        if (code.current() != m_shown)
            showValues();
        showNameAndNote();
    });
}

QSize CodeSection::minimumSizeHint() const
{
    const QSize least = layout()->minimumSize();
    return {least.width(), std::max({least.height(), layout()->heightForWidth(width()),
                                     m_replaced.minimumSizeHint().height()})};
}

void CodeSection::makeControls()
{
    for (ParameterControl* control : std::exchange(m_controls, {})) {
        // Losing the focus makes a field hand over its value, which is no longer wanted.
        control->disconnect(this);
        control->hide();
        control->deleteLater();
    }
    QWidget* before = m_leave;
    for (const Parameter& parameter : m_workspace.code.parameters()) {
        auto* control = m_controls.emplace_back(new ParameterControl(parameter, tr("Implementation")));
        m_rows->addWidget(control);
        for (QWidget* part : control->parts()) {
            setTabOrder(std::exchange(before, part), part);
            part->setToolTip(toText(parameter.help));
        }
        // Each value runs the code, so a drag gives only its last.
        if (control->slider())
            control->slider()->setTracking(false);
        connect(control, &ParameterControl::chosen, this,
                [this, control](const ParameterValue& value) { setValue(control->parameter(), value); });
    }
    showValues();
}

void CodeSection::showValues()
{
    m_shown = m_workspace.code.current();
    for (ParameterControl* control : m_controls) {
        control->showValue(m_shown, m_workspace.document.scene().world);
        control->showIfItMatters(m_shown);
    }
    showProblem(m_problem, {});
}

void CodeSection::showNameAndNote()
{
    const CodeTuner& code = m_workspace.code;
    const QFontMetrics metrics = m_name->fontMetrics();
    m_name->setText(
        metrics.elidedText(code.name(), Qt::ElideMiddle, metrics.horizontalAdvance(QString(20, u'0'))));
    m_name->setToolTip(code.isActive() ? plainTooltip(toText(code.source()->name)) : QString());
    m_note->setText(code.tuning() && m_controls.empty()
                        ? tr("This adapter declares no parameters, so its code is timed as it is.")
                        : changesForGame());
    setRole(m_note, m_controls.empty() ? "quiet" : "task");
}

/// Nothing here can change the user's own code.
QString CodeSection::changesForGame() const
{
    const CodeTuner& code = m_workspace.code;
    QStringList changes;
    for (const Parameter& parameter : code.parameters()) {
        const ParameterValue& value = valueOf(parameter, m_shown);
        if (value == valueOf(parameter, code.settingInGame()))
            continue;
        if (parameter.name == upkeepName)
            changes.append(value == updateWord ? tr("update what moved") : tr("rebuild every frame"));
        else
            changes.append(tr("%1 = %2").arg(toText(parameter.name), toText(value.text())));
    }
    return changes.empty() ? QString() : tr("Change this in your game:\n%1").arg(changes.join(", "));
}

void CodeSection::setValue(const Parameter& parameter, const ParameterValue& value)
{
    const Result<> taken = m_workspace.code.change({{parameter.name, value}});
    showValues();
    if (!taken)
        showProblem(m_problem, tr("%1: %2").arg(toText(parameter.label), toText(taken.error().cause)));
}

} // namespace gridtune::ui
