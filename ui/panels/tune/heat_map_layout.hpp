#pragma once

#include "core/tuning/sweep.hpp"

#include <QRectF>

namespace gridtune::ui {

/// Where each setting is on a heat map: a row for each value of the first axis, and a column for each of the
/// second. A single axis gives the columns, in one row. Further axes are not shown.
class HeatMapLayout {
public:
    /// `axes` must outlive the layout. There must be one at least, and each must have values.
    HeatMapLayout(std::span<const SweepAxis> axes, const QRectF& area);

    /// Null if there is a single axis.
    const SweepAxis* rows() const { return m_rows; }
    const SweepAxis& columns() const { return m_columns; }
    QSizeF cellSize() const;
    QRectF rectAt(double row, double column) const;
    /// A setting between two columns straddles them, and one beyond the range sticks half out. The rectangle
    /// is null for a setting with no place, such as one with a word that was not tried.
    QRectF rectOf(const Setting& setting) const;
    /// It has only the parameters that are shown, like the next.
    std::optional<Setting> settingAt(QPointF point) const;
    /// The setting so many rows and columns on from the one nearest to `from`, within the range.
    Setting stepped(const Setting& from, int rows, int columns) const;

private:
    long rowCount() const { return m_rows ? std::ssize(m_rows->values) : 1; }
    Setting settingIn(long row, long column) const;

    const SweepAxis* m_rows;
    const SweepAxis& m_columns;
    QRectF m_area;
};

/// The row of the table that each cell shows, line by line. With more than two axes it is the best of those
/// that share the cell.
std::vector<const SweepRow*> rowsShown(const Sweep& sweep);

/// From 0 for the best cost to 1 for `worst` times it or more, by ratios.
double heatOf(double ratio, double worst);

} // namespace gridtune::ui
