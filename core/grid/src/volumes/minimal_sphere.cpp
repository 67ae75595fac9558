// The smallest sphere rests on at most Dim + 1 points, its support. Each pass takes the farthest point into
// the support and drops those that no longer matter, as in Elzinga and Hearn's method (1972). The support's
// own sphere is never too large, so it is the answer once no point is outside it.

#include "minimal_sphere.hpp"

#include <bit>
#include <limits>
#include <optional>

namespace gridtune::detail {
namespace {

/// In squared distance. Without it, points on one sphere would take turns in the support.
constexpr double tolerance = 64 * std::numeric_limits<double>::epsilon();
/// Bounds the time whatever rounding does. Hostile inputs take fewer than 20.
constexpr int mostPasses = 256;

template <int Dim>
class Support {
public:
    explicit Support(const WideVec<Dim>& first) { add(first); }

    void add(const WideVec<Dim>& point) { m_points[m_count++] = point; }
    std::span<const WideVec<Dim>> points() const { return std::span(m_points).first(m_count); }

private:
    std::array<WideVec<Dim>, Dim + 1> m_points;
    std::size_t m_count = 0;
};

template <int Dim>
struct Candidate {
    Support<Dim> support;
    WideVec<Dim> center;
    double squaredRadius = 0;
};

/// Solves the first `size` rows, whose matrix is one of dot products and so needs no pivoting.
/// A singular one gives numbers that are arbitrary or not finite.
template <int Dim>
WideVec<Dim> solve(std::array<WideVec<Dim>, Dim> rows, WideVec<Dim> right, int size)
{
    for (int pivot = 0; pivot < size; ++pivot) {
        for (int row = pivot + 1; row < size; ++row) {
            const double factor = rows[row][pivot] / rows[pivot][pivot];
            rows[row] = rows[row] - rows[pivot] * factor;
            right[row] -= right[pivot] * factor;
        }
    }
    WideVec<Dim> solution;
    for (int row = size - 1; row >= 0; --row)
        solution[row] = (right[row] - dot(rows[row], solution)) / rows[row][row];
    return solution;
}

/// The point equally far from all `corners`, if it lies between them. If not, fewer of them are a support.
template <int Dim>
std::optional<WideVec<Dim>> centerBetween(std::span<const WideVec<Dim>> corners)
{
    const int edgeCount = static_cast<int>(corners.size()) - 1;
    const auto edge = [&](int i) { return corners[i + 1] - corners[0]; };
    std::array<WideVec<Dim>, Dim> products;
    WideVec<Dim> halfSquares;
    for (int row = 0; row < edgeCount; ++row) {
        for (int column = 0; column < edgeCount; ++column)
            products[row][column] = dot(edge(row), edge(column));
        halfSquares[row] = products[row][row] / 2;
    }
    const WideVec<Dim> weights = solve<Dim>(products, halfSquares, edgeCount);

    WideVec<Dim> center = corners[0];
    double total = 0;
    for (int i = 0; i < edgeCount; ++i) {
        center = center + edge(i) * weights[i];
        total += std::abs(weights[i]);
        if (!std::isfinite(total) || weights[i] < 0 || total > 1)
            return std::nullopt;
    }
    return center;
}

template <int Dim>
const WideVec<Dim>& farthestFrom(const WideVec<Dim>& center, std::span<const WideVec<Dim>> points)
{
    const WideVec<Dim>* farthest = points.data();
    double greatest = 0;
    for (const WideVec<Dim>& point : points) {
        if (const double squared = squaredGap(point, center); squared > greatest) {
            greatest = squared;
            farthest = &point;
        }
    }
    return *farthest;
}

/// `newcomer` and those of `old` whose bit is set in `kept`.
template <int Dim>
Support<Dim> supportOf(const WideVec<Dim>& newcomer, std::span<const WideVec<Dim>> old, unsigned kept)
{
    Support<Dim> support(newcomer);
    for (std::size_t i = 0; i < old.size(); ++i) {
        if ((kept >> i & 1U) != 0)
            support.add(old[i]);
    }
    return support;
}

/// The smallest sphere around `old` and a point outside their own. It tries every support and measures
/// the result, so that points on one line, plane or circle need no case of their own.
template <int Dim>
Candidate<Dim> admit(const WideVec<Dim>& newcomer, std::span<const WideVec<Dim>> old)
{
    Candidate<Dim> best{Support<Dim>(newcomer), newcomer, std::numeric_limits<double>::infinity()};
    for (unsigned kept = 1; kept < 1U << old.size(); ++kept) {
        if (std::popcount(kept) > Dim)
            continue;
        const Support<Dim> support = supportOf(newcomer, old, kept);
        const auto center = centerBetween(support.points());
        if (!center)
            continue;
        const double squaredRadius =
            std::max(squaredGap(newcomer, *center), squaredGap(farthestFrom(*center, old), *center));
        if (squaredRadius < best.squaredRadius)
            best = {support, *center, squaredRadius};
    }
    return best;
}

} // namespace

template <int Dim>
WideVec<Dim> minimalCenter(std::span<const WideVec<Dim>> points)
{
    Candidate<Dim> sphere{Support<Dim>(points.front()), points.front(), 0};
    for (int pass = 0; pass < mostPasses; ++pass) {
        const WideVec<Dim>& farthest = farthestFrom(sphere.center, points);
        if (squaredGap(farthest, sphere.center) <= sphere.squaredRadius + tolerance)
            break;
        sphere = admit(farthest, sphere.support.points());
    }
    return sphere.center;
}

template WideVec<2> minimalCenter(std::span<const WideVec<2>>);
template WideVec<3> minimalCenter(std::span<const WideVec<3>>);

} // namespace gridtune::detail
