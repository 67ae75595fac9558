// The searches and the counts of their work, against brute force in whole numbers.

#include "core/base/random.hpp"
#include "tests/support/registry.hpp"

#include <gridtune/grid.hpp>

#include <cmath>
#include <map>
#include <set>

namespace gridtune::test::core_grid_search {
namespace {

struct Fraction {
    int part = 0;
    int whole = 1; ///< Positive.

    std::weak_ordering operator<=>(Fraction other) const { return part * other.whole <=> other.part * whole; }
};

template <int Dim>
int squaredDistance(const Vec<Dim, int>& point, const Box<Dim, int>& box)
{
    int sum = 0;
    for (int axis = 0; axis < Dim; ++axis) {
        const int gap = std::max({0, box.min[axis] - point[axis], point[axis] - box.max[axis]});
        sum += gap * gap;
    }
    return sum;
}

template <int Dim>
bool isInsideAt(Fraction at, const Ray<Dim, int>& ray, const Box<Dim, int>& box)
{
    const Vec<Dim, int> scaled = ray.from * at.whole + (ray.to - ray.from) * at.part;
    return at.part >= 0 && at.part <= at.whole &&
           overlaps(Box<Dim, int>{scaled, scaled}, {box.min * at.whole, box.max * at.whole});
}

/// Tries the ray's start and the plane of every side, which shares nothing with the grid's slab test.
template <int Dim>
std::optional<Fraction> entryInto(const Box<Dim, int>& box, const Ray<Dim, int>& ray)
{
    std::set<Fraction> candidates{Fraction{}};
    for (int axis = 0; axis < Dim; ++axis) {
        const int travel = ray.to[axis] - ray.from[axis];
        for (const int side : {box.min[axis], box.max[axis]}) {
            if (travel != 0)
                candidates.insert({(side - ray.from[axis]) * (travel < 0 ? -1 : 1), std::abs(travel)});
        }
    }
    const auto first =
        std::ranges::find_if(candidates, [&](Fraction at) { return isInsideAt(at, ray, box); });
    return first == candidates.end() ? std::nullopt : std::optional(*first);
}

/// The objects stay where they are, so the world decides how long a step is beside them.
struct Scene {
    int worldMin = 0;
    int worldMax = 32; ///< Odd seeds take 5 from it, so that the lines of cells miss whole numbers.
    int ids = 250;
    int editsInRound = 90;
};

/// A grid under random edits. Its coordinates are whole numbers of `unit`, and reach past the world, so that
/// objects tie, lie on the lines of cells and lie outside.
template <int Dim, class Scalar>
class Trial {
public:
    Trial(std::uint64_t seed, Scalar unit, const Scene& scene)
        : m_unit(unit), m_scene(scene), m_random(seed), m_grid(settingsFor(seed))
    {
    }

    void run()
    {
        for (int round = 0; round < 8 && !QTest::currentTestFailed(); ++round) {
            for (int edits = 0; edits < m_scene.editsInRound; ++edits)
                QCOMPARE(edit(), Status::Ok);
            compareAll(); // With the splits and merges still pending.
            // A few edits rebuild nothing, so the spans are then read by id.
            for (int edits = 0; edits < 5; ++edits)
                QCOMPARE(edit(), Status::Ok);
            QCOMPARE(m_grid.update(), Status::Ok);
            compareAll();
        }
    }

private:
    using G = Grid<Dim, Scalar>;
    using WholeVec = Vec<Dim, int>;
    using WholeBox = Box<Dim, int>;
    using WholeRay = Ray<Dim, int>;
    using Neighbors = std::vector<typename G::Neighbor>;

    int below(int end) { return static_cast<int>(m_random.below(end)); }
    Scalar scaled(int length) const { return static_cast<Scalar>(length) * m_unit; }

    G::Vec scaled(const WholeVec& whole) const
    {
        typename G::Vec result;
        for (int axis = 0; axis < Dim; ++axis)
            result[axis] = scaled(whole[axis]);
        return result;
    }

    G::Box scaled(const WholeBox& box) const { return {scaled(box.min), scaled(box.max)}; }
    G::Ray scaled(const WholeRay& ray) const { return {scaled(ray.from), scaled(ray.to)}; }

