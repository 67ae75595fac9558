#include "tests/benchmarks/queries/insertion_order.hpp"
#include "tests/benchmarks/queries/peer_index.hpp"

#include <box2d/b2_dynamic_tree.h>

namespace gridtune::benchmark::queries {
namespace {

b2Vec2 b2VecOf(const Vec2& point)
{
    return {point.x, point.y};
}

class Box2dTree {
public:
    static constexpr bool findsOnlyOverlaps = false;
    static constexpr bool castsInOrder = false;

    /// The tree balances itself, and `RebuildBottomUp` takes cubic time.
    Box2dTree(const Scene& scene, Insertion insertion) : m_objects(objectsInOrder(scene, insertion))
    {
        // The tree grows each box to leave it room to move, which these do not need.
        constexpr Vec2 inset{b2_aabbExtension - rayMargin, b2_aabbExtension - rayMargin};
        for (Object& object : m_objects)
            m_tree.CreateProxy({b2VecOf(object.box.min + inset), b2VecOf(object.box.max - inset)}, &object);
    }

    template <class Visit>
    void query(const Box2& box, const Visit& visit) const
    {
        const Callback<Visit> callback{m_tree, visit};
        m_tree.Query(&callback, {b2VecOf(box.min), b2VecOf(box.max)});
    }

    template <class Visit>
    void cast(const Point& from, const Point& to, const Visit& visit) const
    {
        const Callback<Visit> callback{m_tree, visit};
        m_tree.RayCast(&callback, {b2VecOf(narrowed(from)), b2VecOf(narrowed(to)), 1});
    }

private:
    template <class Visit>
    struct Callback {
        const b2DynamicTree& tree;
        const Visit& visit;

        auto visitProxy(int proxy) const
        {
            const auto& object = *static_cast<const Object*>(tree.GetUserData(proxy));
            return visit(object.id, object.box);
        }

        // NOLINTBEGIN(readability-identifier-naming): Box2D calls these.
        bool QueryCallback(int proxy) const
        {
            visitProxy(proxy);
            return true;
        }

        float RayCastCallback(const b2RayCastInput& /*input*/, int proxy) const
        {
            return static_cast<float>(std::min(visitProxy(proxy), 1.0));
        }
        // NOLINTEND(readability-identifier-naming)
    };

    b2DynamicTree m_tree;
    std::vector<Object> m_objects;
};

} // namespace

Library box2dLibrary()
{
    return {"Box2D", setupsByInsertion<PeerIndex<Box2dTree>>()};
}

} // namespace gridtune::benchmark::queries
