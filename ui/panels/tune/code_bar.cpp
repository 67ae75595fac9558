#include "ui/panels/tune/code_bar.hpp"

#include "ui/panels/tune/target_box.hpp"
#include "ui/theme/widgets.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollBar>

namespace gridtune::ui {

CodeBar::CodeBar(Workspace& workspace)
    : m_workspace(workspace),
      m_news(headingLabel()),
      m_cells(noteLabel()),
      m_runAgain(new QPushButton(tr("Run again"))),
      m_error(listingView())
{
    setObjectName("codeBar");
    m_news->setObjectName("codeNews");
    m_news->setWordWrap(true);
    m_cells->setObjectName("cellsOwner");
    m_runAgain->setObjectName("runAgain");
    m_runAgain->setFocusPolicy(Qt::TabFocus);
    setRole(m_runAgain, "primary");
    m_error->setObjectName("codeError");
    m_error->setAccessibleName(tr("Error from your code"));
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(14, 5, 8, 5);
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(0, 1);
    grid->addWidget(m_news, 0, 0);
    grid->addWidget(m_runAgain, 0, 1);
    grid->addWidget(m_error, 1, 0, 1, 2);
    grid->addWidget(m_cells, 2, 0, 1, 2);
    hide();

    connect(m_runAgain, &QPushButton::clicked, &workspace.code, &Tuner::restart);
    connect(&workspace.code, &Tuner::changed, this, &CodeBar::refresh);
    connect(&workspace.code.check(), &CodeCheck::changed, this, &CodeBar::refresh);
    connect(&workspace.live, &LiveFrame::changed, this, &CodeBar::refresh);
}

QString CodeBar::news() const
{
    const CodeTuner& code = m_workspace.code;
    if (code.hasFileChanged())
        return tr("%1 has changed on disk.").arg(code.name());
    if (code.failure())
        return tr("%1 failed.").arg(code.name());
    return {};
}

void CodeBar::refresh()
{
    const CodeTuner& code = m_workspace.code;
    setVisible(code.isActive());
    if (!code.isActive())
        return;
    const char* const unlessChanged = code.failure() ? "warning" : "lesson";
    setRole(this, code.hasFileChanged() ? "hint" : unlessChanged);
    m_news->setText(news());
    for (QWidget* part : std::initializer_list<QWidget*>{m_news, m_runAgain})
        part->setVisible(!m_news->text().isEmpty());
    showError(code.failure() ? messageOf(*code.failure()) : QString());
    m_cells->setText(tr("The cells and the figures below are not your code's, but those of %1.")
                         .arg(builtInText(m_workspace.live.shown()->choice)));
}

void CodeBar::showError(const QString& text)
{
    constexpr int mostLines = 10;
    m_error->setVisible(!text.isEmpty());
    // Setting it again would drop the user's selection.
    if (std::exchange(m_printed, text) == text)
        return;
    m_error->setPlainText(text);
    const int lines = std::min(m_error->blockCount(), mostLines) + 1;
    m_error->setFixedHeight(lines * m_error->fontMetrics().lineSpacing() +
                            m_error->horizontalScrollBar()->sizeHint().height());
}

} // namespace gridtune::ui