    G::Settings settingsFor(std::uint64_t seed) const
    {
        typename G::Settings settings{.maxDepth = std::array{5, 16, 3, 0}[seed % 4],
                                      .cellLimit = std::array{1, 4, 9}[seed % 3]};
        for (int axis = 0; axis < Dim; ++axis) {
            settings.world.min[axis] = scaled(m_scene.worldMin);
            settings.world.max[axis] = scaled(m_scene.worldMax - (seed % 2 == 0 ? 0 : 5));
        }
        settings.layers.set(0, 1, false).set(2, 2, false);
        return settings;
    }

    WholeVec vector(int least, int end)
    {
        WholeVec result;
        for (int axis = 0; axis < Dim; ++axis)
            result[axis] = least + below(end - least);
        return result;
    }

    WholeVec point() { return below(8) == 0 ? vector(-60, 90) : vector(-3, 36); }

    WholeBox box()
    {
        const WholeVec min = point();
        return {min, min + vector(0, below(12) == 0 ? 25 : 4)};
    }

    /// Some are along an axis, and some have no length.
    WholeRay ray()
    {
        WholeRay result{point(), point()};
        for (int axis = 0; axis < Dim; ++axis)
            result.to[axis] = below(4) == 0 ? result.from[axis] : result.to[axis];
        return result;
    }

    Status edit()
    {
        const Id id = below(m_scene.ids);
        if (!m_boxes.contains(id)) {
            const Layer layer = below(3);
            return m_grid.insert(id, scaled(m_boxes[id] = box()), layer);
        }
        if (below(3) != 0)
            return m_grid.move(id, scaled(m_boxes[id] = box()));
        m_boxes.erase(id);
        return m_grid.remove(id);
    }

    void compareAll()
    {
        for (const Layer layer : {anyLayer, anyLayer, 0U, 1U, 2U}) {
            m_wanted = m_boxes;
            std::erase_if(m_wanted, [&](const auto& object) {
                return !m_grid.settings().layers.collides(layer, *m_grid.layerOf(object.first));
            });
            const std::size_t k = std::array{1, 2, 7, 40, 70, 1000}[below(6)];
            const std::optional<int> range = below(2) == 0 ? std::optional(below(14)) : std::nullopt;
            compareNearest(point(), k, range, layer);
            compareNearestShapes(point(), k, range, layer);
            compareFirstHit(ray(), layer);
            compareFirstShape(ray(), layer);
            if (m_unit == 1)
                compareLongRay(layer);
        }
        compareCells();
        compareTests(std::array{scaled(box()), scaled(box())});
        compareTests(std::array{scaled(ray()), scaled(ray())});
    }

    /// Allows for the rounding of a float, and for one step of Fixed.
    static bool isNear(Scalar got, double wanted)
    {
        const double step = std::same_as<Scalar, Fixed> ? 0x1p-16 : 0;
        return std::abs(static_cast<double>(got) - wanted) <= step + wanted * 1e-7;
    }

    void compareNearest(const WholeVec& from, std::size_t k, std::optional<int> range, Layer layer)
    {
        std::set<std::pair<int, Id>> wanted;
        for (const auto& [id, stored] : m_wanted) {
            if (const int squared = squaredDistance(from, stored); !range || squared <= *range * *range)
                wanted.emplace(squared, id);
        }
        Neighbors found(3);
        QCOMPARE(range ? m_grid.queryNearest(scaled(from), k, scaled(*range), found, layer)
                       : m_grid.queryNearest(scaled(from), k, found, layer),
                 Status::Ok);
        QCOMPARE(found.size(), std::min(k, wanted.size()));
        auto next = wanted.begin();
        for (const auto& [id, distance] : found) {
            QCOMPARE(id, next->second);
            QVERIFY(isNear(distance, std::sqrt(next++->first) * static_cast<double>(m_unit)));
        }
    }

    /// A shape lies a whole number of units past its box, which makes many ties. Some are left out.
    std::optional<Scalar> distanceToShape(const WholeVec& from, Id id) const
    {
        const auto toBox = static_cast<int>(std::ceil(std::sqrt(squaredDistance(from, m_boxes.at(id)))));
        return id % 5 == 0 ? std::nullopt : std::optional(scaled(toBox + static_cast<int>(id % 3)));
    }

