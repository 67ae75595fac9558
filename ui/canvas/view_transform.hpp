#pragma once

#include "core/scene/plane.hpp"

#include <QRectF>

namespace gridtune::ui {

/// Between world units and the canvas's pixels.
class ViewTransform {
public:
    double scale() const { return m_scale; }                      ///< Pixels for each world unit.
    double zoomFactor() const { return m_scale / m_fittedScale; } ///< 1 when the world just fits.
    QSizeF size() const { return m_size; }

    QPointF toScreen(Point point) const
    {
        return {(point.x - m_center.x) * m_scale + m_size.width() / 2,
                (point.y - m_center.y) * m_scale * m_ySign + m_size.height() / 2};
    }
    QRectF toScreen(const Bounds& bounds) const
    {
        return QRectF(toScreen(bounds.min), toScreen(bounds.max)).normalized();
    }
    /// Cut down to little more than the canvas, since a painter goes wrong far beyond it.
    QRectF toScreenClipped(const Bounds& bounds) const;
    Point toWorld(QPointF pixel) const;
    double toWorld(double pixels) const { return pixels / m_scale; }
    /// What the canvas shows, and `margin` pixels around it.
    Bounds visible(double margin = 0) const;

    /// Without the decimals that are finer than a pixel, so that drawn numbers stay short.
    double tidy(double value) const;
    Point tidy(Point point) const { return {tidy(point.x), tidy(point.y)}; }
    /// The decimals that `tidy` keeps.
    int decimals() const;

    void resize(QSizeF size) { m_size = size; }
    void setYUp(bool up) { m_ySign = up ? -1 : 1; }
    void fit(const Bounds& world);
    /// The point under `anchor` stays there.
    void zoom(double factor, QPointF anchor);
    void pan(QPointF pixels);

private:
    Point m_center;
    double m_scale = 1;
    double m_fittedScale = 1;
    double m_ySign = 1;
    QSizeF m_size;
};

} // namespace gridtune::ui
