#include "ui/tools/emitter_tool.hpp"

#include <cmath>

namespace gridtune::ui {

ToolInfo EmitterTool::info() const
{
    return {"emitter", tr("Emitter"), Qt::Key_M,
            tr("Click to place an emitter, or drag to aim it. The Inspector has more settings.")};
}

void EmitterTool::addOptions(OptionBar& bar)
{
    // In the order of Pattern.
    m_pattern = bar.addChoice(tr("Pattern"), {tr("Stream"), tr("Ring"), tr("Spiral"), tr("Scatter")});
    m_count = bar.addWhole(tr("Count"), 1, 1, 1000);
    m_count->setToolTip(tr("Objects in each shot"));
    m_interval = bar.addWhole(tr("Interval"), 1, 1, 600);
    m_interval->setToolTip(tr("Frames between shots"));
    m_size = bar.addNumber(tr("Size"));
    m_speed = bar.addNumber(tr("Speed"));
    m_speed->setToolTip(tr("World units a second"));
    bar.addLayerChoice();

    connect(m_pattern, &QComboBox::currentIndexChanged, this, [this](int pattern) {
        constexpr std::array<std::pair<int, int>, 4> countsAndIntervals{{{1, 6}, {24, 30}, {4, 6}, {2, 4}}};
        m_count->setValue(countsAndIntervals[pattern].first);
        m_interval->setValue(countsAndIntervals[pattern].second);
    });
    m_pattern->setCurrentIndex(static_cast<int>(Pattern::Spiral));
}

void EmitterTool::adaptTo(const Bounds& world)
{
    m_size->setValue(smallSizeIn(world));
    m_speed->setValue(15 * smallSizeIn(world));
}

void EmitterTool::add(Draft& draft, Name id, Point from, Point to) const
{
    const auto pattern = static_cast<Pattern>(m_pattern->currentIndex());
    // A pitch would fold a ring or a spiral into a cone, and an upright drag would close that to a line.
    const double pitch = pattern == Pattern::Stream ? std::round(pitchOf(to - from)) : 0;
    draft.selection = {.emitters = {draft.scene.emitters.size()}};
    draft.scene.emitters.push_back({.id = std::move(id),
                                    .pattern = pattern,
                                    .at = from,
                                    .layer = paintLayer(),
                                    .size = {m_size->value(), m_size->value()},
                                    .speed = {m_speed->value(), m_speed->value()},
                                    .direction = std::round(degreesOf(to - from)),
                                    .pitch = pitch,
                                    .count = m_count->value(),
                                    .interval = m_interval->value(),
                                    .edge = Edge::Remove});
}

} // namespace gridtune::ui
