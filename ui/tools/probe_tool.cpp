#include "ui/tools/probe_tool.hpp"

#include "core/base/limits.hpp"

namespace gridtune::ui {
namespace {

Point withinLimits(Point point)
{
    return cutTo(grown({}, limits::coordinate), {point, point}).min;
}

} // namespace

ToolInfo ProbeTool::info() const
{
    return {
        "probe", tr("Probe"), Qt::Key_Q,
        tr("Drag out a shape to see the cells that it visits, its candidates and its hits. Esc clears it.")};
}

void ProbeTool::addOptions(OptionBar& bar)
{
    m_shape = bar.addChoice(tr("Shape"), {tr("Box"), tr("Circle"), tr("Ray")});
    m_shape->setSizeAdjustPolicy(QComboBox::AdjustToContents);
}

void ProbeTool::adaptTo(const Bounds& world)
{
    m_shape->setItemText(1, dimensionsOf(world) == 3 ? tr("Sphere") : tr("Circle"));
}

void ProbeTool::press(const Pointer& pointer)
{
    if (pointer.button != Qt::LeftButton || !canReachSlice())
        return;
    m_from = withinLimits(pointer.at);
    workspace().inquiry.setTentative(true);
    askUpTo(*m_from);
}

void ProbeTool::move(const Pointer& pointer)
{
    if (m_from)
        askUpTo(withinLimits(pointer.at));
}

void ProbeTool::release(const Pointer& /*pointer*/)
{
    if (std::exchange(m_from, std::nullopt))
        workspace().inquiry.setTentative(false);
}

void ProbeTool::cancel()
{
    if (m_from)
        workspace().inquiry.ask({});
    release({});
}

void ProbeTool::askUpTo(Point to)
{
    const Bounds flat = spanning(*m_from, to);
    const std::array<Probe, 3> probes{centered(centerOf(flat), withThirdSide(sizeOf(flat))),
                                      Ball{*m_from, lengthOf(to - *m_from)}, Segment{*m_from, to}};
    workspace().inquiry.ask(probes[m_shape->currentIndex()]);
}

} // namespace gridtune::ui
