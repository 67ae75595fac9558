#include "tests/benchmarks/queries/insertion_order.hpp"
#include "tests/benchmarks/queries/peer_index.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include <bit>

namespace gridtune::benchmark::queries {
namespace {

btVector3 btVectorOf(const Vec2& point)
{
    return {point.x, point.y, 0};
}

btDbvtVolume volumeOf(const Box2& box)
{
    return btDbvtVolume::FromMM(btVectorOf(box.min), btVectorOf(box.max));
}

template <class Visit>
struct LeafVisitor final : btDbvt::ICollide {
    const Visit& visit;

    explicit LeafVisitor(const Visit& toCall) : visit(toCall) {}

    using ICollide::Process;
    void Process(const btDbvtNode* leaf) override
    {
        const btVector3& min = leaf->volume.Mins();
        const btVector3& max = leaf->volume.Maxs();
        visit(static_cast<Id>(std::bit_cast<std::uintptr_t>(leaf->data)),
              Box2{{min.x(), min.y()}, {max.x(), max.y()}});
    }
};

class BulletTree {
public:
    static constexpr bool findsOnlyOverlaps = true;
    static constexpr bool castsInOrder = false;

    BulletTree(const Scene& scene, Insertion insertion)
    {
        for (const auto& [box, id] : objectsInOrder(scene, insertion))
            m_tree.insert(volumeOf(box), std::bit_cast<void*>(std::uintptr_t{id}));
        m_tree.optimizeTopDown(8); // Groups of this many leaves are joined bottom-up, in cubic time.
    }

    template <class Visit>
    void query(const Box2& box, const Visit& visit)
    {
        LeafVisitor<Visit> visitor(visit);
        m_tree.collideTVNoStackAlloc(m_tree.m_root, volumeOf(box), m_stack, visitor);
    }

    /// The call that Bullet's own broadphase makes. It cannot be clipped.
    template <class Visit>
    void cast(const Point& from, const Point& to, const Visit& visit)
    {
        const Vec2 inverse = narrowed({1 / (to.x - from.x), 1 / (to.y - from.y)});
        std::array<unsigned, 3> signs{inverse.x < 0 ? 1U : 0U, inverse.y < 0 ? 1U : 0U, 0U};
        const btVector3 margin(rayMargin, rayMargin, rayMargin);
        LeafVisitor<Visit> visitor(visit);
        m_tree.rayTestInternal(m_tree.m_root, btVectorOf(narrowed(from)), btVectorOf(narrowed(to)),
                               {inverse.x, inverse.y, BT_LARGE_FLOAT}, signs.data(), 1, -margin, margin,
                               m_stack, visitor);
    }

private:
    btDbvt m_tree;
    btNodeStack m_stack;
};

} // namespace

Library bulletLibrary()
{
    return {"Bullet", setupsByInsertion<PeerIndex<BulletTree>>()};
}

} // namespace gridtune::benchmark::queries
