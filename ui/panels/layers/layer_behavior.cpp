#include "ui/panels/layers/layer_behavior.hpp"

#include "ui/theme/widgets.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>

namespace gridtune::ui {
namespace {

/// A bit for each layer that collides with `layer`.
std::uint32_t partnersOf(const Layers& layers, Layer layer)
{
    std::uint32_t mask = 0;
    for (Layer other = 0; other < layers.count(); ++other)
        mask |= static_cast<std::uint32_t>(layers.collide(layer, other)) << other;
    return mask;
}

QString shortNameOf(const QWidget& widget, const std::string& name)
{
    constexpr int widest = 140;
    return widget.fontMetrics().elidedText(toText(name).simplified(), Qt::ElideRight, widest);
}

} // namespace

LayerBehavior::LayerBehavior(Workspace& workspace)
    : m_workspace(workspace),
      m_title(headingLabel()),
      m_swept(new QCheckBox(tr("Swept"))),
      m_vanishing(new QComboBox),
      m_grid(new QGridLayout(this))
{
    m_swept->setAccessibleName(m_swept->text());
    m_swept->setFocusPolicy(Qt::TabFocus);
    m_swept->setToolTip(
        tr("They collide along their whole path from the frame before, so fast ones never tunnel"));
    m_vanishing->setAccessibleName(tr("Vanish"));
    m_vanishing->setToolTip(tr("An object is gone in the frame after such a collision, as a bullet is"));
    m_vanishing->addItems({tr("Never"), tr("On any collision"), tr("On chosen layers")});
    m_grid->setContentsMargins(0, 0, 0, 0);
    m_grid->setVerticalSpacing(5);
    m_grid->setColumnStretch(1, 1);
    m_grid->addWidget(m_title, 0, 0, 1, 2);
    m_grid->addWidget(quietLabel(tr("Collide")), 1, 0);
    m_grid->addWidget(m_swept, 1, 1);
    m_grid->addWidget(quietLabel(tr("Vanish")), 2, 0);
    m_grid->addWidget(m_vanishing, 2, 1);

    connect(m_swept, &QCheckBox::clicked, this, [this](bool swept) {
        change([&](Layers& layers, Layer layer) { layers.setSwept(layer, swept); });
    });
    connect(m_vanishing, &QComboBox::activated, this, &LayerBehavior::chooseVanishing);
    connect(&workspace.document, &Document::sceneChanged, this, &LayerBehavior::refresh);
    connect(&workspace.layerView, &LayerView::changed, this, &LayerBehavior::refresh);
    refresh();
}

void LayerBehavior::change(const std::function<void(Layers&, Layer)>& edit)
{
    Draft draft = m_workspace.document.draft();
    edit(draft.scene.layers, m_workspace.layerView.active());
    m_workspace.document.applyOrReport(tr("Change Layer"), std::move(draft));
    refresh();
}

void LayerBehavior::chooseVanishing(int choice)
{
    change([choice](Layers& layers, Layer layer) {
        const std::uint32_t mask = layers.vanishMask(layer);
        if (choice != OnChosen) {
            layers.setVanishMask(layer, choice == OnAny ? everyLayer : 0);
        } else if (mask == 0 || mask == everyLayer) {
            // Things seldom vanish on their own kind.
            const std::uint32_t partners = partnersOf(layers, layer);
            const std::uint32_t others = partners & ~(1U << layer);
            layers.setVanishMask(layer, others != 0 ? others : partners);
        }
    });
}

void LayerBehavior::addPartnerBox()
{
    const std::uint32_t bit = 1U << m_partners.size();
    auto* box = new QCheckBox;
    box->setFocusPolicy(Qt::TabFocus);
    m_grid->addWidget(box, m_grid->rowCount(), 1);
    setTabOrder(m_partners.empty() ? static_cast<QWidget*>(m_vanishing) : m_partners.back(), box);
    m_partners.push_back(box);
    connect(box, &QCheckBox::clicked, this, [this, bit] {
        change([bit](Layers& layers, Layer layer) {
            layers.setVanishMask(layer, layers.vanishMask(layer) ^ bit);
        });
    });
}

void LayerBehavior::refresh()
{
    const Layers& layers = m_workspace.document.scene().layers;
    const Layer active = m_workspace.layerView.active();
    const std::uint32_t mask = layers.vanishMask(active);
    const bool isChosen = mask != 0 && mask != everyLayer;
    m_title->setText(tr("Objects of “%1”").arg(shortNameOf(*this, layers.name(active))));
    m_swept->setChecked(layers.isSwept(active));
    const Vanishing simple = mask == 0 ? Never : OnAny;
    m_vanishing->setCurrentIndex(isChosen ? OnChosen : simple);
    setItemEnabled(m_vanishing, OnChosen, isChosen || partnersOf(layers, active) != 0);

    while (m_partners.size() < layers.count())
        addPartnerBox();
    for (Layer partner = 0; partner < m_partners.size(); ++partner) {
        QCheckBox& box = *m_partners[partner];
        const bool isTicked = (mask >> partner & 1U) != 0;
        box.setVisible(isChosen && partner < layers.count() && (isTicked || layers.collide(active, partner)));
        if (partner >= layers.count())
            continue;
        box.setText(shortNameOf(*this, layers.name(partner)).replace('&', "&&"));
        box.setAccessibleName(tr("Vanish on %1").arg(toText(layers.name(partner))));
        box.setChecked(isTicked);
    }
}

} // namespace gridtune::ui
