#include "tests/support/support.hpp"

#include <gridtune/grid.hpp>

#include <map>

namespace gridtune::test::core_grid_properties {
namespace {

/// A grid under random edits, beside a plain map of the same boxes.
template <int Dim, class Scalar>
class Trial {
public:
    using G = Grid<Dim, Scalar>;

    /// Every length is a multiple of `unit / 128`.
    Trial(std::uint64_t seed, Scalar unit) : m_unit(unit), m_random(seed), m_grid(randomSettings()) {}

    void run()
    {
        for (int round = 0; round < 25 && !QTest::currentTestFailed(); ++round) {
            for (std::uint32_t edits = m_random.below(120); edits > 0; --edits)
                QCOMPARE(edit(round < 18), Status::Ok);
            compareQueries();
            QVERIFY(m_grid.selfCheck());
            comparePairs();
            QVERIFY(m_grid.selfCheck());
            compareWithFreshGrid();
            compareBatch();
        }
    }

private:
    struct Stored {
        G::Box box;
        Layer layer = 0;
    };

    static constexpr Id idCount = 300;

    Scalar halvesBelow(std::uint32_t end) { return static_cast<Scalar>(m_random.below(end)) / 2 * m_unit; }

    /// On a coarse lattice that reaches past the world, so that boxes touch, tie and lie on cell lines.
    Scalar coordinate() { return halvesBelow(161) - m_unit * 8; }

    G::Vec point()
    {
        typename G::Vec result;
        for (int axis = 0; axis < Dim; ++axis)
            result[axis] = coordinate();
        return result;
    }

    G::Box box()
    {
        const std::uint32_t largest = m_random.below(12) == 0 ? 100 : 12;
        const typename G::Vec min = point();
        typename G::Vec max = min;
        for (int axis = 0; axis < Dim; ++axis)
            max[axis] += halvesBelow(largest);
        return {min, max};
    }

    G::Settings randomSettings()
    {
        typename G::Settings settings{.maxDepth = std::array{0, 2, 4, 5, 16}[m_random.below(5)],
                                      .cellLimit = std::array{1, 3, 8, 70}[m_random.below(4)]};
        for (int axis = 0; axis < Dim; ++axis)
            settings.world.max[axis] = m_unit * (m_random.below(3) == 0 ? 50 : 64);
        for (std::uint32_t apart = m_random.below(3); apart > 0; --apart)
            settings.layers.set(layer(), layer(), false);
        return settings;
    }

    Layer layer() { return std::array<Layer, 3>{0, 1, 31}[m_random.below(3)]; }

    Status edit(bool growing)
    {
        const std::uint32_t kind = m_random.below(100);
        const Id id = m_random.below(idCount);
        if (kind == 0)
            return m_grid.setSettings(randomSettings());
        if (kind == 1)
            return driftAll();
        if (!m_stored.contains(id) && growing) {
            const Stored& stored = m_stored[id] = {box(), layer()};
            return m_grid.insert(id, stored.box, stored.layer);
        }
        if (!m_stored.contains(id))
            return Status::Ok;
        if (kind < 20 || !growing) {
            m_stored.erase(id);
            return m_grid.remove(id);
        }
        return m_grid.move(id, m_stored[id].box = box());
    }

    Status driftAll()
    {
        std::vector<typename G::Box> boxes(idCount);
        for (auto& [id, stored] : m_stored) {
            const auto step = point() * (Scalar(1) / 64);
            boxes[id] = stored.box = {stored.box.min + step, stored.box.max + step};
        }
        return m_grid.moveAll(boxes);
    }

    template <class Test>
    std::vector<Id> scan(Layer queryLayer, const Test& test) const
    {
        std::vector<Id> ids;
        for (const auto& [id, stored] : m_stored) {
            if (m_grid.settings().layers.collides(queryLayer, stored.layer) && test(stored.box))
                ids.push_back(id);
        }
        return ids;
    }

    std::vector<Id> scanBox(Layer queryLayer, const G::Box& query) const
    {
        return scan(queryLayer, [&](const auto& other) { return overlaps(query, other); });
    }

    void comparePairs()
    {
        std::vector<Pair> wanted;
        for (const auto& [a, stored] : m_stored) {
            for (const Id b : scanBox(stored.layer, stored.box)) {
                if (a < b)
                    wanted.push_back({a, b});
            }
        }
        std::vector<Pair> pairs{{1, 2}};
        QCOMPARE(m_grid.findPairs(pairs, Order::Sorted), Status::Ok);
        QCOMPARE(pairs, wanted);
    }

    static auto cellsOf(const G& grid)
    {
        std::vector<std::tuple<int, Vec<Dim, int>, bool, std::size_t, std::size_t>> cells;
        grid.forEachCell([&](const auto& cell) {
            cells.emplace_back(cell.depth, cell.index, cell.leaf, cell.objects, cell.count);
        });
        return cells;
    }

    void compareWithFreshGrid()
    {
        G fresh(m_grid.settings());
        for (const auto& [id, stored] : m_stored)
            QCOMPARE(fresh.insert(id, stored.box, stored.layer), Status::Ok);
        QCOMPARE(fresh.update(), Status::Ok);
        QCOMPARE(cellsOf(m_grid), cellsOf(fresh));
        QCOMPARE(m_grid.counts().tests, fresh.counts().tests);
    }

