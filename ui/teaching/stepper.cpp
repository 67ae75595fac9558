#include "ui/teaching/stepper.hpp"

#include "ui/teaching/narration.hpp"
#include "ui/teaching/pseudocode.hpp"
#include "ui/theme/theme.hpp"
#include "ui/theme/widgets.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace gridtune::ui {

Stepper::Stepper(Inquiry& inquiry)
    : m_inquiry(inquiry),
      m_slider(new QSlider(Qt::Horizontal)),
      m_place(quietLabel()),
      m_sentence(richLabel())
{
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    m_back = addMove(*row, "previous", tr("Step Back"), Qt::Key_F7, -1);
    m_forward = addMove(*row, "next", tr("Step Forward"), Qt::Key_F8, 1);
    row->addWidget(m_slider, 1);
    row->addWidget(m_place);
    m_slider->setAccessibleName(tr("Step"));
    m_place->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_sentence->setObjectName("stepSentence");
    // So that the code and the diagram stay where they are from step to step.
    keepLinesFor(m_sentence, 3);
    keepRoomFor(m_place, tr("%1 of %2").arg(888).arg(88));

    auto* listing = new QFrame;
    setRole(listing, "listing");
    m_code = new QVBoxLayout(listing);
    m_code->setContentsMargins(4, 4, 4, 4);
    m_code->setSpacing(0);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addLayout(row);
    layout->addWidget(m_sentence);
    layout->addWidget(listing);

    connect(m_slider, &QSlider::valueChanged, &inquiry, &Inquiry::setStep);
    connect(&inquiry, &Inquiry::changed, this, &Stepper::refresh);
    refresh();
}

QAction* Stepper::addMove(QHBoxLayout& row, const QString& icon, const QString& text, Qt::Key key, int steps)
{
    QAction* action = addAction(themedIcon(icon), text, key, this,
                                [this, steps] { m_inquiry.setStep(m_inquiry.step() + steps); });
    QToolButton* button = iconButton(action);
    button->setAccessibleName(text);
    button->setAutoRepeat(true);
    row.addWidget(button);
    return action;
}

void Stepper::refresh()
{
    const Trace* trace = m_inquiry.trace();
    const std::size_t step = m_inquiry.step();
    m_back->setEnabled(trace && step > 0);
    m_forward->setEnabled(trace && step + 1 < trace->steps.size());
    if (!trace)
        return;
    const QSignalBlocker quiet(m_slider);
    m_slider->setRange(0, static_cast<int>(trace->steps.size()) - 1);
    m_slider->setValue(static_cast<int>(step));
    m_place->setText(tr("%1 of %2").arg(countText(step + 1), countText(trace->steps.size())));

    m_sentence->setText(Narration(*m_inquiry.findings()).sentenceAt(step));
    const std::vector<CodeLine> code = pseudocodeOf(m_inquiry.findings()->answer);
    while (m_lines.size() < code.size()) {
        m_code->addWidget(m_lines.emplace_back(plainLabel()));
        m_lines.back()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    }
    for (std::size_t i = 0; i < m_lines.size(); ++i) {
        m_lines[i]->setVisible(i < code.size());
        const bool isCurrent =
            i < code.size() && std::ranges::count(code[i].decisions, trace->steps[step].decision) > 0;
        setRole(m_lines[i], isCurrent ? "currentCode" : "code");
        m_lines[i]->setText(i < code.size() ? code[i].code : QString());
    }
}

} // namespace gridtune::ui
