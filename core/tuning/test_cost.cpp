#include "core/tuning/test_cost.hpp"

#include "core/base/random.hpp"
#include "core/base/stopwatch.hpp"
#include "core/scene/bounding_volume.hpp"
#include "core/scene/contact.hpp"

#include <gridtune/volumes.hpp>

#include <cmath>

namespace gridtune {
namespace {

/// A shape of many points gets fewer, since its exact test takes their square.
std::vector<Point> offsetsFor(const Geometry& shape, int dimensions)
{
    const auto* figure = std::get_if<Figure>(&shape);
    const std::size_t points = figure ? figure->outline->points.size() : 1;
    std::vector<Point> offsets(std::clamp<std::size_t>(10'000'000 / (points * points), 1, 256));
    Random random(0);
    const Point size = sizeOf(boundsOf(shape));
    for (Point& offset : offsets) {
        for (int axis = 0; axis < dimensions; ++axis)
            offset[axis] = size[axis] * random.between(-1.1, 1.1);
    }
    return offsets;
}

/// The least of several rounds, since other programs only ever add time.
template <class Item, class Move, class Test>
double costOf(const Item& item, std::span<const Point> offsets, const Move& moved, const Test& test)
{
    constexpr double patience = 5; // In milliseconds.
    std::vector<Item> others;
    for (const Point& offset : offsets)
        others.push_back(moved(offset));
    // The compiler must not know that the rounds are alike, or that their answers go unused.
    const Item* volatile subject = &item;
    [[maybe_unused]] volatile std::ptrdiff_t passed = 0;
    double least = HUGE_VAL;
    for (double spent = 0; spent < patience;) {
        double milliseconds = 0;
        passed = timed(milliseconds, [&] {
            const Item& own = *subject;
            return std::ranges::count_if(others, [&](const Item& other) { return test(own, other); });
        });
        least = std::min(least, milliseconds);
        spent += milliseconds;
    }
    return least * 1e6 / static_cast<double>(others.size());
}

template <template <int, class> class Convex, int Dim>
auto movedBy(const Convex<Dim, double>& convex, Point offset)
{
    return translated(convex, narrowed<Dim>(offset));
}

Hull<double> movedBy(const Hull<double>& hull, Point offset)
{
    return translated(hull, narrowed<2>(offset));
}

} // namespace

double costOfExactTest(const Geometry& shape, int dimensions)
{
    return costOf(
        shape, offsetsFor(shape, dimensions), [&](Point offset) { return translated(shape, offset); },
        [](const Geometry& a, const Geometry& b) { return touches(a, b); });
}

double costOfVolumeTest(const Geometry& shape, int dimensions, Volume volume)
{
    return BoundingVolume(shape, dimensions, volume).visit([&](const auto& convex) {
        return costOf(
            convex, offsetsFor(shape, dimensions), [&](Point offset) { return movedBy(convex, offset); },
            [](const auto& a, const auto& b) { return overlaps(a, b); });
    });
}

} // namespace gridtune
