#include "ui/panels/tune/preview_badge.hpp"

#include "ui/panels/tune/target_box.hpp"
#include "ui/theme/widgets.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace gridtune::ui {

PreviewBadge::PreviewBadge(LiveFrame& live, QWidget* canvas) : QFrame(canvas)
{
    setRole(this, "badge");
    setCursor(Qt::ArrowCursor);
    setAttribute(Qt::WA_NoMousePropagation);
    QLabel* text = plainLabel();
    text->setObjectName("previewText");
    QPushButton* end = linkButton(tr("End preview"));
    end->setObjectName("endPreview");
    end->setToolTip(withShortcut(tr("Show the current setting again"), Qt::Key_Escape));
    auto* row = new QHBoxLayout(this);
    row->setSizeConstraint(QLayout::SetFixedSize);
    row->setContentsMargins(10, 4, 10, 4);
    row->setSpacing(12);
    row->addWidget(text);
    row->addWidget(end);
    move(10, 8);
    hide();

    connect(end, &QPushButton::clicked, this, [&live] { live.setPreview({}); });
    connect(&live, &LiveFrame::changed, this, [this, text, &live] {
        const ShownFrame& shown = *live.shown();
        if (shown.isPreview())
            text->setText(tr("Preview of %1").arg(choiceText(shown.choice)));
        setVisible(shown.isPreview());
    });
}

} // namespace gridtune::ui
