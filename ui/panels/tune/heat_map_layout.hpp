#pragma once

#include "core/tuning/sweep.hpp"

#include <QRectF>

namespace gridtune::ui {

/// Where each setting is on a heat map: a row for each depth, and a column for each limit.
class HeatMapLayout {
public:
    /// `range` must outlive the layout.
    HeatMapLayout(const TuneOptions& range, const QRectF& area) : m_range(range), m_area(area) {}

    /// A setting between two columns straddles them, and one beyond the range sticks half out.
    QRectF rectOf(Setting setting) const;
    std::optional<Setting> settingAt(QPointF point) const;
    /// The setting so many rows and columns on from the one nearest to `from`, within the range.
    Setting stepped(Setting from, int rows, int columns) const;

private:
    QSizeF cellSize() const;

    const TuneOptions& m_range;
    QRectF m_area;
};

/// From 0 for the best cost to 1 for `worstShown` times it or more, by ratios.
double heatOf(double ratio);
inline constexpr int worstShown = 4;

} // namespace gridtune::ui
