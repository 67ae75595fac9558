#include "ui/canvas/view_transform.hpp"

#include <cmath>

namespace gridtune::ui {

bool ViewTransform::isSliceEdgeOn() const
{
    return std::abs(m_projection.forward()[m_slice.axis]) < 0.1;
}

ViewTransform ViewTransform::flattened() const
{
    ViewTransform flat = *this;
    flat.m_center = m_projection.flat(m_center);
    flat.m_projection = {};
    flat.m_slice = {};
    flat.m_is3d = false;
    return flat;
}

ViewTransform ViewTransform::around(Point center, QSizeF size) const
{
    ViewTransform moved = *this;
    moved.m_center = center;
    moved.m_size = size;
    return moved;
}

QRectF ViewTransform::toScreen(const Bounds& bounds) const
{
    Bounds flat;
    for (int axis = 0; axis < axisCount; ++axis) {
        const Point direction{m_projection.right[axis], m_projection.down[axis]};
        const Bounds part = spanning(direction * (bounds.min[axis] - m_center[axis]),
                                     direction * (bounds.max[axis] - m_center[axis]));
        flat = {flat.min + part.min, flat.max + part.max};
    }
    return QRectF(pixelAt(flat.min), pixelAt(flat.max)).normalized();
}

QRectF ViewTransform::toScreenClipped(const Bounds& bounds) const
{
    const auto clipped = [&](QPointF pixel) {
        constexpr double margin = 8;
        return QPointF(std::clamp(pixel.x(), -margin, m_size.width() + margin),
                       std::clamp(pixel.y(), -margin, m_size.height() + margin));
    };
    const QRectF whole = toScreen(bounds);
    return {clipped(whole.topLeft()), clipped(whole.bottomRight())};
}

Point ViewTransform::offsetOf(QPointF pixels) const
{
    return m_projection.right * toWorld(pixels.x()) + m_projection.down * (toWorld(pixels.y()) * m_ySign);
}

Point ViewTransform::toWorld(QPointF pixel) const
{
    const Point point = m_center + offsetOf(pixel - pixelAt({}));
    if (isSliceEdgeOn())
        return point;
    const Point forward = m_projection.forward();
    return m_slice.onto(point + forward * ((m_slice.at - point[m_slice.axis]) / forward[m_slice.axis]));
}

bool ViewTransform::shows(const Bounds& bounds, double margin) const
{
    const QRectF box = toScreen(bounds);
    return box.right() >= -margin && box.left() <= m_size.width() + margin && box.bottom() >= -margin &&
           box.top() <= m_size.height() + margin;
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

void ViewTransform::look(const Viewpoint& viewpoint)
{
    m_projection = viewpoint.projection();
    m_slice = viewpoint.slice();
    m_is3d = viewpoint.is3d();
    setYUp(viewpoint.isMirrored());
}

void ViewTransform::fit(const Bounds& world, const QMarginsF& margins)
{
    constexpr double largestScale = 1e30;
    const QSizeF room = m_size.shrunkBy(margins).expandedTo({1, 1});
    const Point seen = sizeOf(boundsOf(m_projection.flat(Geometry(Bounds{{}, sizeOf(world)}))));
    m_center = centerOf(world);
    m_scale = m_fittedScale = std::min({room.width() / seen.x, room.height() / seen.y, largestScale});
    pan(QPointF(margins.left() - margins.right(), margins.top() - margins.bottom()) / 2);
}

void ViewTransform::zoom(double factor, QPointF anchor)
{
    // In far enough to make the deepest cell large, and out far enough to find a stray object.
    const Point before = offsetOf(anchor - pixelAt({}));
    m_scale = std::clamp(m_scale * factor, m_fittedScale / 100, m_fittedScale * 10'000);
    m_center = m_center + (before - offsetOf(anchor - pixelAt({})));
}

void ViewTransform::pan(QPointF pixels)
{
    m_center = m_center - offsetOf(pixels);
}

} // namespace gridtune::ui
