#include "tests/benchmarks/peers/dynamic_tree.hpp"
#include "tests/benchmarks/peers/entrants.hpp"

#include <box2d/b2_dynamic_tree.h>

#include <bit>

namespace gridtune::benchmark {
namespace {

b2AABB aabbOf(const Box2& box)
{
    return {{box.min.x, box.min.y}, {box.max.x, box.max.y}};
}

template <class Visit>
struct Visitor {
    const b2DynamicTree& tree;
    const Visit& visit;

    bool QueryCallback(int proxy) const // NOLINT(readability-identifier-naming): Box2D calls it.
    {
        visit(static_cast<Id>(std::bit_cast<std::uintptr_t>(tree.GetUserData(proxy))));
        return true;
    }
};

class Box2dTree {
public:
    Box2 insert(Id id, const Box2& box)
    {
        m_proxies.emplace_back();
        return createProxy(id, box);
    }

    /// `MoveProxy` does the same, after tests that the pair cache has made already.
    Box2 move(Id id, const Box2& box)
    {
        m_tree.DestroyProxy(m_proxies[id]);
        return createProxy(id, box);
    }

    /// The tree balances itself, and `RebuildBottomUp` takes cubic time.
    void optimize() {}

    template <class Visit>
    void query(const Box2& box, const Visit& visit) const
    {
        const Visitor<Visit> visitor{m_tree, visit};
        m_tree.Query(&visitor, aabbOf(box));
    }

    /// The tree cannot be searched against itself, so each box queries it.
    void findPairs(std::span<const Box2> boxes, PairWriter& writer) const
    {
        for (const Id id : inSpatialOrder(boxes))
            query(boxes[id],
                  [&](Id other) { writer.add({id, other}, id < other && meet(boxes[id], boxes[other])); });
    }

private:
    Box2 createProxy(Id id, const Box2& box)
    {
        m_proxies[id] = m_tree.CreateProxy(aabbOf(box), std::bit_cast<void*>(std::uintptr_t{id}));
        const auto& [min, max] = m_tree.GetFatAABB(m_proxies[id]);
        return {{min.x, min.y}, {max.x, max.y}};
    }

    b2DynamicTree m_tree;
    std::vector<int> m_proxies;
};

} // namespace

Entrant<2> box2dTree(Coherence coherence)
{
    return dynamicTree<2, Box2dTree>("Box2D", coherence);
}

} // namespace gridtune::benchmark
