#include "ui/tools/brush_tool.hpp"

#include "core/scene/object_motion.hpp"

#include <cmath>

namespace gridtune::ui {

ToolInfo BrushTool::info() const
{
    return {"brush", tr("Brush"), Qt::Key_B,
            dimensions() == 3 ? tr("Drag to spray objects on the slice. Right-drag turns the view.")
                              : tr("Drag to spray objects. Right-drag erases.")};
}

void BrushTool::addOptions(OptionBar& bar)
{
    m_shape = bar.addChoice(tr("Shape"), {});
    m_shape->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_smallest = bar.addNumber(tr("Size"), tr("Smallest size"));
    m_largest = bar.addNumber(tr("to"), tr("Largest size"));
    addTipOption(bar, 80);
    m_density = bar.addWhole(tr("Density"), 6, 1, 5000);
    m_density->setToolTip(tr("Objects for a click, and for each tip's width of a stroke"));
    m_speed = bar.addNumber(tr("Speed"));
    m_speed->setToolTip(tr("World units a second, in a random direction"));
    m_chaseSpeed = bar.addNumber(tr("Speed"));
    m_chaseSpeed->setToolTip(tr("World units a second"));
    m_chase = bar.addObjectChoice(tr("Chase"));
    bar.addLayerChoice();
    const auto showOptionsInUse = [this, &bar] {
        bar.setFieldVisible(m_speed, !m_chase->isOnObject());
        bar.setFieldVisible(m_chaseSpeed, m_chase->isOnObject());
        bar.setFieldVisible(m_chase, bar.hasRoomFor(*m_chase));
    };
    connect(m_chase, &ObjectChoice::choiceChanged, this, showOptionsInUse);
    connect(&workspace().viewpoint, &Viewpoint::changed, this, showOptionsInUse);
    showOptionsInUse();
}

void BrushTool::adaptTo(const Bounds& world)
{
    // In the order of ShapeKind.
    const QStringList shapes =
        dimensions() == 3 ? QStringList{tr("Point"), tr("Sphere"), tr("Box")}
                          : QStringList{tr("Point"), tr("Circle"), tr("Box"), tr("Capsule"), tr("Triangle")};
    if (m_shape->count() != shapes.size()) {
        m_shape->clear();
        m_shape->addItems(shapes);
        m_shape->setCurrentIndex(static_cast<int>(ShapeKind::Circle));
    }
    m_smallest->setValue(smallSizeIn(world));
    m_largest->setValue(1.5 * smallSizeIn(world));
    m_speed->setValue(0);
    m_chaseSpeed->setValue(chaseSpeedIn(world));
}

QString BrushTool::beginStroke()
{
    m_ids.emplace(document().scene());
    m_objectsOwed = m_density->value();
    m_chased = m_chase->objectId();
    // No formula gives the start that brings a chaser here, so it appears in the frame shown. That is the
    // first, unless the user has paused at another.
    Transport& transport = workspace().transport;
    if (m_chased && transport.isPlaying()) {
        transport.setPlaying(false);
        transport.seek(0);
    } else if (m_chased && transport.frame() > 0) {
        emit remarked(tr("These chasers appear in frame %1.").arg(transport.frame()));
    }
    return tr("Paint");
}

void BrushTool::stroke(Draft& draft, Point from, Point to)
{
    m_objectsOwed += m_density->value() * lengthOf(to - from) / (2 * tipRadius());
    const int count = static_cast<int>(m_objectsOwed);
    m_objectsOwed -= count;
    draft.selection = {};
    for (int i = 0; i < count; ++i) {
        Object object = spray(from + (to - from) * m_random.between(0, 1));
        draft.scene.add(paintedIn(draft.scene, std::move(object), workspace().transport.frame()));
    }
}

Object BrushTool::spray(Point center)
{
    // The root spreads the objects evenly over the tip's area.
    const double distance = tipRadius() * std::sqrt(m_random.between(0, 1));
    const Point at = center + view().slice().along(heading(m_random.between(0, 360))) * distance;
    const auto [smallest, largest] = std::minmax({m_smallest->value(), m_largest->value()});
    const double size = std::clamp(view().tidy(m_random.between(smallest, largest)), smallest, largest);
    const double direction = m_random.below(360);
    const double pitch = dimensions() == 3 ? pitchAt(m_random.between(0, 1)) : 0;

    Object object{.id = m_ids->next(),
                  .shape = stockShape(static_cast<ShapeKind>(m_shape->currentIndex()), size, dimensions()),
                  .at = view().slice().onto(view().tidy(at)),
                  .velocity = heading(direction, pitch) * m_speed->value(),
                  .layer = paintLayer()};
    if (m_chased) {
        object.velocity = {};
        object.guidance = Chase{*m_chased, m_chaseSpeed->value()};
    }
    if (object.shape.hasPoints())
        object.shape.angle = direction;
    return object;
}

} // namespace gridtune::ui
