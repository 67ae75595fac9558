#include "ui/panels/tune/verdict_card.hpp"

#include "core/formats/text/field.hpp"
#include "ui/panels/tune/tunnel_row.hpp"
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
      m_action(linkButton({})),
      m_tunnels(new TunnelRow(workspace))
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
    grid->addWidget(m_tunnels, 3, 1, 1, 2);

    connect(&workspace.validator, &ValidationRunner::changed, this, &VerdictCard::refresh);
    connect(&workspace.tunnels, &TunnelWatch::changed, this, &VerdictCard::refresh);
    connect(&workspace.code, &Tuner::changed, this, &VerdictCard::refresh);
    connect(&workspace.code.check(), &CodeCheck::changed, this, &VerdictCard::refresh);
    connect(&workspace.live, &LiveFrame::changed, this, [this] {
        if (m_workspace.code.isActive())
            showCode();
    });
    connect(m_action, &QPushButton::clicked, this,
            [this] { m_workspace.code.isActive() ? actOnCode() : act(); });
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

void VerdictCard::showMood(Mood mood, const QString& title)
{
    // A disagreement matters more, and the card has room for three lines.
    m_tunnels->setVisible(mood != Mood::Bad && m_tunnels->refresh());
    m_frame->setVisible(m_tunnels->isHidden() || m_workspace.code.isActive() ||
                        !m_workspace.validator.fullCheck());
    if (mood == Mood::Good && !m_tunnels->isHidden())
        mood = Mood::Tunnelling;
    const auto index = static_cast<std::size_t>(mood);
    m_title->setText(title);
    m_icon->setIcon(std::array{"wait", "check", "warning", "warning"}[index],
                    std::array{&Colors::quietText, &Colors::good, &Colors::bad, &Colors::caution}[index]);
    setRole(this, std::array{"waiting", "good", "bad", "caution"}[index]);
}

void VerdictCard::refresh()
{
    if (m_workspace.code.isActive()) {
        showCode();
        return;
    }
    const std::array titles{tr("No verdict yet"), tr("Boost.Geometry agrees"),
                            tr("Boost.Geometry disagrees")};
    showMood(mood(), titles[static_cast<std::size_t>(mood())]);
    const auto& full = m_workspace.validator.fullCheck();
    m_frame->setText(frameText());
    m_full->setText(full ? fullText(full->running, full->totals, full->problem) : QString());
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

QString VerdictCard::fullText(bool running, const Validation& totals,
                              const std::optional<Error>& problem) const
{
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
        goTo(full->totals.first.front().frameIndex);
    }
}

void VerdictCard::goTo(int frame)
{
    m_workspace.transport.setPlaying(false);
    m_workspace.transport.seek(frame);
}

void VerdictCard::showCode()
{
    using State = CodeCheck::State;
    const CodeTuner& code = m_workspace.code;
    const CodeCheck& check = code.check();
    const bool holds = code.state() == Tuner::State::Done;
    const bool isBad = holds && !check.totals().agrees();
    if (isBad)
        showMood(Mood::Bad,
                 check.totals().missed > 0 ? tr("Your code misses collisions") : tr("Your code is wrong"));
    else if (holds && check.state() == State::Done)
        showMood(Mood::Good, tr("Your code misses nothing"));
    else
        showMood(Mood::Waiting, tr("No verdict on your code"));
    m_frame->setText(codeFullText());
    m_full->setText(isBad ? codeFrameText() : QString());
    m_full->setVisible(isBad);

    const bool isRunning = check.state() == State::Running;
    const bool canMove = isBad && !isRunning && m_workspace.transport.frameCount() > 1;
    m_action->setVisible(holds && (isRunning || canMove || (!isBad && check.state() != State::Done)));
    const QString otherwise = isRunning ? tr("Cancel") : tr("Check");
    m_action->setText(canMove ? tr("Next miss") : otherwise);
    m_action->setToolTip(canMove ? tr("Go to the next frame in which your code disagrees with Boost.Geometry")
                                 : QString());
}

QString VerdictCard::codeFullText() const
{
    const CodeTuner& code = m_workspace.code;
    const CodeCheck& check = code.check();
    if (code.state() != Tuner::State::Done || check.state() == CodeCheck::State::None)
        return tr("Its answers are checked once it has been timed");
    if (check.state() == CodeCheck::State::Stopped)
        return tr("Stopped after %1 of %2 frames")
            .arg(countText(check.totals().frames), countText(m_workspace.transport.frameCount()));
    return fullText(check.state() == CodeCheck::State::Running, check.totals(), {});
}

QString VerdictCard::codeFrameText() const
{
    const ShownFrame& shown = *m_workspace.live.shown();
    const QString frame = toText(numberText(shown.result.frame.number));
    if (shown.isPreview())
        return tr("The preview is checked once you apply it");
    if (std::cmp_greater_equal(shown.result.frame.index, m_workspace.code.check().totals().frames))
        return tr("Frame %1 is not checked").arg(frame);
    const CodeCheck::FaultyFrame* faults = m_workspace.code.check().faultsIn(shown.result.frame.index);
    if (!faults)
        return tr("None in frame %1").arg(frame);
    return tr("%1 missed and %2 extra in frame %3")
        .arg(countText(faults->missed), countText(faults->extra), frame);
}

void VerdictCard::actOnCode()
{
    CodeTuner& code = m_workspace.code;
    if (code.check().state() == CodeCheck::State::Running)
        code.stopCheck();
    else if (code.check().totals().agrees())
        code.checkAgain();
    else
        goTo(code.check().nextFaultyFrame(m_workspace.transport.frame()));
}

} // namespace gridtune::ui
