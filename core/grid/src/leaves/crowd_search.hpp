#pragma once

#include "cut.hpp"
#include "sweep.hpp"

namespace gridtune::detail {

/// Does joins of any size, in leaves that are large or whose steps are too coarse.
///
/// It cuts a join by the boxes themselves until a `Sweep` can take each part. The parts are made by
/// reordering the groups, so a huge leaf needs no more memory than a large one.
template <int Dim, class Scalar, class Kernel, class Match>
class CrowdSearch {
public:
    using Join = detail::Join<Dim, Scalar>;
    using Group = detail::Group<Dim, Scalar>;

    explicit CrowdSearch(BlockSearch<Dim, Scalar, Kernel, Match>& blocks) : m_blocks(blocks) {}

    void run(const Join& join)
    {
        // The parts differ from frame to frame, and a larger one must not allocate.
        m_blocks.gathered().makeRoomFor(
            std::min(join.rows.size(), mostForStrips) +
            (join.isWithinGroup() ? 0 : std::min(join.columns.size(), mostForStrips)));
        search(join);
    }

private:
    void search(const Join& join)
    {
        if (join.smallerSize() == 0 || m_blocks.hasOverflowed())
            return;
        if (join.largerSize() <= mostForStrips) {
            Sweep<Dim, Scalar, Kernel, Match> sweep(join, m_blocks);
            if (!sweep.isBlurred() || join.largerSize() <= blockSize || !searchEachSideOfCut(join))
                sweep.run();
        } else if (join.smallerSize() < leastForStrips || !searchEachSideOfCut(join)) {
            searchInHalves(join);
        }
    }

    /// False, with nothing done, if no cut helps.
    bool searchEachSideOfCut(const Join& join)
    {
        const auto cut = Cut<Dim, Scalar>::bestFor(join);
        if (!cut)
            return false;
        Join below = join;
        below.rows = cut->partBelow(join.rows);
        below.columns = join.isWithinGroup() ? below.rows : cut->partBelow(join.columns);
        search(below);

        Join above = join;
        above.rows = cut->partAbove(join.rows, below.rows);
        above.columns = join.isWithinGroup() ? above.rows : cut->partAbove(join.columns, below.columns);
        above.floor[cut->axis] = std::max(join.floor[cut->axis].value_or(cut->at), cut->at);
        search(above);
        return true;
    }

    /// Halves the longer list, wherever its boxes are.
    void searchInHalves(const Join& join)
    {
        const bool byRows = join.rows.size() >= join.columns.size();
        const Group& larger = byRows ? join.rows : join.columns;
        const std::array halves{larger.before(larger.size() / 2), larger.from(larger.size() / 2)};
        for (const Group& half : halves)
            search({byRows ? half : join.rows, byRows && !join.isWithinGroup() ? join.columns : half,
                    join.floor});
        if (join.isWithinGroup())
            search({halves[0], halves[1], join.floor});
    }

    BlockSearch<Dim, Scalar, Kernel, Match>& m_blocks;
};

} // namespace gridtune::detail
