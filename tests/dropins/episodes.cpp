#include "tests/dropins/episodes.hpp"

#include <array>
#include <cmath>

namespace gridtune::test::dropins {
namespace {

class EpisodeWriter {
public:
    EpisodeWriter(Script& script, double cellSize, Random random)
        : m_script(script), m_world(script.scene().world), m_cellSize(cellSize), m_random(random)
    {
    }

    void addAll()
    {
        const double fine = m_grain / 2048;
        play({&EpisodeWriter::small, 150, fine});
        play({&EpisodeWriter::onLines, 100, fine});
        play({&EpisodeWriter::ofAnySize, 60, m_grain / 8});
        play({&EpisodeWriter::aroundTheWorld, 80, m_grain / 4});
        play({&EpisodeWriter::piled, 40, fine});
        play({&EpisodeWriter::tile, 120, m_grain});
        play({&EpisodeWriter::distant, 60, m_grain});
        play({&EpisodeWriter::distant, 3, m_grain});
        m_script.require(Feature::Doubles);
        play({&EpisodeWriter::endless, 40, m_grain / 4});
        play({&EpisodeWriter::beyondFloats, 100, m_grain / 4});
        m_script.require(Feature::None);
    }

private:
    struct Extent {
        double min;
        double max;
    };

    struct Episode {
        Extent (EpisodeWriter::*extentAlong)(int axis); ///< Of a new box.
        int objects;
        double unit; ///< Every number is a multiple of it.
    };

    int below(int end) { return static_cast<int>(m_random.below(end)); }
    bool oneIn(int chances) { return below(chances) == 0; }
    double sign() { return oneIn(2) ? 1 : -1; }
    double snapped(double value) const { return std::round(value / m_episode.unit) * m_episode.unit + 0.0; }
    double between(double min, double max) { return snapped(m_random.between(min, max)); }
    double inWorld(int axis) { return between(m_world.min[axis], m_world.max[axis]); }
    /// In 3D, boxes must be larger to touch as often.
    Extent smallFrom(double min) { return {min, min + between(0, m_grain * (m_dimensions == 2 ? 2 : 5))}; }

    /// On a line of the tree or of the hash, or the least step beside it.
    double lineNear(double value, int axis)
    {
        const bool isOfTree = oneIn(2);
        const double origin = isOfTree ? m_world.min[axis] : 0;
        const double side = isOfTree ? std::ldexp(m_side, -1 - below(6)) : m_cellSize;
        const double line = snapped(origin + std::round((value - origin) / side) * side);
        return oneIn(4) ? line + sign() * m_episode.unit : line;
    }

    Extent small(int axis) { return smallFrom(inWorld(axis)); }

    Extent onLines(int axis)
    {
        const double min = lineNear(inWorld(axis), axis);
        return {min, oneIn(3) ? min : std::max(min, lineNear(min + between(0, 4 * m_grain), axis))};
    }

    /// Points, thin walls, and boxes that are larger than a cell or than the world.
    Extent ofAnySize(int axis)
    {
        const std::array<double, 8> sides{0,           0,          m_grain, m_grain,
                                          4 * m_grain, m_side / 2, m_side,  8 * m_side};
        const double side = between(0, sides.at(below(sides.size())));
        const double min = inWorld(axis) - snapped(side / 2);
        return {min, min + side};
    }

    Extent aroundTheWorld(int axis)
    {
        const double border = oneIn(2) ? m_world.min[axis] : m_world.min[axis] + m_side;
        return oneIn(4) ? small(axis) : smallFrom(snapped(border) + between(-4 * m_grain, 3 * m_grain));
    }

    /// On one spot or a few steps from it, so that the tree splits as far as it may.
    Extent piled(int axis)
    {
        const double min = m_spot[axis] + (oneIn(4) ? below(5) * m_episode.unit : 0);
        return oneIn(8) ? smallFrom(min) : Extent{min, min + below(3) * m_episode.unit};
    }

    /// Tiles only touch, and many are equally far from a point.
    Extent tile(int axis)
    {
        const double min = m_spot[axis] + 2 * m_grain * (below(m_dimensions == 2 ? 12 : 6) - 3);
        return {min, min + m_grain * (1 + below(2))};
    }

    /// Powers of two apart, where the keys of a hash are most likely to clash. A few span all that.
    Extent distant(int /*axis*/)
    {
        const double reach = std::ldexp(m_grain, oneIn(2) ? 16 + below(6) : below(22));
        if (oneIn(20))
            return {-reach, reach};
        return smallFrom(oneIn(2) ? between(-2 * m_grain, 2 * m_grain) : sign() * reach);
    }

    Extent endless(int axis)
    {
        const Extent extent = small(axis);
        return {oneIn(5) ? -HUGE_VAL : extent.min, oneIn(5) ? HUGE_VAL : extent.max};
    }

    /// The index of a hash's cell there needs more than 32 bits.
    Extent beyondFloats(int axis)
    {
        return smallFrom(std::ldexp(axis == 1 ? -m_grain : m_grain, 40) + between(-8 * m_grain, 8 * m_grain));
    }

    Bounds newBox()
    {
        Bounds box;
        for (int axis = 0; axis < m_dimensions; ++axis) {
            const Extent extent = (this->*m_episode.extentAlong)(axis);
            box.min[axis] = extent.min;
            box.max[axis] = extent.max;
        }
        return box;
    }

