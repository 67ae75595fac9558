#pragma once

#include "ui/simulation/viewpoint.hpp"

#include <QMarginsF>
#include <QRectF>

namespace gridtune::ui {

/// Between world units and the canvas's pixels.
class ViewTransform {
public:
    double scale() const { return m_scale; }                      ///< Pixels for each world unit.
    double zoomFactor() const { return m_scale / m_fittedScale; } ///< 1 when the world just fits.
    QSizeF size() const { return m_size; }

    /// The width of the pen for the thinnest lines. 0 stands for one pixel of the device, as in Qt.
    double thinLine() const { return m_thinLine; }
    void setThinLine(double width) { m_thinLine = width; }

    const Projection& projection() const { return m_projection; }
    const Slice& slice() const { return m_slice; }
    bool is3d() const { return m_is3d; }
    /// Whether the slice is too nearly edge-on for a pixel to mean one place on it.
    bool isSliceEdgeOn() const;
    /// The same view of shapes that have been through the projection already.
    ViewTransform flattened() const;
    /// The same view on a canvas of another size, with `center` in its middle.
    ViewTransform around(Point center, QSizeF size) const;

    QPointF toScreen(Point point) const { return pixelAt(m_projection.flat(point - m_center)); }
    /// Around all its corners.
    QRectF toScreen(const Bounds& bounds) const;
    /// Cut down to little more than the canvas, since a painter goes wrong far beyond it.
    QRectF toScreenClipped(const Bounds& bounds) const;
    /// On the slice, unless that is edge-on.
    Point toWorld(QPointF pixel) const;
    double toWorld(double pixels) const { return pixels / m_scale; }
    /// Whether any of it is on the canvas, or within `margin` pixels.
    bool shows(const Bounds& bounds, double margin = 0) const;

    /// Without the decimals that are finer than a pixel, so that drawn numbers stay short.
    double tidy(double value) const;
    Point tidy(Point point) const { return {tidy(point.x), tidy(point.y), tidy(point.z)}; }
    /// The decimals that `tidy` keeps.
    int decimals() const;

    void resize(QSizeF size) { m_size = size; }
    void setYUp(bool up) { m_ySign = up ? -1 : 1; }
    /// The point in the middle of the canvas stays there.
    void look(const Viewpoint& viewpoint);
    void fit(const Bounds& world, const QMarginsF& margins = {16, 16, 16, 40});
    /// The point under `anchor` stays there.
    void zoom(double factor, QPointF anchor);
    void pan(QPointF pixels);

    bool operator==(const ViewTransform&) const = default;

private:
    QPointF pixelAt(Point flat) const
    {
        return {flat.x * m_scale + m_size.width() / 2, flat.y * m_scale * m_ySign + m_size.height() / 2};
    }
    /// In the plane of the screen.
    Point offsetOf(QPointF pixels) const;

    Projection m_projection;
    Slice m_slice;
    bool m_is3d = false;
    Point m_center;
    double m_scale = 1;
    double m_fittedScale = 1;
    double m_ySign = 1;
    double m_thinLine = 0;
    QSizeF m_size;
};

} // namespace gridtune::ui
