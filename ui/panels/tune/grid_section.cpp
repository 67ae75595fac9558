#include "ui/panels/tune/grid_section.hpp"

#include "ui/panels/tune/target_box.hpp"
#include "ui/theme/widgets.hpp"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QMouseEvent>
#include <QSlider>
#include <QSpinBox>

#include <cmath>

namespace gridtune::ui {

GridSection::GridSection(Workspace& workspace)
    : m_workspace(workspace), m_problem(problemLabel()), m_sizes(noteLabel())
{
    QVBoxLayout* layout = sectionLayout(this, tr("Grid"), makeNumbersSwitch());
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(10);
    grid->setVerticalSpacing(3);
    grid->setColumnStretch(1, 1);
    layout->addLayout(grid);
    addTarget(*grid);
    addSlider(*grid, tr("Max depth"), tr("How many times a cell may be halved. Keys: [ and ]"), depthScale());
    addSlider(*grid, tr("Cell limit"),
              tr("A cell splits when it holds more objects than this. Keys: - and ="), limitScale());
    layout->addWidget(m_problem);
    layout->addWidget(m_sizes);
    m_sizes->setToolTip(tr("A cell at the max depth, and the median object, in world units"));

    connect(&workspace.live, &LiveFrame::changed, this, &GridSection::showSizes);
}

QWidget* GridSection::makeNumbersSwitch()
{
    auto* box = new QCheckBox(tr("Fixed point"));
    box->setAccessibleName(box->text());
    box->setFocusPolicy(Qt::TabFocus);
    box->setToolTip(tr("Round the scene to Q48.16 and run the grid in integers, as a lockstep game does"));
    Document& document = m_workspace.document;
    connect(box, &QCheckBox::clicked, this, [&document](bool fixed) {
        Draft draft = document.draft();
        draft.scene.numbers = fixed ? Numbers::Fixed : Numbers::Float;
        document.applyOrReport(tr("Change Numbers"), std::move(draft));
    });
    connect(&document, &Document::sceneChanged, this,
            [box, &document] { box->setChecked(document.scene().numbers == Numbers::Fixed); });
    return box;
}

void GridSection::addTarget(QGridLayout& grid)
{
    auto* box = new TargetBox;
    grid.addWidget(quietLabel(tr("Target")), 0, 0);
    grid.addWidget(box, 0, 1, 1, 2);

    Document& document = m_workspace.document;
    connect(box, &TargetBox::chosen, this, [&document](const std::string& name) {
        Draft draft = document.draft();
        draft.scene.grid.target = name;
        document.applyOrReport(tr("Change Target"), std::move(draft));
    });
    connect(&document, &Document::sceneChanged, this, [box, &document] {
        box->showTarget(document.scene().grid.target, document.scene().dimensions());
    });
}

void GridSection::addSlider(QGridLayout& grid, const QString& name, const QString& help,
                            const SettingScale& scale)
{
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setRange(0, static_cast<int>(scale.stops.size()) - 1);
    slider->setPageStep(2);
    slider->installEventFilter(this);
    auto* number = new QSpinBox;
    // Any number may be typed, so that one out of range gets a message instead of losing a digit.
    number->setRange(std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
    number->setKeyboardTracking(false);
    makeCompact(number, QStringLiteral("000000"));
    for (QWidget* control : std::initializer_list<QWidget*>{slider, number}) {
        control->setAccessibleName(name);
        control->setToolTip(help);
    }
    const int row = grid.rowCount();
    grid.addWidget(quietLabel(name), row, 0);
    grid.addWidget(slider, row, 1);
    grid.addWidget(number, row, 2);

    const auto refresh = [this, slider, number, &scale] {
        const QSignalBlocker quietSlider(slider);
        const QSignalBlocker quietNumber(number);
        number->setValue(scale.valueIn(m_workspace.document.scene()));
        slider->setValue(scale.stopOf(number->value()));
        showProblem(m_problem, {});
    };
    refresh();
    connect(&m_workspace.document, &Document::sceneChanged, this, refresh);
    const auto setValue = [this, name, slider, refresh, &scale](int value) {
        Result<> result;
        if (m_drag && m_drag->isOpen())
            m_drag->show(scale.withValue(m_drag->start(), value));
        else if (!slider->isSliderDown()) // Or else this drag has been cancelled.
            result = m_workspace.document.apply(tr("Change Setting"),
                                                scale.withValue(m_workspace.document.draft(), value));
        refresh();
        if (!result)
            showProblem(m_problem, tr("%1: %2").arg(name, toText(result.error().cause)));
    };
    connect(slider, &QSlider::valueChanged, this,
            [setValue, &scale](int stop) { setValue(scale.stops[stop]); });
    connect(number, &QSpinBox::valueChanged, this, setValue);
}

/// A click on the groove changes the value before the slider says that it is pressed, so the
/// mouse events mark out the drag.
bool GridSection::eventFilter(QObject* /*watched*/, QEvent* event)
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

void GridSection::showSizes()
{
    const ShownFrame& shown = *m_workspace.live.shown();
    if (!shown.scene || shown.problem)
        return;
    const auto sizeText = [&](Point size) {
        QStringList sides;
        for (int axis = 0; axis < shown.scene->dimensions(); ++axis)
            sides.append(roughText(size[axis]));
        // Three equal numbers would not fit on the line.
        return sides.count(sides.front()) == 3 ? tr("%1 across").arg(sides.front())
                                               : sides.join(QStringLiteral(" × "));
    };
    const Point smallest =
        sizeOf(shown.result.root) * std::ldexp(1.0, -settingOf(shown.scene->grid).maxDepth);
    const QString cell = tr("Smallest cell %1").arg(sizeText(smallest));
    if (shown.result.frame.bodies.empty())
        m_sizes->setText(cell);
    else if (shown.typicalSize == Point{})
        m_sizes->setText(tr("%1; objects are points").arg(cell));
    else
        m_sizes->setText(tr("%1; objects %2").arg(cell, sizeText(shown.typicalSize)));
}

} // namespace gridtune::ui
