#include "ui/canvas/seen_bodies.hpp"

#include "core/base/large_pages.hpp"

#include <cmath>
#include <numbers>

namespace gridtune::ui {
namespace {

/// In pixels: how far a point's mark may reach.
constexpr double margin = 5;
/// The share of the full sizes at which the least circle covers a pixel.
constexpr double dotShare = 0.375;

/// A vast body that is zoomed into may be beyond the range of a float.
float toFloat(double pixels)
{
    return static_cast<float>(std::clamp(pixels, -1e30, 1e30));
}

/// A byte for each body, since setting bits would make each write wait for the one before.
std::vector<std::uint8_t> hitFlagsOf(const FrameResult& result)
{
    std::vector<std::uint8_t> flags(result.frame.bodies.size());
    for (const BodyPair pair : result.hits)
        flags[pair.a] = flags[pair.b] = 1;
    return flags;
}

} // namespace

std::vector<SeenBody> bodiesSeen(const PaintContext& context, const FrameResult& result, const Sight& sight)
{
    const ViewTransform view = context.view;
    const QPointF middle(view.size().width() / 2, view.size().height() / 2);
    std::array<QRgb, maxLayers> colors{};
    for (Layer layer = 0; layer < maxLayers; ++layer)
        colors[layer] = context.colors.layer(layer).rgb();

    const std::vector<Body>& bodies = result.frame.bodies;
    const std::vector<std::uint8_t> hit = hitFlagsOf(result);
    std::vector<SeenBody> seen;
    reserveForFrame(seen, bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const Body& body = bodies[i];
        const auto* ball = std::get_if<Ball>(&body.geometry);
        const QPointF at = view.toScreen(ball ? ball->center : centerOf(boundsOf(body.geometry)));
        const double width =
            view.scale() * (ball ? 2 * ball->radius : longestSideOf(boundsOf(body.geometry)));
        // From any side, a body lies within its width of its middle. Only those near an edge need a closer
        // look.
        const double outside =
            std::max(std::abs(at.x() - middle.x()) - middle.x(), std::abs(at.y() - middle.y()) - middle.y());
        const bool shows =
            outside <= 0 || (outside <= width + margin && view.shows(boundsOf(body.geometry), margin));
        if (shows && sight.shows(body.layer))
            seen.push_back({&body, toFloat(at.x()), toFloat(at.y()), toFloat(width), colors[body.layer], 0,
                            hit[i] != 0, ball != nullptr});
    }
    return seen;
}

MarkScale::MarkScale(std::size_t bodies, QSizeF canvas)
{
    constexpr double mostCovered = 0.2;
    // Each step needs stamps of its own.
    constexpr double steps = 32;
    const double areaEach = mostCovered * canvas.width() * canvas.height() / static_cast<double>(bodies + 1);
    const double share = std::sqrt(std::max(areaEach, 0.0) / std::numbers::pi) / fullRadius;
    m_share = std::clamp(std::ceil(share * steps) / steps, dotShare, 1.0);
    m_dotOpacity = std::clamp(areaEach, 0.2, 1.0);
}

bool MarkScale::isDots() const
{
    return m_share == dotShare;
}

} // namespace gridtune::ui
