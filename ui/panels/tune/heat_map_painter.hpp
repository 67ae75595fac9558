#pragma once

#include "core/tuning/tune.hpp"
#include "ui/panels/tune/heat_map_layout.hpp"
#include "ui/theme/colors.hpp"

#include <QCoreApplication>
#include <QPainter>

namespace gridtune::ui {

/// Draws a heat map, its axes and its legend, in the painter's font.
class HeatMapPainter {
    Q_DECLARE_TR_FUNCTIONS(HeatMapPainter)

public:
    /// The part of `bounds` that the cells get.
    static QRectF cellArea(const QRectF& bounds, const QFontMetrics& metrics);

    HeatMapPainter(QPainter& painter, const QRectF& bounds, const TuneOptions& range, const Colors& colors);

    void paintAxes();
    /// Without a tuning, the cells are blank.
    void paintCells(const std::optional<Tuning>& tuning);
    void paintCurrent(Setting setting);
    void paintPinned(Setting setting);
    void paintCursor(Setting setting);
    void paintLegend(const Tuning& tuning);

private:
    QRect cellOf(Setting setting) const;
    void paintBarred(const QRect& cell);
    void paintCross(QPointF center);
    void paintRing(QPointF center, const QColor& color);
    void paintLabel(const QRectF& box, int alignment, const QString& text);

    QPainter& m_painter;
    QRectF m_bounds;
    QRectF m_area;
    const TuneOptions& m_range;
    HeatMapLayout m_layout;
    const Colors& m_colors;
};

} // namespace gridtune::ui
