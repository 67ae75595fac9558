#include "tests/benchmarks/workloads.hpp"

#include "core/scene/random.hpp"

#include <cmath>
#include <numbers>

namespace gridtune::benchmark {
namespace {

constexpr Layer bulletLayer = 1;

struct Mover {
    Point at;
    Point size;
    Point velocity{};             ///< Per frame.
    std::optional<Point> orbit{}; ///< The centre that it circles instead.
    Layer layer = 0;
};

class Simulation final : public FrameSource {
public:
    explicit Simulation(const Recipe& recipe)
        : m_workload(recipe.workload), m_count(recipe.objects), m_random(recipe.seed)
    {
        constexpr std::array objectsPerArea{0.75, 0.75 / 36, 3.0, 0.133, 0.75, 0.12};
        m_side = std::sqrt(m_count / objectsPerArea[static_cast<std::size_t>(m_workload)]);
        if (m_workload == Workload::Bullets)
            m_layers.emplace_back("bullets");
        m_blobs.assign(m_workload == Workload::Horde ? 1 : 16, Point{0.5, 0.5} * m_side);
        if (m_workload == Workload::Clustered)
            std::ranges::generate(m_blobs, [&] { return pointBetween(0.1 * m_side, 0.9 * m_side); });

        std::vector<Mover> movers;
        movers.reserve(m_count);
        for (int index = 0; index < m_count; ++index)
            movers.push_back(spawn(index));
        while (std::ssize(m_frames) < recipe.frames) {
            std::vector<Body>& bodies = m_frames.emplace_back();
            for (Mover& mover : movers) {
                bodies.push_back({centered(mover.at, mover.size), static_cast<Id>(bodies.size()), mover.layer,
                                  Origin::Recording});
                advance(mover);
            }
        }
    }

    int frameCount() const override { return static_cast<int>(m_frames.size()); }
    double numberOf(int frame) const override { return frame; }
    Bounds bounds() const override { return {{0, 0}, {m_side, m_side}}; }
    const std::vector<std::string>& layerNames() const override { return m_layers; }
    Id slotCount() const override { return m_count; }
    std::string nameOf(Id slot) const override { return std::to_string(slot); }
    std::vector<Body> bodiesIn(int frame) const override { return m_frames[frame]; }

private:
    Point pointBetween(double min, double max)
    {
        return {m_random.between(min, max), m_random.between(min, max)};
    }

    /// That of a blob. Sixteen of them give about 1.5 pairs an object.
    double deviation() const
    {
        return m_workload == Workload::Horde ? m_side / 9 : std::sqrt(m_count / (48 * std::numbers::pi));
    }

    Mover spawn(int index)
    {
        Mover mover{pointBetween(0, m_side), pointBetween(0.5, 1.5), pointBetween(-0.1, 0.1)};
        const bool isRare = index % 100 == 0;
        if (m_workload == Workload::Clustered || m_workload == Workload::Horde) {
            const double distance = deviation() * std::sqrt(-2 * std::log(1 - m_random.between(0, 1)));
            mover.orbit = m_blobs[index % m_blobs.size()];
            mover.at = *mover.orbit + heading(m_random.between(0, 360)) * distance;
        } else if (m_workload == Workload::Bullets && isRare) {
            mover.size = pointBetween(3, 5);
        } else if (m_workload == Workload::Bullets) {
            mover = {mover.at, {0.5, 0.5}, mover.velocity * 5.0, {}, bulletLayer};
        } else if (m_workload == Workload::Mixed) {
            const Point powers = pointBetween(-2, 2);
            mover.size = isRare ? pointBetween(16, 32) : Point{std::exp2(powers.x), std::exp2(powers.y)};
        } else if (m_workload == Workload::Static && index % 10 != 0) {
            mover.velocity = {};
        }
        return mover;
    }

    void advance(Mover& mover)
    {
        if (mover.orbit) {
            const double radians = mover.velocity.x / deviation();
            mover.at = *mover.orbit + rotated(mover.at - *mover.orbit, radians * 180 / std::numbers::pi);
            return;
        }
        if (mover.layer == bulletLayer && m_random.below(50) == 0)
            mover.at = pointBetween(0, m_side);
        for (int axis = 0; axis < 2; ++axis) {
            if (const double next = mover.at[axis] + mover.velocity[axis]; next < 0 || next > m_side)
                mover.velocity[axis] = -mover.velocity[axis];
        }
        mover.at = mover.at + mover.velocity;
    }

    Workload m_workload;
    int m_count;
    Random m_random;
    double m_side = 0;
    std::vector<Point> m_blobs;
    std::vector<std::string> m_layers{std::string(defaultLayerName)};
    std::vector<std::vector<Body>> m_frames;
};

} // namespace

SceneSnapshot sceneFor(const Recipe& recipe)
{
    const auto source = std::make_shared<const Simulation>(recipe);
    Scene scene{.world = source->bounds(),
                .grid = {std::string(recipe.target), 2, 4},
                .recording = RecordingLink{{}, {}, source}};
    for (const std::string& name : source->layerNames())
        scene.layers.findOrAdd(name);
    if (recipe.workload == Workload::Bullets) {
        scene.layers.setQuery(bulletLayer, true);
        scene.layers.setCollide(0, 0, false);
    }
    return std::make_shared<const Scene>(std::move(scene));
}

} // namespace gridtune::benchmark
