#include "core/scene/playback.hpp"

#include "core/scene/frame_maker.hpp"
#include "core/scene/frame_queries.hpp"
#include "core/scene/simulation/replay.hpp"

#include <fmt/format.h>

namespace gridtune {

Playback::Playback(SceneSnapshot scene) : Playback(std::move(scene), nullptr) {}

Playback::Playback(SceneSnapshot scene, const Playback& previous) : Playback(std::move(scene), &previous) {}

Playback::Playback(SceneSnapshot scene, const Playback* previous)
    : m_prepared(std::make_shared<const PreparedScene>(std::move(scene),
                                                       previous ? previous->m_prepared.get() : nullptr))
{
    if (previous && previous->m_replay && previous->m_replay->simulation().plays(*m_prepared))
        m_replay = previous->m_replay;
    else if (Simulation::isNeededFor(*m_prepared))
        m_replay = std::make_shared<Replay>(m_prepared);
}

const Scene& Playback::scene() const
{
    return *m_prepared->scene;
}

int Playback::frameCount() const
{
    return m_prepared->frameCount;
}

Result<Frame> Playback::frame(int index, const std::stop_token& stop) const
{
    return frame(index, Sweeping::AsInScene, stop);
}

Result<Frame> Playback::frameWithAllSwept(int index, const std::stop_token& stop) const
{
    return frame(index, Sweeping::All, stop);
}

Result<Frame> Playback::frame(int index, Sweeping sweeping, const std::stop_token& stop) const
{
    const auto make = [&](const PlayState& state) { return makeFrame(*m_prepared, state, index, sweeping); };
    Result<Frame> made = m_replay ? m_replay->frameAt(index, make, stop) : make({});
    if (const auto added = made ? addSceneQueries(*m_prepared, *made) : Result<>(); !added)
        return fail(added.error());
    return made;
}

std::string nameOf(const Scene& scene, const Body& body)
{
    if (body.origin == Origin::Recording)
        return scene.recording->source->nameOf(body.slot);
    if (body.origin == Origin::Emitter)
        return fmt::format("{}.{}", scene.emitters[body.source].id.text, body.serial);
    return scene.objects[body.source]->id.text;
}

std::string placeOf(const Frame& frame)
{
    return fmt::format("frame {}", frame.number);
}

} // namespace gridtune
