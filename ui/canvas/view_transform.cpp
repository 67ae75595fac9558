#include "ui/canvas/view_transform.hpp"

#include <cmath>

namespace gridtune::ui {

QRectF ViewTransform::toScreenClipped(const Bounds& bounds) const
{
    const auto clipped = [&](Point point) {
        constexpr double margin = 8;
        const QPointF pixel = toScreen(point);
        return QPointF(std::clamp(pixel.x(), -margin, m_size.width() + margin),
                       std::clamp(pixel.y(), -margin, m_size.height() + margin));
    };
    return QRectF(clipped(bounds.min), clipped(bounds.max)).normalized();
}

Point ViewTransform::toWorld(QPointF pixel) const
{
    return m_center +
           Point{toWorld(pixel.x() - m_size.width() / 2), toWorld(pixel.y() - m_size.height() / 2) * m_ySign};
}

Bounds ViewTransform::visible(double margin) const
{
    return grown(centered(m_center, {toWorld(m_size.width()), toWorld(m_size.height())}), toWorld(margin));
}

int ViewTransform::decimals() const
{
    return std::clamp(static_cast<int>(std::ceil(std::log10(m_scale))), 0, 15);
}

double ViewTransform::tidy(double value) const
{
    const double steps = std::pow(10, decimals());
    return std::round(value * steps) / steps;
}

void ViewTransform::fit(const Bounds& world)
{
    constexpr double margin = 16;
    constexpr double legendRoom = 24;
    constexpr double largestScale = 1e30;
    const Point room{std::max(1.0, m_size.width() - 2 * margin),
                     std::max(1.0, m_size.height() - 2 * margin - legendRoom)};
    m_center = centerOf(world);
    m_scale = m_fittedScale = std::min({room.x / sizeOf(world).x, room.y / sizeOf(world).y, largestScale});
    pan({0, -legendRoom / 2});
}

void ViewTransform::zoom(double factor, QPointF anchor)
{
    // In far enough to make the deepest cell large, and out far enough to find a stray object.
    const Point before = toWorld(anchor);
    m_scale = std::clamp(m_scale * factor, m_fittedScale / 100, m_fittedScale * 10'000);
    m_center = m_center + (before - toWorld(anchor));
}

void ViewTransform::pan(QPointF pixels)
{
    m_center = m_center - Point{toWorld(pixels.x()), toWorld(pixels.y()) * m_ySign};
}

} // namespace gridtune::ui
