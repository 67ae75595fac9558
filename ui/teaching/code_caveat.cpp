#include "ui/teaching/code_caveat.hpp"

#include "ui/panels/tune/target_box.hpp"
#include "ui/theme/widgets.hpp"

#include <QBoxLayout>
#include <QLabel>

namespace gridtune::ui {

CodeCaveat::CodeCaveat(const Workspace& workspace) : m_workspace(workspace), m_text(plainLabel())
{
    m_text->setObjectName("codeCaveat");
    m_text->setWordWrap(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 5, 8, 5);
    layout->addWidget(m_text);
    hide();
    connect(&workspace.code, &Tuner::changed, this, &CodeCaveat::refresh);
    connect(&workspace.code.check(), &CodeCheck::changed, this, &CodeCaveat::refresh);
    connect(&workspace.live, &LiveFrame::changed, this, &CodeCaveat::refresh);
    connect(&workspace.inquiry, &Inquiry::changed, this, &CodeCaveat::refresh);
}

/// Whether the question is about a pair, an object or a query of which the code missed something.
bool CodeCaveat::isAboutMiss() const
{
    const Findings* findings = m_workspace.inquiry.findings().get();
    const CodeCheck::FaultyFrame* faults = findings ? m_workspace.code.faultsIn(*findings->shown) : nullptr;
    if (!faults)
        return false;
    const Verdict& verdict = faults->verdict;
    if (const auto* pair = std::get_if<PairReport>(&findings->answer.report)) {
        const auto [a, b] = std::minmax(pair->bodies[0], pair->bodies[1]);
        return std::ranges::count(verdict.missed, BodyPair{a, b}) > 0;
    }
    if (const auto* report = std::get_if<BodyReport>(&findings->answer.report))
        return std::ranges::any_of(
            verdict.missed, [&](BodyPair pair) { return pair.a == report->body || pair.b == report->body; });
    const auto* query = std::get_if<QueryReport>(&findings->answer.report);
    return query && std::ranges::count(verdict.missedHits, query->index, &QueryFault::query) > 0;
}

void CodeCaveat::refresh()
{
    const CodeTuner& code = m_workspace.code;
    setVisible(code.isActive());
    if (!code.isActive())
        return;
    const bool isMissed = isAboutMiss();
    setRole(this, isMissed ? "bad" : "waiting");
    m_text->setText(
        (isMissed ? tr("Your code misses a collision here, and gridtune cannot see inside it to say why. "
                       "What follows is about %1.")
                  : tr("gridtune cannot see inside your code. These answers are about %1."))
            .arg(builtInText(m_workspace.live.shown()->choice)));
}

} // namespace gridtune::ui
