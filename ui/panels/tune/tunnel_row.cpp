#include "ui/panels/tune/tunnel_row.hpp"

#include "ui/theme/widgets.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace gridtune::ui {

TunnelRow::TunnelRow(Workspace& workspace)
    : m_workspace(workspace), m_count(plainLabel()), m_show(linkButton(tr("Show"))), m_sweep(linkButton({}))
{
    m_count->setObjectName("tunnelCount");
    m_show->setObjectName("showTunnel");
    m_sweep->setObjectName("sweepLayer");
    m_show->setAccessibleName(tr("Show a tunnelled pair"));
    m_show->setToolTip(tr("Go to the next frame in which a pair has tunnelled"));
    makeSmall(m_count);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(10);
    layout->addWidget(m_count, 1);
    layout->addWidget(m_show);
    layout->addWidget(m_sweep);

    connect(m_show, &QPushButton::clicked, this, &TunnelRow::showNext);
    connect(m_sweep, &QPushButton::clicked, this, &TunnelRow::sweepLayer);
}

bool TunnelRow::refresh()
{
    const Tunnelling& totals = m_workspace.tunnels.totals();
    const std::vector<Layer> layers = totals.layersToSweep();
    // The totals of a scene that has just lost a layer are about to be dropped.
    if (layers.empty() || layers.front() >= m_workspace.document.scene().layers.count())
        return false;
    m_count->setText(
        (totals.isComplete() ? tr("%1 tunnelled") : tr("%1+ tunnelled")).arg(countText(totals.pairs())));
    m_count->setToolTip(
        tr("Pairs that touch between two frames and collide in neither, in the frames checked "
           "so far"));
    const QString name = toText(m_workspace.document.scene().layers.name(layers.front()));
    const QString shortName =
        fontMetrics().elidedText(name.simplified(), Qt::ElideRight, 5 * fontMetrics().height());
    m_sweep->setText(tr("Sweep “%1”").arg(QString(shortName).replace('&', "&&")));
    m_sweep->setToolTip(plainTooltip(
        tr("Make the objects of “%1” collide along their whole path from the frame before").arg(name)));
    return true;
}

void TunnelRow::showNext()
{
    Transport& transport = m_workspace.transport;
    transport.setPlaying(false);
    transport.seek(m_workspace.tunnels.totals().nextFrame(transport.frame()));
}

void TunnelRow::sweepLayer()
{
    Draft draft = m_workspace.document.draft();
    draft.scene.layers.setSwept(m_workspace.tunnels.totals().layersToSweep().front(), true);
    m_workspace.document.applyOrReport(tr("Sweep Layer"), std::move(draft));
}

} // namespace gridtune::ui
