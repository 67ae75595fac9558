#include "tests/benchmarks/peers/entrants.hpp"
#include "tests/benchmarks/peers/rebuilder.hpp"

#include <chipmunk/chipmunk.h>

namespace gridtune::benchmark {
namespace {

struct Item {
    Box2 box;
    Id id = 0;
};

cpBB boundsOf(void* item)
{
    const Box2& box = static_cast<const Item*>(item)->box;
    return {box.min.x, box.min.y, box.max.x, box.max.y};
}

/// The hash reports whatever shares a bucket, once, and leaves the boxes to its caller.
cpCollisionID testPair(void* first, void* second, cpCollisionID collision, void* writer)
{
    const Item& a = *static_cast<const Item*>(first);
    const Item& b = *static_cast<const Item*>(second);
    static_cast<PairWriter*>(writer)->add({a.id, b.id}, meet(a.box, b.box));
    return collision;
}

class ChipmunkHash {
public:
    ChipmunkHash(const Cast& /*cast*/, const Tuning& tuning)
        : m_cell(tuning[0]), m_bucketsPerObject(tuning[1])
    {
    }

    /// `findPairs` hashes as it goes, so the hashing is left to whichever call comes next.
    void rebuild(const Group<2>& group)
    {
        m_items.resize(group.size());
        for (Id id = group.first; id < group.end; ++id)
            m_items[id - group.first] = {group.boxes[id], id};
        if (!m_hash)
            createHash();
        m_isHashed = false;
    }

    void findPairs(PairWriter& writer)
    {
        cpSpatialIndexReindexQuery(m_hash.get(), testPair, &writer);
        m_isHashed = true;
    }

    void queryAll(const Group<2>& group, PairWriter& writer)
    {
        if (!std::exchange(m_isHashed, true))
            cpSpatialIndexReindex(m_hash.get());
        for (Id id = group.first; id < group.end; ++id) {
            Item item{group.boxes[id], id};
            cpSpatialIndexQuery(m_hash.get(), &item, boundsOf(&item), testPair, &writer);
        }
    }

private:
    void createHash()
    {
        const auto buckets = static_cast<int>(m_bucketsPerObject * static_cast<float>(m_items.size()));
        m_hash.reset(cpSpaceHashNew(m_cell, buckets, boundsOf, nullptr));
        for (Item& item : m_items)
            cpSpatialIndexInsert(m_hash.get(), &item, item.id);
    }

    float m_cell;
    float m_bucketsPerObject;
    std::vector<Item> m_items;
    std::unique_ptr<cpSpatialIndex, decltype(&cpSpatialIndexFree)> m_hash{nullptr, cpSpatialIndexFree};
    bool m_isHashed = false;
};

} // namespace

Entrant<2> chipmunkHash()
{
    return {"Chipmunk",
            History::None,
            {{"cell", {2, 1.5, 3, 4, 6}}, {"buckets an object", {4, 2, 10, 30}}},
            start<Rebuilder<2, ChipmunkHash>>};
}

} // namespace gridtune::benchmark
