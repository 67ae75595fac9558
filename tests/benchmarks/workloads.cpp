#include "tests/benchmarks/workloads.hpp"

namespace gridtune::benchmark {
namespace {

constexpr Layer bulletLayer = 1;

class SimulatedFrames final : public FrameSource {
public:
    explicit SimulatedFrames(const Recipe& recipe) : m_count(recipe.objects)
    {
        Simulation simulation({recipe.workload, recipe.objects, recipe.seed});
        m_world = simulation.world();
        if (hasBullets(recipe.workload))
            m_layers.emplace_back("bullets");
        for (; std::ssize(m_frames) < recipe.frames; simulation.advance()) {
            std::vector<Body>& bodies = m_frames.emplace_back();
            for (const Mover& mover : simulation.movers()) {
                bodies.push_back({mover.bounds(), static_cast<Id>(bodies.size()),
                                  mover.isBullet ? bulletLayer : 0, Origin::Recording});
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

private:
    int m_count;
    Bounds m_world;
    std::vector<std::string> m_layers{std::string(defaultLayerName)};
    std::vector<std::vector<Body>> m_frames;
};

} // namespace

SceneSnapshot sceneFor(const Recipe& recipe)
{
    const auto source = std::make_shared<const SimulatedFrames>(recipe);
    Scene scene{.world = source->bounds(),
                .grid = {std::string(recipe.target), 2, 4},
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
