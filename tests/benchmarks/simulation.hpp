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

/// How a scene that games have differs from the uniform workload, in 2D. A width is that of the crowd.
struct Staging {
    double offsetX = 0; ///< Of the crowd from the world, in widths.
    double offsetY = 0;
    double drift = 0;  ///< Of the whole crowd along x, in widths a frame.
    double stride = 0; ///< If not 0, each object moves this many of its own sizes a frame.
    int townSize = 0;  ///< If not 0, the objects keep to towns of this many, all over the world.
    std::optional<double> worldSide{}; ///< If it is not one width. 0 is no world.
    int moversOnTiles = 0; ///< If not 0, the other objects are unit tiles, which never pair with each other.
    int wallsOneIn = 0;    ///< If not 0, one object in this many is a thin wall, half a width long.
    bool startsAfresh = false; ///< Whether a broadphase must forget the objects between frames.

    auto operator<=>(const Staging&) const = default;
};

struct Population {
    Workload workload = Workload::Uniform;
    int objects = 0;
    std::uint64_t seed = 0;
    int dimensions = 2;  ///< Only the uniform workload has a 3D form.
    bool churns = false; ///< Whether 2% of all objects respawn in each frame, as bullets do.
    Staging staging{};

    auto operator<=>(const Population&) const = default;
};

struct Mover {
    Point at;
    Point size;
    Point velocity{};             ///< Per frame.
    std::optional<Point> orbit{}; ///< The centre that it circles instead.
    bool isBullet = false;
    bool hasRespawned = false; ///< Since the frame before.
    Point origin{};            ///< Of its town or its crowd, from which `at` is measured.

    Bounds bounds() const { return centered(origin + at, size); }
};

/// The boxes of a workload, one frame at a time.
class Simulation {
public:
    explicit Simulation(const Population& population);

    Bounds world() const;
    const std::vector<Mover>& movers() const { return m_movers; }
    /// Per frame, and along the tangent if it is in orbit.
    Point velocityOf(const Mover& mover) const;
    void advance();

private:
    Point pointBetween(double min, double max);
    double deviation() const;
    Mover spawn(int index);
    void stage(Mover& mover, int index);
    Point drift() const { return {m_population.staging.drift * m_side}; }
    void advance(Mover& mover);

    Population m_population;
    Random m_random;
    double m_side; ///< Of the crowd, or of one town.
    std::vector<Point> m_blobs;
    std::vector<Point> m_towns;
    std::vector<Mover> m_movers;
};

} // namespace gridtune::benchmark
