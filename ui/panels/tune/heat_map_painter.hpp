#pragma once

#include "core/tuning/tune.hpp"
#include "ui/panels/tune/heat_map_axes.hpp"
#include "ui/theme/colors.hpp"

namespace gridtune::ui {

/// Draws the cost of each setting in the painter's font: a heat map, or for a single axis a curve.
class HeatMapPainter {
    Q_DECLARE_TR_FUNCTIONS(HeatMapPainter)

public:
    /// What stands in its place when nothing is swept.
    static QString noAxesText() { return tr("This implementation has no setting to tune."); }

    /// `axes` are as for a layout.
    HeatMapPainter(QPainter& painter, const QRectF& bounds, std::span<const SweepAxis> axes,
                   const Colors& colors);

    /// The axes, and blank cells.
    void paintFrame();
    /// The tuning must have the painter's axes.
    void paintCosts(const Tuning& tuning);
    void paintCurrent(const Setting& setting);
    void paintPinned(const Setting& setting);
    void paintCursor(const Setting& setting);
    void paintLegend(const Tuning& tuning);

private:
    QRect cellOf(const Setting& setting) const;
    void paintCells(const Tuning& tuning);
    void paintCurve(const Tuning& tuning);
    void paintBarred(const QRect& cell);
    void paintCross(QPointF center);
    void paintRing(QPointF center, double radius, const QColor& color);

    QPainter& m_painter;
    QRectF m_bounds;
    HeatMapAxes m_axes;
    HeatMapLayout m_layout;
    const Colors& m_colors;
};

} // namespace gridtune::ui
