// Andrew's monotone chain (1979): a walk from left to right through the lower points, and back through the
// upper ones, that keeps only its left turns.

#include <gridtune/fit.hpp>

#include "wide_vec.hpp"

namespace gridtune {
namespace {

using namespace detail;

/// Sorts the points into the order of the walk from `left` to `right` and back.
template <class Scalar>
void sortForWalk(std::vector<Vec<2, Scalar>>& points, Vec<2, Scalar> left, Vec<2, Scalar> right)
{
    const auto upper = std::partition(points.begin(), points.end(), [&](const Vec<2, Scalar>& point) {
        return orientation(wide(left), wide(right), wide(point)) <= 0;
    });
    // Merge sorts, since points in order around a circle drive a quicksort into its slow fallback.
    std::stable_sort(points.begin(), upper, [](const auto& a, const auto& b) { return comesBefore(a, b); });
    std::stable_sort(upper, points.end(), [](const auto& a, const auto& b) { return comesBefore(b, a); });
}

template <class Scalar>
void keepLeftTurns(std::vector<Vec<2, Scalar>>& walk)
{
    std::size_t kept = 0;
    const auto turnsLeftTo = [&](const Vec<2, Scalar>& point) {
        return orientation(wide(walk[kept - 2]), wide(walk[kept - 1]), wide(point)) > 0;
    };
    for (const Vec<2, Scalar>& point : walk) {
        while (kept >= 2 && !turnsLeftTo(point))
            --kept;
        walk[kept++] = point;
    }
    // Closing the walk must leave both ends of a segment.
    while (kept >= 3 && !turnsLeftTo(walk.front()))
        --kept;
    // Not `shrink_to_fit`, which some libraries skip without exceptions.
    if (kept < walk.size())
        walk = std::vector(walk.begin(), walk.begin() + kept);
}

} // namespace

template <class Scalar>
std::optional<Hull<Scalar>> fitHull(std::span<const Vec<2, Scalar>> points)
{
    if (!fitBox(points))
        return std::nullopt;
    const auto [left, right] = std::ranges::minmax(points, comesBefore<Scalar>);
    if (left == right)
        return Hull<Scalar>{{left}};
    std::vector walk(points.begin(), points.end());
    sortForWalk(walk, left, right);
    keepLeftTurns(walk);
    return Hull<Scalar>{std::move(walk)};
}

template std::optional<Hull<float>> fitHull(std::span<const Vec<2, float>>);
template std::optional<Hull<double>> fitHull(std::span<const Vec<2, double>>);

} // namespace gridtune
