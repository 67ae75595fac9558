#pragma once

#include "leaf_spans.hpp"
#include "root_choice.hpp"
#include "tree.hpp"

#include <atomic>
#include <memory>
#include <mutex>

namespace gridtune::detail {

/// The objects' boxes, and the lattice and the tree that find them. The caller checks ids, boxes and layers.
///
/// Edits leave the tree to the next reader, which may be a const query on any thread. The tree that is
/// searched has the setting's cells unless those would be slow: its root may follow the objects, and it may
/// split a crowded leaf. The setting's cells are then built apart, and only for whoever asks to see them.
template <int Dim, class Scalar>
class SpatialIndex {
public:
    using Box = gridtune::Box<Dim, Scalar>;

    SpatialIndex() = default;
    SpatialIndex& operator=(const SpatialIndex&) = delete;

    /// Another thread may be reading `other`, so that is settled first.
    SpatialIndex(const SpatialIndex& other)
        : m_boxes(other.m_boxes), m_world(other.m_world), m_rules(other.m_rules)
    {
        other.settle();
        m_search = other.m_search;
    }

    bool contains(Id id) const { return m_search.tree.contains(id); }
    Layer layerOf(Id id) const { return m_search.tree.slotsById()[id].layer; }
    /// By id. An unused id may have any box.
    const std::vector<Box>& boxes() const { return m_boxes; }
    const std::optional<Box>& world() const { return m_world; }

    /// Brings the tree up to date with the edits. Several threads may call it at once.
    void settle() const
    {
        if (m_isBehind.load(std::memory_order_acquire)) [[unlikely]]
            catchUp();
    }

    // What a search reads. Call `settle` first.
    const Lattice<Dim, Scalar>& lattice() const { return m_search.lattice; }
    const Tree<Dim>& tree() const { return m_search.tree; }
    const LeafSpans<Dim>& leafSpans() const { return m_search.leafSpans; }

    /// A search for pairs reorders the leaves in every frame, and has better uses for the copies' memory.
    Tree<Dim>& treeToOrder()
    {
        m_search.leafSpans.retire();
        return m_search.tree;
    }

    /// The box that the setting's cells divide.
    const Box& rootOfSetting() const
    {
        if (m_world)
            return *m_world;
        settle();
        return m_search.root;
    }

    /// The cells that the setting asks for. Several threads may call it at once.
    const Tree<Dim>& treeOfSetting() const
    {
        settle();
        const std::scoped_lock lock(m_mutex);
        if (m_search.root == rootOfSetting() && !m_search.tree.hasCrowdSplits()) {
            m_shown.reset();
            return m_search.tree;
        }
        if (!m_shown || !m_isShownCurrent)
            buildShown();
        return *m_shown;
    }

    /// The settings must be valid.
    void configure(const Settings<Dim, Scalar>& settings)
    {
        m_rules = TreeRules::of(settings);
        const auto world = settings.world == Box{} ? std::nullopt : std::optional(settings.world);
        if (std::exchange(m_world, world) != world)
            setRoot(world.value_or(m_search.root));
        setRules();
        noteEdits(0);
    }

    template <class Kernel>
    void insert(Kernel kernel, Id id, const Box& box, Layer layer)
    {
        extend(m_boxes, id + 1);
        m_boxes[id] = box;
        kernel.run([&] {
            kernel.forEachSpan(m_search.lattice, std::span<const Box, 1>(&box, 1),
                               [&](std::size_t /*index*/, const Span<Dim>& span) {
                                   m_search.tree.objects().insert(id, span, layer);
                               });
        });
        noteEdits(1);
    }

    /// The boxes are for the ids from `first` on, which need not be in use.
    template <class Kernel, std::size_t Count>
    void move(Kernel kernel, Id first, std::span<const Box, Count> moved)
    {
        kernel.run([&] {
            // A copy of a pointer stays in a register, where a vector would be read again for each box.
            const auto storeOne = [first, moved, stored = m_boxes.data(),
                                   moveSpan = m_search.tree.objects().mover()](std::size_t index,
                                                                               const Span<Dim>& span) {
                stored[first + index] = moved[index];
                moveSpan(first + index, span);
            };
            kernel.forEachSpan(m_search.lattice, moved, storeOne);
        });
        noteEdits(moved.size());
    }

    void setLayer(Id id, Layer layer)
    {
        m_search.tree.objects().setLayer(id, layer);
        noteEdits(1);
    }

    void remove(Id id)
    {
        m_search.tree.objects().remove(id);
        noteEdits(1);
    }

    /// Keeps the memory and the settings.
    void clear()
    {
        m_search.tree.objects().clear();
        m_boxes.clear();
        setRules();
        noteEdits(0);
    }

private:
    struct SearchTree {
        Box root{{}, {Scalar(1), Scalar(1)}};
        Lattice<Dim, Scalar> lattice{root};
        Tree<Dim> tree;
        LeafSpans<Dim> leafSpans;
        std::size_t editsSinceChoice = 0; ///< Since the root was last chosen.
        std::size_t updatesAtCap = 0;     ///< Since a cap left no room for more than the setting's splits.
    };

