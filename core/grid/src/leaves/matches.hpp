#pragma once

#include "gathered.hpp"
#include "output.hpp"

#include <gridtune/grid.hpp>

namespace gridtune::detail {

/// Compares rows with columns, and writes out the matches: each a `Pair` or a `Hit`.
///
/// Steps keep the order of coordinates, so two boxes whose spans cross overlap. The other candidates are
/// doubts, and only for them are the boxes themselves compared.
template <int Dim, class Scalar, class Kernel, class Match>
class Matches {
public:
    /// What the rows or the columns are places in, and the boxes by their entries' ids.
    struct Side {
        const Gathered<Dim>* gathered = nullptr;
        const Box<Dim, Scalar>* boxes = nullptr;
    };

    explicit Matches(Output<Match>& output) : m_output(output) {}

    bool hasOverflowed() const { return m_output.hasOverflowed(); }

    /// Call it first, or after `finish`. A hit's query is `firstQuery` more than the id of its row.
    void setSides(Side rows, Side columns, std::size_t firstQuery = 0)
    {
        m_rows = rows;
        m_columns = columns;
        m_firstQuery = static_cast<std::uint32_t>(firstQuery);
    }

    /// `narrow(rows, masks)` may clear bits of the masks, of which the first is for the first row.
    template <class Narrow>
    void compare(const PairFilter& filter, Range rows, const Narrow& narrow)
    {
        const Block<Span<Dim>> block = m_columns.gathered->spansFrom(filter.firstColumn);
        for (std::size_t first = rows.first; first < rows.end() && !hasOverflowed(); first += rowsAtOnce) {
            const Range part = rows.from(first, rowsAtOnce);
            const std::span spans(&m_rows.gathered->spans[first], part.size);
            if (filter.columns == PairFilter::Columns::Behind)
                Kernel::compareOnward(block, spans, m_masks.data());
            else
                Kernel::compare(block, spans, m_masks.data());
            narrow(part, m_masks.data());
            Kernel::applyFilter(filter, part, m_rows.gathered->entries.data(), m_masks.data(), m_overlapping);
            popUntilBelow(rowsAtOnce);
        }
    }

    void compare(const PairFilter& filter, Range rows)
    {
        compare(filter, rows, [](Range, Mask*) {});
    }

    /// `bucketOf(row, span)` gives the first column of the row's bucket, if it has one.
    template <class BucketOf>
    void compareWithBuckets(Range rows, const BucketOf& bucketOf)
    {
        for (std::size_t first = rows.first; first < rows.end() && !hasOverflowed(); first += rowsAtOnce) {
            Kernel::compareWithBuckets(m_columns.gathered->spans.data(), m_rows.gathered->spans.data(),
                                       rows.from(first, rowsAtOnce), bucketOf, m_overlapping);
            popUntilBelow(rowsAtOnce);
        }
    }

    /// Call it before the gathered entries change.
    void flush()
    {
        popUntilBelow(1);
        identify();
    }

    /// Call it before the sides change, and at the end.
    void finish()
    {
        flush();
        writeOut();
    }

private:
    void popUntilBelow(std::size_t count)
    {
        while (m_overlapping.count >= count) {
            Kernel::popOneOfEach(m_overlapping, m_found);
            if (m_found.count >= rowsAtOnce)
                identify();
        }
    }

    /// Empties the candidates. The boxes of the doubts are seldom in the cache, so it only sends for them,
    /// and they are compared after the next batch of rows.
    void identify()
    {
        writeOut();
        m_output.expect(m_found.count);
        Kernel::identify(m_rows.gathered->lineup(), m_columns.gathered->lineup(), m_found, m_known);
        for (const std::uint32_t place : std::span(m_known.doubts).first(m_known.doubtCount)) {
            const auto [row, column] = m_known.matches[place];
            prefetch(&m_rows.boxes[row]);
            prefetch(&m_columns.boxes[column]);
        }
    }

    /// Puts the last match in the place of each doubt whose boxes are apart.
    void settleDoubts()
    {
        std::size_t count = m_known.count;
        for (std::size_t doubt = std::exchange(m_known.doubtCount, 0); doubt-- > 0;) {
            const std::size_t place = m_known.doubts[doubt];
            const auto [row, column] = m_known.matches[place];
            const std::size_t apart = Kernel::areApart(m_rows.boxes[row], m_columns.boxes[column]);
            count -= apart;
            m_known.matches[place] = m_known.matches[place + apart * (count - place)];
        }
        m_known.count = count;
    }

    void writeOut()
    {
        Kernel::run([this] { settleDoubts(); });
        const std::span<Match> matches = m_output.extend(std::exchange(m_known.count, 0));
        std::copy_n(m_known.matches.begin(), matches.size(), matches.begin());
        if constexpr (std::same_as<Match, Hit>) {
            for (Hit& hit : matches)
                hit.query += m_firstQuery;
        }
    }

    Output<Match>& m_output;
    Side m_rows;
    Side m_columns;
    std::uint32_t m_firstQuery = 0;

    std::array<Mask, rowsAtOnce> m_masks{};
    OverlapMasks m_overlapping;
    Candidates m_found;
    Identified<Match> m_known;
};

} // namespace gridtune::detail
