#include "tests/benchmarks/simulation.hpp"

#include <cmath>
#include <cstdlib>
#include <numbers>

namespace gridtune::benchmark {
namespace {

double sideOf(const Population& population)
{
    const Staging& staging = population.staging;
    if (staging.moversOnTiles > 0)
        return std::ceil(std::sqrt(population.objects));
    const int objects = staging.townSize > 0 ? staging.townSize : population.objects;
    constexpr std::array objectsPerArea{0.75, 0.75 / 36, 3.0, 0.133, 0.75, 0.12, 1.5};
    const double area = objects / objectsPerArea[static_cast<std::size_t>(population.workload)];
    // Unit boxes meet within 2 along each axis, so twice the room keeps the pairs an object in 3D.
    return population.dimensions == 3 ? std::cbrt(2 * area) : std::sqrt(area);
}

} // namespace

Simulation::Simulation(const Population& population)
    : m_population(population), m_random(population.seed), m_side(sideOf(population))
{
    m_blobs.assign(population.workload == Workload::Horde ? 1 : 16, Point{0.5, 0.5} * m_side);
    if (population.workload == Workload::Clustered)
        std::ranges::generate(m_blobs, [&] { return pointBetween(0.1 * m_side, 0.9 * m_side); });
    if (const int townSize = population.staging.townSize; townSize > 0) {
        m_towns.resize((population.objects + townSize - 1) / townSize);
        std::ranges::generate(m_towns, [&] { return pointBetween(0, world().max.x - m_side); });
    }
    m_movers.reserve(population.objects);
    for (int index = 0; index < population.objects; ++index)
        stage(m_movers.emplace_back(spawn(index)), index);
}

Bounds Simulation::world() const
{
    return {{}, diagonal(m_population.staging.worldSide.value_or(m_side), m_population.dimensions)};
}

Point Simulation::velocityOf(const Mover& mover) const
{
    if (!mover.orbit)
        return mover.velocity + drift();
    const Point arm = mover.at - *mover.orbit;
    return Point{-arm.y, arm.x} * (mover.velocity.x / deviation());
}

void Simulation::advance()
{
    for (Mover& mover : m_movers)
        advance(mover);
}

Point Simulation::pointBetween(double min, double max)
{
    Point point;
    for (int axis = 0; axis < m_population.dimensions; ++axis)
        point[axis] = m_random.between(min, max);
    return point;
}

/// That of a blob. Sixteen of them give about 1.5 pairs an object.
double Simulation::deviation() const
{
    if (m_population.workload == Workload::Horde)
        return m_side / 9;
    return std::sqrt(m_population.objects / (48 * std::numbers::pi));
}

Mover Simulation::spawn(int index)
{
    const Workload workload = m_population.workload;
    Mover mover{pointBetween(0, m_side), pointBetween(0.5, 1.5), pointBetween(-0.1, 0.1)};
    const bool isRare = index % 100 == 0;
    if (workload == Workload::Clustered || workload == Workload::Horde) {
        const double distance = deviation() * std::sqrt(-2 * std::log(1 - m_random.between(0, 1)));
        mover.orbit = m_blobs[index % m_blobs.size()];
        mover.at = *mover.orbit + heading(m_random.between(0, 360)) * distance;
    } else if (workload == Workload::Bullets && isRare) {
        mover.size = pointBetween(3, 5);
    } else if (workload == Workload::Bullets || (workload == Workload::Crossfire && index % 4 != 0)) {
        mover = {.at = mover.at, .size = {0.5, 0.5}, .velocity = mover.velocity * 5.0, .isBullet = true};
    } else if (workload == Workload::Mixed) {
        const Point powers = pointBetween(-2, 2);
        mover.size = isRare ? pointBetween(16, 32) : Point{std::exp2(powers.x), std::exp2(powers.y)};
    } else if (workload == Workload::Static && index % 10 != 0) {
        mover.velocity = {};
    }
    return mover;
}

void Simulation::stage(Mover& mover, int index)
{
    const Staging& staging = m_population.staging;
    if (staging.moversOnTiles > 0 && index >= staging.moversOnTiles) {
        const auto [row, column] = std::div(index - staging.moversOnTiles, static_cast<int>(m_side));
        mover = {.at = {column + 0.5, row + 0.5}, .size = {1, 1}};
    }
    if (staging.wallsOneIn > 0 && index % staging.wallsOneIn == 0) {
        mover.size = {0.2, 0.2};
        mover.size[index / staging.wallsOneIn % 2] = m_side / 2;
    }
    if (staging.stride > 0)
        mover.velocity =
            heading(m_random.between(0, 360)) * (staging.stride * (mover.size.x + mover.size.y) / 2);
    mover.origin =
        m_towns.empty() ? Point{staging.offsetX, staging.offsetY} * m_side : m_towns[index % m_towns.size()];
}

void Simulation::advance(Mover& mover)
{
    if (mover.orbit) {
        const double radians = mover.velocity.x / deviation();
        mover.at = *mover.orbit + rotated(mover.at - *mover.orbit, radians * 180 / std::numbers::pi);
        return;
    }
    mover.hasRespawned = (mover.isBullet || m_population.churns) && m_random.below(50) == 0;
    if (mover.hasRespawned)
        mover.at = pointBetween(0, m_side);
    for (int axis = 0; axis < m_population.dimensions; ++axis) {
        if (const double next = mover.at[axis] + mover.velocity[axis]; next < 0 || next > m_side)
            mover.velocity[axis] = -mover.velocity[axis];
    }
    mover.at = mover.at + mover.velocity;
    mover.origin = mover.origin + drift();
}

} // namespace gridtune::benchmark
