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
    return {"probe", tr("Probe"), Qt::Key_Q,
            tr("Drag out a query to see its cells, candidates and results. For Nearest, click, or drag out a "
               "range.")};
}

void ProbeTool::addOptions(OptionBar& bar)
{
    m_kind = bar.addChoice(tr("Type"), {tr("Box"), tr("Circle"), tr("Ray"), tr("First hit"), tr("Nearest")});
    m_kind->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_count = bar.addWhole(tr("Count"), 3, 1, static_cast<int>(limits::nearestCount));
    const auto showCount = [this, &bar] {
        bar.setFieldVisible(m_count, m_kind->currentIndex() == static_cast<int>(QueryKind::Nearest));
    };
    connect(m_kind, &QComboBox::currentIndexChanged, this, showCount);
    showCount();
}

void ProbeTool::adaptTo(const Bounds& world)
{
    m_kind->setItemText(1, dimensionsOf(world) == 3 ? tr("Sphere") : tr("Circle"));
}

void ProbeTool::press(const Pointer& pointer)
{
    if (pointer.button != Qt::LeftButton || !canReachSlice())
        return;
    m_from = withinLimits(pointer.at);
    workspace().inquiry.setTentative(true);
    workspace().inquiry.ask(queryUpTo(*m_from));
}

void ProbeTool::move(const Pointer& pointer)
{
    if (m_from)
        workspace().inquiry.ask(queryUpTo(withinLimits(pointer.at)));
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

Query ProbeTool::queryUpTo(Point to) const
{
    const Bounds flat = spanning(*m_from, to);
    const double length = lengthOf(to - *m_from);
    // In the order of QueryKind.
    const std::array<Query, 5> queries{{{OverlapQuery{centered(centerOf(flat), withThirdSide(sizeOf(flat)))}},
                                        {OverlapQuery{Ball{*m_from, length}}},
                                        {RayQuery{{*m_from, to}}},
                                        {RayQuery{{*m_from, to}, true}},
                                        {NearestQuery{*m_from, static_cast<std::uint32_t>(m_count->value()),
                                                      isDrag(*m_from, to) ? length : HUGE_VAL}}}};
    return queries[m_kind->currentIndex()];
}

} // namespace gridtune::ui
