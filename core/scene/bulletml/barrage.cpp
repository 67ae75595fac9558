#include "core/scene/bulletml/barrage.hpp"

#include "core/scene/bulletml/interpreter.hpp"
#include "core/scene/emission.hpp"

#include <fmt/format.h>

namespace gridtune::bulletml {
namespace {

/// Patterns send a bullet out of sight to turn or to fire there, so it gets some room.
Bounds reachOf(Point emitter, const Bounds& world)
{
    return grown(united(world, {emitter, emitter}), longestSideOf(world) / 2);
}

bool isWithin(const Bounds& bounds, Point point)
{
    return point.x >= bounds.min.x && point.x <= bounds.max.x && point.y >= bounds.min.y &&
           point.y <= bounds.max.y;
}

/// The line goes into the place, since it is no line of the file if that is a scene.
Error inPatternOf(const Emitter& emitter, int frame, const Error& error)
{
    return {error.cause, fmt::format("frame {}: {} in line {} of the pattern {}", frame, error.place,
                                     error.line, inQuotes(emitter.id.text))};
}

} // namespace

Stage::Stage(const Scene& scene) : world(scene.world), seed(scene.seed)
{
    for (const Emitter& emitter : scene.emitters) {
        if (emitter.pattern == Pattern::BulletMl)
            emitters.emplace_back(emitter).layer = 0;
    }
}

Barrage::Barrage(const Stage& stage, const Allowance& allowance) : m_stage(&stage), m_budget(allowance)
{
    for (const Emitter& emitter : stage.emitters)
        m_batteries.push_back({&emitter, emitter.start});
}

std::size_t Barrage::bytes() const
{
    return sizeof(Barrage) + m_batteries.size() * sizeof(Battery) + m_slots.bytes() +
           m_budget.bullets() * (sizeof(Bullet) + sizeof(Change)) +
           m_budget.calls() * (sizeof(Task) + sizeof(Call));
}

Result<> Barrage::advance(std::span<const std::optional<Muzzle>> muzzles)
{
    ++m_frame;
    m_budget.startFrame();
    for (std::size_t i = 0; i < m_batteries.size(); ++i) {
        const Emitter& emitter = *m_batteries[i].emitter;
        advance(m_batteries[i], muzzles.empty() ? Muzzle{emitter.at} : muzzles[i]);
        if (m_budget.error())
            return fail(inPatternOf(emitter, m_frame, *m_budget.error()));
    }
    return {};
}

void Barrage::removeIf(std::size_t emitter, const std::function<bool(std::uint64_t)>& isChosen)
{
    std::erase_if(m_batteries[emitter].bullets, [&](const Bullet& bullet) {
        const bool goes = isChosen(bullet.serial);
        if (goes)
            retire(bullet);
        return goes;
    });
}

void Barrage::advance(Battery& battery, const std::optional<Muzzle>& muzzle)
{
    Interpreter interpreter(*battery.emitter, muzzle.value_or(Muzzle{}), m_frame, m_budget);
    if (muzzle) {
        if (battery.gun)
            battery.gun->at = battery.gun->at + (muzzle->at - battery.at);
        battery.at = muzzle->at;
        battery.reach = reachOf(muzzle->at, m_stage->world);
        advanceGun(battery, interpreter);
    } else if (battery.gun) {
        dropGun(battery);
    }
    advanceBullets(battery, interpreter);
    if (m_budget.error())
        return;
    for (Actor& actor : interpreter.takeFired())
        battery.bullets.push_back({std::move(actor), battery.fired++, m_slots.take(), m_frame});
}

void Barrage::advanceGun(Battery& battery, Interpreter& interpreter)
{
    const Emitter& emitter = *battery.emitter;
    std::optional<Actor>& gun = battery.gun;
    bool lives = true;
    if (gun) {
        lives = advanceActor(*gun, battery, interpreter);
    } else if (m_frame >= battery.nextRun && battery.runs != emitter.shots) {
        gun = interpreter.newGun(randomOfRun(emitter, m_stage->seed, battery.runs++));
        interpreter.run(*gun);
    }
    if (gun && (!lives || gun->hasVanished || gun->tasks.empty()))
        dropGun(battery);
}

void Barrage::dropGun(Battery& battery)
{
    m_budget.removeCalls(battery.gun->weight());
    battery.gun.reset();
    battery.nextRun = m_frame + battery.emitter->interval;
}

void Barrage::advanceBullets(Battery& battery, Interpreter& interpreter)
{
    auto kept = battery.bullets.begin();
    for (Bullet& bullet : battery.bullets) {
        if (!advanceBullet(bullet, battery, interpreter)) {
            retire(bullet);
            continue;
        }
        if (&*kept != &bullet)
            *kept = std::move(bullet);
        ++kept;
    }
    battery.bullets.erase(kept, battery.bullets.end());
}

/// Returns whether it lives on.
bool Barrage::advanceActor(Actor& actor, const Battery& battery, Interpreter& interpreter) const
{
    actor.at = actor.at + actor.velocity * battery.emitter->scale;
    if (!isWithin(battery.reach, actor.at))
        return false;
    if (!actor.isIdle()) {
        actor.applyChanges(m_frame);
        interpreter.run(actor);
    }
    return !actor.hasVanished;
}

/// Returns whether it lives on. One that cannot come back goes at once, or it would crowd the border cells.
bool Barrage::advanceBullet(Bullet& bullet, const Battery& battery, Interpreter& interpreter) const
{
    const Emitter& emitter = *battery.emitter;
    Actor& actor = bullet.actor;
    bullet.travel = actor.velocity * emitter.scale;
    if (m_frame - bullet.born == emitter.life || !advanceActor(actor, battery, interpreter))
        return false;
    if (!actor.isIdle() || isWithin(m_stage->world, actor.at))
        return true;
    const Bounds extent = centered({}, diagonal(emitter.size.max, 2));
    return !hasLeft({actor.at, actor.velocity}, extent, {m_stage->world, Edge::Remove});
}

void Barrage::retire(const Bullet& bullet)
{
    m_budget.removeBullet();
    m_budget.removeCalls(bullet.actor.weight());
    m_slots.release(bullet.slot);
}

Random randomOfRun(const Emitter& emitter, int sceneSeed, int run)
{
    // The branches by a bullet's serial number give its size, and none is this high.
    return randomOf(emitter, sceneSeed).branch(~std::uint64_t{0}).branch(run);
}

} // namespace gridtune::bulletml
