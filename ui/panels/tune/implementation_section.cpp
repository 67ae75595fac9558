#include "ui/panels/tune/implementation_section.hpp"

#include "core/targets/trees/tree_setting.hpp"
#include "ui/document/setting_edits.hpp"
#include "ui/panels/tune/parameter_control.hpp"
#include "ui/panels/tune/target_box.hpp"
#include "ui/theme/widgets.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QMouseEvent>
#include <QSlider>

#include <cmath>

namespace gridtune::ui {
namespace {

constexpr int keptRows = 4;

} // namespace

ImplementationSection::ImplementationSection(Workspace& workspace)
    : m_workspace(workspace),
      m_target(new TargetBox),
      m_rows(new QVBoxLayout),
      m_problem(problemLabel()),
      m_note(noteLabel())
{
    QVBoxLayout* layout = sectionLayout(this, {});
    auto* first = new QHBoxLayout;
    layout->addLayout(first);
    QLabel* label = quietLabel(tr("Implementation"));
    keepRoomFor(label, label->text());
    first->addWidget(label);
    first->addWidget(m_target, 1);
    layout->addLayout(m_rows);
    layout->addWidget(m_problem);
    layout->addWidget(m_note, 1);
    layout->addStretch();
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_note->setObjectName("settingNote");
    m_note->setAlignment(Qt::AlignTop);
    m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    Document& document = workspace.document;
    connect(m_target, &TargetBox::chosen, this,
            [&document](const std::string& name) { applyTarget(document, **findTarget(name)); });
    connect(&document, &Document::sceneChanged, this, &ImplementationSection::refresh);
    connect(&workspace.live, &LiveFrame::changed, this, &ImplementationSection::showNote);
    refresh();
}

QSize ImplementationSection::minimumSizeHint() const
{
    const QMargins margins = layout()->contentsMargins();
    const int kept = (1 + keptRows) * m_target->sizeHint().height() + keptRows * layout()->spacing() +
                     margins.top() + margins.bottom();
    return layout()->minimumSize().expandedTo({0, kept});
}

void ImplementationSection::makeControls(const TargetKind& kind)
{
    for (ParameterControl* control : std::exchange(m_controls, {})) {
        // Losing the focus makes a field hand over its value, which is no longer wanted.
        control->disconnect(this);
        control->hide();
        control->deleteLater();
    }
    m_kind = &kind;
    QWidget* before = m_target;
    // The menu binds them to the swept parameters, in their order.
    QStringList keys{tr("Keys: [ and ]"), tr("Keys: - and =")};
    for (const Parameter& parameter : kind.parameters) {
        auto* control = m_controls.emplace_back(new ParameterControl(parameter, tr("Implementation")));
        m_rows->addWidget(control);
        const QString hint = parameter.isSwept() && !keys.empty() ? ' ' + keys.takeFirst() : QString();
        for (QWidget* part : control->parts()) {
            setTabOrder(std::exchange(before, part), part);
            part->setToolTip(toText(parameter.help) + hint);
        }
        if (control->slider())
            control->slider()->installEventFilter(this);
        connect(control, &ParameterControl::chosen, this,
                [this, control](const ParameterValue& value) { setValue(*control, value); });
    }
}

void ImplementationSection::refresh()
{
    const Scene& scene = m_workspace.document.scene();
    if (const TargetKind& kind = kindOf(scene.grid); &kind != m_kind)
        makeControls(kind);
    m_target->showTarget(scene.grid.target, scene.dimensions());
    const Setting setting = settingOf(scene.grid);
    for (ParameterControl* control : m_controls) {
        control->showValue(setting, scene.world);
        control->showIfItMatters(setting);
    }
    showProblem(m_problem, {});
    showNote();
}

void ImplementationSection::setValue(const ParameterControl& control, const ParameterValue& value)
{
    Document& document = m_workspace.document;
    const Setting values{{control.parameter().name, value}};
    Result<> result;
    if (m_drag && m_drag->isOpen()) {
        // A gesture is checked only when it ends, and the frame must not run on values that contradict.
        Draft draft = withValues(m_drag->start(), values);
        if (result = checkTarget(draft.scene); result)
            m_drag->show(std::move(draft));
    } else if (!control.slider() || !control.slider()->isSliderDown()) { // Or else this drag was cancelled.
        result = document.apply(tr("Change Setting"), withValues(document.draft(), values));
    }
    refresh();
    if (result)
        return;
    showProblem(m_problem, tr("%1: %2").arg(toText(control.parameter().label), toText(result.error().cause)));
    showNote();
}

/// A click on the groove changes the value before the slider says that it is pressed, so the
/// mouse events mark out the drag.
bool ImplementationSection::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (const auto* key = dynamic_cast<QKeyEvent*>(event);
        key && key->key() == Qt::Key_Escape && m_drag && m_drag->isOpen()) {
        m_drag.reset();
        return true;
    }
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (!mouse || mouse->button() != Qt::LeftButton)
        return false;
    if (m_drag)
        m_drag->finish();
    if (event->type() != QEvent::MouseButtonRelease)
        m_drag.emplace(m_workspace.document, tr("Change Setting"));
    return false;
}

/// It takes the room that the controls leave.
void ImplementationSection::showNote()
{
    const auto rows = std::ranges::count(m_controls, false, &QWidget::isHidden);
    m_note->setVisible(rows < keptRows && m_problem->isHidden());
    const Setting& setting = m_workspace.document.scene().grid.setting;
    const ShownFrame& shown = *m_workspace.live.shown();
    if (m_controls.empty())
        m_note->setText(toText(m_kind->description));
    else if (neverSplits(m_kind->parameters, setting))
        m_note->setText(tr("At this limit the tree never splits."));
    else if (shown.scene && !shown.problem && !shown.isPreview())
        m_note->setText(sizesIn(shown));
}

/// Of the median object, and in a tree of a cell at the max depth.
QString ImplementationSection::sizesIn(const ShownFrame& shown)
{
    const auto sizeText = [&](Point size) {
        QStringList sides;
        for (int axis = 0; axis < shown.scene->dimensions(); ++axis)
            sides.append(roughText(size[axis]));
        // Three equal numbers would not fit on the line.
        return sides.count(sides.front()) == 3 ? tr("%1 across").arg(sides.front())
                                               : sides.join(QStringLiteral(" × "));
    };
    const bool isEmpty = shown.result.frame.bodies.empty();
    const bool arePoints = shown.typicalSize == Point{};
    if (kindOf(shown.choice).structure != Structure::Tree) {
        if (isEmpty)
            return {};
        return arePoints ? tr("The objects are points")
                         : tr("Typical object %1").arg(sizeText(shown.typicalSize));
    }
    const int depth = TreeSetting::of(settingOf(shown.choice)).maxDepth;
    QString cell = tr("Smallest cell %1").arg(sizeText(sizeOf(shown.result.root) * std::ldexp(1.0, -depth)));
    if (isEmpty)
        return cell;
    return arePoints ? tr("%1; objects are points").arg(cell)
                     : tr("%1; objects %2").arg(cell, sizeText(shown.typicalSize));
}

} // namespace gridtune::ui
