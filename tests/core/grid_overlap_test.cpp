// The queries of a box, a point and a sphere, against brute force.

#include "core/base/random.hpp"
#include "tests/support/registry.hpp"

#include <gridtune/grid.hpp>
#include <gridtune/volumes.hpp>

#include <limits>
#include <map>

namespace gridtune::test::core_grid_overlap {
namespace {

/// Lengths are whole numbers, so that boxes and spheres often just touch, and lie on the lines of cells.
struct Scene {
    int world = 0; ///< The side of the world, or 0 for none.
    int maxDepth = 10;
    int cellLimit = 128;
    int objects = 700;
    int spread = 64; ///< The side of the region that most objects are in.
};

constexpr std::array scenes{
    Scene{.world = 64},
    Scene{.world = 64, .maxDepth = 5, .cellLimit = 3},                      // Leaves of a few entries.
    Scene{.world = 64, .maxDepth = 0, .objects = 1500},                     // One leaf of several batches.
    Scene{.world = 64, .cellLimit = 20, .objects = 1500},                   // Whole cells within a query.
    Scene{.world = 59, .cellLimit = 9},                                     // Some objects are outside.
    Scene{.world = 1 << 20, .maxDepth = 16, .cellLimit = 4, .spread = 256}, // Steps are longer than objects.
    Scene{.world = 0, .cellLimit = 16},
};

template <int Dim, class Scalar>
class Trial {
public:
    Trial(const Scene& scene, Scalar unit) : m_scene(scene), m_unit(unit) {}

    void run()
    {
        for (int round = 0; round < 3 && !QTest::currentTestFailed(); ++round) {
            // Only the second round brings other layers.
            for (int edits = 0; edits < m_scene.objects * (round == 0 ? 2 : 1); ++edits)
                QCOMPARE(edit(round == 1 ? 3 : 1), Status::Ok);
            for (int queries = 0; queries < 12; ++queries) {
                compareQueries();
                // The copies of the leaves' spans must outlast neither a small edit nor a new order.
                if (queries == 5)
                    QCOMPARE(round < 2 ? editSome() : findPairs(), Status::Ok);
            }
        }
    }

private:
    using G = Grid<Dim, Scalar>;

    struct Object {
        G::Box box;
        Layer layer = 0;
    };

    Scalar length(int end) { return static_cast<Scalar>(m_random.below(end)) * m_unit; }

    G::Settings settings() const
    {
        typename G::Settings result{.maxDepth = m_scene.maxDepth, .cellLimit = m_scene.cellLimit};
        for (int axis = 0; axis < Dim; ++axis)
            result.world.max[axis] = static_cast<Scalar>(m_scene.world) * m_unit;
        return result;
    }

    /// One coordinate in 50 may be far past either side of the world.
    G::Vec point()
    {
        typename G::Vec result;
        for (int axis = 0; axis < Dim; ++axis) {
            const Scalar near = length(m_scene.spread);
            result[axis] = m_random.below(50) == 0 ? near * 3 - length(2 * m_scene.spread) : near;
        }
        return result;
    }

    G::Box box(int sideEnd)
    {
        const typename G::Vec corner = point();
        typename G::Box result{corner, corner};
        for (int axis = 0; axis < Dim; ++axis)
            result.max[axis] += length(sideEnd);
        return result;
    }

    Status edit(Layer layerCount)
    {
        const Id id = m_random.below(m_scene.objects);
        const Object object{box(m_random.below(60) == 0 ? 40 : 3), m_random.below(layerCount)};
        const auto [stored, isNew] = m_objects.emplace(id, object);
        if (isNew)
            return m_grid.insert(id, object.box, object.layer);
        if (m_random.below(4) == 0) {
            m_objects.erase(stored);
            return m_grid.remove(id);
        }
        stored->second.box = object.box;
        return m_grid.move(id, object.box);
    }

    Status editSome()
    {
        Status status = Status::Ok;
        for (int edits = 0; edits < 40 && status == Status::Ok; ++edits)
            status = edit(1);
        return status;
    }

    Status findPairs()
    {
        std::vector<Pair> pairs;
        return m_grid.findPairs(pairs);
    }

    void compareQueries()
    {
        m_wanted = m_random.below(2) == 0 ? anyLayer : m_random.below(3);
        const LayerFilter filter = m_wanted == anyLayer ? LayerFilter() : LayerFilter::only({m_wanted});
        const typename G::Vec center = point();
        QCOMPARE(m_grid.queryPoint(center, m_found, filter), Status::Ok);
        compareWith(typename G::Box{center, center});
        for (const int size : {4, 16, m_scene.spread}) {
            const typename G::Box query = box(size);
            QCOMPARE(m_grid.queryBox(query, m_found, filter), Status::Ok);
            compareWith(query);
            const typename G::Sphere sphere{center, length(size)};
            QCOMPARE(m_grid.querySphere(sphere, m_found, filter), Status::Ok);
            compareWith(sphere);
        }
    }

    template <class Shape>
    void compareWith(const Shape& shape)
    {
        std::vector<Id> expected;
        for (const auto& [id, object] : m_objects) {
            if ((m_wanted == anyLayer || m_wanted == object.layer) && overlaps(shape, object.box))
                expected.push_back(id);
        }
        std::ranges::sort(m_found);
        QCOMPARE(m_found, expected);
    }

