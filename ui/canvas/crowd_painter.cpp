#include "ui/canvas/crowd_painter.hpp"

#include <cmath>

namespace gridtune::ui {
namespace {

/// In pixels. A wider body leaves room for so few others that QPainter keeps up.
constexpr float widestStamp = 64;
constexpr float widestDot = 1.5;
constexpr std::size_t mostBytes = std::size_t{48} << 20;
/// The places within a device pixel, along each axis, that have stamps of their own.
constexpr int phases = 4;

/// A place in device pixels.
struct Spot {
    QPoint pixel;
    QPoint phase; ///< From 0 to `phases - 1`.
};

/// The body must be no wider than a stamp, and so is near the canvas.
Spot spotOf(const SeenBody& seen, double ratio)
{
    // Positive numbers round down by a cast, and `floor` would be a call.
    constexpr int shift = 1 << 12;
    const auto stepOf = [&](float pixels) {
        return static_cast<unsigned>((pixels * ratio + shift) * phases);
    };
    const unsigned x = stepOf(seen.x);
    const unsigned y = stepOf(seen.y);
    return {{static_cast<int>(x / phases) - shift, static_cast<int>(y / phases) - shift},
            {static_cast<int>(x % phases), static_cast<int>(y % phases)}};
}

/// A hash of all that shows in a stamp. With 64 bits, two looks never share one in practice.
class Look {
public:
    Look(const SeenBody& seen, const Spot& spot, const Grain& grain, const ViewTransform& view, double ratio)
        : m_stepsInPixel(ratio * (seen.isBall ? 4 : 2) * (seen.width < 6 ? 2 : 1))
    {
        add(quint64{seen.color} << 32 | static_cast<quint64>(grain.share() * 256) << 16 |
            static_cast<quint64>(spot.phase.y() * phases + spot.phase.x()) << 2 |
            static_cast<quint64>(seen.hit) << 1 | static_cast<quint64>(seen.width < 6));
        if (!seen.isBall)
            addShape(seen.body->geometry, view);
        // All balls below the least size look the same.
        addLength(seen.isBall && seen.width > 0 ? std::max<double>(seen.width, 2 * grain.leastRadius())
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

Stamp stampOf(const Easel& easel, const SeenBody& seen, const BodyStyle& style, QPoint phase, double ratio)
{
    // A box in 3D may reach 0.87 of its width from its middle. Pens and the marks of points reach further.
    const int reach = static_cast<int>((seen.width * (easel.view.is3d() ? 0.9 : 0.5) + 4) * ratio) + 1;
    QImage picture(2 * reach, 2 * reach, QImage::Format_ARGB32_Premultiplied);
    picture.setDevicePixelRatio(ratio);
    picture.fill(0);
    const ViewTransform view =
        easel.view.around(centerOf(boundsOf(seen.body->geometry)), picture.deviceIndependentSize());
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate((QPointF(phase) + QPointF(0.5, 0.5)) / (phases * ratio));
    style.paint({painter, view, easel.colors}, seen);
    painter.end();
    return {picture, {reach, reach}};
}

/// What a stamp would come to if it were squeezed into one of the view's pixels.
void paintDot(const Raster& raster, const SeenBody& seen, QRgb hitColor)
{
    const int side = std::max(1, qRound(raster.ratio()));
    const QPoint corner = spotOf(seen, raster.ratio()).pixel - QPoint(1, 1) * ((side - 1) / 2);
    raster.fill({corner, QSize(side, side)}, seen.hit ? blended(seen.color, hitColor) : seen.color);
}

} // namespace

void CrowdPainter::paint(const Easel& easel, std::span<const SeenBody> bodies, const BodyStyle& style)
{
    easel.painter.setRenderHint(QPainter::Antialiasing);
    if (bodies.size() <= crowd) {
        for (const SeenBody& seen : bodies)
            style.paint(easel, seen);
        return;
    }
    const Raster raster(easel.painter);
    dropStampsUnless({raster.ratio(), easel.colors.hit, style.kind});
    m_queue.setHeight(raster.height());
    const bool hasDots = style.grain.isDots();
    const QRgb dotHitColor = qPremultiply(withAlpha(easel.colors.hit, 0.7).rgba());
    for (const SeenBody& seen : bodies) {
        if (hasDots && seen.width <= widestDot) {
            // Under the stamps that wait, which is where so small a thing is least missed.
            paintDot(raster, seen, dotHitColor);
        } else if (seen.width > widestStamp || !enqueue(easel, seen, style)) {
            m_queue.print(raster);
            style.paint(easel, seen);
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

bool CrowdPainter::enqueue(const Easel& easel, const SeenBody& seen, const BodyStyle& style)
{
    const Spot spot = spotOf(seen, m_conditions.ratio);
    const quint64 look = Look(seen, spot, style.grain, easel.view, m_conditions.ratio).hash();
    const Stamp* stamp = m_stampOfLook.value(look);
    if (!stamp) {
        if (m_bytes >= mostBytes)
            return false;
        stamp = &m_stamps.emplace_back(stampOf(easel, seen, style, spot.phase, m_conditions.ratio));
        m_stampOfLook.insert(look, stamp);
        m_bytes += stamp->bytes();
    }
    m_queue.add(*stamp, spot.pixel);
    return true;
}

} // namespace gridtune::ui
