// The least rectangle has a side along an edge of the hull (Freeman and Shapira, 1975).

#include "least_rectangle.hpp"

#include <gridtune/fit.hpp>

namespace gridtune::detail {
namespace {

/// Measures a hull of two or more points by bisection. Rotating calipers would save the logarithm, but
/// on a sliver one rounding error sends them past their corner, and spoils the edges after it too.
class Gauge {
public:
    explicit Gauge(std::span<const WideVec<2>> corners)
        : m_corners(corners),
          m_lowerEdges(std::ranges::max_element(corners, comesBefore<double>) - corners.begin())
    {
        m_edges.reserve(corners.size());
        for (std::size_t i = 0; i < corners.size(); ++i)
            m_edges.push_back(corner(i + 1) - corner(i));
    }

    LeastRectangle rectangleOn(std::size_t edge) const
    {
        const WideVec<2> along = unitAlong(m_edges[edge]);
        const WideVec<2> inward = turnedLeft(along);
        return {{along, inward},
                {dot(farthestAlong(along) - farthestAlong(along * -1.0), along),
                 std::abs(dot(farthestAlong(inward) - corner(edge), inward))}};
    }

private:
    const WideVec<2>& corner(std::size_t i) const { return m_corners[i == m_corners.size() ? 0 : i]; }

    const WideVec<2>& farthestAlong(const WideVec<2>& direction) const
    {
        const std::span edges(m_edges);
        const auto side = direction.y > 0 ? edges.subspan(m_lowerEdges) : edges.first(m_lowerEdges);
        const auto turn = std::ranges::partition_point(
            side, [&](const WideVec<2>& edge) { return dot(edge, direction) > 0; });
        return corner(std::to_address(turn) - edges.data());
    }

    std::span<const WideVec<2>> m_corners;
    std::size_t m_lowerEdges;
    std::vector<WideVec<2>> m_edges;
};

} // namespace

LeastRectangle leastRectangleOf(std::span<const WideVec<2>> points)
{
    const std::vector<WideVec<2>> corners = fitHull(points)->points;
    if (corners.size() < 2)
        return {};
    const Gauge gauge(corners);
    LeastRectangle least = gauge.rectangleOn(0);
    for (std::size_t edge = 1; edge < corners.size(); ++edge) {
        const LeastRectangle rectangle = gauge.rectangleOn(edge);
        if (rectangle.size.x * rectangle.size.y < least.size.x * least.size.y)
            least = rectangle;
    }
    return least;
}

} // namespace gridtune::detail
