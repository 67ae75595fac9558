#pragma once

#include "kernel.hpp"
#include "tree.hpp"

#include <gridtune/grid.hpp>

namespace gridtune::detail {

/// Finds the overlapping pairs in each leaf. It holds only scratch space, kept between frames.
///
/// A leaf is cut into blocks of 64 columns, and each entry is a row against the columns before it.
template <int Dim, class Scalar>
class PairFinder {
public:
    struct Job {
        const Tree<Dim>& tree;
        const std::vector<Box<Dim, Scalar>>& boxes;
        const LayerMatrix& layers;
        std::size_t maxPairs;
        std::vector<Pair>& pairs;
    };

    /// False if it stopped at `maxPairs`.
    bool run(const Job& job)
    {
        m_layered = job.layers != LayerMatrix();
        m_pendingCount = 0;
        bool complete = true;
        // Inner and unused nodes have no entries, so a plain scan of the pool visits just the leaves.
        for (NodeIndex node = 0; node < job.tree.poolSize() && complete; ++node) {
            const std::span<const Entry> leaf = job.tree.entries(node);
            for (std::size_t first = 0; first + 1 < leaf.size() && complete; first += blockSize)
                complete = testBlock(job, leaf.subspan(first));
        }
        return complete && flush(job);
    }

private:
    /// The columns that one row overlaps, waiting to become pairs.
    struct Pending {
        std::uint64_t mask = 0;
        const Entry* columns = nullptr;
        Id row = 0;
    };

    /// Tests the first 64 of `entries` against all that follow each of them.
    bool testBlock(const Job& job, std::span<const Entry> entries)
    {
        gather(job, entries.first(std::min<std::size_t>(entries.size(), blockSize)));
        for (std::size_t row = 1; row < entries.size(); ++row) {
            const Entry entry = entries[row];
            const auto count = static_cast<unsigned>(std::min<std::size_t>(row, blockSize));
            std::uint64_t mask = m_ownedWith[entry.starts()] & ~std::uint64_t{0} >> (blockSize - count);
            if (m_layered)
                mask &= columnsIn(job.layers.maskOf(job.tree.slots()[entry.id()].layer));
            if (mask == 0)
                continue;
            mask &= overlapMask(job.boxes[entry.id()], m_columns, count);
            m_pending[m_pendingCount] = {mask, entries.data(), entry.id()};
            m_pendingCount += static_cast<std::size_t>(mask != 0);
            if (m_pendingCount == m_pending.size() && !flush(job))
                return false;
        }
        return true;
    }

    void gather(const Job& job, std::span<const Entry> block)
    {
        std::array<std::uint64_t, Dim> starting{};
        for (unsigned column = 0; column < block.size(); ++column) {
            m_columns.set(column, job.boxes[block[column].id()]);
            for (int axis = 0; axis < Dim; ++axis)
                starting[axis] |= std::uint64_t{block[column].starts() >> axis & 1U} << column;
        }
        for (unsigned starts = 0; starts < m_ownedWith.size(); ++starts) {
            m_ownedWith[starts] = ~std::uint64_t{0};
            for (int axis = 0; axis < Dim; ++axis)
                m_ownedWith[starts] &= (starts >> axis & 1U) != 0 ? ~std::uint64_t{0} : starting[axis];
        }
        if (m_layered)
            gatherLayers(job, block);
    }

    void gatherLayers(const Job& job, std::span<const Entry> block)
    {
        for (; m_presentLayers != 0; m_presentLayers &= m_presentLayers - 1)
            m_columnsOfLayer[std::countr_zero(m_presentLayers)] = 0;
        for (unsigned column = 0; column < block.size(); ++column) {
            const Layer layer = job.tree.slots()[block[column].id()].layer;
            m_presentLayers |= 1U << layer;
            m_columnsOfLayer[layer] |= std::uint64_t{1} << column;
        }
    }

    std::uint64_t columnsIn(std::uint32_t layers) const
    {
        std::uint64_t columns = 0;
        for (std::uint32_t rest = layers & m_presentLayers; rest != 0; rest &= rest - 1)
            columns |= m_columnsOfLayer[std::countr_zero(rest)];
        return columns;
    }

    /// Pops one bit from every pending mask, drops the empty masks, and repeats. A loop over the
    /// bits of each mask in turn would mispredict its exit about once a mask.
    bool flush(const Job& job)
    {
        while (m_pendingCount > 0) {
            const std::size_t written = job.pairs.size();
            const std::size_t count = std::min(m_pendingCount, job.maxPairs - written);
            job.pairs.resize(written + count);
            std::size_t kept = 0;
            for (std::size_t i = 0; i < count; ++i) {
                Pending pending = m_pending[i];
                const Id column = pending.columns[std::countr_zero(pending.mask)].id();
                job.pairs[written + i] = {std::min(pending.row, column), std::max(pending.row, column)};
                pending.mask &= pending.mask - 1;
                m_pending[kept] = pending;
                kept += static_cast<std::size_t>(pending.mask != 0);
            }
            if (count < m_pendingCount)
                return false;
            m_pendingCount = kept;
        }
        return true;
    }

    Columns<Dim, Scalar> m_columns;
    /// For a row with these start bits, the columns whose pair with it belongs to this leaf.
    std::array<std::uint64_t, 1U << Dim> m_ownedWith{};
    bool m_layered = false;
    std::uint32_t m_presentLayers = 0;
    std::array<std::uint64_t, maxLayers> m_columnsOfLayer{};
    std::array<Pending, 512> m_pending{};
    std::size_t m_pendingCount = 0;
};

} // namespace gridtune::detail
