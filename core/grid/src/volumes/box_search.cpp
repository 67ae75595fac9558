// Given one axis of a box, the other two are those of the least rectangle around the points' shadow. So
// the search is for one direction. It runs on a few extreme points, and those that stick out of the best
// box join them for the next round. For flat points the direction is plain, and all of them cast the shadow.

#include "box_search.hpp"

#include "least_rectangle.hpp"
#include "local_points.hpp"

#include <limits>
#include <optional>

namespace gridtune::detail {
namespace {

using Points = std::span<const WideVec<3>>;

constexpr int mostRounds = 12;
constexpr std::size_t refinedPerRound = 4;
/// Added to every side, so that of two flat boxes the smaller still wins. Far above rounding error.
constexpr double skin = 1e-9;

struct Trial {
    WideAxes<3> axes;
    double volume = std::numeric_limits<double>::infinity();

    /// By more than rounding can explain.
    bool beats(const Trial& other) const { return volume < other.volume * (1 - 1e-6); }
};

Trial trialAbout(const WideVec<3>& normal, Points points)
{
    const auto [first, second, third] = axesAbout(normal);
    std::vector<WideVec<2>> shadow;
    shadow.reserve(points.size());
    for (const WideVec<3>& point : points)
        shadow.push_back({dot(point, first), dot(point, second)});
    const LeastRectangle base = leastRectangleOf(shadow);
    const Extremes<3> height = extremesAlong(third, points);
    const WideVec<3> along = first * base.axes[0].x + second * base.axes[0].y;
    return {{along, crossProduct(third, along), third},
            (base.size.x + skin) * (base.size.y + skin) * (height.max - height.min + skin)};
}

void addDirection(std::vector<WideVec<3>>& units, const WideVec<3>& direction)
{
    const WideVec<3> unit = unitAlong(direction);
    const auto isParallel = [&](const WideVec<3>& other) {
        return largestPart(crossProduct(unit, other)) < skin;
    };
    if (std::ranges::none_of(units, isParallel))
        units.push_back(unit);
}

/// One for each line from the origin through the whole-numbered points within `reach`.
std::vector<WideVec<3>> spreadDirections(int reach)
{
    std::vector<WideVec<3>> units{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int x = 0; x <= reach; ++x) {
        for (int y = -reach; y <= reach; ++y) {
            for (int z = -reach; z <= reach; ++z) {
                if (x != 0 || y != 0)
                    addDirection(units, wide(Vec<3, int>{x, y, z}));
            }
        }
    }
    return units;
}

/// Whether all points are on one side of a plane.
bool isFace(const WideVec<3>& corner, const WideVec<3>& normal, Points points)
{
    const double tolerance = skin * largestPart(normal);
    const auto height = [&](const WideVec<3>& point) { return dot(point - corner, normal); };
    return tolerance > 0 &&
           (std::ranges::none_of(points, [&](const auto& point) { return height(point) > tolerance; }) ||
            std::ranges::none_of(points, [&](const auto& point) { return height(point) < -tolerance; }));
}

/// The points are few enough to try every three of them.
void addFaceNormals(std::vector<WideVec<3>>& units, Points points)
{
    for (std::size_t a = 0; a < points.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            for (std::size_t c = 0; c < b; ++c) {
                const WideVec<3> normal = crossProduct(points[b] - points[a], points[c] - points[a]);
                if (isFace(points[a], normal, points))
                    addDirection(units, normal);
            }
        }
    }
}

/// The best of `start` and of the boxes about each of its axes, leant by `lean` toward each other one.
Trial bestNeighbor(const Trial& start, double lean, Points points)
{
    Trial best = start;
    for (int axis = 0; axis < 3; ++axis) {
        for (const int other : {(axis + 1) % 3, (axis + 2) % 3}) {
            for (const double step : {lean, -lean}) {
                const Trial trial = trialAbout(start.axes[axis] + start.axes[other] * step, points);
                if (trial.beats(best))
                    best = trial;
            }
        }
    }
    return best;
}

/// The least box need not lie on a face, as a regular tetrahedron's shows.
Trial refined(Trial trial, Points points)
{
    constexpr int mostSteps = 24;
    constexpr double leastLean = 1e-4; // In radians, about.
    double lean = 0.25;
    for (int step = 0; step < mostSteps && lean > leastLean; ++step) {
        const Trial neighbor = bestNeighbor(trial, lean, points);
        if (neighbor.beats(trial))
            trial = neighbor;
        else
            lean /= 4;
    }
    return trial;
}

Trial bestTrial(std::vector<WideVec<3>> normals, Points points)
{
    addFaceNormals(normals, points);
    std::vector<Trial> trials;
    trials.reserve(normals.size());
    for (const WideVec<3>& normal : normals)
        trials.push_back(trialAbout(normal, points));

    Trial best;
    for (std::size_t i = 0; i < refinedPerRound && !trials.empty(); ++i) {
        const Trial start = *std::ranges::min_element(trials, &Trial::beats);
        // One box is found about each of its axes, and is worth refining once.
        std::erase_if(trials, [&](const Trial& trial) { return !start.beats(trial); });
        if (const Trial trial = refined(start, points); trial.beats(best))
            best = trial;
    }
    return best;
}

/// Returns the width of all `points` along `unit`.
double addExtremes(std::vector<WideVec<3>>& sample, const WideVec<3>& unit, Points points)
{
    const Extremes<3> ends = extremesAlong(unit, points);
    for (const WideVec<3>& point : {ends.first, ends.last}) {
        if (std::ranges::find(sample, point) == sample.end())
            sample.push_back(point);
    }
    return ends.max - ends.min;
}

WideAxes<3> axesFromSamples(Points points)
{
    std::vector<WideVec<3>> sample;
    for (const WideVec<3>& unit : spreadDirections(1))
        addExtremes(sample, unit, points);

    const std::vector<WideVec<3>> spread = spreadDirections(2);
    Trial best;
    for (int round = 0; round < mostRounds; ++round) {
        const Trial onSample = bestTrial(spread, sample);
        Trial onAll{onSample.axes, 1};
        for (const WideVec<3>& axis : onAll.axes)
            onAll.volume *= addExtremes(sample, axis, points) + skin;
        if (onAll.beats(best))
            best = onAll;
        if (!onSample.beats(best))
            break;
    }
    return best.axes;
}

std::array<double, 3> widthsAlong(const WideAxes<3>& axes, Points points)
{
    std::array<double, 3> widths{};
    std::ranges::transform(axes, widths.begin(), [&](const WideVec<3>& axis) {
        const Extremes<3> ends = extremesAlong(axis, points);
        return ends.max - ends.min;
    });
    return widths;
}

/// The axes of the least rectangle across the thinnest of `axes`, if the points are no thicker along it than
/// this share of their length.
std::optional<WideAxes<3>> axesIfFlat(const WideAxes<3>& axes, double share, Points points)
{
    const std::array widths = widthsAlong(axes, points);
    const auto [thinnest, longest] = std::ranges::minmax_element(widths);
    if (*thinnest > share * *longest)
        return std::nullopt;
    return trialAbout(axes[thinnest - widths.begin()], points).axes;
}

} // namespace

WideAxes<3> searchBoxAxes(Points points)
{
    // A plane across a coordinate axis keeps that axis to the last bit, so that its box has no thickness.
    if (const auto level = axesIfFlat({{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, skin, points))
        return *level;
    constexpr double nearlyFlat = 0.01;
    const WideAxes<3> found = axesFromSamples(points);
    return axesIfFlat(found, nearlyFlat, points).value_or(found);
}

} // namespace gridtune::detail
