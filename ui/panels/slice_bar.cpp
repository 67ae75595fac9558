#include "ui/panels/slice_bar.hpp"

#include "ui/theme/widgets.hpp"

#include <QActionGroup>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace gridtune::ui {
namespace {

constexpr int sliderSteps = 1000;

} // namespace

SliceBar::SliceBar(Workspace& workspace, QWidget* parent)
    : QWidget(parent),
      m_document(workspace.document),
      m_viewpoint(workspace.viewpoint),
      m_presets(new QActionGroup(this)),
      m_axis(new QComboBox),
      m_position(new QSlider(Qt::Horizontal)),
      m_coordinate(plainLabel())
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 6, 16, 0);
    row->setSpacing(4);
    addPresets(*row);
    row->addSpacing(20);
    addSlice(*row);
    connect(&m_viewpoint, &Viewpoint::changed, this, &SliceBar::refresh);
    connect(&m_document, &Document::sceneChanged, this, &SliceBar::refresh);
    refresh();
}

void SliceBar::addPresets(QHBoxLayout& row)
{
    // In the order of Viewpoint::Preset.
    const std::array<std::pair<QString, QString>, 4> titles{{{tr("Orbit"), tr("O&rbit View")},
                                                             {tr("Top"), tr("Top Vi&ew")},
                                                             {tr("Front"), tr("Fro&nt View")},
                                                             {tr("Side"), tr("&Side View")}}};
    for (int index = 0; index < std::ssize(titles); ++index) {
        const auto& [title, menuTitle] = titles[index];
        QAction* action = m_presets->addAction(
            addAction(menuTitle, Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index), this,
                      [this, index] { m_viewpoint.setPreset(static_cast<Viewpoint::Preset>(index)); }));
        action->setCheckable(true);
        action->setIconText(title);
        action->setToolTip(withShortcut(QString(menuTitle).remove('&'), action->shortcut()));
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAccessibleName(title);
        button->setFocusPolicy(Qt::TabFocus);
        row.addWidget(button);
    }
}

void SliceBar::addSlice(QHBoxLayout& row)
{
    for (const char name : axisNames)
        m_axis->addItem(QChar::fromLatin1(name));
    m_axis->setAccessibleName(tr("Slice axis"));
    m_axis->setToolTip(tr("The axis that the slice lies across"));
    m_axis->setFocusPolicy(Qt::TabFocus);
    m_position->setRange(0, sliderSteps);
    m_position->setSingleStep(sliderSteps / 100);
    m_position->setPageStep(sliderSteps / 32);
    m_position->setFocusPolicy(Qt::TabFocus);
    m_position->setAccessibleName(tr("Slice position"));
    m_coordinate->setObjectName("sliceCoordinate");
    m_coordinate->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    keepRoomFor(m_coordinate, QStringLiteral("z = -00000"));
    row.addWidget(quietLabel(tr("Slice")));
    row.addWidget(m_axis);
    row.addSpacing(8);
    row.addWidget(m_position, 1);
    row.addWidget(m_coordinate);

    connect(m_axis, &QComboBox::activated, &m_viewpoint, &Viewpoint::setSliceAxis);
    connect(m_position, &QSlider::valueChanged, this,
            [this](int step) { m_viewpoint.setSliceShare(static_cast<double>(step) / sliderSteps); });
    m_raise = addAction(tr("R&aise the Slice"), this,
                        [this] { m_position->triggerAction(QSlider::SliderPageStepAdd); });
    m_lower = addAction(tr("&Lower the Slice"), this,
                        [this] { m_position->triggerAction(QSlider::SliderPageStepSub); });
    setPageKeysTaken(false);
}

void SliceBar::setPageKeysTaken(bool taken)
{
    const Qt::KeyboardModifiers modifiers = taken ? Qt::ShiftModifier : Qt::NoModifier;
    m_raise->setShortcut(modifiers | Qt::Key_PageUp);
    m_lower->setShortcut(modifiers | Qt::Key_PageDown);
    m_position->setToolTip(tr("The slice shows the cells that it cuts, and tools draw on it. Keys: %1 and %2")
                               .arg(m_raise->shortcut().toString(QKeySequence::NativeText),
                                    m_lower->shortcut().toString(QKeySequence::NativeText)));
}

void SliceBar::refresh()
{
    const bool is3d = m_document.scene().dimensions() == 3;
    for (QAction* action : actions())
        action->setEnabled(is3d);
    setVisible(is3d);
    const Slice slice = m_viewpoint.slice();
    const QSignalBlocker quiet(m_position);
    m_presets->actions().at(static_cast<int>(m_viewpoint.preset()))->setChecked(true);
    m_axis->setCurrentIndex(slice.axis);
    m_position->setValue(qRound(m_viewpoint.sliceShare() * sliderSteps));
    m_coordinate->setText(QStringLiteral("%1 = %2").arg(axisNames[slice.axis]).arg(roughText(slice.at)));
}

} // namespace gridtune::ui
