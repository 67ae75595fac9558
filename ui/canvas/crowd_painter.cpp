#include "ui/canvas/crowd_painter.hpp"

#include <cmath>

namespace gridtune::ui {
namespace {

/// In pixels. A wider body leaves room for so few others that QPainter keeps up.
constexpr float widestStamp = 64;
constexpr float widestDot = 1.5;
constexpr std::size_t mostBytes = std::size_t{48} << 20;
/// The places within a device pixel, along each axis, that stamps can tell apart.
constexpr int phases = 4;

/// How closely a stamp fits the bodies that share it. The closer, the more stamps are needed.
struct Closeness {
    int stepsInPixel; ///< Of sizes, in device pixels.
    int phaseStep;    ///< 1 to use every phase, and 2 for every other.
};

/// An error shows most in the smallest bodies. But shapes with corners have so many looks that tens of
/// thousands of them would hardly share any, and among so many no single one is looked at.
Closeness closenessFor(const SeenBody& seen, std::size_t bodies)
{
    constexpr std::size_t mostSeenClosely = 15'000;
    if (!seen.isBall && bodies > mostSeenClosely)
        return {1, 2};
    const int steps = seen.isBall ? 4 : 2;
    if (seen.width <= 6)
        return {2 * steps, 1};
    return {seen.width <= 16 ? steps : steps / 2, 2};
}

/// A place in device pixels.
struct Spot {
    QPoint pixel;
    QPoint phase; ///< From 0 to `phases - 1`.
};

/// The body must be no wider than a stamp, and so is near the canvas.
Spot spotOf(const SeenBody& seen, double ratio, int phaseStep)
{
    // Positive numbers round down by a cast, and `floor` would be a call.
    constexpr int shift = 1 << 12;
    const auto stepOf = [&](float pixels) {
        return static_cast<unsigned>((pixels * ratio + shift) * phases);
    };
    const unsigned x = stepOf(seen.x);
    const unsigned y = stepOf(seen.y);
    const unsigned mask = phases - phaseStep;
    return {{static_cast<int>(x / phases) - shift, static_cast<int>(y / phases) - shift},
            {static_cast<int>(x & mask), static_cast<int>(y & mask)}};
}

/// A hash of all that shows in a stamp. With 64 bits, two looks never share one in practice.
class Look {
public:
    Look(const SeenBody& seen, QPoint phase, Closeness closeness, const MarkScale& markScale,
         const ViewTransform& view, double ratio)
        : m_stepsInPixel(ratio * closeness.stepsInPixel)
    {
        const int traits = closeness.stepsInPixel << 8 | closeness.phaseStep << 6 | phase.y() << 4 |
                           phase.x() << 2 | static_cast<int>(seen.hit);
        add(quint64{seen.color} << 32 | static_cast<quint64>(markScale.share() * 256) << 16 |
            static_cast<quint64>(traits));
        if (!seen.isBall)
            addShape(seen.body->geometry, view);
        // All balls below the least size look the same.
        addLength(seen.isBall && seen.width > 0 ? std::max<double>(seen.width, 2 * markScale.leastRadius())
                                                : seen.width);
    }

    quint64 hash() const { return m_hash; }

private:
    void add(quint64 value)
    {
        m_hash = (m_hash ^ value) * 0x9E3779B97F4A7C15;
        m_hash ^= m_hash >> 32;
    }

    /// Rounded up, so that a point differs from any size, and a style's "over 16 pixels" falls between steps.
    void addLength(double pixels)
    {
        constexpr double shift = 1 << 16;
        add(static_cast<quint64>(static_cast<qint64>(shift - pixels * m_stepsInPixel)));
    }

    void addShape(const Geometry& geometry, const ViewTransform& view)
    {
        const Bounds bounds = boundsOf(geometry);
        const auto addOffset = [&, origin = view.toScreen(bounds.min)](Point point) {
            const QPointF offset = view.toScreen(point) - origin;
            addLength(offset.x());
            addLength(offset.y());
        };
        if (const auto* figure = std::get_if<Figure>(&geometry)) {
            add(static_cast<quint64>(figure->outline->shape.kind));
            addLength(2 * figure->outline->shape.radius * view.scale());
            for (const Point& point : figure->outline->points)
                addOffset(figure->at + point);
        } else if (view.is3d()) {
            for (const unsigned corner : {1U, 2U, 4U})
                addOffset(cornerOf(bounds, corner));
        } else {
            addOffset(bounds.max);
        }
    }

