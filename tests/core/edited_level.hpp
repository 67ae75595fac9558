#pragma once

#include "tests/support/support.hpp"

#include <gridtune/grid.hpp>

#include <map>

namespace gridtune::test {

/// Calls `check.operator()<Dim, Scalar>()` for each of the six kinds of grid.
template <class Check>
void forEachGridType(const Check& check)
{
    check.template operator()<2, float>();
    check.template operator()<3, float>();
    check.template operator()<2, double>();
    check.template operator()<3, double>();
    check.template operator()<2, Fixed>();
    check.template operator()<3, Fixed>();
}

/// A grid under random edits, beside a plain list of the same objects that finds their pairs by brute force.
/// Coordinates are halves, and reach past the world, so that boxes touch, are points and lie on cell lines.
template <int Dim, class Scalar>
class EditedLevel {
public:
    using G = Grid<Dim, Scalar>;

    struct Object {
        G::Box box;
        Layer layer = 0;
        int serial = 0; ///< Tells apart the objects that have had one id.
    };

    /// Every id is a multiple of `idStride`.
    EditedLevel(std::uint64_t seed, Id objects, Id idStride)
        : m_random(seed), m_idCount(objects), m_idStride(idStride), m_grid(randomSettings())
    {
        fill();
    }

    G& grid() { return m_grid; }
    const Object& object(Id id) const { return m_objects.at(id); }
    std::uint32_t below(std::uint32_t end) { return m_random.below(end); }
    Id idOf(Id index) const { return index * m_idStride; }
    Id randomId() { return idOf(below(m_idCount)); }

    void fill()
    {
        for (Id index = 0; index < m_idCount; ++index)
            insert(idOf(index));
    }

    void clear()
    {
        m_grid.clear();
        m_objects.clear();
    }

    void changeSettings() { QCOMPARE(m_grid.setSettings(randomSettings()), Status::Ok); }

    void setMaxPairs(std::size_t most)
    {
        typename G::Settings settings = m_grid.settings();
        settings.maxPairs = most;
        QCOMPARE(m_grid.setSettings(settings), Status::Ok);
    }

    // Each of these four does nothing to an id that it does not suit.

    void insert(Id id)
    {
        if (const auto [place, isNew] = m_objects.try_emplace(id, Object{box(), layer(), ++m_serial}); isNew)
            QCOMPARE(m_grid.insert(id, place->second.box, place->second.layer), Status::Ok);
    }

    void remove(Id id)
    {
        if (m_objects.erase(id) != 0)
            QCOMPARE(m_grid.remove(id), Status::Ok);
    }

    void changeLayer(Id id)
    {
        if (!m_objects.contains(id))
            return;
        m_objects[id].layer = layer();
        QCOMPARE(m_grid.setLayer(id, m_objects[id].layer), Status::Ok);
    }

    void move(Id id)
    {
        if (m_objects.contains(id))
            QCOMPARE(m_grid.move(id, nudge(m_objects[id].box)), Status::Ok);
    }

    /// Puts a new object with the same id, box and layer in the place of the old one.
    void replace(Id id)
    {
        if (!m_objects.contains(id))
            return;
        m_objects[id].serial = ++m_serial;
        QCOMPARE(m_grid.remove(id), Status::Ok);
        QCOMPARE(m_grid.insert(id, m_objects[id].box, m_objects[id].layer), Status::Ok);
    }

    void editOne()
    {
        constexpr std::array edits{&EditedLevel::insert, &EditedLevel::remove, &EditedLevel::changeLayer,
                                   &EditedLevel::move, &EditedLevel::replace};
        // Often twice, so that an object comes and goes, or returns to its layer, within a frame.
        const Id id = randomId();
        for (std::uint32_t count = 1 + below(2); count > 0; --count)
            (this->*edits[below(edits.size())])(id);
    }

    /// Gives `moveAll` the boxes of the first `count` objects, of which about `percent` in 100 have moved.
    void moveAll(Id count, std::uint32_t percent)
    {
        for (auto& [id, stored] : m_objects) {
            if (id < idOf(count) && below(100) < percent)
                nudge(stored.box);
        }
        QCOMPARE(m_grid.moveAll(boxesBelow(idOf(count))), Status::Ok);
    }

    /// By id. The unused ids have a bad box.
    std::vector<typename G::Box> boxesBelow(Id end) const
    {
        std::vector<typename G::Box> boxes(end, badBox());
        for (const auto& [id, stored] : m_objects) {
            if (id < end)
                boxes[id] = stored.box;
        }
        return boxes;
    }

    static G::Box badBox() { return {{Scalar(1), Scalar(1)}, {}}; }

    static G::Box boxOverAll()
    {
        typename G::Box result;
        for (int axis = 0; axis < Dim; ++axis) {
            result.min[axis] = Scalar(-worldSide);
            result.max[axis] = Scalar(2 * worldSide);
        }
        return result;
    }

    /// Sorted.
    std::vector<Pair> expectedPairs() const
    {
        const std::vector<std::pair<Id, Object>> objects(m_objects.begin(), m_objects.end());
        const LayerMatrix& layers = m_grid.settings().layers;
        std::vector<Pair> pairs;
        for (const auto *a = objects.data(), *end = a + objects.size(); a != end; ++a) {
            for (const auto* b = a + 1; b != end; ++b) {
                if (overlaps(a->second.box, b->second.box) &&
                    layers.collides(a->second.layer, b->second.layer))
                    pairs.push_back({a->first, b->first});
            }
        }
        return pairs;
    }

private:
    static constexpr int worldSide = Dim == 2 ? 32 : 16;

    Scalar halvesBelow(std::uint32_t end) { return static_cast<Scalar>(below(end)) / 2; }
    Layer layer() { return std::array<Layer, 3>{0, 1, 31}[below(3)]; }

    G::Box box()
    {
        const std::uint32_t largest = below(40) == 0 ? worldSide : 6;
        typename G::Box result;
        for (int axis = 0; axis < Dim; ++axis) {
            result.min[axis] = halvesBelow(2 * worldSide + 8) - 3;
            result.max[axis] = result.min[axis] + halvesBelow(largest);
        }
        return result;
    }

    const G::Box& nudge(G::Box& moved)
    {
        typename G::Vec step;
        for (int axis = 0; axis < Dim; ++axis)
            step[axis] = halvesBelow(5) - 1;
        moved = {moved.min + step, moved.max + step};
        return moved;
    }

    G::Settings randomSettings()
    {
        typename G::Settings settings{.maxDepth = std::array{0, 3, 5, 10}[below(4)],
                                      .cellLimit = std::array{4, 16, 128}[below(3)]};
        const int side = std::array{worldSide, worldSide, 1'000'000}[below(3)];
        for (int axis = 0; axis < Dim; ++axis)
            settings.world.max[axis] = Scalar(side);
        for (std::uint32_t apart = below(3); apart > 0; --apart)
            settings.layers.set(layer(), layer(), false);
        return settings;
    }

    Random m_random;
    Id m_idCount;
    Id m_idStride;
    int m_serial = 0;
    G m_grid;
    std::map<Id, Object> m_objects;
};

} // namespace gridtune::test
