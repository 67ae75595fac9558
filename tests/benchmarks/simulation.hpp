#pragma once

#include "core/base/names.hpp"
#include "core/base/random.hpp"
#include "core/scene/space.hpp"

namespace gridtune::benchmark {

/// resources/manual/performance.md describes the first five. A horde is one dense blob. A crossfire has so
/// many targets that its bullets go down the grid's tree, where a table would answer those of `Bullets`.
enum class Workload { Uniform, Clustered, Bullets, Mixed, Static, Horde, Crossfire };
inline constexpr Names<Workload, 7> workloadNames{
    {"uniform", "clustered", "bullets", "mixed", "static", "horde", "crossfire"}};
inline constexpr std::array standardWorkloads{Workload::Uniform, Workload::Clustered, Workload::Bullets,
                                              Workload::Mixed, Workload::Static};

constexpr bool hasBullets(Workload workload)
{
    return workload == Workload::Bullets || workload == Workload::Crossfire;
}

struct Population {
    Workload workload = Workload::Uniform;
    int objects = 0;
    std::uint64_t seed = 0;
    int dimensions = 2;  ///< Only the uniform workload has a 3D form.
    bool churns = false; ///< Whether 2% of all objects respawn in each frame, as bullets do.

    auto operator<=>(const Population&) const = default;
};

struct Mover {
    Point at;
    Point size;
    Point velocity{};             ///< Per frame.
    std::optional<Point> orbit{}; ///< The centre that it circles instead.
    bool isBullet = false;
    bool hasRespawned = false; ///< Since the frame before.

    Bounds bounds() const { return centered(at, size); }
};

/// The boxes of a workload, one frame at a time.
class Simulation {
public:
    explicit Simulation(const Population& population);

    Bounds world() const { return {{}, diagonal(m_side, m_population.dimensions)}; }
    const std::vector<Mover>& movers() const { return m_movers; }
    /// Per frame, and along the tangent if it is in orbit.
    Point velocityOf(const Mover& mover) const;
    void advance();

private:
    Point pointBetween(double min, double max);
    double deviation() const;
    Mover spawn(int index);
    void advance(Mover& mover);

    Population m_population;
    Random m_random;
    double m_side;
    std::vector<Point> m_blobs;
    std::vector<Mover> m_movers;
};

} // namespace gridtune::benchmark
