#include "tests/benchmarks/textbook.hpp"

#include "core/base/stopwatch.hpp"
#include "core/targets/hash/hash_cells.hpp"
#include "core/targets/library/grid_frame.hpp"
#include "core/targets/search_area.hpp"
#include "core/targets/trees/tree_setting.hpp"

#include <unordered_map>

namespace gridtune::benchmark {
namespace {

using Rect = Box<2, float>;
using Rects = std::vector<Rect>;
using IdList = std::vector<Id>;

Rect rectOf(const Bounds& box)
{
    return GridType<2, float>::boxOf(box);
}

Rect widenedBy(const Rect& rect, Vec<2, float> margin)
{
    return {rect.min - margin, rect.max + margin};
}

/// Lists are sorted, so that a search for pairs can stop at its own id.
void addSorted(IdList& list, Id id)
{
    list.insert(list.empty() || list.back() < id ? list.end() : std::ranges::lower_bound(list, id), id);
}

int hitsIn(const IdList& list, const Rects& rects, const Rect& query, Id end)
{
    int hits = 0;
    for (std::size_t index = 0; index < list.size() && list[index] < end; ++index)
        hits += static_cast<int>(overlaps(query, rects[list[index]]));
    return hits;
}

enum class Placement { Points, Classic, Enclosing, Loose };

template <Placement Kind>
class Quadtree {
public:
    Quadtree(const Setting& setting, const Rect& world, const Rects& rects)
        : m_setting(TreeSetting::of(setting)), m_rects(rects), m_root{world}
    {
        for (const Rect& rect : rects) {
            for (int axis = 0; axis < 2; ++axis)
                m_largestHalf[axis] = std::max(m_largestHalf[axis], (rect.max[axis] - rect.min[axis]) / 2);
        }
    }

    void clear() { m_root = {m_root.bounds}; }
    void insert(Id id) { insert(m_root, id); }

    void remove(Id id)
    {
        IdList& list = homeOf(m_root, m_rects[id]).ids;
        list.erase(std::ranges::find(list, id));
    }

    int search(const Rect& query, Id end)
    {
        if (Kind == Placement::Points || Kind == Placement::Loose)
            return searchRange(m_root, query,
                               Kind == Placement::Points ? widenedBy(query, m_largestHalf) : query, end);
        int hits = 0;
        Node* node = &m_root;
        for (; Node* child = childFor(*node, query); node = child)
            hits += hitsIn(node->ids, m_rects, query, ~Id{0});
        return hits +
               (end < m_rects.size() ? hitsIn(node->ids, m_rects, query, end) : searchAll(*node, query));
    }

private:
    struct Node {
        Rect bounds;
        int depth = 0;
        IdList ids{};
        std::vector<Node> children{};

        Rect reach() const
        {
            return Kind == Placement::Loose ? widenedBy(bounds, (bounds.max - bounds.min) * 0.5F) : bounds;
        }
    };

    static Node* childFor(Node& node, const Rect& rect)
    {
        if (node.children.empty())
            return nullptr;
        const Vec<2, float> middle = node.children.front().bounds.max;
        const Vec<2, float> center = (rect.min + rect.max) * 0.5F;
        Node& child = node.children[(center.x >= middle.x ? 1 : 0) + (center.y >= middle.y ? 2 : 0)];
        const Rect reach = child.reach();
        const bool fits = Kind == Placement::Points || Kind == Placement::Classic ||
                          (rect.min.x >= reach.min.x && rect.min.y >= reach.min.y &&
                           rect.max.x < reach.max.x && rect.max.y < reach.max.y);
        return fits ? &child : nullptr;
    }

    static Node& homeOf(Node& top, const Rect& rect)
    {
        Node* node = &top;
        while (Node* child = childFor(*node, rect))
            node = child;
        return *node;
    }

    void insert(Node& top, Id id)
    {
        Node& node = homeOf(top, m_rects[id]);
        addSorted(node.ids, id);
        if (!node.children.empty() || !m_setting.splits(node.ids.size(), node.depth))
            return;
        const Vec<2, float> half = (node.bounds.max - node.bounds.min) * 0.5F;
        node.children.reserve(4);
        for (const Vec<2, float> offset : {Vec<2, float>{}, {half.x, 0}, {0, half.y}, half})
            node.children.push_back(
                {{node.bounds.min + offset, node.bounds.min + offset + half}, node.depth + 1});
        for (const Id moved : std::exchange(node.ids, {}))
            insert(node, moved);
    }

    int searchRange(const Node& node, const Rect& query, const Rect& range, Id end) const
    {
        int hits = hitsIn(node.ids, m_rects, query, end);
        for (const Node& child : node.children)
            hits += overlaps(child.reach(), range) ? searchRange(child, query, range, end) : 0;
        return hits;
    }

    int searchAll(const Node& node, const Rect& query) const
    {
        int hits = hitsIn(node.ids, m_rects, query, ~Id{0});
        for (const Node& child : node.children)
            hits += searchAll(child, query);
        return hits;
    }

    TreeSetting m_setting;
    const Rects& m_rects;
    Node m_root;
    Vec<2, float> m_largestHalf;
};

class Hash {
public:
    Hash(const Setting& setting, const Rect& /*world*/, const Rects& rects)
        : m_size(static_cast<float>(setting.number(cellSizeName))), m_rects(rects), m_seenIn(rects.size())
    {
    }

    void clear() { m_cells.clear(); }

