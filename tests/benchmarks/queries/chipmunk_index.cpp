#include "tests/benchmarks/queries/insertion_order.hpp"
#include "tests/benchmarks/queries/peer_index.hpp"

#include <chipmunk/chipmunk.h>
#include <fmt/format.h>

namespace gridtune::benchmark::queries {
namespace {

cpBB cpBoundsOf(const Box2& box)
{
    return {box.min.x, box.min.y, box.max.x, box.max.y};
}

cpBB grownBoundsOf(void* object)
{
    constexpr Vec2 margin{rayMargin, rayMargin};
    const Box2& box = static_cast<const Object*>(object)->box;
    return cpBoundsOf({box.min - margin, box.max + margin});
}

/// The hash walks the wrong cells from a start that is exactly on a cell's edge. No float is after this
/// shift.
cpVect offCellEdges(const Point& point)
{
    constexpr double shift = 1e-9;
    return {point.x + shift, point.y + shift};
}

template <class Visit>
auto visitObject(void* visit, void* object)
{
    const auto& [box, id] = *static_cast<const Object*>(object);
    return (*static_cast<Visit*>(visit))(id, box);
}

/// Either of Chipmunk's two structures, which share an interface.
class ChipmunkStructure {
public:
    static constexpr bool findsOnlyOverlaps = false;
    static constexpr bool castsInOrder = true;

    /// The spatial hash.
    ChipmunkStructure(const Scene& scene, int cellSize, int bucketsPerObject)
        : m_index(cpSpaceHashNew(cellSize, bucketsPerObject * scene.recipe.objects, grownBoundsOf, nullptr))
    {
        insertAll(scene);
    }

    /// The tree. As the static half of two, it keeps no list of its overlapping pairs.
    explicit ChipmunkStructure(const Scene& scene)
        : m_index(cpBBTreeNew(grownBoundsOf, nullptr)),
          m_dynamicHalf(cpBBTreeNew(grownBoundsOf, m_index.get()))
    {
        insertAll(scene);
        cpBBTreeOptimize(m_index.get());
    }

    template <class Visit>
    void query(const Box2& box, Visit visit) const
    {
        const auto callback = [](void* erased, void* object, cpCollisionID collision, void* /*data*/) {
            visitObject<Visit>(erased, object);
            return collision;
        };
        cpSpatialIndexQuery(m_index.get(), &visit, cpBoundsOf(box), callback, nullptr);
    }

    template <class Visit>
    void cast(const Point& from, const Point& to, Visit visit) const
    {
        const auto callback = [](void* erased, void* object, void* /*data*/) {
            return visitObject<Visit>(erased, object);
        };
        cpSpatialIndexSegmentQuery(m_index.get(), &visit, offCellEdges(from), offCellEdges(to), 1, callback,
                                   nullptr);
    }

private:
    struct Free {
        void operator()(cpSpatialIndex* index) const { cpSpatialIndexFree(index); }
    };

    void insertAll(const Scene& scene)
    {
        m_objects = objectsInOrder(scene, Insertion::ZOrder);
        for (Object& object : m_objects)
            cpSpatialIndexInsert(m_index.get(), &object, object.id);
    }

    std::vector<Object> m_objects;
    std::unique_ptr<cpSpatialIndex, Free> m_index;
    std::unique_ptr<cpSpatialIndex, Free> m_dynamicHalf;
};

} // namespace

Library chipmunkLibrary()
{
    using Built = PeerIndex<ChipmunkStructure>;
    const std::vector families{Family::Overlap, Family::Ray};
    Library library{"Chipmunk", {setupOf<Built>("tree", families)}};
    for (const int cellSize : {3, 5, 8, 16, 32}) {
        for (const int buckets : {3, 10}) {
            const std::string name = fmt::format("cells of {}, {} buckets an object", cellSize, buckets);
            library.setups.push_back(setupOf<Built>(name, families, cellSize, buckets));
        }
    }
    return library;
}

} // namespace gridtune::benchmark::queries
