#include "ui/teaching/explain_panel.hpp"

#include "ui/teaching/explanation_view.hpp"
#include "ui/teaching/narration.hpp"
#include "ui/teaching/phrases.hpp"
#include "ui/teaching/stepper.hpp"
#include "ui/teaching/tree_diagram.hpp"
#include "ui/theme/theme.hpp"
#include "ui/theme/widgets.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace gridtune::ui {

ExplainPanel::ExplainPanel(Inquiry& inquiry, QWidget* caveat)
    : m_inquiry(inquiry),
      m_title(richLabel()),
      m_close(linkButton({})),
      m_explanation(new ExplanationView),
      m_problem(problemLabel()),
      m_operationButtons(makeOperations()),
      m_queryCount(quietLabel()),
      m_queryRow(makeQueryRow()),
      m_stepper(new Stepper(inquiry)),
      m_diagram(new TreeDiagram),
      m_patience(new QTimer(this))
{
    m_title->setObjectName("explainTitle");
    setRole(m_title, "heading");
    m_close->setObjectName("explainClose");
    auto* top = new QHBoxLayout;
    top->addWidget(m_title, 1);
    top->addWidget(m_close, 0, Qt::AlignTop);
    QVBoxLayout* layout = sectionLayout(this, {});
    layout->setSpacing(10);
    layout->addWidget(caveat);
    layout->addLayout(top);
    for (QWidget* part : std::initializer_list<QWidget*>{m_queryRow, m_operationButtons, m_problem,
                                                         m_explanation, m_stepper, m_diagram})
        layout->addWidget(part);
    layout->addStretch();
    addActions(m_stepper->actions());

    // Queued, since asking replaces the text that is being clicked.
    const auto follow = [&inquiry](const QString& link) { inquiry.ask(Phrases::questionOf(link)); };
    connect(m_title, &QLabel::linkActivated, this, follow, Qt::QueuedConnection);
    connect(m_explanation, &ExplanationView::linkActivated, this, follow, Qt::QueuedConnection);
    connect(m_diagram, &TreeDiagram::chosen, this, [&inquiry](const Region& cell) {
        if (!inquiry.operation())
            inquiry.ask(cell);
    });
    connect(m_close, &QPushButton::clicked, this,
            [&inquiry] { inquiry.operation() ? inquiry.stepThrough({}) : inquiry.ask({}); });
    m_patience->setSingleShot(true);
    m_patience->setInterval(300);
    connect(m_patience, &QTimer::timeout, this, &ExplainPanel::showWaiting);
    connect(&inquiry, &Inquiry::changed, this, &ExplainPanel::refresh);
    connect(&inquiry, &Inquiry::queryCountChanged, this, &ExplainPanel::showQueryRow);
    refresh();
}

QWidget* ExplainPanel::makeOperations()
{
    auto* buttons = new QWidget;
    auto* row = new QHBoxLayout(buttons);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(quietLabel(tr("Step through")));
    const std::array<std::pair<QString, QString>, 3> titles{{{tr("Insert"), tr("Step through &Insert")},
                                                             {tr("Remove"), tr("Step through &Removal")},
                                                             {tr("Query"), tr("Step through &Query")}}};
    for (std::size_t index = 0; index < titles.size(); ++index) {
        QAction* action = m_operations[index] = addAction(titles[index].second, this, [this, index] {
            m_inquiry.stepThrough(static_cast<TracedOperation>(index));
        });
        auto* button = new QPushButton(titles[index].first);
        button->setAccessibleName(action->text().remove('&'));
        button->setFocusPolicy(Qt::TabFocus);
        button->setCheckable(true);
        setRole(button, "compact");
        row->addWidget(button, 1);
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
        connect(&m_inquiry, &Inquiry::changed, button, [this, button, index] {
            button->setChecked(m_inquiry.operation() == static_cast<TracedOperation>(index));
        });
    }
    return buttons;
}

QWidget* ExplainPanel::makeQueryRow()
{
    auto* widget = new QWidget;
    auto* row = new QHBoxLayout(widget);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(4);
    row->addWidget(m_queryCount, 1);
    m_queryMoves = {addAction(themedIcon("previous"), tr("Explain Pre&vious Query"), Qt::SHIFT | Qt::Key_N,
                              this, [this] { m_inquiry.askAboutNextQuery(true); }),
                    addAction(themedIcon("next"), tr("Explain Ne&xt Query"), Qt::Key_N, this,
                              [this] { m_inquiry.askAboutNextQuery(false); })};
    for (QAction* action : m_queryMoves) {
        QToolButton* button = iconButton(action);
        button->setAccessibleName(action->text().remove('&'));
        row->addWidget(button);
    }
    return widget;
}

void ExplainPanel::showQueryRow()
{
    const std::size_t count = m_inquiry.queryCount();
    for (QAction* action : m_queryMoves)
        action->setEnabled(count > 0);
    m_queryCount->setText(count == 1 ? tr("1 query in this frame")
                                     : tr("%1 queries in this frame").arg(countText(count)));
    const bool isAboutQuery = std::holds_alternative<QueryKey>(m_inquiry.question()) ||
                              std::holds_alternative<SceneQueryKey>(m_inquiry.question());
    m_queryRow->setVisible(!m_inquiry.operation() &&
                           (isAboutQuery || (count > 0 && !m_inquiry.hasQuestion())));
}

