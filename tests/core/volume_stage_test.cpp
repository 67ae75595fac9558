#include "core/scene/bounding_volume.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/support.hpp"

#include <cmath>
#include <numbers>

namespace gridtune::test::core_volume_stage {
namespace {

constexpr std::array allVolumes{Volume::Aabb, Volume::Sphere, Volume::Obb, Volume::Kdop, Volume::Hull};

FrameResult resultWith(Scene scene, Volume volume)
{
    scene.volume = volume;
    return resultOf(std::move(scene));
}

/// Empty if every volume gives the hits that the boxes give.
std::string volumeThatLoses(const Scene& scene)
{
    const std::vector<BodyPair> truth = resultWith(scene, Volume::Aabb).hits;
    for (const Volume volume : allVolumes) {
        if (existsIn(volume, scene.dimensions()) && resultWith(scene, volume).hits != truth)
            return std::string(volumeNames.of(volume));
    }
    return {};
}

} // namespace

class VolumeStageTest : public QObject {
    Q_OBJECT

private slots:
    /// On a lattice many shapes only just touch. Tenths are not exact, so they do that within rounding.
    void noVolumeLosesACollision()
    {
        Random random(1);
        for (int round = 0; round < 36; ++round) {
            const bool is3d = round % 4 == 3;
            Scene scene = newScene(is3d ? 3 : 2);
            scene.numbers = round % 5 == 0 ? Numbers::Fixed : Numbers::Float;
            const double far = std::array{0.0, 1e6, 9e11}[round / 12];
            for (int i = 0; i < 120; ++i) {
                Object object =
                    (is3d ? randomSolid : randomObject)(random, 40, std::array{0.0, 1.0, 0.1}[round % 3]);
                object.at.x += far;
                scene.add(object);
            }
            QCOMPARE(volumeThatLoses(scene), "");
        }
    }

    void shapesThatTouchAtASlantAreKept()
    {
        Random random(2);
        Scene scene = newScene();
        for (int i = 0; i < 300; ++i) {
            const double angle = random.between(0, 360);
            const double size = random.between(1, 4);
            const Shape shape =
                stockShape(std::array{ShapeKind::Circle, ShapeKind::Box, ShapeKind::Capsule}[i % 3], size);
            for (const double side : {0.0, size}) {
                Object object{.shape = shape, .at = Point{20.0 * i, 0} + heading(angle) * side};
                object.shape.angle = shape.hasAngle() ? angle : 0;
                scene.add(object);
            }
        }
        const std::size_t hits = resultWith(scene, Volume::Aabb).hits.size();
        QVERIFY2(hits > 30 && hits < 270, "rounding should decide these pairs, either way");
        QCOMPARE(volumeThatLoses(scene), "");
    }

    void eachVolumeCullsWhatItShould()
    {
        // Three pairs whose boxes overlap: discs corner to corner, bars at 45 degrees, and bars at 20.
        const Scene scene = *sceneOf(R"("objects": [
            {"shape": "circle", "at": [0, 0], "radius": 1}, {"shape": "circle", "at": [1.8, 1.8], "radius": 1},
            {"shape": "box", "at": [30, 0], "size": [20, 1], "angle": 45}, {"shape": "box", "at": [33, 0], "size": [20, 1], "angle": 45},
            {"shape": "box", "at": [70, 0], "size": [20, 1], "angle": 20}, {"shape": "box", "at": [70, 2], "size": [20, 1], "angle": 20}])");
        std::vector<std::size_t> passed;
        for (const Volume volume : allVolumes) {
            const FrameCounts counts = resultWith(scene, volume).counts;
            QCOMPARE(counts.boxPairs, 3U);
            QCOMPARE(counts.hits, 0U);
            passed.push_back(counts.volumePairs);
        }
        QCOMPARE(passed, (std::vector<std::size_t>{3, 2, 1, 1, 0}));
    }

    void turningAShapeKeepsItsSphereAndGrowsItsBox()
    {
        const auto measure = [](double angle, Volume volume) {
            return BoundingVolume(
                       geometryOf({.kind = ShapeKind::Box, .size = {8, 6}, .angle = angle}, {5, 5}), 2,
                       volume)
                .measure();
        };
        QCOMPARE(measure(0, Volume::Aabb), 48.0);
        QCOMPARE(measure(45, Volume::Aabb), 98.0);
        for (const double angle : {0.0, 20.0, 45.0}) {
            QCOMPARE(measure(angle, Volume::Sphere), 25 * std::numbers::pi);
            QCOMPARE(measure(angle, Volume::Obb), 48.0);
            QCOMPARE(measure(angle, Volume::Hull), 48.0);
        }
    }

    void shapesAndVolumesKnowTheirSizes()
    {
        const Geometry notched =
            geometryOf({.kind = ShapeKind::Polygon, .points = {{0, 0}, {0, 4}, {2, 1}, {4, 4}, {4, 0}}});
        QCOMPARE(measureOf(notched, 2), 10.0);
        QCOMPARE(measureOf(geometryOf(stockShape(ShapeKind::Capsule, 4)), 2), 4 + std::numbers::pi);
        QCOMPARE(measureOf(geometryOf(stockShape(ShapeKind::Circle, 6)), 3), 36 * std::numbers::pi);
        std::vector<std::size_t> bytes(allVolumes.size());
        std::ranges::transform(allVolumes, bytes.begin(),
                               [&](Volume volume) { return BoundingVolume(notched, 2, volume).bytes(); });
        QCOMPARE(bytes, (std::vector<std::size_t>{16, 12, 32, 32, 32}));
    }

    /// Along each of its axes, the picture of a 14-DOP must reach just as far as the shape does.
    void aDopIsDrawnAsItIs()
    {
        for (const Point axis : Dop<3, double>::axes) {
            const Point right = axis * (1 / lengthOf(axis));
            const Projection projection{right, heading(degreesOf(right) + 90)};
            for (const Geometry& shape :
                 {Geometry(Ball{{1, 2, 3}, 4}), Geometry(Bounds{{1, 2, 3}, {2, 5, 9}})}) {
                const Bounds drawn = boundsOf(BoundingVolume(shape, 3, Volume::Kdop).silhouette(projection));
                QVERIFY(std::abs(drawn.max.x - boundsOf(projection.flat(shape)).max.x) < 1e-12);
                QVERIFY(std::abs(drawn.min.x - boundsOf(projection.flat(shape)).min.x) < 1e-12);
            }
        }
    }
};

GRIDTUNE_TEST(VolumeStageTest)

} // namespace gridtune::test::core_volume_stage

#include "volume_stage_test.moc"