    /// Small enough that the sums and products below are exact.
    double inUnits(Scalar length) const { return static_cast<double>(length / m_unit); }

    Vec<Dim, double> inUnits(const G::Vec& vector) const
    {
        Vec<Dim, double> result;
        for (int axis = 0; axis < Dim; ++axis)
            result[axis] = inUnits(vector[axis]);
        return result;
    }

    bool sphereReaches(const G::Sphere& sphere, const G::Box& other) const
    {
        const auto before = inUnits(other.min - sphere.center);
        const auto after = inUnits(sphere.center - other.max);
        double squared = 0;
        for (int axis = 0; axis < Dim; ++axis) {
            const double gap = std::max({0.0, before[axis], after[axis]});
            squared += gap * gap;
        }
        return squared <= inUnits(sphere.radius) * inUnits(sphere.radius);
    }

    /// By separating axes, which shares nothing with the grid's slab test.
    bool rayMeets(const G::Ray& ray, const G::Box& other) const
    {
        const auto along = inUnits(ray.to - ray.from);
        const auto half = inUnits(other.max - other.min) * 0.5;
        const auto offset = inUnits(ray.from + ray.to - other.min - other.max) * 0.5;
        for (int i = 0; i < Dim; ++i) {
            const int j = (i + 1) % Dim;
            if (std::abs(offset[i]) > half[i] + std::abs(along[i]) / 2 ||
                std::abs(offset[i] * along[j] - offset[j] * along[i]) >
                    half[i] * std::abs(along[j]) + half[j] * std::abs(along[i]))
                return false;
        }
        return true;
    }

    static std::vector<Id> sorted(std::vector<Id> ids)
    {
        std::ranges::sort(ids);
        return ids;
    }

    void compareQueries()
    {
        for (const Layer queryLayer : {anyLayer, layer(), layer()}) {
            std::vector<Id> ids;
            const typename G::Box query = box();
            QCOMPARE(m_grid.queryBox(query, ids, queryLayer), Status::Ok);
            QCOMPARE(sorted(ids), scanBox(queryLayer, query));
            QCOMPARE(m_grid.queryPoint(query.min, ids, queryLayer), Status::Ok);
            QCOMPARE(sorted(ids), scanBox(queryLayer, {query.min, query.min}));

            const typename G::Sphere sphere{point(), halvesBelow(40)};
            QCOMPARE(m_grid.querySphere(sphere, ids, queryLayer), Status::Ok);
            QCOMPARE(sorted(ids),
                     scan(queryLayer, [&](const auto& other) { return sphereReaches(sphere, other); }));

            typename G::Ray ray{point(), point()};
            if (queryLayer == anyLayer)
                ray.to.x = ray.from.x;
            std::vector<typename G::RayHit> hits;
            QCOMPARE(m_grid.queryRay(ray, hits, queryLayer), Status::Ok);
            QVERIFY(std::ranges::is_sorted(hits, {}, &G::RayHit::fraction));
            ids.clear();
            std::ranges::transform(hits, std::back_inserter(ids), &G::RayHit::id);
            QCOMPARE(sorted(ids), scan(queryLayer, [&](const auto& other) { return rayMeets(ray, other); }));
        }
    }

    void compareBatch()
    {
        const Layer queryLayer = layer();
        std::vector<typename G::Box> boxes;
        std::vector<Hit> wanted;
        for (std::uint32_t query = 0; query < 10; ++query) {
            for (const Id id : scanBox(queryLayer, boxes.emplace_back(box())))
                wanted.push_back({query, id});
        }
        std::vector<Hit> hits;
        QCOMPARE(m_grid.queryAll(boxes, hits, Order::Sorted, queryLayer), Status::Ok);
        QCOMPARE(hits, wanted);
    }

    Scalar m_unit;
    Random m_random;
    G m_grid;
    std::map<Id, Stored> m_stored;
};

template <int Dim, class Scalar>
void runTrials(int seeds, Scalar unit = 1)
{
    for (int seed = 0; seed < seeds; ++seed) {
        Trial<Dim, Scalar>(seed, unit).run();
        if (QTest::currentTestFailed()) {
            qInfo("seed %d", seed);
            return;
        }
    }
}

} // namespace

class GridPropertiesTest : public QObject {
    Q_OBJECT

private slots:
    void quadtreeEqualsBruteForceAndAFreshBuild() { runTrials<2, float>(12); }
    void octreeEqualsBruteForceAndAFreshBuild() { runTrials<3, float>(4); }
    void quadtreeOfDoubles() { runTrials<2, double>(2); }
    void octreeOfDoubles() { runTrials<3, double>(1); }
    void quadtreeOfFixed() { runTrials<2, Fixed>(3); }
    void octreeOfFixed() { runTrials<3, Fixed>(1); }
    void quadtreeFinerThanFixed() { runTrials<2>(2, Fixed::fromRaw(128)); }
    void quadtreeNearTheLimitOfFixed() { runTrials<2>(2, Fixed(59'999'999'999)); }
    void octreeNearTheLimitOfFixed() { runTrials<3>(1, Fixed(59'999'999'999)); }
};

GRIDTUNE_TEST(GridPropertiesTest)

} // namespace gridtune::test::core_grid_properties

#include "grid_properties_test.moc"
