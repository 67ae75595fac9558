#include "ui/tools/emitter_tool.hpp"

#include "ui/canvas/mark_painter.hpp"
#include "ui/theme/text.hpp"

#include <cmath>

namespace gridtune::ui {

ToolInfo EmitterTool::info() const
{
    return {"emitter", tr("Emitter"), Qt::Key_M,
            tr("Click to place an emitter, or drag to aim it. On an object it rides along, unless Ctrl is "
               "held.")};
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
    m_chaseSpeed = bar.addNumber(tr("Speed"));
    m_chaseSpeed->setToolTip(m_speed->toolTip());
    m_chase = bar.addObjectChoice(tr("Chase"));
    m_chase->setToolTip(tr("Its objects chase this one. A drag then gives the area that they start in"));
    bar.addLayerChoice();

    connect(m_pattern, &PatternChoice::failed, &document(), &Document::refused);
    connect(m_pattern, &PatternChoice::patternChanged, this, [this, &bar] {
        // In the order of Pattern.
        constexpr std::array<std::pair<int, int>, 5> countsAndIntervals{
            {{1, 6}, {24, 30}, {4, 6}, {2, 4}, {1, 60}}};
        const auto [count, interval] = countsAndIntervals[static_cast<std::size_t>(m_pattern->pattern())];
        m_count->setValue(count);
        m_interval->setValue(interval);
        showOptionsInUse(bar);
    });
    connect(m_chase, &ObjectChoice::choiceChanged, this, [this, &bar] { showOptionsInUse(bar); });
    connect(&workspace().viewpoint, &Viewpoint::changed, this, [this, &bar] { showOptionsInUse(bar); });
    m_pattern->setCurrentIndex(static_cast<int>(Pattern::Spiral));
}

void EmitterTool::showOptionsInUse(OptionBar& bar) const
{
    const bool chases = m_chase->isOnObject();
    const bool isBulletMl = !chases && m_pattern->pattern() == Pattern::BulletMl;
    // Hiding it would move the list of targets out from under the pointer.
    m_pattern->setEnabled(!chases);
    bar.setFieldVisible(m_rank, isBulletMl);
    bar.setFieldVisible(m_count, !isBulletMl);
    bar.setFieldVisible(m_speed, !isBulletMl && !chases);
    bar.setFieldVisible(m_chaseSpeed, chases);
    bar.setFieldVisible(m_chase, !isBulletMl && bar.hasRoomFor(*m_chase));
}

void EmitterTool::adaptTo(const Bounds& world)
{
    m_size->setValue(smallSizeIn(world));
    m_speed->setValue(15 * smallSizeIn(world));
    m_chaseSpeed->setValue(chaseSpeedIn(world));
    m_pattern->allowBulletMl(dimensionsOf(world) == 2);
}

void EmitterTool::press(const Pointer& pointer)
{
    const Scene& scene = document().scene();
    m_carrier = pointer.modifiers.testFlag(Qt::ControlModifier) ? std::nullopt : objectAt(pointer.at);
    // In a horde, there is no place to click that is free of chasers.
    if (m_carrier && std::holds_alternative<Chase>(scene.objects[*m_carrier]->guidance))
        m_carrier.reset();
    if (m_carrier)
        m_carrierPlace = workspace().sight().locatorIn(scene).placeOrStartOf(*m_carrier);
    DragTool::press(pointer);
}

void EmitterTool::add(Draft& draft, Name id, Point from, Point to) const
{
    Emitter emitter = hordeEmitter(from, to);
    if (!emitter.chased) {
        emitter =
            m_pattern->program() ? bulletMlEmitter(draft.scene.world, from, to) : stockEmitter(to - from);
        emitter.at = from;
        addLinks(emitter, draft.scene, from, to);
    }
    emitter.id = std::move(id);
    emitter.layer = paintLayer();
    emitter.size = {m_size->value(), m_size->value()};
    emitter.interval = m_interval->value();
    draft.selection = {.emitters = {draft.scene.emitters.size()}};
    draft.scene.emitters.push_back(std::move(emitter));
}

void EmitterTool::addLinks(Emitter& emitter, const Scene& scene, Point from, Point to) const
{
    Selection carrier;
    if (m_carrier) {
        carrier.objects = {*m_carrier};
        emitter.carrier = scene.objects[*m_carrier]->id;
        const bool isOnMiddle = lengthOf(seenAt(from - m_carrierPlace)) < view().toWorld(emitterMarkSize);
        emitter.at = isOnMiddle ? Point{} : view().tidy(from - m_carrierPlace);
    }
    const bool aims = from != to && (emitter.pattern == Pattern::Stream || emitter.program);
    if (const auto target = aims ? objectAt(to, carrier) : std::nullopt) {
        emitter.aimAt = scene.objects[*target]->id;
        emitter.toward.reset();
    }
}

Emitter EmitterTool::hordeEmitter(Point from, Point to) const
{
    return {.pattern = Pattern::Scatter,
            .at = view().slice().onto(view().tidy(from + to) * 0.5),
            .area = view().tidy(sizeOf(spanning(from, to))),
            .speed = {m_chaseSpeed->value(), m_chaseSpeed->value()},
            .count = m_count->value(),
            .chased = m_chase->objectId()};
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
