#include "ui/tools/query_tool.hpp"

#include "core/base/limits.hpp"
#include "ui/canvas/query_titles.hpp"
#include "ui/theme/text.hpp"

namespace gridtune::ui {

ToolInfo QueryTool::info() const
{
    return {"query", tr("Query"), Qt::Key_Q,
            tr("Click an object to attach the query to it, or drag to place it.")};
}

void QueryTool::addOptions(OptionBar& bar)
{
    m_kind = bar.addChoice(tr("Type"), QueryTitles::all(2));
    m_kind->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_side = bar.addNumber(tr("Size"));
    m_radius = bar.addNumber(tr("Radius"));
    m_length = bar.addNumber(tr("Length"));
    m_count = bar.addWhole(tr("Count"), 3, 1, static_cast<int>(limits::nearestCount));
    m_range = bar.addNumber(tr("Range"));
    m_range->setSpecialValueText(tr("any"));
    for (QWidget* size : {m_side, m_radius, m_length, m_range})
        size->setToolTip(tr("After a click. A drag gives its own"));
    m_carrier = bar.addObjectChoice(tr("Attach to"), [this] { return carrierChoices(); });
    m_carrier->setMinimumContentsLength(12);
    m_aim = bar.addObjectChoice(tr("Aim at"));
    bar.addLayerChoice()->setToolTip(tr("The query finds the layers that collide with this one"));
    connect(m_kind, &QComboBox::currentIndexChanged, this, [this, &bar] { showOptionsOfKind(bar); });
    showOptionsOfKind(bar);
}

QStringList QueryTool::carrierChoices() const
{
    QStringList choices{tr("Clicked object"), tr("Nothing")};
    const Layers& layers = document().scene().layers;
    for (Layer layer = 0; layer < layers.count(); ++layer)
        choices << tr("Each of %1").arg(toText(layers.name(layer)));
    return choices;
}

void QueryTool::showOptionsOfKind(OptionBar& bar) const
{
    const bool isRay = kind() == QueryKind::Ray || kind() == QueryKind::First;
    bar.setFieldVisible(m_side, kind() == QueryKind::Box);
    bar.setFieldVisible(m_radius, kind() == QueryKind::Circle);
    bar.setFieldVisible(m_length, isRay);
    bar.setFieldVisible(m_aim, isRay);
    bar.setFieldVisible(m_count, kind() == QueryKind::Nearest);
    bar.setFieldVisible(m_range, kind() == QueryKind::Nearest);
}

void QueryTool::adaptTo(const Bounds& world)
{
    const auto circle = static_cast<int>(QueryKind::Circle);
    m_kind->setItemText(circle, QueryTitles::all(dimensionsOf(world))[circle]);
    m_side->setValue(25 * smallSizeIn(world));
    m_radius->setValue(10 * smallSizeIn(world));
    m_length->setValue(40 * smallSizeIn(world));
    m_range->setValue(0);
}

void QueryTool::press(const Pointer& pointer)
{
    if (pointer.button != Qt::LeftButton)
        return;
    const std::optional<std::size_t> pressed = objectAt(pointer.at);
    m_pressedObject = pressed ? std::optional(document().scene().objects[*pressed]->id) : std::nullopt;
    workspace().viewpoint.setShowsQueries(true);
    DragTool::press(pointer);
    if (!isBusy())
        return;
    workspace().inquiry.setTentative(true);
    workspace().inquiry.ask(SceneQueryKey{document().scene().queries.back().id.text});
}

void QueryTool::release(const Pointer& pointer)
{
    DragTool::release(pointer);
    workspace().inquiry.setTentative(false);
}

void QueryTool::cancel()
{
    DragTool::cancel();
    workspace().inquiry.setTentative(false);
}

void QueryTool::add(Draft& draft, Name id, Point from, Point to) const
{
    const bool isClick = from == to;
    SceneQuery query{.id = std::move(id),
                     .form = formFor(isClick ? std::nullopt : std::optional(view().tidy(to - from))),
                     .carrier = carrierFor(isClick),
                     .layer = paintLayer()};
    if (std::holds_alternative<std::monostate>(query.carrier))
        query.at = kind() == QueryKind::Box ? view().slice().onto(view().tidy(from + to) * 0.5) : from;
    draft.selection = {.queries = {draft.scene.queries.size()}};
    draft.scene.queries.push_back(std::move(query));
}

SceneQuery::Carrier QueryTool::carrierFor(bool isClick) const
{
    if (const std::optional<Name> chosen = m_carrier->objectId())
        return Attachment{*chosen};
    const int choice = m_carrier->currentIndex();
    if (choice >= FirstLayer && !m_carrier->isOnObject())
        return EachOfLayer{static_cast<Layer>(choice - FirstLayer)};
    if (choice == ClickedObject && isClick && m_pressedObject)
        return Attachment{*m_pressedObject};
    return {};
}

SceneQuery::Form QueryTool::formFor(std::optional<Point> drag) const
{
    const auto lengthOr = [&](const QDoubleSpinBox* option) {
        return drag ? view().tidy(lengthOf(*drag)) : option->value();
    };
    if (kind() == QueryKind::Box)
        return OverlapForm{{.kind = ShapeKind::Box,
                            .size = drag ? withThirdSide(sizeOf(spanning({}, *drag)))
                                         : diagonal(m_side->value(), dimensions())}};
    if (kind() == QueryKind::Circle)
        return OverlapForm{{ShapeKind::Circle, lengthOr(m_radius)}};
    if (kind() == QueryKind::Nearest)
        return NearestForm{m_count->value(),
                           lengthOr(m_range) > 0 ? std::optional(lengthOr(m_range)) : std::nullopt};
    return RayForm{drag.value_or(view().slice().along({m_length->value(), 0})), kind() == QueryKind::First,
                   m_aim->objectId()};
}

} // namespace gridtune::ui
