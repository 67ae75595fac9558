#pragma once

#include "join.hpp"
#include "strips.hpp"
#include "zoom.hpp"

namespace gridtune::detail {

/// Gives the entries of a join the spans that tell them apart best: zoomed if the grid's are too thin, and
/// with the axis to sort along in the place of x.
template <int Dim, class Scalar>
class LocalFrame {
public:
    explicit LocalFrame(const Join<Dim, Scalar>& join)
        : m_rows(sampleOf(join.rows.entries, join.rows.spans)),
          m_columns(join.isWithinGroup() ? m_rows : sampleOf(join.columns.entries, join.columns.spans))
    {
        if (areTooCoarse(m_rows, m_columns))
            zoomInOn(join);
        if (join.smallerSize() >= leastForStrips) {
            m_rowSpread = Spread<Dim>::of(m_rows);
            m_columnSpread = join.isWithinGroup() ? m_rowSpread : Spread<Dim>::of(m_columns);
            chooseAxis();
        }
    }

    /// Whether even the zoom has boxes meet that are apart, as when it must cover two crowds far from each
    /// other.
    bool isBlurred() const { return m_blurred; }

    // Only for a join whose groups are both large enough for strips.
    Strips<Dim> stripsForRows(std::size_t count) const { return stripsOver(m_rowSpread, count); }
    Strips<Dim> stripsForColumns(std::size_t count) const { return stripsOver(m_columnSpread, count); }

    /// Writes a span for each entry. It may write a few more.
    void gather(const Group<Dim, Scalar>& group, Span<Dim>* spans) const
    {
        if (m_zoom)
            gatherZoomed(group.entries, group.boxes, spans);
        else
            std::ranges::transform(group.entries, spans,
                                   [of = group.spans](Entry entry) { return of[entry.id()]; });
        if (m_axis == 1)
            swapWithX<1>({spans, group.size()});
        else if (m_axis > 1)
            swapWithX<Dim - 1>({spans, group.size()});
    }

private:
    void zoomInOn(const Join<Dim, Scalar>& join)
    {
        const auto rows = sampleOf(join.rows.entries, join.rows.boxes);
        const auto columns = join.isWithinGroup() ? rows : sampleOf(join.columns.entries, join.columns.boxes);
        const Zoom<Dim, Scalar>& zoom = m_zoom.emplace(rows, columns);
        m_rows = zoom.spansOf(rows);
        m_columns = join.isWithinGroup() ? m_rows : zoom.spansOf(columns);
        if (!areThin(m_rows) || !areThin(m_columns))
            return;
        for (std::size_t row = 1; row < sampleSize; ++row) {
            for (std::size_t column = 0; column < row; ++column)
                m_blurred |= m_rows[row].meets(m_columns[column]) && !overlaps(rows[row], columns[column]);
        }
    }

    /// The one along which the fewest spans meet. It stays x unless another is clearly better.
    void chooseAxis()
    {
        const auto densityAlong = [&](int axis) {
            return m_rowSpread.densityAlong(axis) + m_columnSpread.densityAlong(axis);
        };
        int least = densityAlong(0) / 2;
        for (int axis = 1; axis < Dim; ++axis) {
            if (densityAlong(axis) < least) {
                least = densityAlong(axis);
                m_axis = axis;
            }
        }
    }

    Strips<Dim> stripsOver(const Spread<Dim>& spread, std::size_t count) const
    {
        return {spread.firstStart[m_axis], spread.lastStart[m_axis], count};
    }

    void gatherZoomed(std::span<const Entry> entries, const Box<Dim, Scalar>* boxOfId, Span<Dim>* spans) const
    {
        Sample<Box<Dim, Scalar>> boxes{};
        for (std::size_t first = 0; first < entries.size(); first += boxes.size()) {
            for (std::size_t index = 0; index < boxes.size(); ++index)
                boxes[index] = boxOfId[entries[std::min(first + index, entries.size() - 1)].id()];
            std::ranges::copy(m_zoom->spansOf(boxes), spans + first);
        }
    }

    template <int Axis>
    static void swapWithX(std::span<Span<Dim>> spans)
    {
        for (Span<Dim>& span : spans) {
            std::swap(span.min[0], span.min[Axis]);
            std::swap(span.max[0], span.max[Axis]);
        }
    }

    Sample<Span<Dim>> m_rows;
    Sample<Span<Dim>> m_columns;
    Spread<Dim> m_rowSpread;
    Spread<Dim> m_columnSpread;
    std::optional<Zoom<Dim, Scalar>> m_zoom;
    int m_axis = 0;
    bool m_blurred = false;
};

} // namespace gridtune::detail
