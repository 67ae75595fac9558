#pragma once

#include "block_search.hpp"
#include "local_frame.hpp"

namespace gridtune::detail {

/// Does one join whose groups each have at most `mostForStrips` entries.
template <int Dim, class Scalar, class Kernel, class Match>
class Sweep {
public:
    using Blocks = BlockSearch<Dim, Scalar, Kernel, Match>;

    Sweep(const Join<Dim, Scalar>& join, Blocks& blocks)
        : m_join(join), m_blocks(blocks), m_frame(Kernel::run([&] { return LocalFrame<Dim, Scalar>(join); }))
    {
    }

    bool isBlurred() const { return m_frame.isBlurred(); }

    void run()
    {
        m_blocks.expectRows(m_join.rows.entries);
        if constexpr (std::same_as<Match, Pair>) {
            if (m_join.isWithinGroup()) {
                searchWithin(m_blocks.roomFor(m_join.rows.size()));
                return;
            }
        }
        const Range both = m_blocks.roomFor(m_join.rows.size() + m_join.columns.size());
        const Range rows{both.first, m_join.rows.size()};
        searchBetween(rows, {rows.end(), m_join.columns.size()});
    }

private:
    /// What a block of sorted columns covers.
    struct Band {
        std::size_t endOfRows;
        bool isOrdered; ///< False if one strip holds the block and more. A strip's entries are in no order.
    };

    /// A plain array of spans would first be zeroed.
    union Unsorted {
        Unsorted() {} // NOLINT(modernize-use-equals-default): that would delete it.
        std::array<Span<Dim>, mostForStrips> spans;
    };

    void searchWithin(Range all)
    {
        if (all.size < leastForStrips) {
            take(m_join.rows, all, nullptr);
            m_blocks.compareWithin(all, 0);
            return;
        }
        Strips<Dim> strips = m_frame.stripsForRows(all.size);
        take(m_join.rows, all, &strips);
        // Worked out ahead, so that no block waits to learn how many rows it has.
        std::array<Band, mostForStrips / blockSize> bands;
        const std::size_t count = (all.size + blockSize - 2) / blockSize;
        Kernel::run([&] {
            for (std::size_t index = 0; index < count; ++index) {
                const Range block = all.from(all.first + index * blockSize, blockSize);
                bands[index] = {strips.endOfStartsBy(lastEndOf(block)),
                                strips.endOfStartsBy(spanAt(block.first).min[0]) <= block.end()};
            }
        });
        for (std::size_t index = 0; index < count; ++index) {
            const Range block = all.from(all.first + index * blockSize, blockSize);
            m_blocks.compare(block, {block.first + 1, bands[index].endOfRows - block.first - 1},
                             bands[index].isOrdered ? PairFilter::Columns::Behind
                                                    : PairFilter::Columns::Earlier);
        }
    }

    void searchBetween(Range rows, Range columns)
    {
        if (m_join.smallerSize() < leastForStrips) {
            take(m_join.rows, rows, nullptr);
            take(m_join.columns, columns, nullptr);
            for (std::size_t first = columns.first; first < columns.end(); first += blockSize)
                m_blocks.compare(columns.from(first, blockSize), rows, PairFilter::Columns::All);
            return;
        }
        Strips<Dim> rowStrips = m_frame.stripsForRows(rows.size);
        Strips<Dim> columnStrips = m_frame.stripsForColumns(columns.size);
        take(m_join.rows, rows, &rowStrips);
        take(m_join.columns, columns, &columnStrips);
        std::size_t firstRow = rows.first;
        for (std::size_t first = columns.first; first < columns.end(); first += blockSize) {
            const Range block = columns.from(first, blockSize);
            const std::size_t strip = columnStrips.stripOf(spanAt(first).min[0]);
            while (firstRow < rows.end() && columnStrips.stripOf(spanAt(firstRow).max[0]) < strip)
                ++firstRow;
            if (const std::size_t end = rowStrips.endOfStartsBy(lastEndOf(block)); end > firstRow)
                m_blocks.compare(block, {firstRow, end - firstRow}, PairFilter::Columns::All);
        }
    }

    const Span<Dim>& spanAt(std::size_t place) const { return m_blocks.gathered().spans[place]; }

    /// A last block that is not full is taken to reach all the way.
    int lastEndOf(Range block) const
    {
        return block.size < blockSize ? latticeSteps - 1
                                      : Kernel::lastEndOf(m_blocks.gathered().spansFrom(block.first));
    }

    /// Copies a group to `places`, sorted if there are `strips`.
    GRIDTUNE_NOINLINE void take(const Group<Dim, Scalar>& group, Range places, Strips<Dim>* strips)
    {
        Gathered<Dim>& gathered = m_blocks.gathered();
        Kernel::run([&] {
            if (strips != nullptr) {
                Unsorted unsorted;
                m_frame.gather(group, unsorted.spans.data());
                strips->sort(group.entries, unsorted.spans.data(), gathered, places.first);
            } else {
                m_frame.gather(group, &gathered.spans[places.first]);
                std::ranges::copy(group.entries, &gathered.entries[places.first]);
            }
        });
        for (int axis = 0; axis < Dim; ++axis) {
            if (const std::optional<Scalar> floor = m_join.floor[axis]) {
                for (Entry& entry : std::span(gathered.entries).subspan(places.first, places.size))
                    entry = entry.withoutStarts(
                        static_cast<unsigned>(group.boxes[entry.id()].min[axis] < *floor) << axis);
            }
        }
    }

    const Join<Dim, Scalar>& m_join;
    Blocks& m_blocks;
    LocalFrame<Dim, Scalar> m_frame;
};

} // namespace gridtune::detail
