#include "ui/panels/notice_bar.hpp"

#include "ui/theme/theme.hpp"
#include "ui/theme/widgets.hpp"

#include <QAction>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include <span>

namespace gridtune::ui {

NoticeBar::NoticeBar(bool closable) : m_text(plainLabel()), m_link(linkButton({}))
{
    m_text->setWordWrap(true);
    m_text->setMinimumHeight(26);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 3, 6, 3);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_link);
    m_link->setObjectName("remedy");
    connect(m_link, &QPushButton::clicked, this, [this] { m_remedy->trigger(); });
    if (closable) {
        auto* button = new QToolButton;
        button->setIcon(themedIcon("close"));
        button->setIconSize({14, 14});
        button->setAccessibleName(tr("Close the message"));
        connect(button, &QToolButton::clicked, this, [this] { say({}); });
        layout->addWidget(button);
    }
    hide();
}

void NoticeBar::say(const QString& text, Tone tone, QAction* remedy)
{
    m_remedy = remedy;
    m_link->setText(remedy ? remedy->text().remove('&') : QString());
    m_link->setVisible(remedy != nullptr);
    m_text->setText(text);
    setRole(this, tone == Tone::Hint ? "hint" : "warning");
    setVisible(!text.isEmpty());
}

QString NoticeBar::text() const
{
    return m_text->text();
}

QString summaryOf(const Warnings& warnings)
{
    constexpr std::size_t mostShown = 4;
    QStringList lines;
    for (const std::string& warning : std::span(warnings).first(std::min(warnings.size(), mostShown)))
        lines.append(QString::fromStdString(warning));
    if (warnings.size() > mostShown)
        lines.append(NoticeBar::tr("and %1 more").arg(warnings.size() - mostShown));
    return lines.join('\n');
}

} // namespace gridtune::ui