    void compareNearestShapes(const WholeVec& from, std::size_t k, std::optional<int> range, Layer layer)
    {
        Neighbors wanted;
        for (const auto& [id, stored] : m_wanted) {
            if (const auto distance = distanceToShape(from, id);
                distance && (!range || *distance <= scaled(*range)))
                wanted.push_back({id, *distance});
        }
        std::ranges::sort(wanted, {}, [](const auto& each) { return std::pair(each.distance, each.id); });
        wanted.resize(std::min(k, wanted.size()));

        std::multiset<Id> measured;
        const auto test = [&](Id id) { return distanceToShape(from, *measured.insert(id)); };
        Neighbors found;
        QCOMPARE(range ? m_grid.queryNearest(scaled(from), k, scaled(*range), found, test, layer)
                       : m_grid.queryNearest(scaled(from), k, found, test, layer),
                 Status::Ok);
        QCOMPARE(found, wanted);
        QVERIFY(std::ranges::adjacent_find(measured) == measured.end());
    }

    using Entries = std::set<std::pair<Fraction, Id>>;

    Entries entriesAlong(const WholeRay& along) const
    {
        Entries entries;
        for (const auto& [id, stored] : m_wanted) {
            if (const auto entry = entryInto(stored, along))
                entries.emplace(*entry, id);
        }
        return entries;
    }

    /// A power of two, by which a small whole number can be multiplied exactly.
    Scalar farAway()
    {
        if constexpr (std::same_as<Scalar, Fixed>) {
            return Fixed(std::int64_t{1} << (8 + below(33)));
        } else {
            const int largest = std::numeric_limits<Scalar>::max_exponent - 2;
            return std::ldexp(Scalar(1), std::array{8, 30, 50, 66, 100, largest}[below(6)]);
        }
    }

    /// A ray that starts and ends far away meets what a short one on the same line does, in the same order.
    void compareLongRay(Layer layer)
    {
        const WholeVec direction = vector(-1, 4) * (below(2) == 0 ? 1 : -1);
        WholeVec through = point();
        for (int axis = 0; axis < Dim; ++axis)
            through[axis] = direction[axis] == 0 ? through[axis] : 0;
        const Entries wanted = entriesAlong({through - direction * 256, through + direction * 256});
        const Scalar before = farAway();
        const Scalar after = farAway();
        const typename G::Ray along{scaled(through) - scaled(direction) * before,
                                    scaled(through) + scaled(direction) * after};
        std::optional<typename G::RayHit> hit;
        compareHits(along, wanted, layer, hit);
    }

    void compareHits(const G::Ray& along, const Entries& wanted, Layer layer,
                     std::optional<typename G::RayHit>& hit)
    {
        std::vector<typename G::RayHit> all;
        QCOMPARE(m_grid.queryRay(along, all, layer), Status::Ok);
        QVERIFY(std::ranges::equal(all, wanted, {}, &G::RayHit::id, &std::pair<Fraction, Id>::second));
        QVERIFY(std::ranges::is_sorted(all, {}, &G::RayHit::fraction));
        QVERIFY(all.empty() || (all.front().fraction >= 0 && all.back().fraction <= 1));
        QCOMPARE(m_grid.queryFirstHit(along, hit, layer), Status::Ok);
        QCOMPARE(hit, all.empty() ? std::nullopt : std::optional(all.front()));
    }

    void compareFirstHit(const WholeRay& along, Layer layer)
    {
        const Entries wanted = entriesAlong(along);
        std::optional<typename G::RayHit> hit(std::in_place);
        compareHits(scaled(along), wanted, layer, hit);
        if (hit && !wanted.empty()) {
            const Fraction first = wanted.begin()->first;
            QVERIFY(isNear(hit->fraction, static_cast<double>(first.part) / first.whole));
        }
    }

    /// A shape lies some sixteenths of the ray past its box, and so perhaps past the ray's end.
    std::optional<Scalar> fractionOfShape(const WholeRay& along, Id id) const
    {
        const std::optional<Fraction> entry = entryInto(m_boxes.at(id), along);
        if (!entry || id % 5 == 0)
            return std::nullopt;
        const int sixteenths = (16 * entry->part + entry->whole - 1) / entry->whole;
        return static_cast<Scalar>(sixteenths + static_cast<int>(id % 3)) / 16;
    }

