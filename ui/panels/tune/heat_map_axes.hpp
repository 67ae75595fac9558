#pragma once

#include "ui/panels/tune/heat_map_layout.hpp"

#include <QCoreApplication>
#include <QPainter>

namespace gridtune::ui {

/// The labels and the titles around a heat map or a curve, and the room that they leave.
class HeatMapAxes {
    Q_DECLARE_TR_FUNCTIONS(HeatMapAxes)

public:
    /// The multiple of the best cost at the top of a curve.
    static constexpr int curveTop = 16;

    /// `axes` are as for a layout. A line at the bottom of `bounds` is left for a legend.
    HeatMapAxes(std::span<const SweepAxis> axes, const QRectF& bounds, const QFontMetrics& metrics);

    /// The part of the bounds that the cells get.
    const QRectF& area() const { return m_area; }
    HeatMapLayout layout() const { return {m_axes, m_area}; }
    /// The height on a curve of a cost that is `ratio` times the best.
    double yOf(double ratio) const;
    /// That of the widest label of the axis.
    int labelWidth(const SweepAxis& axis) const;
    /// With the painter's pen, and in the font of the metrics.
    void paint(QPainter& painter) const;

private:
    static QString labelOf(const Parameter& parameter, const ParameterValue& value);
    static QString titleOf(const SweepAxis& axis);
    void paintRows(QPainter& painter) const;
    void paintColumns(QPainter& painter) const;

    std::span<const SweepAxis> m_axes;
    QRectF m_bounds;
    QFontMetrics m_metrics;
    QRectF m_area;
};

} // namespace gridtune::ui
