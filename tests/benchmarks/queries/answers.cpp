#include "tests/benchmarks/queries/answers.hpp"

#include "core/base/random.hpp"
#include "tests/benchmarks/queries/exact.hpp"

#include <cmath>

namespace gridtune::benchmark::queries {
namespace {

/// The same for any order.
std::uint64_t hashOf(Overlaps ids)
{
    std::uint64_t hash = 0;
    for (const Id id : ids)
        hash += Random(id).next();
    return hash;
}

std::vector<double> sortedSquaredDistances(Neighbors neighbors, const Vec2& point, const Scene& scene)
{
    std::vector<double> squares;
    squares.reserve(neighbors.size());
    for (const Grid2::Neighbor& neighbor : neighbors)
        squares.push_back(squaredDistance(point, scene.boxes.at(neighbor.id)));
    std::ranges::sort(squares);
    return squares;
}

bool areEqualInFloat(double a, double b)
{
    return std::abs(a - b) <= 4 * std::numeric_limits<float>::epsilon() * a;
}

} // namespace

bool agree(const Answer& a, const Answer& b, const Probe& probe, const Scene& scene)
{
    if (const auto* ids = std::get_if<Overlaps>(&a))
        return hashOf(*ids) == hashOf(std::get<Overlaps>(b));
    if (const auto* hits = std::get_if<RayHits>(&a))
        return std::ranges::equal(*hits, std::get<RayHits>(b), {}, &Grid2::RayHit::id, &Grid2::RayHit::id);
    return std::ranges::equal(sortedSquaredDistances(std::get<Neighbors>(a), probe.point, scene),
                              sortedSquaredDistances(std::get<Neighbors>(b), probe.point, scene),
                              areEqualInFloat);
}

} // namespace gridtune::benchmark::queries
