#include "core/scene/distance.hpp"
#include "core/scene/simulation/walls.hpp"
#include "tests/support/played.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::core_chasing {
namespace {

/// A bat of radius 2 that flies 1 a frame from (10, 50) toward a hero at (90, 70), and these walls.
Playback batBehind(const std::string& wall, const std::string& more = {})
{
    return Playback(sceneOf(more + R"("objects": [
        {"id": "hero", "shape": "point", "at": [90, 70], "layer": "hero"},
        {"id": "bat", "shape": "circle", "radius": 2, "at": [10, 50], "chase": "hero", "layer": "bats"},
        {"layer": "walls", )" +
                            wall + "}]"));
}

double leastDistanceIn(const Frame& frame)
{
    double least = HUGE_VAL;
    for (std::size_t a = 1; a < frame.bodies.size(); ++a) {
        for (std::size_t b = 1; b < a; ++b)
            least = std::min(
                least, lengthOf(anchorOf(frame.bodies[a].geometry) - anchorOf(frame.bodies[b].geometry)));
    }
    return least;
}

} // namespace

class ChasingTest : public QObject {
    Q_OBJECT

private slots:
    void aChaserWalksAtItsSpeedAndStopsAtItsTarget()
    {
        const Playback playback(sceneOf(R"("objects": [
            {"id": "hero", "shape": "point", "at": [40, 50], "velocity": [1e-12, 0], "life": 100},
            {"id": "bat", "shape": "circle", "radius": 2, "at": [10, 10], "chase": "hero", "speed": 120, "start": 5}])"));
        QVERIFY(!bodiesIn(playback, 4).contains("bat"));
        QVERIFY(isNear(placeIn(playback, 5, "bat"), {10, 10}));
        QVERIFY(isNear(placeIn(playback, 10, "bat"), {16, 18}));
        QVERIFY(isNear(placeIn(playback, 60, "bat"), {40, 50}));
        QVERIFY(isNear(placeIn(playback, 200, "bat"), {40, 50}));
    }

    void aCrowdGathersAndKeepsApart_data()
    {
        QTest::addColumn<QString>("members");
        QTest::addColumn<double>("reach");
        const QString emitter =
            R"("emitters": [{"pattern": "stream", "size": 4, "speed": [40, 80], "count": 150,
            "shots": 1, "chase": "hero", "layer": "bats", %1}], "collisions": [], "objects": [{"id": "hero", "shape": "point", %2}])";
        QTest::newRow("spread") << emitter.arg(R"("at": [50, 50], "area": [200, 200])", R"("at": [50, 50])")
                                << 33.0;
        // From one side they fill about half a disc.
        QTest::newRow("on one spot") << emitter.arg(R"("at": [30, 50])", R"("at": [50, 50])") << 45.0;
        QTest::newRow("3D") << QString::fromStdString(inCube("")) +
                                   emitter.arg(R"("at": [9, 9, 9])", R"("at": [50, 50, 50])")
                            << 19.0;
    }

    void aCrowdGathersAndKeepsApart()
    {
        QFETCH(const QString, members);
        QFETCH(const double, reach);
        const Frame frame = Playback(sceneOf(members.toStdString())).frameWithAllSwept(400).value();
        QCOMPARE(frame.bodies.size(), 151U);
        QVERIFY2(leastDistanceIn(frame) > 0.75 * 4, qPrintable(QString::number(leastDistanceIn(frame))));
        double restlessness = 0;
        for (const Body& body : frame.bodies) {
            QVERIFY(lengthOf(anchorOf(body.geometry) - anchorOf(frame.bodies[0].geometry)) < reach);
            restlessness += lengthOf(body.travel) / 150;
        }
        QVERIFY2(restlessness < 0.1, qPrintable(QString::number(restlessness)));
    }

    void aChaserSlidesAlongAWallAndRoundItsEnd()
    {
        for (const std::string wall : {R"("shape": "box", "at": [50, 40], "size": [6, 50])",
                                       R"("shape": "box", "at": [50, 40], "size": [6, 50], "angle": -10)",
                                       R"("shape": "polyline", "points": [[50, 0], [50, 66]])",
                                       R"("shape": "capsule", "points": [[50, 0], [50, 62]], "radius": 3)",
                                       R"("shape": "circle", "at": [50, 55], "radius": 15)"}) {
            const Playback playback = batBehind(wall);
            double nearest = HUGE_VAL;
            for (int index = 0; index < 300; ++index) {
                const Frame frame = playback.frame(index).value();
                nearest = std::min(
                    nearest, distanceBetween(anchorOf(frame.bodies[1].geometry), frame.bodies[2].geometry));
            }
            QVERIFY(nearest > 1.9 && nearest < 2);
            QVERIFY(isNear(placeIn(playback, 299, "bat"), {90, 70}, 2));
        }
    }

    void onlyWhatCollidesWithAChaserAndStandsOrIsPassiveStopsIt()
    {
        const std::string wall = R"("shape": "box", "at": [50, 50], "size": [6, 900])";
        const auto passes = [](const Playback& playback) { return placeIn(playback, 150, "bat").x > 60; };
        QVERIFY(!passes(batBehind(wall)));
        QVERIFY(passes(batBehind(wall, R"("collisions": [["bats", "hero"]], )")));
        QVERIFY(passes(batBehind(wall + R"(, "life": 80)")));
        QVERIFY(passes(batBehind(wall + R"(, "velocity": [-1, 0])")));
        QVERIFY(!passes(batBehind(wall + R"(, "velocity": [-1, 0])",
                                  R"("layers": [{"name": "walls", "passive": true}], )")));
        QVERIFY(passes(batBehind(R"("shape": "box", "at": [10, 50], "size": [30, 900])")));
    }

    void aPressingCrowdStaysOutOfARoomOfThinWalls()
    {
        const Playback playback(
            sceneOf(R"("emitters": [{"pattern": "stream", "at": [0, 50], "area": [0, 100], "size": [1, 6],
            "speed": [60, 600], "count": 2, "interval": 1, "chase": "hero"}], "objects": [
            {"id": "hero", "shape": "point", "at": [60, 50]},
            {"shape": "polyline", "points": [[20, 20], [80, 20], [80, 80], [20, 80], [55, 50], [20, 20]]}])"));
        const Geometry room =
            geometryOf({.kind = ShapeKind::Polygon, .points = playback.scene().objects[1]->shape.points});
        for (int index = 0; index < 120; ++index) {
            const Frame frame = playback.frame(index).value();
            for (const Body& body : std::span(frame.bodies).subspan(2))
                QVERIFY(distanceBetween(anchorOf(body.geometry), room) > 0);
        }
    }

    void noStepCrossesAWall()
    {
        Random random(1);
        const auto anyPoint = [&](double reach) {
            return Point{random.between(-reach, reach), random.between(-reach, reach)};
        };
        const Geometry line = geometryOf({.kind = ShapeKind::Polyline, .points = {{0, -999}, {0, 999}}});
        for (int trial = 0; trial < 3000; ++trial) {
            const Geometry other =
                geometryOf({.kind = ShapeKind::Polyline, .points = {anyPoint(9), anyPoint(9)}});
            const Ball ball{{random.between(-5, -0.01), 0}, random.between(0.5, 4)};
            const std::array walls{&other, &line};
            QVERIFY(slide(ball, anyPoint(20), walls).x < 0);
        }
    }
};

GRIDTUNE_TEST(ChasingTest)

} // namespace gridtune::test::core_chasing

#include "chasing_test.moc"