    void compareFirstShape(const WholeRay& along, Layer layer)
    {
        const auto test = [&](Id id) { return fractionOfShape(along, id); };
        std::optional<typename G::RayHit> wanted;
        for (const auto& [id, stored] : m_wanted) {
            if (const auto at = test(id); at && *at <= 1 && (!wanted || *at < wanted->fraction))
                wanted = {id, *at};
        }
        std::optional<typename G::RayHit> hit;
        QCOMPARE(m_grid.queryFirstHit(scaled(along), hit, test, layer), Status::Ok);
        QCOMPARE(hit, wanted);
    }

    /// The objects of `layer` in the cell, or of any.
    std::size_t objectsIn(const G::Cell& cell, Layer layer) const
    {
        return std::ranges::count_if(m_boxes, [&](const auto& object) {
            return (layer == anyLayer || m_grid.layerOf(object.first) == layer) &&
                   m_grid.touches(cell, scaled(object.second));
        });
    }

    /// A sample of the cells, whose contents the tree worked out in its own way.
    void compareCells()
    {
        m_grid.forEachCell([&](const G::Cell& cell) {
            if (below(cell.depth * 8) != 0)
                return;
            const std::size_t counted = std::ranges::count_if(m_boxes, [&](const auto& object) {
                const typename G::Box stored = scaled(object.second);
                return m_grid.touches(cell, stored) && m_grid.countsAt(cell.depth, stored);
            });
            QCOMPARE(counted, cell.count);
            QCOMPARE(cell.leaf ? objectsIn(cell, anyLayer) : 0U, cell.objects);
        });
    }

    template <class Shape>
    void compareTests(const std::array<Shape, 2>& queries)
    {
        std::uint64_t all = 0;
        std::uint64_t ofOneLayer = 0;
        m_grid.forEachCell([&](const G::Cell& cell) {
            for (const Shape& query : queries) {
                if (cell.objects > 0 && m_grid.touches(cell, query)) {
                    all += cell.objects;
                    ofOneLayer += objectsIn(cell, 1);
                }
            }
        });
        QCOMPARE(m_grid.countTests(queries), all);
        QCOMPARE(m_grid.countTests(queries, LayerFilter::only({1})), ofOneLayer);
    }

    Scalar m_unit;
    Scene m_scene;
    Random m_random;
    G m_grid;
    std::map<Id, WholeBox> m_boxes;
    std::map<Id, WholeBox> m_wanted; ///< Those in the layers that the present query finds.
};

template <int Dim, class Scalar>
void runTrials(int seeds, Scalar unit = 1, const Scene& scene = {})
{
    for (int seed = 0; seed < seeds; ++seed) {
        Trial<Dim, Scalar>(seed, unit, scene).run();
        QVERIFY2(!QTest::currentTestFailed(), qPrintable("seed " + QString::number(seed)));
    }
}

void runInAllTypes(const Scene& scene)
{
    runTrials<2, float>(2, 1, scene);
    runTrials<3, float>(1, 1, scene);
    runTrials<2, double>(2, 1, scene);
    runTrials<3, double>(1, 1, scene);
    runTrials<2, Fixed>(2, 1, scene);
    runTrials<3, Fixed>(1, 1, scene);
}

} // namespace

class GridSearchTest : public QObject {
    Q_OBJECT

private slots:
    void quadtreeOfFloats() { runTrials<2, float>(8); }
    void octreeOfFloats() { runTrials<3, float>(4); }
    void quadtreeOfDoubles() { runTrials<2, double>(4); }
    void octreeOfDoubles() { runTrials<3, double>(2); }
    void quadtreeOfFixed() { runTrials<2, Fixed>(4); }
    void octreeOfFixed() { runTrials<3, Fixed>(2); }
    void stepsAsLongAsObjects() { runInAllTypes({-40'000, 60'000, 100, 30}); }
    void stepsFarLongerThanObjects() { runInAllTypes({-500'020, 500'025, 100, 30}); }
    void mostObjectsOutside() { runInAllTypes({12, 24, 100, 30}); }
    void leavesOfSeveralBatches() { runTrials<2, float>(1, 1, {-4'000, 100'000, 900, 150}); }
    void floatsWhoseSquaresOverflow() { runTrials<2>(2, 0x1p100F); }
    void singleStepsOfFixed() { runTrials<2>(4, Fixed::fromRaw(1)); }
    void nearTheLimitOfFixed() { runTrials<3>(2, Fixed(79'999'999'999)); }
};

GRIDTUNE_TEST(GridSearchTest)

} // namespace gridtune::test::core_grid_search

#include "grid_search_test.moc"