    double m_stepsInPixel;
    quint64 m_hash = 0;
};

/// With the body `offset` device pixels from its origin.
Stamp stampOf(const PaintContext& context, const SeenBody& seen, const BodyStyle& style, QPointF offset,
              double ratio)
{
    // A box in 3D may reach 0.87 of its width from its middle. Pens and the marks of points reach further.
    const int reach = static_cast<int>((seen.width * (context.view.is3d() ? 0.9 : 0.5) + 4) * ratio) + 1;
    QImage picture(2 * reach, 2 * reach, QImage::Format_ARGB32_Premultiplied);
    picture.setDevicePixelRatio(ratio);
    picture.fill(0);
    const ViewTransform view =
        context.view.around(centerOf(boundsOf(seen.body->geometry)), picture.deviceIndependentSize());
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(offset / ratio);
    style.paint({painter, view, context.colors}, seen);
    painter.end();
    return {picture, {reach, reach}};
}

/// What stamps would come to if each were squeezed into one of the view's pixels.
class Dots {
public:
    Dots(const Raster& raster, const MarkScale& markScale, const QColor& hitColor)
        : m_raster(raster),
          m_side(std::max(1, qRound(raster.ratio()))),
          m_alpha(static_cast<QRgb>(qRound(255 * markScale.dotOpacity()))),
          m_overlays{0, qPremultiply(withAlpha(hitColor, 0.7).rgba())}
    {
    }

    /// Sends for the pixel of a body that will soon be painted, since dots land all over the picture.
    GRIDTUNE_ALWAYS_INLINE void expect(const SeenBody& seen) const
    {
        if (seen.width <= widestDot)
            m_raster.prefetch(cornerOf(seen));
    }

    void paint(const SeenBody& seen) const
    {
        const QPoint corner = cornerOf(seen);
        const QRgb color = blended(seen.color, m_overlays[static_cast<std::size_t>(seen.hit)]);
        const QRgb faded = qPremultiply(m_alpha << 24 | (color & RGB_MASK));
        if (m_side == 1)
            m_raster.blend(corner, faded);
        else
            m_raster.blend({corner, QSize(m_side, m_side)}, faded);
    }

private:
    QPoint cornerOf(const SeenBody& seen) const
    {
        return spotOf(seen, m_raster.ratio(), 1).pixel - QPoint(1, 1) * ((m_side - 1) / 2);
    }

    Raster m_raster;
    int m_side;
    QRgb m_alpha;
    std::array<QRgb, 2> m_overlays; ///< By whether it collides, which a branch would often guess wrong.
};

} // namespace

void CrowdPainter::paint(const PaintContext& context, std::span<const SeenBody> bodies,
                         const BodyStyle& style)
{
    context.painter.setRenderHint(QPainter::Antialiasing);
    if (bodies.size() <= crowd || !isOnImage(context.painter)) {
        for (const SeenBody& seen : bodies)
            style.paint(context, seen);
        return;
    }
    const Raster raster(context.painter);
    dropStampsUnless({raster.ratio(), context.colors.hit, style.kind});
    m_queue.setHeight(raster.height());
    const bool hasDots = style.markScale.isDots();
    const Dots dots(raster, style.markScale, context.colors.hit);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const SeenBody& seen = bodies[i];
        if (hasDots && seen.width <= widestDot) {
            constexpr std::size_t ahead = 16;
            dots.expect(bodies[std::min(i + ahead, bodies.size() - 1)]);
            // Under the stamps that wait, which is where so small a thing is least missed.
            dots.paint(seen);
        } else if (seen.width > widestStamp || !enqueue(context, seen, style, bodies.size())) {
            m_queue.print(raster);
            style.paint(context, seen);
        }
    }
    m_queue.print(raster);
}

void CrowdPainter::dropStampsUnless(const Conditions& conditions)
{
    if (std::exchange(m_conditions, conditions) == conditions && m_bytes < mostBytes)
        return;
    m_stampOfLook.clear();
    m_stamps.clear();
    m_bytes = 0;
}

bool CrowdPainter::enqueue(const PaintContext& context, const SeenBody& seen, const BodyStyle& style,
                           std::size_t bodies)
{
    const Closeness closeness = closenessFor(seen, bodies);
    const Spot spot = spotOf(seen, m_conditions.ratio, closeness.phaseStep);
    const quint64 look =
        Look(seen, spot.phase, closeness, style.markScale, context.view, m_conditions.ratio).hash();
    const Stamp* stamp = m_stampOfLook.value(look);
    if (!stamp) {
        if (m_bytes >= mostBytes)
            return false;
        const QPointF middleOfPhase =
            (QPointF(spot.phase) + QPointF(0.5, 0.5) * closeness.phaseStep) / phases;
        stamp = &m_stamps.emplace_back(stampOf(context, seen, style, middleOfPhase, m_conditions.ratio));
        m_stampOfLook.insert(look, stamp);
        m_bytes += stamp->bytes();
    }
    m_queue.add(*stamp, spot.pixel);
    return true;
}

} // namespace gridtune::ui