void ExplainPanel::enableOperations()
{
    const Findings* findings = m_inquiry.findings().get();
    const Report* report = findings ? &findings->answer.report : nullptr;
    const auto* body = findings ? std::get_if<BodyReport>(report) : nullptr;
    for (std::size_t index = 0; index < m_operations.size(); ++index) {
        const auto operation = static_cast<TracedOperation>(index);
        m_operations[index]->setEnabled(
            body ? canUndergo(findings->shown->result.frame.bodies[body->body], operation)
                 : searchIn(report) && operation == TracedOperation::Query);
    }
    m_operationButtons->setVisible(searchIn(report) != nullptr);
}

void ExplainPanel::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void ExplainPanel::refresh()
{
    if (m_inquiry.isAnswered())
        m_patience->stop();
    else
        m_patience->start();
    const std::shared_ptr<const Findings>& findings = m_inquiry.findings();
    // What is there stays until the answer comes, so that the panel does not blink.
    if (!findings && !m_inquiry.isAnswered())
        return;
    enableOperations();
    showQueryRow();
    if (!isVisible())
        return;
    const bool isStepping = m_inquiry.trace() != nullptr;
    m_close->setText(m_inquiry.operation() ? tr("Done") : tr("Clear"));
    m_close->setVisible(m_inquiry.hasQuestion());
    m_explanation->setVisible(!isStepping);
    m_stepper->setVisible(isStepping);
    const bool hasFailed = m_inquiry.operation() && findings && findings->answer.trace && !isStepping;
    showProblem(m_problem, hasFailed ? sentenceOf(findings->answer.trace->error()) : QString());
    if (!findings) {
        showNothing();
    } else if (isStepping) {
        m_title->setText(Narration(*findings).title());
    } else {
        const Explanation words = explanationOf(*findings);
        m_title->setText(words.title);
        m_explanation->setParagraphs(words.paragraphs);
    }
    showDiagram();
}

void ExplainPanel::showWaiting()
{
    m_title->setText(tr("Working it out..."));
    m_close->setText(tr("Cancel"));
    m_close->show();
    for (QWidget* part : std::initializer_list<QWidget*>{m_queryRow, m_operationButtons, m_problem,
                                                         m_explanation, m_stepper, m_diagram})
        part->hide();
}

void ExplainPanel::showNothing()
{
    if (m_inquiry.hasQuestion()) {
        m_title->setText(tr("Nothing to explain"));
        m_explanation->setParagraphs({{{}, tr("The implementation has no result for this frame.")}});
        return;
    }
    m_title->setText(tr("Ask why"));
    m_explanation->setParagraphs(
        {{tr("A cell"), tr("Take the Explain tool (X) and click a cell, to see what it holds, and why it "
                           "split or did not.")},
         {tr("An object"),
          tr("Click it to see its cells and its candidates, and to step through its insert, its removal "
             "or its query.")},
         {tr("Two objects"), tr("Shift-click the second, to see each stage that they pass or fail.")},
         {tr("A query"), tr("Click its line, or press N for the next one, to see what it visits, finds and "
                            "misses. The Query tool (Q) adds one to the scene.")}});
}

void ExplainPanel::showDiagram()
{
    if (!m_inquiry.findings() || !m_inquiry.findings()->answer.traits.isTree()) {
        m_diagram->setContents({});
        m_diagram->hide();
        return;
    }
    const Answer& answer = m_inquiry.findings()->answer;
    // A lone node shows nothing, unless it is asked about or about to split.
    m_diagram->setVisible(answer.cells->cells().size() > 1 || m_inquiry.trace() ||
                          std::holds_alternative<CellReport>(answer.report));
    TreeDiagram::Contents contents{answer.cells, answer.traits.setting.cellLimit};
    if (const Trace* trace = m_inquiry.trace()) {
        const TraceStep& step = trace->steps[m_inquiry.step()];
        contents.tree = m_inquiry.steppedTree();
        if (const CellIndex cell = contents.tree->pathTo(step.cell).back(); step.isInCell()) {
            contents.lit = cell;
            contents.marked = contents.tree->children(cell, step.children);
        }
    } else if (const auto* cell = std::get_if<CellReport>(&answer.report)) {
        contents.lit = answer.cells->pathTo(cell->cell).back();
    } else if (const auto* body = std::get_if<BodyReport>(&answer.report)) {
        contents.marked = body->holding.empty() ? body->search.visited : body->holding;
    } else if (const auto* pair = std::get_if<PairReport>(&answer.report)) {
        contents.marked = pair->shared;
    } else if (const auto* query = std::get_if<QueryReport>(&answer.report)) {
        contents.marked = query->search.visited;
    }
    m_diagram->setContents(std::move(contents));
}

} // namespace gridtune::ui
