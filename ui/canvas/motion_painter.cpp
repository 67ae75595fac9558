#include "ui/canvas/motion_painter.hpp"

#include "core/scene/editing/paths.hpp"
#include "ui/canvas/motion_titles.hpp"
#include "ui/canvas/query_lines.hpp"
#include "ui/canvas/tag.hpp"

#include <map>

namespace gridtune::ui {
namespace {

// More would hide the scene and slow the canvas.
constexpr std::size_t mostPathCorners = 3000;
constexpr std::size_t mostLinkArrows = 24;
constexpr std::size_t mostLinkTargets = 8;

/// An even sample of no more than `most`.
std::set<std::size_t> sampleOf(const std::set<std::size_t>& indices, std::size_t most)
{
    std::set<std::size_t> sample;
    const std::size_t stride = indices.size() / most + 1;
    std::size_t place = 0;
    for (const std::size_t index : indices) {
        if (place++ % stride == 0)
            sample.insert(index);
    }
    return sample;
}

class LinkPainter {
public:
    LinkPainter(const PaintContext& context, const Locator& locator) : m_context(context), m_locator(locator)
    {
    }

    template <class Thing>
    void paintArrows(const Thing& thing, std::optional<Point> place)
    {
        for (const LinkKind kind : linkKinds) {
            const Name* name = linkOf(thing, kind);
            const auto end = name ? m_locator.placeOf(*name) : std::nullopt;
            if (!end)
                continue;
            if (place)
                paintLinkArrow(m_context, *place, *end);
            // Words over a query's carrier would hide what the query finds.
            const bool isTitled = !std::is_same_v<Thing, SceneQuery> || kind != LinkKind::Attach;
            if (m_titles.size() < mostLinkTargets)
                m_titles.try_emplace(m_locator.indexOf(*name).value(),
                                     isTitled ? MotionTitles::of(kind, *name) : QString());
        }
    }

    void paintTargets() const
    {
        for (const auto& [object, title] : m_titles)
            paintLinkTarget(m_context, m_locator.geometryOf(object).value(), title);
    }

private:
    const PaintContext& m_context;
    const Locator& m_locator;
    std::map<std::size_t, QString> m_titles; ///< By the index of the object that a link leads to.
};

} // namespace

void paintRoutes(const PaintContext& context, const Scene& scene, const Sight& sight)
{
    std::size_t corners = 0;
    for (const auto& object : scene.objects) {
        if (!std::holds_alternative<Path>(object->guidance) || !sight.shows(object->layer))
            continue;
        const std::vector<Point> route = routeOf(*object);
        paintRoute(context, route, context.colors.layer(object->layer));
        corners += route.size();
        if (corners > mostPathCorners)
            return;
    }
}

void paintRoute(const PaintContext& context, std::span<const Point> route, const QColor& color)
{
    constexpr double dotRadius = 2.5;
    const auto& [painter, view, colors] = context;
    QPen pen(color, 1.2, Qt::DashLine, Qt::FlatCap);
    pen.setDashPattern({5, 4});
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t i = 1; i < route.size(); ++i)
        painter.strokePath(lineBetween(route[i - 1], route[i], view), pen);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    for (const Point& corner : route) {
        if (view.shows({corner, corner}, dotRadius))
            painter.drawEllipse(view.toScreen(corner), dotRadius, dotRadius);
    }
}

void paintLinks(const PaintContext& context, const Scene& scene, const Selection& selection,
                const Sight& sight)
{
    const Locator locator = sight.locatorIn(scene);
    LinkPainter painter(context, locator);
    for (const std::size_t index : sampleOf(selection.objects, mostLinkArrows))
        painter.paintArrows(*scene.objects[index], locator.placeOf(index));
    for (const std::size_t index : sampleOf(selection.emitters, mostLinkArrows))
        painter.paintArrows(scene.emitters[index], locator.placeOf(scene.emitters[index]));
    for (const std::size_t index : sampleOf(selection.queries, mostLinkArrows))
        painter.paintArrows(scene.queries[index], locator.placeOf(scene.queries[index]));
    painter.paintTargets();
}

void paintLinkArrow(const PaintContext& context, Point from, Point to)
{
    constexpr double barbLength = 8;
    constexpr double barbDegrees = 155;
    const auto& [painter, view, colors] = context;
    const QLineF line(view.toScreen(from), view.toScreen(to));
    QPainterPath path = lineBetween(from, to, view);
    // The head is in the middle, where those of many arrows to one object do not pile up.
    if (const Point middle = (from + to) * 0.5;
        line.length() > 3 * barbLength && view.shows({middle, middle})) {
        for (const double degrees : {barbDegrees, -barbDegrees}) {
            path.moveTo(line.center());
            path.lineTo(line.center() + QLineF::fromPolar(barbLength, line.angle() + degrees).p2());
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.strokePath(path, QPen(withAlpha(colors.text, 0.55), 1));
}

void paintLinkTarget(const PaintContext& context, const Geometry& shape, const QString& text)
{
    constexpr double tagGap = 14;
    const auto& [painter, view, colors] = context;
    if (!view.shows(boundsOf(shape)))
        return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.strokePath(ringAround(shape, view), QPen(colors.text, 2));
    const QRectF box = view.toScreenClipped(boundsOf(shape));
    if (!text.isEmpty())
        paintTag(context, {box.center().x(), box.top() - tagGap}, text, colors.text);
}

} // namespace gridtune::ui
