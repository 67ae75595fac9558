#include "tests/benchmarks/workloads.hpp"

#include "core/targets/target_kind.hpp"
#include "core/targets/trees/tree_setting.hpp"

namespace gridtune::benchmark {
namespace {

constexpr Layer bulletLayer = 1;

Geometry geometryOf(const Mover& mover, bool isRound)
{
    return isRound ? Geometry(Ball{mover.at, mover.size.x / 2}) : mover.bounds();
}

std::vector<Query> queriesOf(Usage usage, std::span<const Body> bodies, const Bounds& world)
{
    const double side = longestSideOf(world);
    const double spacing = side / std::sqrt(static_cast<double>(bodies.size()));
    const std::array<std::size_t, 5> strides{0, bodies.size(), bodies.size() / 40, 3, 10};
    const std::size_t stride = strides[static_cast<std::size_t>(usage)];
    std::vector<Query> queries;
    for (std::size_t index = 0; stride > 0 && index < bodies.size(); index += stride) {
        const Point at = centerOf(boundsOf(bodies[index].geometry));
        if (usage == Usage::Rays)
            queries.push_back({RayQuery{{at, at + heading(static_cast<double>(index)) * (side / 5)}}});
        else if (usage == Usage::Ranges)
            queries.push_back({OverlapQuery{Ball{at, 1.5 * spacing}}});
        else
            queries.push_back(
                {OverlapQuery{centered(at, diagonal(usage == Usage::Views ? side / 12 : spacing, 2))}});
    }
    return queries;
}

class SimulatedFrames final : public FrameSource {
public:
    explicit SimulatedFrames(const Recipe& recipe) : m_count(recipe.objects), m_usage(recipe.usage)
    {
        Simulation simulation({recipe.workload, recipe.objects, recipe.seed});
        m_world = simulation.world();
        if (hasBullets(recipe.workload))
            m_layers.emplace_back("bullets");
        for (; std::ssize(m_frames) < recipe.frames; simulation.advance()) {
            std::vector<Body>& bodies = m_frames.emplace_back();
            for (const Mover& mover : simulation.movers()) {
                const auto slot = static_cast<Id>(bodies.size());
                const bool stays = m_frames.size() > 1 && slot % recipe.movesOneIn != 0;
                bodies.push_back({stays ? m_frames.front()[slot].geometry : geometryOf(mover, recipe.isRound),
                                  slot, mover.isBullet ? bulletLayer : 0, Origin::Recording,
                                  m_usage == Usage::Pairs ? Role::Active : Role::Passive});
            }
        }
    }

    int frameCount() const override { return static_cast<int>(m_frames.size()); }
    double numberOf(int frame) const override { return frame; }
    Bounds bounds() const override { return m_world; }
    const std::vector<std::string>& layerNames() const override { return m_layers; }
    Id slotCount() const override { return m_count; }
    std::string nameOf(Id slot) const override { return std::to_string(slot); }
    std::vector<Body> bodiesIn(int frame) const override { return m_frames[frame]; }
    bool hasQueryColumn() const override { return m_usage != Usage::Pairs; }
    std::vector<Query> queriesIn(int frame) const override
    {
        std::vector<Query> queries = queriesOf(m_usage, m_frames[frame], m_world);
        for (Query& query : queries)
            query.layer = 0;
        return queries;
    }

private:
    int m_count;
    Usage m_usage;
    Bounds m_world;
    std::vector<std::string> m_layers{std::string(defaultLayerName)};
    std::vector<std::vector<Body>> m_frames;
};

} // namespace

SceneSnapshot sceneFor(const Recipe& recipe)
{
    const auto source = std::make_shared<const SimulatedFrames>(recipe);
    Scene scene{.world = source->bounds(),
                .grid = {std::string(recipe.target),
                         kindOf({std::string(recipe.target)}).structure == Structure::Tree ? treeSetting(2, 4)
                                                                                           : Setting()},
                .recording = RecordingLink{.source = source, .layers = source->layerNames()}};
    for (const std::string& name : source->layerNames())
        scene.layers.findOrAdd(name).value();
    if (hasBullets(recipe.workload)) {
        scene.layers.setQuery(bulletLayer, true);
        scene.layers.setCollide(0, 0, false);
    }
    return std::make_shared<const Scene>(std::move(scene));
}

} // namespace gridtune::benchmark
