#include "ui/tools/option_bar.hpp"

#include "core/base/limits.hpp"
#include "ui/theme/widgets.hpp"

#include <QHBoxLayout>
#include <QLabel>

namespace gridtune::ui {
namespace {

constexpr QLatin1String widestNumber("000 px");

} // namespace

OptionBar::OptionBar(Workspace& workspace)
    : m_workspace(workspace), m_title(headingLabel()), m_layout(new QHBoxLayout(this))
{
    m_layout->setContentsMargins(0, 0, 0, 0);
    m_layout->setSpacing(6);
    m_layout->addWidget(m_title);
    m_layout->addStretch();
}

void OptionBar::setTitle(const QString& title)
{
    m_title->setText(title);
}

void OptionBar::addField(const QString& label, QWidget* field)
{
    field->setAccessibleName(label);
    QLabel* caption = quietLabel(label);
    caption->setContentsMargins(label.front().isLower() ? 0 : 10, 0, 0, 0);
    m_layout->insertWidget(m_layout->count() - 1, caption);
    m_layout->insertWidget(m_layout->count() - 1, field);
}

void OptionBar::setFieldVisible(QWidget* field, bool visible)
{
    m_layout->itemAt(m_layout->indexOf(field) - 1)->widget()->setVisible(visible);
    field->setVisible(visible);
}

QComboBox* OptionBar::addChoice(const QString& label, const QStringList& choices)
{
    auto* box = new QComboBox;
    box->addItems(choices);
    box->setFocusPolicy(Qt::TabFocus);
    addField(label, box);
    return box;
}

QDoubleSpinBox* OptionBar::addNumber(const QString& label, const QString& name)
{
    QDoubleSpinBox* box = numberBox();
    box->setDecimals(6);
    box->setRange(0, limits::coordinate);
    box->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    makeCompact(box, widestNumber);
    addField(label, box);
    if (!name.isEmpty())
        box->setAccessibleName(name);
    return box;
}

QSpinBox* OptionBar::addWhole(const QString& label, int value, int min, int max, const QString& suffix)
{
    auto* box = new QSpinBox;
    box->setRange(min, max);
    box->setValue(value);
    box->setSuffix(suffix);
    makeCompact(box, widestNumber);
    addField(label, box);
    return box;
}

QCheckBox* OptionBar::addFlag(const QString& label)
{
    auto* box = new QCheckBox(label);
    box->setFocusPolicy(Qt::TabFocus);
    m_layout->insertSpacing(m_layout->count() - 1, 10);
    m_layout->insertWidget(m_layout->count() - 1, box);
    return box;
}

ObjectChoice* OptionBar::addObjectChoice(const QString& label, std::function<QStringList()> others)
{
    const auto nothing = [] { return QStringList{tr("Nothing")}; };
    auto* box = new ObjectChoice(m_workspace.document, others ? std::move(others) : nothing);
    addField(label, box);
    return box;
}

QComboBox* OptionBar::addLayerChoice()
{
    QComboBox* box = addChoice(tr("Layer"), {});
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(9);
    const auto refresh = [this, box] {
        const Layers& layers = m_workspace.document.scene().layers;
        const int count = static_cast<int>(layers.count());
        while (box->count() != count) {
            if (box->count() < count)
                box->addItem({});
            else
                box->removeItem(count);
        }
        for (int layer = 0; layer < count; ++layer)
            box->setItemText(layer, toText(layers.name(layer)));
        box->setCurrentIndex(static_cast<int>(m_workspace.layerView.active()));
    };
    connect(&m_workspace.document, &Document::sceneChanged, this, refresh);
    connect(&m_workspace.layerView, &LayerView::changed, this, refresh);
    connect(box, &QComboBox::activated, this, [this](int layer) { m_workspace.layerView.setActive(layer); });
    refresh();
    return box;
}

} // namespace gridtune::ui
