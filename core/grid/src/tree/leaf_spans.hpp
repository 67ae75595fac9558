#pragma once

#include "span_lookup.hpp"
#include "tree.hpp"

namespace gridtune::detail {

/// A copy of each leaf's spans, in the order of its entries. Read by id, those of a large grid are all over
/// memory. To keep the copy up to date would cost more than it saves, so it serves only until an edit.
template <int Dim>
class LeafSpans {
public:
    /// After a rebuild, beside which the copy costs little.
    void copyFrom(const Tree<Dim>& tree)
    {
        // Large boxes are in many leaves, and each would take a copy.
        m_isCurrent = !m_isRetired && tree.entryCount() <= 2 * tree.objectCount();
        if (!m_isCurrent)
            return;
        extendScratch(m_firsts, tree.poolSize());
        extendScratch(m_spans, tree.entryCount());
        Span<Dim>* copy = m_spans.data();
        for (NodeIndex node = 0; node < tree.poolSize(); ++node) {
            m_firsts[node] = static_cast<std::uint32_t>(copy - m_spans.data());
            for (const Entry entry : tree.entries(node))
                *copy++ = tree.spans()[entry.id()];
        }
    }

    /// Keeps the memory.
    void outdate() { m_isCurrent = false; }

    /// Frees the memory, and makes no more copies.
    void retire()
    {
        *this = {};
        m_isRetired = true;
    }

    /// For at most `SpanLookup::mostInOrder` entries of a leaf, from its place `first` on.
    SpanLookup<Dim> lookup(const Tree<Dim>& tree, NodeIndex leaf, std::size_t first) const
    {
        return m_isCurrent ? SpanLookup<Dim>::inOrder(m_spans.data() + m_firsts[leaf] + first)
                           : SpanLookup<Dim>{tree.entries(leaf).data() + first, tree.spans().data()};
    }

private:
    std::vector<Span<Dim>> m_spans;
    std::vector<std::uint32_t> m_firsts; ///< By node.
    bool m_isCurrent = false;
    bool m_isRetired = false;
};

} // namespace gridtune::detail
