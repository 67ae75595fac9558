// A gridtune adapter in C++. It works as it is: gridtune tune SCENE --adapter example.cpp
// To time your own tree, put its #include in place of the first part, and change the calls in the second.
// Headers and source files are found relative to this file and to the project's folder.

#include <gridtune_harness.hpp> // gridtune supplies this.

#include <vector>

// ---- Your tree ----

struct Box {
    double left, top, right, bottom;
};

/// Keeps each box in the smallest node that it fits. Boxes are sorted by the centre lines alone, so those
/// outside the bounds are found too.
class Quadtree {
public:
    Quadtree(const Box& bounds, int levelsBelow, int limit)
        : m_bounds(bounds),
          m_midX((bounds.left + bounds.right) / 2),
          m_midY((bounds.top + bounds.bottom) / 2),
          m_levelsBelow(levelsBelow),
          m_limit(limit)
    {
    }

    void insert(int id, const Box& box)
    {
        Quadtree& node = nodeFor(box);
        node.m_entries.push_back({id, box});
        if (node.m_children.empty() && node.m_levelsBelow > 0 && std::ssize(node.m_entries) > m_limit)
            node.split();
    }

    void remove(int id, const Box& box)
    {
        std::erase_if(nodeFor(box).m_entries, [id](const Entry& entry) { return entry.id == id; });
    }

    /// Adds the ids in every node that the area reaches.
    void retrieve(const Box& area, std::vector<int>& ids) const
    {
        for (const Entry& entry : m_entries)
            ids.push_back(entry.id);
        if (m_children.empty())
            return;
        for (unsigned row = rowOf(area.top); row <= rowOf(area.bottom); ++row)
            for (unsigned column = columnOf(area.left); column <= columnOf(area.right); ++column)
                m_children[2 * row + column].retrieve(area, ids);
    }

private:
    struct Entry {
        int id;
        Box box;
    };

    unsigned columnOf(double x) const { return x < m_midX ? 0 : 1; }
    unsigned rowOf(double y) const { return y < m_midY ? 0 : 1; }

    Quadtree& nodeFor(const Box& box)
    {
        const unsigned column = columnOf(box.left);
        const unsigned row = rowOf(box.top);
        if (m_children.empty() || column != columnOf(box.right) || row != rowOf(box.bottom))
            return *this;
        return m_children[2 * row + column].nodeFor(box);
    }

    void split()
    {
        const auto [left, top, right, bottom] = m_bounds;
        for (const Box& quarter : {Box{left, top, m_midX, m_midY}, Box{m_midX, top, right, m_midY},
                                   Box{left, m_midY, m_midX, bottom}, Box{m_midX, m_midY, right, bottom}})
            m_children.emplace_back(quarter, m_levelsBelow - 1, m_limit);
        std::vector<Entry> entries;
        entries.swap(m_entries);
        for (const Entry& entry : entries)
            insert(entry.id, entry.box);
    }

    Box m_bounds;
    double m_midX;
    double m_midY;
    int m_levelsBelow;
    int m_limit;
    std::vector<Entry> m_entries;
    std::vector<Quadtree> m_children;
};

// ---- The adapter ----

// A harness::Shape has id, minX, minY, maxX, maxY, its centre x and y, width, height and radius, and in 3D
// minZ, maxZ, z and depth. Its `item`, a std::any, is yours to use.
struct Adapter {
    Adapter(const harness::Setting& setting, const harness::Shape& world)
        : tree(boxOf(world), setting.integer("max_depth"), setting.integer("cell_limit"))
    {
    }

    void insert(const harness::Shape& object) { tree.insert(object.id, boxOf(object)); }

    // Optional. It sees the old box, and lets gridtune time updating as well as rebuilding.
    void remove(const harness::Shape& object) { tree.remove(object.id, boxOf(object)); }

    // Returns candidates, as ids or as pointers to objects. Extras and repeats are allowed.
    const std::vector<int>& query(const harness::Shape& area)
    {
        ids.clear();
        tree.retrieve(boxOf(area), ids);
        return ids;
    }

    // Also optional: move, clear, finish, unwrap, ray and nearest. The manual describes them.

    static Box boxOf(const harness::Shape& shape) { return {shape.minX, shape.minY, shape.maxX, shape.maxY}; }

    Quadtree tree;
    std::vector<int> ids;
};

int main()
{
    // Each parameter has a name, your game's value, and the values to try.
    harness::replay<Adapter>({
        {"max_depth", 4, {2, 3, 4, 5, 6, 7, 8}},
        {"cell_limit", 10, {4, 8, 16, 32, 64, 128}},
    });
}
