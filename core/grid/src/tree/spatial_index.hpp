#pragma once

#include "tree.hpp"

namespace gridtune::detail {

/// The objects' boxes, and the lattice and the tree that find them. The caller checks ids, boxes and layers.
template <int Dim, class Scalar>
class SpatialIndex {
public:
    using Box = gridtune::Box<Dim, Scalar>;

    bool contains(Id id) const { return m_tree.contains(id); }
    Layer layerOf(Id id) const { return m_tree.slots()[id].layer; }
    /// By id. An unused id may have any box.
    const std::vector<Box>& boxes() const { return m_boxes; }

    /// Call `settle` before reading these.
    const Lattice<Dim, Scalar>& lattice() const { return m_lattice; }
    const Tree<Dim>& tree() const { return m_tree; }
    Tree<Dim>& treeToOrder() { return m_tree; }

    /// Brings the tree up to date with the edits. Several threads may call it at once.
    void settle() const { m_tree.reshape(); }

    /// The settings must be valid.
    void configure(const Settings<Dim, Scalar>& settings)
    {
        m_tree.setRules({settings.maxDepth, static_cast<std::uint32_t>(settings.cellLimit), settings.maxCells,
                         settings.maxEntries});
        if (const Lattice lattice(settings.world); lattice != m_lattice) {
            m_lattice = lattice;
            m_tree.collapse();
            for (Id id = 0; id < m_boxes.size(); ++id)
                m_tree.mover()(id, m_lattice.spanOf(m_boxes[id]));
        }
    }

    void insert(Id id, const Box& box, Layer layer)
    {
        extend(m_boxes, id + 1);
        m_boxes[id] = box;
        m_tree.insert(id, m_lattice.spanOf(box), layer);
    }

    /// The boxes are for the ids from `first` on, which need not be in use.
    template <class Kernel, std::size_t Count>
    void move(Kernel kernel, Id first, std::span<const Box, Count> moved)
    {
        kernel.run([&] {
            // A copy of a pointer stays in a register, where a vector would be read again for each box.
            const auto storeOne = [first, moved, stored = m_boxes.data(),
                                   moveSpan = m_tree.mover()](std::size_t index, const Span<Dim>& span) {
                stored[first + index] = moved[index];
                moveSpan(first + index, span);
            };
            kernel.forEachSpan(m_lattice, moved, storeOne);
        });
    }

    void setLayer(Id id, Layer layer) { m_tree.setLayer(id, layer); }
    void remove(Id id) { m_tree.remove(id); }

    /// Keeps the memory and the settings.
    void clear()
    {
        const TreeRules rules = m_tree.rules();
        m_tree = {};
        m_tree.setRules(rules);
        m_boxes.clear();
    }

private:
    Lattice<Dim, Scalar> m_lattice{{{}, {Scalar(1), Scalar(1)}}};
    mutable Tree<Dim> m_tree;
    std::vector<Box> m_boxes;
};

} // namespace gridtune::detail
