#include "core/scene/simulation/simulation.hpp"

#include "core/scene/frame_maker.hpp"
#include "core/scene/simulation/vanishing.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

/// All that a scene with interactions plays from.
auto inputsOf(const Scene& scene)
{
    return std::tie(scene.world, scene.edge, scene.seed, scene.numbers, scene.layers, scene.emitters,
                    scene.recording, scene.objects);
}

/// Removes the shots or chasers that are chosen, and frees their slots.
template <class Emitted, class Choose>
void removeEmitted(std::vector<Emitted>& emitted, SlotPool& pool, const Choose& isChosen)
{
    std::erase_if(emitted, [&](const Emitted& one) {
        const bool goes = isChosen(one);
        if (goes)
            pool.release(one.slot);
        return goes;
    });
}

} // namespace

Simulation::Simulation(std::shared_ptr<const PreparedScene> prepared)
    : m_prepared(std::move(prepared)),
      m_scene(*m_prepared->scene),
      m_stage(m_scene),
      m_hasInteractions(m_prepared->hasInteractions())
{
    const auto chases = [](const Emitter& emitter) { return emitter.chased.has_value(); };
    if (!m_prepared->chasers.empty() || std::ranges::any_of(m_scene.emitters, chases))
        m_chasing.emplace(*m_prepared);
}

bool Simulation::isNeededFor(const PreparedScene& prepared)
{
    return prepared.hasInteractions() ||
           std::ranges::count(prepared.scene->emitters, Pattern::BulletMl, &Emitter::pattern) > 0;
}

bool Simulation::plays(const PreparedScene& other) const
{
    if (m_hasInteractions || other.hasInteractions())
        return m_prepared->frameCount == other.frameCount && inputsOf(m_scene) == inputsOf(*other.scene);
    return m_stage == bulletml::Stage(*other.scene);
}

PlayState Simulation::start() const
{
    PlayState state;
    if (!m_stage.emitters.empty())
        state.barrage.emplace(m_stage);
    if (m_hasInteractions) {
        for (const std::uint32_t object : m_prepared->chasers)
            state.chasers.push_back({m_scene.objects[object]->at});
        state.hasVanished.resize(m_scene.objects.size());
        state.emitters.resize(m_scene.emitters.size());
    }
    return state;
}

Result<> Simulation::advance(PlayState& state) const
{
    ++state.frame;
    if (!m_hasInteractions)
        return state.barrage->advance();

    removeVanished(state);
    for (std::uint32_t i = 0; i < m_scene.emitters.size(); ++i)
        retire(i, state);
    return (m_chasing ? m_chasing->move(state) : Result<>())
        .and_then([&] { return fire(state); })
        .and_then([&] { return findVanishing(state); })
        .map_error([&](Error error) {
            if (error.place.empty())
                error.place = fmt::format("frame {}", m_scene.frameNumber(state.frame));
            return error;
        });
}

void Simulation::removeVanished(PlayState& state) const
{
    const std::vector<BodyIdentity> keys = std::exchange(state.vanishing, {});
    for (const BodyIdentity& key : keys) {
        if (key.origin == Origin::Object)
            state.hasVanished[key.source] = true;
    }
    std::size_t indexOnStage = 0;
    for (std::uint32_t i = 0; i < m_scene.emitters.size() && !keys.empty(); ++i) {
        const auto isListed = [&](std::uint64_t serial) {
            return std::ranges::binary_search(keys, BodyIdentity{Origin::Emitter, i, serial});
        };
        const auto hasListedSerial = [&](const auto& emitted) { return isListed(emitted.serial); };
        if (m_scene.emitters[i].pattern == Pattern::BulletMl)
            state.barrage->removeIf(indexOnStage++, isListed);
        removeEmitted(state.emitters[i].shots, state.slotPool, hasListedSerial);
        removeEmitted(state.emitters[i].chasers, state.slotPool, hasListedSerial);
    }
}

/// Removes the emitter's objects whose life is over, or that have left the world.
void Simulation::retire(std::uint32_t index, PlayState& state) const
{
    const Emission emission(m_scene.emitters[index], m_scene.arena(), m_scene.seed);
    const std::uint64_t firstAlive = emission.firstAlive(state.frame);
    removeEmitted(state.emitters[index].shots, state.slotPool, [&](const Shot& shot) {
        return shot.serial < firstAlive ||
               !emission.placementIn(state.frame, shot.serial, shot.flight, Travel::Ignored);
    });
    removeEmitted(state.emitters[index].chasers, state.slotPool,
                  [&](const EmittedChaser& chaser) { return chaser.serial < firstAlive; });
}

/// Empty while its carrier is not there.
std::optional<Muzzle> Simulation::muzzleOf(const Emitter& emitter, const PlayState& state) const
{
    const auto placeOf = [&](const Name& link) {
        const auto placement = placementOf(*m_prepared, state, m_prepared->objectOf(link), state.frame);
        return placement ? std::optional(placement->at) : std::nullopt;
    };
    const auto origin = emitter.carrier ? placeOf(*emitter.carrier) : Point{};
    if (!origin)
        return std::nullopt;
    return Muzzle{*origin + emitter.at, emitter.aimAt ? placeOf(*emitter.aimAt) : std::nullopt};
}

Result<> Simulation::fire(PlayState& state) const
{
    std::vector<std::optional<Muzzle>> muzzlesOnStage;
    for (std::uint32_t i = 0; i < m_scene.emitters.size(); ++i) {
        const Emitter& emitter = m_scene.emitters[i];
        const auto muzzle = isSimulated(emitter, m_scene.layers) ? muzzleOf(emitter, state) : std::nullopt;
        if (emitter.pattern == Pattern::BulletMl) {
            muzzlesOnStage.push_back(muzzle);
            continue;
        }
        const Emission emission(emitter, m_scene.arena(), m_scene.seed);
        const std::uint64_t end = muzzle ? emission.endFired(state.frame) : 0;
        for (std::uint64_t serial = emission.endFired(state.frame - 1); serial < end; ++serial) {
            const Flight flight = emission.flightOf(serial, *muzzle);
            if (emitter.chased)
                state.emitters[i].chasers.push_back({serial,
                                                     state.slotPool.take(),
                                                     flight.size,
                                                     lengthOf(flight.start.velocity),
                                                     {flight.start.at}});
            else
                state.emitters[i].shots.push_back({serial, state.slotPool.take(), flight});
        }
        if (state.slotPool.inUse() > limits::objects)
            return fail(overLimit(limits::objects, "objects in one frame"));
    }
    return state.barrage ? state.barrage->advance(muzzlesOnStage) : Result<>();
}

Result<> Simulation::findVanishing(PlayState& state) const
{
    if (!m_prepared->hasVanishing())
        return {};
    return makeFrame(*m_prepared, state, state.frame, Sweeping::AsInScene)
        .and_then(vanishingIn)
        .map([&](std::vector<BodyIdentity> keys) { state.vanishing = std::move(keys); });
}

} // namespace gridtune