    void insert(Id id)
    {
        forEachKey(m_rects[id], [&](std::int64_t key) { addSorted(m_cells[key], id); });
    }

    void remove(Id id)
    {
        forEachKey(m_rects[id], [&](std::int64_t key) {
            IdList& list = m_cells[key];
            list.erase(std::ranges::find(list, id));
        });
    }

    int search(const Rect& query, Id end)
    {
        int hits = 0;
        ++m_searches;
        forEachKey(query, [&](std::int64_t key) {
            const auto cell = m_cells.find(key);
            for (std::size_t index = 0; cell != m_cells.end() && index < cell->second.size(); ++index) {
                const Id id = cell->second[index];
                if (id >= end)
                    break;
                hits += static_cast<int>(overlaps(query, m_rects[id]) &&
                                         std::exchange(m_seenIn[id], m_searches) != m_searches);
            }
        });
        return hits;
    }

private:
    template <class Visit>
    void forEachKey(const Rect& rect, const Visit& visit) const
    {
        const auto indexOf = [&](float coordinate) {
            return static_cast<std::int64_t>(std::floor(coordinate / m_size));
        };
        for (std::int64_t row = indexOf(rect.min.y); row <= indexOf(rect.max.y); ++row) {
            for (std::int64_t column = indexOf(rect.min.x); column <= indexOf(rect.max.x); ++column)
                visit(row * 1'000'003 + column);
        }
    }

    float m_size;
    const Rects& m_rects;
    std::unordered_map<std::int64_t, IdList> m_cells;
    std::vector<std::uint64_t> m_seenIn;
    std::uint64_t m_searches = 0;
};

class Loop {
public:
    Loop(const Setting& /*setting*/, const Rect& /*world*/, const Rects& rects) : m_rects(rects) {}

    void clear() {}
    void insert(Id /*id*/) {}
    void remove(Id /*id*/) {}

    int search(const Rect& query, Id end) const
    {
        return static_cast<int>(std::ranges::count_if(
            std::span(m_rects).first(end), [&](const Rect& rect) { return overlaps(query, rect); }));
    }

private:
    const Rects& m_rects;
};

/// What a game holds of a frame.
struct GameFrame {
    explicit GameFrame(const Frame& frame)
    {
        for (const Body& body : frame.bodies) {
            if (body.role == Role::Active)
                active.push_back(static_cast<Id>(stored.size()));
            (body.isStored() ? stored : queries).push_back(rectOf(boundsOf(body.geometry)));
        }
        const QueryPlan plan(frame);
        for (const Query& query : frame.queries)
            queries.push_back(rectOf(plan.areaOf(query, 0).box));
    }

    Rects stored;
    IdList active;
    Rects queries;
};

template <class Structure>
class Game {
public:
    Game(const Setting& setting, const Frame& first, const Frame& second)
        : m_frames{GameFrame(first), GameFrame(second)},
          m_rects(m_frames[0].stored),
          m_structure(setting, rectOf(first.world), m_rects),
          m_updates(updatesInPlace(setting))
    {
        for (Id id = 0; id < m_rects.size(); ++id) {
            m_structure.insert(id);
            if (m_rects[id] != m_frames[1].stored[id])
                m_movers.push_back(id);
        }
    }

    /// Returns the hits.
    int play(const int number)
    {
        const GameFrame& frame = m_frames[number % 2];
        for (const Id id : m_movers) {
            if (m_updates)
                m_structure.remove(id);
            m_rects[id] = frame.stored[id];
            if (m_updates)
                m_structure.insert(id);
        }
        if (!m_updates)
            m_structure.clear();
        for (Id id = 0; id < m_rects.size() && !m_updates; ++id)
            m_structure.insert(id);
        int hits = 0;
        for (const Id id : frame.active)
            hits += m_structure.search(m_rects[id], id);
        for (const Rect& query : frame.queries)
            hits += m_structure.search(query, static_cast<Id>(m_rects.size()));
        return hits;
    }

private:
    std::array<GameFrame, 2> m_frames;
    Rects m_rects;
    Structure m_structure;
    bool m_updates;
    IdList m_movers;
};

template <class Structure>
double timeGame(const Setting& setting, const Frame& first, const Frame& second)
{
    constexpr double lapMilliseconds = 2;
    Game<Structure> game(setting, first, second);
    // The hits are kept so that the compiler cannot drop the tests.
    [[maybe_unused]] volatile int hits = game.play(1);
    double milliseconds = 0;
    int frames = 0;
    for (; milliseconds < lapMilliseconds; ++frames)
        hits = timed(milliseconds, [&] { return game.play(frames); });
    return milliseconds / frames;
}

} // namespace

double timeTextbookGame(std::string_view target, const Setting& setting, const Frame& first,
                        const Frame& second)
{
    struct Timer {
        std::string_view name;
        double (*time)(const Setting&, const Frame&, const Frame&);
    };
    static constexpr auto timers =
        std::to_array<Timer>({{"points", timeGame<Quadtree<Placement::Points>>},
                              {"classic", timeGame<Quadtree<Placement::Classic>>},
                              {"enclosing", timeGame<Quadtree<Placement::Enclosing>>},
                              {"loose", timeGame<Quadtree<Placement::Loose>>},
                              {"hash", timeGame<Hash>},
                              {"scan", timeGame<Loop>}});
    return findNamed<Timer>(timers, target, "target").value()->time(setting, first, second);
}

} // namespace gridtune::benchmark
