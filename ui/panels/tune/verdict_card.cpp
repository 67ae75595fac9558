#include "ui/panels/tune/verdict_card.hpp"

#include "core/formats/text/field.hpp"
#include "ui/theme/icon_label.hpp"
#include "ui/theme/widgets.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace gridtune::ui {

VerdictCard::VerdictCard(Workspace& workspace)
    : m_workspace(workspace),
      m_icon(new IconLabel),
      m_title(headingLabel()),
      m_frame(noteLabel()),
      m_full(noteLabel()),
      m_action(linkButton({}))
{
    setObjectName("verdict");
    m_title->setObjectName("verdictTitle");
    m_frame->setObjectName("frameVerdict");
    m_full->setObjectName("fullVerdict");
    m_action->setObjectName("checkAll");
    makeSmall(m_frame);
    makeSmall(m_full);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 5, 8, 5);
    grid->setHorizontalSpacing(8);
    grid->setVerticalSpacing(0);
    grid->setColumnStretch(1, 1);
    grid->addWidget(m_icon, 0, 0, 2, 1);
    grid->addWidget(m_title, 0, 1);
    grid->addWidget(m_action, 0, 2);
    grid->addWidget(m_frame, 1, 1, 1, 2);
    grid->addWidget(m_full, 2, 1, 1, 2);

    connect(&workspace.validator, &ValidationRunner::changed, this, &VerdictCard::refresh);
    connect(m_action, &QPushButton::clicked, this, &VerdictCard::act);
    refresh();
}

VerdictCard::Mood VerdictCard::mood() const
{
    const auto& frame = m_workspace.validator.frameCheck();
    const auto& full = m_workspace.validator.fullCheck();
    if ((frame && !frame->verdict.agrees()) || (full && !full->totals.agrees()))
        return Mood::Bad;
    return frame ? Mood::Good : Mood::Waiting;
}

void VerdictCard::refresh()
{
    const auto index = static_cast<std::size_t>(mood());
    m_title->setText(
        std::array{tr("No verdict yet"), tr("Boost.Geometry agrees"), tr("Boost.Geometry disagrees")}[index]);
    m_icon->setIcon(std::array{"wait", "check", "warning"}[index],
                    std::array{&Colors::quietText, &Colors::good, &Colors::bad}[index]);
    setRole(this, std::array{"waiting", "good", "bad"}[index]);

    const auto& full = m_workspace.validator.fullCheck();
    m_frame->setText(frameText());
    m_full->setText(full ? fullText() : QString());
    m_full->setVisible(full.has_value());
    m_action->setVisible(!full || full->running || !full->totals.agrees());
    if (!full)
        m_action->setText(tr("Check all"));
    else
        m_action->setText(full->running ? tr("Cancel") : tr("Go to first"));
    m_action->setToolTip(full ? QString()
                              : tr("Check every frame against Boost.Geometry, in the background"));
}

QString VerdictCard::frameText() const
{
    const auto& check = m_workspace.validator.frameCheck();
    if (const auto& problem = m_workspace.validator.frameProblem())
        return tr("This frame is not checked: %1").arg(messageOf(*problem));
    if (!check)
        return tr("This frame is not checked");
    const Verdict& verdict = check->verdict;
    // During playback the verdict may be some frames behind the canvas.
    QString frame = m_workspace.transport.frameCount() == 1
                        ? tr("this frame")
                        : tr("frame %1").arg(toText(numberText(check->frame->result.frame.number)));
    if (check->frame->isPreview())
        frame = tr("%1 of the preview").arg(frame);
    if (!verdict.agrees())
        return tr("%1 missed and %2 extra in %3")
            .arg(countText(verdict.missedCount()), countText(verdict.extraCount()), frame);
    const QString found = foundText(verdict.pairs, verdict.queryHits);
    if (verdict.ties > 0)
        return tr("%1, and %2 too close to call").arg(found, countText(verdict.ties));
    if (verdict.pairs + verdict.queryHits == 0)
        return tr("No collisions in %1").arg(frame);
    return tr("%1 in %2").arg(found, frame);
}

QString VerdictCard::foundText(std::uint64_t pairs, std::uint64_t queryHits)
{
    QString text = pairs == 1 ? tr("1 pair") : tr("%1 pairs").arg(countText(pairs));
    if (queryHits == 0)
        return text;
    const QString results = queryHits == 1 ? tr("1 result") : tr("%1 results").arg(countText(queryHits));
    return pairs == 0 ? results : tr("%1 and %2").arg(text, results);
}

QString VerdictCard::fullText() const
{
    const auto& [running, totals, problem] = *m_workspace.validator.fullCheck();
    if (running)
        return tr("Checked %1 of %2 frames")
            .arg(countText(totals.frames), countText(m_workspace.transport.frameCount()));
    if (problem)
        return (problem->place.empty() ? tr("Stopped: %1") : tr("Stopped at %1")).arg(messageOf(*problem));
    const QString frames =
        totals.frames == 1 ? tr("The only frame") : tr("All %1 frames").arg(countText(totals.frames));
    if (!totals.agrees())
        return tr("%1: %2 missed, %3 extra").arg(frames, countText(totals.missed), countText(totals.extra));
    const QString text = tr("%1: %2, none missed").arg(frames, foundText(totals.pairs, totals.queryHits));
    return totals.ties == 0 ? text : tr("%1, %2 too close to call").arg(text, countText(totals.ties));
}

void VerdictCard::act()
{
    const auto& full = m_workspace.validator.fullCheck();
    if (!full) {
        m_workspace.validator.checkAll();
    } else if (full->running) {
        m_workspace.validator.cancelCheckAll();
    } else if (!full->totals.first.empty()) {
        m_workspace.transport.setPlaying(false);
        m_workspace.transport.seek(full->totals.first.front().frameIndex);
    }
}

} // namespace gridtune::ui