    Scene m_scene;
    Scalar m_unit;
    Random m_random{1};
    G m_grid{settings()};
    std::map<Id, Object> m_objects;
    Layer m_wanted = anyLayer;
    std::vector<Id> m_found;
};

template <int Dim, class Scalar>
void compareInEachScene(Scalar unit = 1)
{
    for (std::size_t scene = 0; scene < scenes.size(); ++scene) {
        Trial<Dim, Scalar>(scenes[scene], unit).run();
        QVERIFY2(!QTest::currentTestFailed(), qPrintable("scene " + QString::number(scene)));
    }
}

/// The points are within a few steps of the sphere's surface, where spans stop being able to decide.
template <int Dim, class Scalar>
void compareNearSurface()
{
    Random random(2);
    const auto vector = [&](int least, int end) {
        Vec<Dim, Scalar> result;
        for (int axis = 0; axis < Dim; ++axis)
            result[axis] = static_cast<Scalar>(least + static_cast<int>(random.below(end - least)));
        return result;
    };
    // A step is about 15 long.
    Grid<Dim, Scalar> grid({.world = {vector(-500'000, -499'999), vector(500'000, 500'001)}});
    std::vector<Box<Dim, Scalar>> points;
    for (Id id = 0; id < 120; ++id) {
        const Vec<Dim, Scalar> point = vector(200, 260);
        QCOMPARE(grid.insert(id, points.emplace_back(Box<Dim, Scalar>{point, point})), Status::Ok);
    }
    std::vector<Id> found;
    for (int radius = Dim * 110; radius < Dim * 110 + 200; ++radius) {
        const Sphere<Dim, Scalar> sphere{vector(-30, 30), static_cast<Scalar>(radius)};
        std::vector<Id> expected;
        for (Id id = 0; id < points.size(); ++id) {
            if (overlaps(sphere, points[id]))
                expected.push_back(id);
        }
        QCOMPARE(grid.querySphere(sphere, found), Status::Ok);
        std::ranges::sort(found);
        QCOMPARE(found, expected);
    }
}

/// The ids are the places of the points.
void expectInSphere(const Sphere2& sphere, std::initializer_list<Vec2> points,
                    const std::vector<Id>& expected)
{
    Grid2 grid({.world = {{-8, -8}, {8, 8}}, .cellLimit = 1});
    Id id = 0;
    for (const Vec2& point : points)
        QCOMPARE(grid.insert(id++, {point, point}), Status::Ok);
    std::vector<Id> found;
    QCOMPARE(grid.querySphere(sphere, found), Status::Ok);
    std::ranges::sort(found);
    QCOMPARE(found, expected);
}

} // namespace

class GridOverlapTest : public QObject {
    Q_OBJECT

private slots:
    void floatsInThePlane() { compareInEachScene<2, float>(); }
    void floatsInSpace() { compareInEachScene<3, float>(); }
    void doublesInThePlane() { compareInEachScene<2, double>(0.1); }
    void doublesInSpace() { compareInEachScene<3, double>(); }
    void fixedInThePlane() { compareInEachScene<2, Fixed>(); }
    void fixedInSpace() { compareInEachScene<3, Fixed>(9'000'000); }
    void hugeFloats() { compareInEachScene<2>(0x1p100F); }
    void leastFloats() { compareInEachScene<2>(std::numeric_limits<float>::denorm_min()); }
    void leastFixed() { compareInEachScene<2>(Fixed::fromRaw(1)); }

    void pointsNearTheSurfaceOfASphere()
    {
        compareNearSurface<2, float>();
        compareNearSurface<3, double>();
        compareNearSurface<3, Fixed>();
    }

    void sphereThatReachesPastTheLargestFloat()
    {
        constexpr float most = std::numeric_limits<float>::max();
        expectInSphere({{-most, 0}, most}, {{-1, 0}, {-most, most}, {most, 0}, {-2, 0}}, {0, 1, 3});
    }

    /// The distance rounds to the radius, although the point is in a cell that the sphere does not reach.
    /// The lattice is square, so that of this world reaches a little past the limit.
    void sphereThatReachesPastTheLimitOfFixed()
    {
        Grid<2, Fixed> grid({{{fixedLimit - 190, 0}, {fixedLimit, 200}}});
        const Vec<2, Fixed> point{fixedLimit - 45, 100};
        QCOMPARE(grid.insert(0, {point, point}), Status::Ok);
        std::vector<Id> found;
        QCOMPARE(grid.querySphere({{fixedLimit - 1, 100}, 50}, found), Status::Ok);
        QCOMPARE(found, std::vector<Id>{0});
    }

    void sphereThatTouchesOnlyByRounding()
    {
        const Sphere2 sphere{{0x1p80F, 0}, 0x1p80F};
        const Vec2 point{-1, 0};
        QVERIFY(overlaps(sphere, Box2{point, point}));
        expectInSphere(sphere, {point, {1, 0}}, {0, 1});
    }
};

GRIDTUNE_TEST(GridOverlapTest)

} // namespace gridtune::test::core_grid_overlap

#include "grid_overlap_test.moc"
