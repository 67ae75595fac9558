#include "tests/benchmarks/peers/dynamic_tree.hpp"
#include "tests/benchmarks/peers/entrants.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include <bit>

namespace gridtune::benchmark {
namespace {

btDbvtVolume volumeOf(const Box2& box)
{
    return btDbvtVolume::FromMM({box.min.x, box.min.y, 0}, {box.max.x, box.max.y, 0});
}

btDbvtVolume volumeOf(const Box3& box)
{
    return btDbvtVolume::FromMM({box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z});
}

template <int Dim>
Box<Dim, float> withMargin(Box<Dim, float> box)
{
    for (int axis = 0; axis < Dim; ++axis) {
        box.min[axis] -= fatMargin;
        box.max[axis] += fatMargin;
    }
    return box;
}

Id idOf(const btDbvtNode* leaf)
{
    return static_cast<Id>(std::bit_cast<std::uintptr_t>(leaf->data));
}

template <class Visit>
class Visitor final : public btDbvt::ICollide {
public:
    explicit Visitor(const Visit& visit) : m_visit(visit) {}

    using ICollide::Process;
    void Process(const btDbvtNode* leaf) override { m_visit(idOf(leaf)); }

private:
    const Visit& m_visit;
};

/// Keeps the pairs of leaves whose own boxes meet, and not just their margins.
template <int Dim>
class PairVisitor final : public btDbvt::ICollide {
public:
    PairVisitor(std::span<const Box<Dim, float>> boxes, PairWriter& writer) : m_boxes(boxes), m_writer(writer)
    {
    }

    using ICollide::Process;
    void Process(const btDbvtNode* a, const btDbvtNode* b) override
    {
        m_writer.add({idOf(a), idOf(b)}, meet(m_boxes[idOf(a)], m_boxes[idOf(b)]));
    }

private:
    std::span<const Box<Dim, float>> m_boxes;
    PairWriter& m_writer;
};

template <int Dim>
class BulletTree {
public:
    using Box = gridtune::Box<Dim, float>;

    Box insert(Id id, const Box& box)
    {
        const Box fat = withMargin(box);
        m_leaves.push_back(m_tree.insert(volumeOf(fat), std::bit_cast<void*>(std::uintptr_t{id})));
        return fat;
    }

    Box move(Id id, const Box& box)
    {
        const Box fat = withMargin(box);
        btDbvtVolume volume = volumeOf(fat);
        m_tree.update(m_leaves[id], volume);
        return fat;
    }

    /// Groups of up to this many leaves are joined bottom-up, which takes cubic time.
    void optimize() { m_tree.optimizeTopDown(8); }

    template <class Visit>
    void query(const Box& box, const Visit& visit)
    {
        Visitor<Visit> visitor(visit);
        m_tree.collideTVNoStackAlloc(m_tree.m_root, volumeOf(box), m_stack, visitor);
    }

    void findPairs(std::span<const Box> boxes, PairWriter& writer)
    {
        PairVisitor<Dim> visitor(boxes, writer);
        m_tree.collideTTpersistentStack(m_tree.m_root, m_tree.m_root, visitor);
    }

private:
    btDbvt m_tree;
    std::vector<btDbvtNode*> m_leaves;
    btNodeStack m_stack;
};

} // namespace

template <int Dim>
Entrant<Dim> bulletTree(Coherence coherence)
{
    return dynamicTree<Dim, BulletTree<Dim>>("Bullet", coherence);
}

template Entrant<2> bulletTree(Coherence);
template Entrant<3> bulletTree(Coherence);

} // namespace gridtune::benchmark
