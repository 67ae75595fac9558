#include "ui/teaching/explanation_view.hpp"

#include "ui/theme/icon_label.hpp"
#include "ui/theme/widgets.hpp"

#include <QBoxLayout>
#include <QLabel>

namespace gridtune::ui {

ExplanationView::ExplanationView()
{
    setObjectName("explanation");
    (new QVBoxLayout(this))->setContentsMargins(0, 0, 0, 0);
    layout()->setSpacing(8);
}

void ExplanationView::addRow()
{
    const ParagraphRow& row = m_rows.emplace_back(ParagraphRow{new QWidget, new IconLabel, richLabel()});
    auto* line = new QHBoxLayout(row.widget);
    line->setContentsMargins(0, 0, 0, 0);
    line->addWidget(row.mark, 0, Qt::AlignTop);
    line->addWidget(row.text, 1);
    layout()->addWidget(row.widget);
    connect(row.text, &QLabel::linkActivated, this, &ExplanationView::linkActivated);
}

void ExplanationView::setParagraphs(const std::vector<Explanation::Paragraph>& paragraphs)
{
    struct Look {
        QString icon;
        QColor Colors::* color;
        QString name;
    };
    // In the order of Explanation::Mark.
    const std::array<Look, 4> looks{{{{}, &Colors::text, {}},
                                     {"check", &Colors::good, tr("Passed")},
                                     {"close", &Colors::bad, tr("Failed")},
                                     {"task", &Colors::quietText, tr("Not reached")}}};
    while (m_rows.size() < paragraphs.size())
        addRow();
    for (std::size_t i = 0; i < m_rows.size(); ++i) {
        m_rows[i].widget->setVisible(i < paragraphs.size());
        if (i >= paragraphs.size())
            continue;
        const auto& [heading, text, mark] = paragraphs[i];
        const Look& look = looks[static_cast<std::size_t>(mark)];
        m_rows[i].mark->setIcon(look.icon, look.color);
        m_rows[i].mark->setAccessibleName(look.name);
        m_rows[i].mark->setVisible(mark != Explanation::Mark::None);
        setRole(m_rows[i].text, mark == Explanation::Mark::NotReached ? "quiet" : "");
        m_rows[i].text->setText(heading.isEmpty() ? text
                                                  : QStringLiteral("<b>%1</b><br>%2").arg(heading, text));
    }
}

} // namespace gridtune::ui
