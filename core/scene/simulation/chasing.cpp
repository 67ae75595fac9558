#include "core/scene/simulation/chasing.hpp"

#include "core/scene/simulation/steering.hpp"

namespace gridtune {
namespace {

/// The chasers that move in one frame, and where their places are kept.
class Crowd {
public:
    Crowd(const PreparedScene& prepared, PlayState& state) : m_prepared(prepared), m_state(state)
    {
        m_agents.reserve(prepared.chasers.size() + state.slotPool.inUse());
        m_placements.reserve(m_agents.capacity());
        for (std::size_t i = 0; i < prepared.chasers.size(); ++i)
            addObject(prepared.chasers[i], state.chasers[i]);
        for (std::size_t i = 0; i < state.emitters.size(); ++i)
            addEmitted(prepared.scene->emitters[i], state.emitters[i].chasers);
    }

    std::span<const Agent> agents() const { return m_agents; }

    void moveBy(std::span<const Point> steps)
    {
        for (std::size_t i = 0; i < steps.size(); ++i)
            *m_placements[i] = {m_placements[i]->at + steps[i], steps[i]};
    }

private:
    /// A horde has one target, so the last answer is kept.
    std::optional<Point> goalOf(const Name& target)
    {
        if (!m_lastTarget || m_lastTarget->text != target.text) {
            const auto placement =
                placementOf(m_prepared, m_state, m_prepared.objectOf(target), m_state.frame);
            m_lastTarget = &target;
            m_lastGoal = placement ? std::optional(placement->at) : std::nullopt;
        }
        return m_lastGoal;
    }

    void addObject(std::uint32_t index, Placement& placement)
    {
        const Object& object = *m_prepared.scene->objects[index];
        if (m_state.frame == object.start || !object.livesIn(m_state.frame) || m_state.hasVanished[index])
            return;
        const auto& chase = std::get<Chase>(object.guidance);
        const Bounds extent = boundsOf(m_prepared.shapes[index]);
        const double radius = longestSideOf(extent) / 2;
        m_agents.push_back({{placement.at + centerOf(extent), radius},
                            chase.speed / framesPerSecond,
                            goalOf(chase.target),
                            object.layer,
                            placement.travel});
        m_placements.push_back(&placement);
    }

    void addEmitted(const Emitter& emitter, std::vector<EmittedChaser>& chasers)
    {
        for (EmittedChaser& chaser : chasers) {
            m_agents.push_back(
                {{chaser.placement.at, emitter.shape == ShapeKind::Point ? 0 : chaser.size / 2},
                 chaser.speed / framesPerSecond,
                 goalOf(*emitter.chased),
                 emitter.layer,
                 chaser.placement.travel});
            m_placements.push_back(&chaser.placement);
        }
    }

    const PreparedScene& m_prepared;
    const PlayState& m_state;
    std::vector<Agent> m_agents;
    std::vector<Placement*> m_placements;
    const Name* m_lastTarget = nullptr;
    std::optional<Point> m_lastGoal;
};

} // namespace

Chasing::Chasing(const PreparedScene& prepared)
    : m_prepared(prepared), m_lastingWalls(prepared.scene->dimensions(), prepared.scene->layers)
{
    const Scene& scene = *prepared.scene;
    for (std::uint32_t i = 0; i < scene.objects.size(); ++i) {
        const Object& object = *scene.objects[i];
        if (scene.layers.isQuery(object.layer) || std::holds_alternative<Chase>(object.guidance))
            continue;
        const bool standsStill =
            object.velocity == Point{} && std::holds_alternative<std::monostate>(object.guidance);
        if (standsStill && object.start == 0 && !object.life && !scene.layers.vanishes(object.layer))
            m_lastingWalls.add(translated(prepared.shapes[i], object.at), object.layer);
        else if (standsStill || scene.layers.isPassive(object.layer))
            m_changingWalls.push_back(i);
    }
}

Walls Chasing::changingWallsIn(const PlayState& state) const
{
    const Scene& scene = *m_prepared.scene;
    Walls walls(scene.dimensions(), scene.layers);
    for (const std::uint32_t object : m_changingWalls) {
        if (const auto placement = placementOf(m_prepared, state, object, state.frame))
            walls.add(translated(m_prepared.shapes[object], placement->at), scene.objects[object]->layer);
    }
    if (scene.recording) {
        for (Body& body : scene.recording->source->bodiesIn(state.frame)) {
            const Layer layer = scene.layers.find(scene.recording->layers[body.layer]).value();
            if (scene.layers.isPassive(layer))
                walls.add(std::move(body.geometry), layer);
        }
    }
    return walls;
}

Result<> Chasing::move(PlayState& state) const
{
    const Scene& scene = *m_prepared.scene;
    Crowd crowd(m_prepared, state);
    const Walls changingWalls = changingWallsIn(state);
    return steer(crowd.agents(), scene.dimensions(), scene.layers,
                 std::array{&m_lastingWalls, &changingWalls})
        .map([&](const std::vector<Point>& steps) { crowd.moveBy(steps); });
}

} // namespace gridtune
