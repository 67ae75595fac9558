#include "ui/canvas/mark_painter.hpp"

#include "core/scene/bounding_volume.hpp"
#include "core/scene/editing/picking.hpp"
#include "ui/canvas/body_painter.hpp"
#include "ui/canvas/query_lines.hpp"

#include <cmath>
#include <ranges>

namespace gridtune::ui {
namespace {

// More marks would hide the scene and slow the canvas. Zooming in shows those that are passed over.
constexpr double mostFrames = 3000;
constexpr double mostRings = 300;
constexpr std::size_t mostOutlinedQueries = 30;

/// Taking one in so many leaves no more than `most`.
std::size_t strideFor(std::size_t count, double most)
{
    return static_cast<std::size_t>(std::max(1.0, std::ceil(static_cast<double>(count) / most)));
}

/// Two small objects share one ring, since two rings and a link would hide where they touch.
void ringPair(QPainter& painter, const QRectF& a, const QRectF& b)
{
    constexpr double widestShared = 80;
    constexpr QMarginsF gap(6, 6, 6, 6);
    const QLineF across({std::min(a.left(), b.left()), std::min(a.top(), b.top())},
                        {std::max(a.right(), b.right()), std::max(a.bottom(), b.bottom())});
    if (across.length() <= widestShared) {
        const double radius = across.length() / 2 + gap.left() / 2;
        painter.drawEllipse(across.center(), radius, radius);
        return;
    }
    painter.drawEllipse(a + gap);
    painter.drawEllipse(b + gap);
    painter.drawLine(a.center(), b.center());
}

} // namespace

QPolygonF diamondAt(QPointF center, double size)
{
    return QPolygonF({{size, 0}, {0, size}, {-size, 0}, {0, -size}}).translated(center);
}

void paintVolumes(const PaintContext& context, const Frame& frame, Volume volume, const Sight& sight)
{
    const auto& [painter, view, colors] = context;
    // An outline says nothing at a few pixels, and in a crowd only the largest are worth their time.
    constexpr std::ptrdiff_t mostOutlines = 1000;
    std::vector<std::pair<double, const Body*>> bodies;
    for (const Body& body : frame.bodies) {
        const Bounds bounds = boundsOf(body);
        if (const double width = longestSideOf(bounds) * view.scale();
            width >= 6 && sight.shows(body.layer) && view.shows(bounds, width))
            bodies.emplace_back(width, &body);
    }
    const auto last = bodies.begin() + std::min(std::ssize(bodies), mostOutlines);
    std::ranges::nth_element(bodies, last, std::greater());
    bodies.erase(last, bodies.end());

    painter.setRenderHint(QPainter::Antialiasing);
    const ViewTransform flat = view.flattened();
    const QPen pen(withAlpha(colors.volume, 0.9), 1);
    for (const auto& [width, body] : bodies)
        painter.strokePath(
            pathOf(BoundingVolume(*body, frame.dimensions(), volume).silhouette(view.projection()), flat),
            pen);
}

void paintEmitters(const PaintContext& context, const Scene& scene, const Sight& sight)
{
    const auto& [painter, view, colors] = context;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    const Locator locator = sight.locatorIn(scene);
    for (const Emitter& emitter : scene.emitters) {
        const std::optional<Point> place = locator.placeOf(emitter);
        if (!place || !sight.shows(emitter.layer) || !view.shows({*place, *place}, emitterMarkSize))
            continue;
        // Hollow, so that what carries it shows, and with a halo, so that it shows among its own objects.
        for (const QPen& pen : {QPen(colors.canvas, 4), QPen(colors.layer(emitter.layer), 1.5)}) {
            painter.setPen(pen);
            painter.drawPolygon(diamondAt(view.toScreen(*place), emitterMarkSize));
        }
    }
}

void paintSelection(const PaintContext& context, const Scene& scene, const Selection& selection,
                    const Sight& sight)
{
    const auto& [painter, view, colors] = context;
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(colors.text, view.thinLine(), Qt::DashLine));
    const auto frameIn = [&, flat = view.flattened()](const Geometry& shape, double margin) {
        if (const Bounds seen = boundsOf(sight.projection.flat(shape)); flat.shows(seen, margin))
            context.painter.drawRect(flat.toScreenClipped(seen).adjusted(-margin, -margin, margin, margin));
    };
    const Locator locator = sight.locatorIn(scene);
    std::size_t seen = 0;
    const std::size_t stride = strideFor(selection.objects.size(),
                                         mostFrames * std::max(1.0, view.zoomFactor() * view.zoomFactor()));
    for (const std::size_t index : selection.objects) {
        if (const auto shown = seen++ % stride == 0 ? locator.geometryOf(index) : std::nullopt)
            frameIn(*shown, 4);
    }
    for (const std::size_t index : selection.emitters) {
        const Emitter& emitter = scene.emitters[index];
        const std::optional<Point> place = locator.placeOf(emitter);
        if (place)
            frameIn(Ball{*place}, emitterMarkSize + 4);
        if (place && emitter.area != Point{})
            frameIn(centered(*place, emitter.area), 0);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (const std::size_t index : selection.queries | std::views::take(mostOutlinedQueries)) {
        for (const Query::Form& form :
             formsInSight(scene, index, sight, 1 + mostOutlinedQueries / selection.queries.size()))
            painter.strokePath(outlineOf({form}, view), QPen(colors.text, 1.5));
    }
}

void paintDisagreements(const PaintContext& context, const Frame& frame, const Verdict& verdict)
{
    const auto& [painter, view, colors] = context;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(colors.bad, 2));
    const auto isInView = [&](BodyPair pair) {
        return context.view.shows(
            united(boundsOf(frame.bodies[pair.a].geometry), boundsOf(frame.bodies[pair.b].geometry)), 8);
    };
    std::vector<BodyPair> pairs;
    for (const auto* list : {&verdict.missed, &verdict.extra})
        std::ranges::copy_if(*list, std::back_inserter(pairs), isInView);
    // A query's result is ringed as a pair with itself.
    for (const auto* list : {&verdict.missedHits, &verdict.extraHits}) {
        for (const QueryFault& fault : *list) {
            if (isInView({fault.body, fault.body}))
                pairs.push_back({fault.body, fault.body});
        }
    }
    for (std::size_t i = 0; i < pairs.size(); i += strideFor(pairs.size(), mostRings))
        ringPair(painter, view.toScreenClipped(boundsOf(frame.bodies[pairs[i].a].geometry)),
                 view.toScreenClipped(boundsOf(frame.bodies[pairs[i].b].geometry)));
}

} // namespace gridtune::ui
