#include "ui/tools/emitter_tool.hpp"

#include "ui/theme/text.hpp"

#include <cmath>

namespace gridtune::ui {

ToolInfo EmitterTool::info() const
{
    return {"emitter", tr("Emitter"), Qt::Key_M,
            tr("Click to place an emitter, or drag to aim it. The Inspector has more settings.")};
}

void EmitterTool::addOptions(OptionBar& bar)
{
    m_pattern = new PatternChoice;
    bar.addField(tr("Pattern"), m_pattern);
    m_rank = bar.addNumber(tr("Rank"));
    m_rank->setRange(0, 1);
    m_rank->setValue(Emitter().rank);
    m_rank->setToolTip(tr("The pattern's difficulty, from 0 to 1"));
    m_count = bar.addWhole(tr("Count"), 1, 1, 1000);
    m_count->setToolTip(tr("Objects in each shot"));
    m_interval = bar.addWhole(tr("Interval"), 1, 1, 600);
    m_interval->setToolTip(tr("Frames between shots, or between the runs of a BulletML pattern"));
    m_size = bar.addNumber(tr("Size"));
    m_speed = bar.addNumber(tr("Speed"));
    m_speed->setToolTip(tr("World units a second"));
    bar.addLayerChoice();

    connect(m_pattern, &PatternChoice::failed, &document(), &Document::refused);
    connect(m_pattern, &PatternChoice::patternChanged, this, [this, &bar] {
        // In the order of Pattern.
        constexpr std::array<std::pair<int, int>, 5> countsAndIntervals{
            {{1, 6}, {24, 30}, {4, 6}, {2, 4}, {1, 60}}};
        const auto [count, interval] = countsAndIntervals[static_cast<std::size_t>(m_pattern->pattern())];
        m_count->setValue(count);
        m_interval->setValue(interval);
        const bool isBulletMl = m_pattern->pattern() == Pattern::BulletMl;
        bar.setFieldVisible(m_rank, isBulletMl);
        bar.setFieldVisible(m_count, !isBulletMl);
        bar.setFieldVisible(m_speed, !isBulletMl);
    });
    m_pattern->setCurrentIndex(static_cast<int>(Pattern::Spiral));
}

void EmitterTool::adaptTo(const Bounds& world)
{
    m_size->setValue(smallSizeIn(world));
    m_speed->setValue(15 * smallSizeIn(world));
    m_pattern->allowBulletMl(dimensionsOf(world) == 2);
}

void EmitterTool::add(Draft& draft, Name id, Point from, Point to) const
{
    Emitter emitter =
        m_pattern->program() ? bulletMlEmitter(draft.scene.world, from, to) : stockEmitter(to - from);
    emitter.id = std::move(id);
    emitter.at = from;
    emitter.layer = paintLayer();
    emitter.size = {m_size->value(), m_size->value()};
    emitter.interval = m_interval->value();
    draft.selection = {.emitters = {draft.scene.emitters.size()}};
    draft.scene.emitters.push_back(std::move(emitter));
}

Emitter EmitterTool::stockEmitter(Point aim) const
{
    // A pitch would fold a ring or a spiral into a cone, and an upright drag would close that to a line.
    return {.pattern = m_pattern->pattern(),
            .speed = {m_speed->value(), m_speed->value()},
            .direction = std::round(degreesOf(aim)),
            .pitch = m_pattern->pattern() == Pattern::Stream ? std::round(pitchOf(aim)) : 0,
            .count = m_count->value(),
            .edge = Edge::Remove};
}

/// A drag ends at the player. After a click, the player is somewhere below.
Emitter EmitterTool::bulletMlEmitter(const Bounds& world, Point from, Point to) const
{
    // Patterns are written for a screen of about this height.
    constexpr double screenHeight = 640;
    return {.pattern = Pattern::BulletMl,
            .direction = from == to ? 90 : std::round(degreesOf(to - from)),
            .toward = from == to ? std::nullopt : std::optional(to),
            .program = m_pattern->program(),
            .rank = m_rank->value(),
            .scale = roughText(sizeOf(world).y / screenHeight).toDouble()};
}

} // namespace gridtune::ui
