#include "ui/tools/shape_tools.hpp"

namespace gridtune::ui {

void ShapeTool::add(Draft& draft, Name id, Point from, Point to) const
{
    Object object = draw(from, to);
    object.id = std::move(id);
    object.layer = paintLayer();
    draft.selection = {.objects = {draft.scene.objects.size()}};
    draft.scene.add(std::move(object));
}

ToolInfo PointTool::info() const
{
    return {"point", tr("Point"), Qt::Key_D, tr("Click to place a point.")};
}

Object PointTool::draw(Point /*from*/, Point to) const
{
    return {.at = to};
}

ToolInfo CircleTool::info() const
{
    return {"circle", dimensions() == 3 ? tr("Sphere") : tr("Circle"), Qt::Key_C,
            tr("Drag from the centre to the edge.")};
}

Object CircleTool::draw(Point from, Point to) const
{
    return {.shape = stockShape(ShapeKind::Circle,
                                from == to ? stockSize() : 2 * view().tidy(lengthOf(to - from))),
            .at = from};
}

ToolInfo BoxTool::info() const
{
    return {"box", tr("Box"), Qt::Key_R, tr("Drag from one corner to the opposite one.")};
}

Object BoxTool::draw(Point from, Point to) const
{
    const Point size = withThirdSide(from == to ? diagonal(stockSize(), dimensions())
                                                : view().tidy(sizeOf(spanning(from, to))));
    return {.shape = {.kind = ShapeKind::Box, .size = size},
            .at = view().slice().onto(view().tidy(from + to) * 0.5)};
}

ToolInfo CapsuleTool::info() const
{
    return {"capsule", tr("Capsule"), Qt::Key_U, tr("Drag from one end to the other."), 2};
}

void CapsuleTool::addOptions(OptionBar& bar)
{
    m_radius = bar.addNumber(tr("Radius"));
    ShapeTool::addOptions(bar);
}

Object CapsuleTool::draw(Point from, Point to) const
{
    const Point half = (from == to ? Point{stockSize(), 0} : view().tidy(to - from)) * 0.5;
    return {.shape = {.kind = ShapeKind::Capsule, .radius = m_radius->value(), .points = {half * -1.0, half}},
            .at = view().tidy(from + to) * 0.5};
}

} // namespace gridtune::ui