    /// There must be an object.
    int storedId()
    {
        const auto& objects = m_script.objects();
        return std::next(objects.begin(), below(static_cast<int>(objects.size())))->first;
    }

    /// Of a stored box or a new one.
    Point corner()
    {
        const Bounds box =
            m_script.objects().empty() || oneIn(3) ? newBox() : m_script.objects().at(storedId()).box;
        Point point;
        for (int axis = 0; axis < m_dimensions; ++axis) {
            point[axis] = oneIn(2) ? box.min[axis] : box.max[axis];
            if (std::isinf(point[axis]))
                point[axis] = inWorld(axis);
        }
        return point;
    }

    /// From -2 to 2 along each axis, so it is often along a border or a diagonal, and sometimes nothing.
    Point direction()
    {
        Point point;
        for (int axis = 0; axis < m_dimensions; ++axis)
            point[axis] = below(5) - 2;
        return point;
    }

    /// A distance of a few cells, or seldom one far past the world.
    double length() { return oneIn(8) ? std::ldexp(m_episode.unit, 20) : between(0, 4 * m_grain); }

    Mask mask()
    {
        const Layer layers = m_script.scene().layers.count();
        if (oneIn(2) || (layers == 1 && !oneIn(8)))
            return std::nullopt;
        return oneIn(4) ? 1U << (layers - 1) : static_cast<std::uint32_t>(m_random.next());
    }

    void insert(int id)
    {
        const Layer layers = m_script.scene().layers.count();
        const Layer layer = oneIn(8) ? layers - 1 : m_random.below(layers);
        m_script.insert(id, newBox(), layer);
    }

    void nudge(int id)
    {
        const Bounds box = m_script.objects().at(id).box;
        const double speed = oneIn(2) ? m_episode.unit : between(0, m_grain / 2);
        const Point step = direction() * speed;
        m_script.move(id, {box.min + step, box.max + step});
    }

    void edit()
    {
        const int id = below(m_episode.objects * 5 / 4 + 1);
        if (!m_script.objects().contains(id))
            insert(id);
        else if (oneIn(4))
            m_script.remove(id);
        else if (oneIn(3))
            m_script.move(id, newBox());
        else
            nudge(id);
        if (oneIn(8))
            m_script.has(id);
    }

    void query()
    {
        const Point a = corner();
        const Point way = direction();
        const Point b = a + way * length();
        const Bounds fromCorner{{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
                                {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}};
        const Bounds box = oneIn(2) ? newBox() : fromCorner;
        m_script.query(box, mask());
    }

    /// It starts at a corner, ends at one or passes through one.
    void ray()
    {
        const Point through = corner();
        const Point way = direction();
        const Point from = oneIn(4) ? through : through - way * length();
        const Point ahead = oneIn(4) ? through : through + way * length();
        const Point to = oneIn(4) ? corner() : ahead;
        m_script.ray(from, to, mask());
    }

    void nearest()
    {
        const Point start = corner();
        const Point way = direction();
        const Point point = start + way * length();
        const int count = std::array{0, 1, 1, 1, 2, 3, 5, 8, 20, 10'000}.at(below(10));
        // A root is a distance as a game would measure it, and its square may be less than the true one.
        const double range = oneIn(2) ? HUGE_VAL : std::sqrt(below(26)) * m_grain;
        m_script.nearest(point, count, range, mask());
    }

    /// Any call may be the first after an edit, in case a drop-in puts off some of its upkeep.
    void search()
    {
        const int choice = below(40);
        if (choice == 0)
            m_script.cells();
        else if (choice == 1)
            m_script.pairs();
        else if (choice < 14)
            query();
        else if (choice < 28)
            ray();
        else
            nearest();
    }

    void playRounds(int rounds)
    {
        for (int round = 0; round < rounds; ++round) {
            for (int edits = below(6); edits > 0; --edits)
                edit();
            search();
        }
        m_script.pairs();
        m_script.cells();
    }

    void play(const Episode& episode)
    {
        m_episode = episode;
        for (int axis = 0; axis < m_dimensions; ++axis)
            m_spot[axis] = lineNear(inWorld(axis), axis);
        for (int id = 0; id < episode.objects; ++id)
            insert(id);
        playRounds(100);

        // A game that rebuilds: the same ids, in nearly the same places.
        const auto before = m_script.objects();
        m_script.clear();
        search();
        for (const auto& [id, object] : before)
            m_script.insert(id, object.box, object.layer);
        for (const auto& [id, object] : before)
            nudge(id);
        playRounds(30);

        const std::size_t leftToClear = oneIn(2) ? 0 : m_script.objects().size() / 2;
        while (m_script.objects().size() > leftToClear) {
            m_script.remove(storedId());
            if (oneIn(4))
                search();
        }
        m_script.cells();
        if (leftToClear > 0)
            m_script.clear();
    }

    Script& m_script;
    Bounds m_world;
    double m_cellSize;
    Random m_random;
    int m_dimensions = dimensionsOf(m_world);
    double m_side = longestSideOf(m_world);
    double m_grain = std::ldexp(1, std::ilogb(m_side) - 5); ///< The size of a usual object.
    Episode m_episode{};
    Point m_spot; ///< Where the episode's piles and tiles are.
};

} // namespace

void addEpisodes(Script& script, double cellSize, Random random)
{
    EpisodeWriter(script, cellSize, random).addAll();
}

} // namespace gridtune::test::dropins