    /// Fewer are quick to search wherever they are, so their grid keeps to its world.
    static constexpr std::size_t leastToFollow = 256;

    void noteEdits(std::size_t count)
    {
        m_search.editsSinceChoice += count;
        m_isBehind.store(true, std::memory_order_relaxed);
    }

    GRIDTUNE_NOINLINE void catchUp() const
    {
        const std::scoped_lock lock(m_mutex);
        if (!m_isBehind.load(std::memory_order_relaxed))
            return;
        if (isChoiceDue())
            chooseRoot();
        const bool rebuilds = m_search.tree.objects().needsRebuild();
        updateTree();
        if (rebuilds)
            m_search.leafSpans.copyFrom(m_search.tree);
        else
            m_search.leafSpans.outdate();
        m_isShownCurrent = false;
        m_isBehind.store(false, std::memory_order_release);
    }

    /// The caps are for the setting's cells, so the splits that the search adds give way to them. Those are
    /// tried again at doubling intervals, which costs little however long the cap lasts.
    void updateTree() const
    {
        Tree<Dim>& tree = m_search.tree;
        std::size_t& updatesAtCap = m_search.updatesAtCap;
        if (updatesAtCap != 0 && !std::has_single_bit(updatesAtCap)) {
            ++updatesAtCap;
            tree.update();
            return;
        }
        if (updatesAtCap != 0)
            tree.setRules(searchRules());
        tree.update();
        updatesAtCap = tree.shapeStatus() == Status::Ok ? 0 : updatesAtCap + 1;
        if (updatesAtCap != 0) {
            tree.setRules(m_rules);
            tree.update();
        }
    }

    /// It is due after 8 edits an object, or once one object in 16 has changed cells. That keeps its cost
    /// small beside theirs. Sparse ids take longer to sample.
    bool isChoiceDue() const
    {
        const ObjectTable<Dim>& objects = m_search.tree.objects();
        m_search.editsSinceChoice += 128 * objects.log().size();
        return objects.needsRebuild() ||
               m_search.editsSinceChoice >= std::max(8 * objects.count(), m_boxes.size());
    }

    void chooseRoot() const
    {
        m_search.editsSinceChoice = 0;
        const ObjectTable<Dim>& objects = m_search.tree.objects();
        const Box root = m_world && objects.count() < leastToFollow
                             ? *m_world
                             : RootChoice<Dim, Scalar>(objects, m_boxes).best(m_world, m_search.root);
        if (root != m_search.root) {
            setRoot(root);
            setRules();
        }
    }

    void setRoot(const Box& root) const
    {
        m_search.root = root;
        m_search.lattice = Lattice<Dim, Scalar>(root);
        m_search.tree.objects().requestRebuild();
        const auto moveSpan = m_search.tree.objects().mover();
        for (Id id = 0; id < m_boxes.size(); ++id) {
            if (contains(id))
                moveSpan(id, m_search.lattice.spanOf(m_boxes[id]));
        }
    }

    void setRules() const
    {
        m_search.updatesAtCap = 0;
        m_search.tree.setRules(searchRules());
    }

    /// A root that is larger than the world has more levels, so that its cells can be as small.
    TreeRules searchRules() const
    {
        TreeRules rules = m_rules.withCrowdLimit();
        const Scalar worldSide = halfSideOf(m_world.value_or(m_search.root));
        Scalar side = halfSideOf(m_search.root);
        for (; side > worldSide && rules.maxDepth < largestDepth; ++rules.maxDepth)
            side /= 2;
        return rules;
    }

    void buildShown() const
    {
        if (!m_shown)
            m_shown = std::make_unique<Tree<Dim>>();
        Tree<Dim>& shown = *m_shown;
        const Lattice<Dim, Scalar> lattice(rootOfSetting());
        shown.objects().clear();
        for (Id id = 0; id < m_boxes.size(); ++id) {
            if (contains(id))
                shown.objects().insert(id, lattice.spanOf(m_boxes[id]), layerOf(id));
        }
        shown.setRules(m_rules);
        shown.update();
        m_isShownCurrent = true;
    }

    std::vector<Box> m_boxes;
    std::optional<Box> m_world;
    TreeRules m_rules; ///< The setting's.

    // A const call changes these only while it holds the mutex, and before any reader can be using them.
    mutable std::mutex m_mutex;
    mutable std::atomic<bool> m_isBehind = true;
    mutable SearchTree m_search;
    mutable std::unique_ptr<Tree<Dim>> m_shown; ///< The setting's cells, where the search has others.
    mutable bool m_isShownCurrent = false;
};

} // namespace gridtune::detail
