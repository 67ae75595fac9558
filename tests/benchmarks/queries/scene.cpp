#include "tests/benchmarks/queries/scene.hpp"

#include "core/base/random.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gridtune::benchmark::queries {
namespace {

constexpr double objectsPerArea = 0.1;
constexpr Range halfSides{0.25, 0.75};
constexpr int objectsPerTown = 2000;
constexpr float townWorldSide = 1'000'000;
constexpr float shortRayLength = 10;
constexpr std::size_t probeCount = 16'384;

Box2 squareAt(const Vec2& corner, float side)
{
    return {corner, corner + Vec2{side, side}};
}

float sideFor(int objects)
{
    return static_cast<float>(std::sqrt(objects / objectsPerArea));
}

Vec2 pointIn(const Box2& box, double margin, Random& random)
{
    return {static_cast<float>(random.between(box.min.x + margin, box.max.x - margin)),
            static_cast<float>(random.between(box.min.y + margin, box.max.y - margin))};
}

Box2 worldOf(const Recipe& recipe)
{
    if (recipe.layout == Layout::NoWorld)
        return {};
    return squareAt({}, recipe.layout == Layout::Towns ? townWorldSide : sideFor(recipe.objects));
}

/// The squares that the objects fill.
std::vector<Box2> crowdsOf(const Recipe& recipe, Random random)
{
    if (recipe.layout != Layout::Towns) {
        const float side = sideFor(recipe.objects);
        const float corner = recipe.layout == Layout::PastCorner ? 2 * side : 0;
        return {squareAt({corner, corner}, side)};
    }
    const int count = std::max(recipe.objects / objectsPerTown, 1);
    const float side = sideFor(recipe.objects / count);
    std::vector<Box2> towns(count);
    for (Box2& town : towns)
        town = squareAt(pointIn(worldOf(recipe), side, random), side);
    return towns;
}

Box2 objectIn(const Box2& crowd, bool isPoint, Random& random)
{
    const Vec2 center = pointIn(crowd, halfSides.max, random);
    const Vec2 halfSize{static_cast<float>(random.within(halfSides)),
                        static_cast<float>(random.within(halfSides))};
    return boxAround(center, isPoint ? Vec2{} : halfSize);
}

Probe probeIn(const Box2& crowd, Random& random)
{
    const Vec2 point = pointIn(crowd, 0, random);
    const float longRayLength = (crowd.max.x - crowd.min.x) / 2;
    for (;;) {
        const double angle = random.between(0, 2 * std::numbers::pi);
        const Vec2 direction{static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))};
        const Vec2 shortEnd = point + direction * shortRayLength;
        const Vec2 longEnd = point + direction * longRayLength;
        if (shortEnd.x != point.x && shortEnd.y != point.y && overlaps(crowd, Box2{longEnd, longEnd}))
            return {point, shortEnd, longEnd};
    }
}

} // namespace

Scene sceneOf(const Recipe& recipe)
{
    Random random(recipe.seed);
    const std::vector<Box2> crowds = crowdsOf(recipe, random.branch(0));
    const auto anyCrowd = [&] { return crowds[random.below(static_cast<std::uint32_t>(crowds.size()))]; };

    Scene scene{recipe, worldOf(recipe), std::vector<Box2>(recipe.objects), std::vector<Probe>(probeCount)};
    for (Box2& box : scene.boxes)
        box = objectIn(anyCrowd(), recipe.holdsPoints, random);
    for (Probe& probe : scene.probes)
        probe = probeIn(anyCrowd(), random);
    return scene;
}

} // namespace gridtune::benchmark::queries
