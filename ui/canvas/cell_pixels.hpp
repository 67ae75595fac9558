#pragma once

#include "core/targets/regions.hpp"
#include "ui/canvas/view_transform.hpp"

#include <array>

namespace gridtune::ui {

/// Where the cells of a 2D frame lie among the device's pixels. What is off the canvas is cut to just beyond
/// its edge. Each line is as thick as the view's thinnest.
class CellPixels {
public:
    CellPixels(const Bounds& root, const ViewTransform& view, double ratio)
        : m_origin(view.toScreen(root.min) * ratio),
          m_extent(view.toScreen(root.max) * ratio - m_origin),
          m_canvas(view.size() * ratio),
          m_rootWidth(longestSideOf(root) * view.scale()),
          m_thickness(std::max(1, qRound(view.thinLine() * ratio)))
    {
    }

    /// In the view's pixels.
    double widthAt(int depth) const { return m_rootWidth * shareAt(depth); }

    /// Neighbours meet without a gap or an overlap.
    QRect areaOf(const Region& cell) const
    {
        const QPoint from = pixelIn(cell, 0);
        const QPoint to = pixelIn(cell, 1);
        // With y up, the corners come the other way round.
        return {from.x(), std::min(from.y(), to.y()), to.x() - from.x(), std::abs(to.y() - from.y())};
    }

    /// The two lines that divide it.
    std::array<QRect, 2> crossOf(const Region& cell) const
    {
        const QRect area = areaOf(cell);
        const QPoint middle = pixelIn(cell, 0.5) - QPoint(1, 1) * (m_thickness / 2);
        return {QRect(area.left(), middle.y(), area.width(), m_thickness),
                QRect(middle.x(), area.top(), m_thickness, area.height())};
    }

    /// The four lines around it.
    std::array<QRect, 4> borderOf(const Region& cell) const
    {
        const QRect area = areaOf(cell).translated(-m_thickness / 2, -m_thickness / 2);
        if (area.isEmpty())
            return {};
        const QRect top(area.left(), area.top(), area.width() + m_thickness, m_thickness);
        const QRect left(area.left(), area.top(), m_thickness, area.height() + m_thickness);
        return {top, top.translated(0, area.height()), left, left.translated(area.width(), 0)};
    }

private:
    static double shareAt(int depth)
    {
        return static_cast<double>(1 << (largestDepth - depth)) / (1 << largestDepth);
    }

    static int pixelAt(double place, double canvas)
    {
        // A cast rounds toward zero, so it is given a positive number.
        return static_cast<int>(std::clamp(place, -1.0, canvas + 1) + 1) - 1;
    }

    /// `part` of the way along its diagonal.
    QPoint pixelIn(const Region& cell, double part) const
    {
        const double share = shareAt(cell.depth);
        const double x = (static_cast<double>(cell.index.x) + part) * share;
        const double y = (static_cast<double>(cell.index.y) + part) * share;
        return {pixelAt(m_origin.x() + m_extent.x() * x, m_canvas.width()),
                pixelAt(m_origin.y() + m_extent.y() * y, m_canvas.height())};
    }

    QPointF m_origin;
    QPointF m_extent;
    QSizeF m_canvas;
    double m_rootWidth;
    int m_thickness;
};

} // namespace gridtune::ui
