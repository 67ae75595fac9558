// Andrew's monotone chain (1979): the lower side from left to right, and then the upper side back.

#include <gridtune/fit.hpp>

#include "orientation.hpp"
#include "wide_vec.hpp"

namespace gridtune {
namespace {

using namespace detail;

/// Appends the points at which a walk through sorted ones turns left. The last starts the other side.
template <class Scalar, class Iterator>
void appendSide(std::vector<Vec<2, Scalar>>& corners, Iterator first, Iterator last)
{
    const std::size_t start = corners.size();
    const auto turnsLeftTo = [&](const Vec<2, Scalar>& point) {
        return orientation(wide(corners[corners.size() - 2]), wide(corners.back()), wide(point)) > 0;
    };
    for (; first != last; ++first) {
        while (corners.size() >= start + 2 && !turnsLeftTo(*first))
            corners.pop_back();
        corners.push_back(*first);
    }
    corners.pop_back();
}

} // namespace

template <class Scalar>
std::optional<Hull<Scalar>> fitHull(std::span<const Vec<2, Scalar>> points)
{
    if (!fitBox(points))
        return std::nullopt;
    std::vector sorted(points.begin(), points.end());
    // A merge sort: points in order around a circle drive a quicksort into its slow fallback.
    std::stable_sort(sorted.begin(), sorted.end(),
                     [](const auto& a, const auto& b) { return comesBefore(a, b); });
    sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
    if (sorted.size() == 1)
        return Hull<Scalar>{{sorted.front()}};

    Hull<Scalar> hull;
    appendSide(hull.points, sorted.begin(), sorted.end());
    appendSide(hull.points, sorted.rbegin(), sorted.rend());
    return hull;
}

template std::optional<Hull<float>> fitHull(std::span<const Vec<2, float>>);
template std::optional<Hull<double>> fitHull(std::span<const Vec<2, double>>);

} // namespace gridtune
