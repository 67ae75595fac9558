#pragma once

#include "gathered.hpp"
#include "output.hpp"

#include <gridtune/grid.hpp>

namespace gridtune::detail {

/// Compares rows with columns, and writes out the matches: each a `Pair` or a `Hit`.
///
/// Steps keep the order of coordinates. So two boxes whose spans meet overlap, unless one span ends on
/// the very step where the other starts. Only then are the boxes themselves compared.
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
    void compare(const Sieve& sieve, Range rows, const Narrow& narrow)
    {
        const Block<Span<Dim>> block = m_columns.gathered->spansFrom(sieve.firstColumn);
        for (std::size_t first = rows.first; first < rows.end() && !hasOverflowed(); first += rowsAtOnce) {
            const Range part = rows.from(first, rowsAtOnce);
            Kernel::compare(block, std::span(&m_rows.gathered->spans[first], part.size), m_masks.data());
            narrow(part, m_masks.data());
            Kernel::sift(sieve, part, m_rows.gathered->entries.data(), m_masks.data(), m_meetings);
            popUntilBelow(rowsAtOnce);
        }
    }

    void compare(const Sieve& sieve, Range rows)
    {
        compare(sieve, rows, [](Range, Mask*) {});
    }

    /// `bucketOf(row, span)` gives the first column of the row's bucket, if it has one.
    template <class BucketOf>
    void compareWithBuckets(Range rows, const BucketOf& bucketOf)
    {
        for (std::size_t first = rows.first; first < rows.end() && !hasOverflowed(); first += rowsAtOnce) {
            Kernel::compareWithBuckets(m_columns.gathered->spans.data(), m_rows.gathered->spans.data(),
                                       rows.from(first, rowsAtOnce), bucketOf, m_meetings);
            popUntilBelow(rowsAtOnce);
        }
    }

    /// Call it before the gathered entries change.
    void flush()
    {
        popUntilBelow(1);
        writeOut();
    }

    /// Call it before the sides change, and at the end.
    void finish()
    {
        flush();
        settle();
    }

private:
    /// A candidate whose spans abut.
    struct Doubt {
        Entry row;
        Entry column;
    };

    void popUntilBelow(std::size_t count)
    {
        while (m_meetings.count >= count) {
            Kernel::popOneOfEach(m_meetings, m_found);
            if (m_found.count >= rowsAtOnce)
                writeOut();
        }
    }

    /// Identifies the candidates, and takes out the doubts. That frees as many places at the front.
    void sortOut()
    {
        const Lineup<Dim> rows = m_rows.gathered->lineup();
        const Lineup<Dim> columns = m_columns.gathered->lineup();
        const Range all{0, m_found.count};
        for (std::size_t first = 0; first < all.end(); first += candidatesAtOnce) {
            CandidateMask abutting =
                Kernel::identify(rows, columns, all.from(first, candidatesAtOnce), m_found);
            for (; abutting != 0; abutting &= abutting - 1)
                setAside(first + std::countr_zero(abutting));
        }
    }

    /// Fills the place from the front, and sends for the boxes. Those are seldom in the cache, so they are
    /// compared only after the next batch of rows.
    void setAside(std::size_t place)
    {
        const Doubt doubt{std::exchange(m_found.rowEntries[place], m_found.rowEntries[m_doubtCount]),
                          std::exchange(m_found.columnEntries[place], m_found.columnEntries[m_doubtCount])};
        prefetch(m_rows.boxes[doubt.row.id()]);
        prefetch(m_columns.boxes[doubt.column.id()]);
        m_doubts[m_doubtCount++] = doubt;
    }

    /// Writes out the doubts whose boxes overlap.
    void settle()
    {
        std::size_t count = 0;
        for (const Doubt doubt : std::span(m_doubts).first(std::exchange(m_doubtCount, 0))) {
            m_found.rowEntries[count] = doubt.row;
            m_found.columnEntries[count] = doubt.column;
            count += static_cast<std::size_t>(
                !areApart(m_rows.boxes[doubt.row.id()], m_columns.boxes[doubt.column.id()]));
        }
        emit({0, count});
    }

    static bool areApart(const Box<Dim, Scalar>& a, const Box<Dim, Scalar>& b)
    {
        bool apart = false;
        for (int axis = 0; axis < Dim; ++axis) {
            apart |= a.max[axis] < b.min[axis];
            apart |= b.max[axis] < a.min[axis];
        }
        return apart;
    }

    /// Empties the candidates.
    void writeOut()
    {
        settle();
        Kernel::run([this] { sortOut(); });
        emit({m_doubtCount, std::exchange(m_found.count, 0) - m_doubtCount});
    }

    /// Writes out identified candidates, in a loop that vectorises.
    void emit(Range places)
    {
        const std::span<Match> matches = m_output.extend(places.size);
        const Entry* rows = m_found.rowEntries.data() + places.first;
        const Entry* columns = m_found.columnEntries.data() + places.first;
        Kernel::run([=, firstQuery = m_firstQuery] {
            for (std::size_t index = 0; index < matches.size(); ++index)
                matches[index] = matchOf(rows[index].id(), columns[index].id(), firstQuery);
        });
    }

    static Match matchOf(Id row, Id column, std::uint32_t firstQuery)
    {
        if constexpr (findsPairs) {
            // Compilers may turn `min` and `max` into a branch, which would mispredict half the time.
            const Id swap = (row ^ column) & (0U - ((column - row) >> 31));
            return {row ^ swap, column ^ swap};
        } else {
            return {firstQuery + row, column};
        }
    }

    static constexpr bool findsPairs = std::same_as<Match, Pair>;

    Output<Match>& m_output;
    Side m_rows;
    Side m_columns;
    std::uint32_t m_firstQuery = 0;

    std::array<Mask, rowsAtOnce> m_masks{};
    Meetings m_meetings;
    Candidates m_found;
    std::array<Doubt, Candidates::room> m_doubts;
    std::size_t m_doubtCount = 0;
};

} // namespace gridtune::detail
