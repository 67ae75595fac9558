#include "ui/shell/status_bar.hpp"

#include "ui/theme/widgets.hpp"

#include <QLabel>

namespace gridtune::ui {

StatusBar::StatusBar(const Workspace& workspace, const Canvas& canvas)
    : m_workspace(workspace), m_canvas(canvas), m_hint(quietLabel()), m_figures(quietLabel())
{
    m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setSizeGripEnabled(false);
    addWidget(m_hint, 1);
    addPermanentWidget(m_figures);
    connect(&canvas, &Canvas::moved, this, &StatusBar::showFigures);
    connect(&workspace.live, &LiveFrame::changed, this, &StatusBar::showFigures);
    connect(&workspace.live, &LiveFrame::fellBehind, this, &StatusBar::showFigures);
}

void StatusBar::setHint(const QString& text)
{
    m_hint->setText(text);
}

void StatusBar::remark(const QString& text)
{
    showMessage(text, 6000);
}

void StatusBar::showFigures()
{
    const Frame& frame = m_workspace.live.shown()->result.frame;
    const std::size_t objects = frame.bodies.size();
    const ViewTransform& view = m_canvas.view();
    QStringList parts{objects == 1 ? tr("1 object") : tr("%1 objects").arg(countText(objects))};
    if (const std::size_t queries = frame.queries.size(); queries > 0)
        parts.append(queries == 1 ? tr("1 query") : tr("%1 queries").arg(countText(queries)));
    parts.append(tr("zoom %1%").arg(roughText(100 * view.zoomFactor())));
    if (const auto at = m_canvas.hover(); at && !view.isSliceEdgeOn()) {
        QStringList place;
        for (int axis = 0; axis < m_workspace.document.scene().dimensions(); ++axis)
            place.append(
                QStringLiteral("%1 %2").arg(axisNames[axis]).arg((*at)[axis], 0, 'f', view.decimals()));
        parts.prepend(place.join(", "));
    }
    if (m_workspace.live.isLate())
        parts.prepend(tr("Working..."));
    m_figures->setText(parts.join(QStringLiteral("      ")));
}

} // namespace gridtune::ui
