#include "core/scene/editing/locator.hpp"
#include "core/scene/emission.hpp"
#include "core/scene/object_motion.hpp"
#include "tests/support/support.hpp"

#include <set>

namespace gridtune::test::core_playback {
namespace {

std::vector<Point> centersIn(const SceneSnapshot& scene, int index)
{
    std::vector<Point> centers;
    const Frame frame = Playback(scene).frame(index).value();
    centers.reserve(frame.bodies.size());
    for (const Body& body : frame.bodies)
        centers.push_back(centerOf(boundsOf(body.geometry)));
    return centers;
}

/// A circle of radius 5 that moves 1 a frame along x.
SceneSnapshot mover(const std::string& edge, int x, int direction = 1)
{
    return sceneOf(R"("edge": ")" + edge + R"(", "objects": [{"shape": "circle", "radius": 5, "at": [)" +
                   std::to_string(x) + R"(, 50], "velocity": [)" + std::to_string(60 * direction) + ", 0]}]");
}

double xIn(const SceneSnapshot& scene, int frame)
{
    return centersIn(scene, frame).at(0).x;
}

SceneSnapshot emitter(const std::string& keys)
{
    return sceneOf(R"("edge": "none", "emitters": [{"id": "e", "at": [50, 50], "speed": 60, "size": 2, )" +
                   keys + "}]");
}

} // namespace

class PlaybackTest : public QObject {
    Q_OBJECT

private slots:
    void aFrameHasEachBallWhereTheFormulaPutsIt()
    {
        Random random(1);
        for (const Edge edge : {Edge::Bounce, Edge::Wrap, Edge::Remove, Edge::None}) {
            Scene scene = *sceneOf(inCube(R"("frames": 600)"));
            scene.edge = edge;
            const auto anyPoint = [&](double least, double most) {
                const auto coordinate = [&] { return onLattice(random.between(least, most), 2.5); };
                return Point{coordinate(), coordinate(), coordinate()};
            };
            for (int i = 0; i < 500; ++i)
                scene.add({.shape = {ShapeKind::Circle, 2.5 * random.below(3)},
                           .at = anyPoint(-10, 110),
                           .velocity = anyPoint(-9, 9),
                           .start = static_cast<int>(random.below(2))});
            const Playback playback(std::make_shared<const Scene>(scene));
            for (const int index : {0, 1, 60, 599}) {
                std::vector<Bounds> expected;
                for (std::size_t object = 0; object < scene.objects.size(); ++object) {
                    if (const auto geometry = Locator(scene, index).geometryOf(object))
                        expected.push_back(boundsOf(*geometry));
                }
                const auto boundsOfBody = [](const Body& body) { return boundsOf(body.geometry); };
                QVERIFY(std::ranges::equal(playback.frame(index)->bodies, expected, {}, boundsOfBody));
            }
        }
    }

    void theLengthDependsOnWhetherAnythingChanges()
    {
        QCOMPARE(sceneOf(R"("objects": [{"shape": "point"}])")->frameCount(), 1);
        QCOMPARE(sceneOf(R"("objects": [{"shape": "point", "life": 9}])")->frameCount(), 600);
        QCOMPARE(mover("none", 0)->frameCount(), 600);
        QCOMPARE(sceneOf(R"("frames": 7)")->frameCount(), 7);
    }

    void bouncingEqualsSteppingFrameByFrame()
    {
        const SceneSnapshot scene = mover("bounce", 80);
        double x = 80;
        double step = 1;
        for (int frame = 0; frame < 600; ++frame, x += step) {
            QCOMPARE(xIn(scene, frame), x);
            if (x == 95 || x == 5)
                step = -step;
        }
    }

    void aBouncerThatStartsOutsideComesIn()
    {
        for (const int direction : {1, -1}) {
            QCOMPARE(xIn(mover("bounce", -30, direction), 0), -30);
            QCOMPARE(xIn(mover("bounce", -30, direction), 10), -20);
            QCOMPARE(xIn(mover("bounce", -30, direction), 130), 90);
        }
    }

    void theOtherEdges()
    {
        QCOMPARE(xIn(mover("wrap", 90), 15), 5);
        QCOMPARE(xIn(mover("wrap", 10, -1), 115), 95);
        QCOMPARE(xIn(mover("none", 90), 500), 590);
        QCOMPARE(centersIn(mover("remove", 90), 15).size(), 1U);
        QCOMPARE(centersIn(mover("remove", 90), 16).size(), 0U);
        QCOMPARE(xIn(mover("remove", -50), 10), -40);
    }

    void anObjectLivesFromItsStart()
    {
        const auto scene =
            sceneOf(R"("objects": [{"shape": "point", "velocity": [60, 0], "start": 5, "life": 3}])");
        QCOMPARE(centersIn(scene, 4).size(), 0U);
        QCOMPARE(xIn(scene, 5), 0);
        QCOMPARE(xIn(scene, 7), 2);
        QCOMPARE(centersIn(scene, 8).size(), 0U);
    }

    void arrivingIsTheReverseOfPlaying()
    {
        for (const char* edge : {"bounce", "wrap", "none"}) {
            const SceneSnapshot scene = mover(edge, 20);
            const Object& wanted = *scene->objects[0];
            for (const int frame : {0, 40, 137, 599})
                QCOMPARE(asIn(*scene, arrivingIn(*scene, wanted, frame), frame), wanted);
        }
    }

    void patterns()
    {
        using Points = std::vector<Point>;
        QCOMPARE(centersIn(emitter(R"("pattern": "stream", "direction": 90)"), 10),
                 (Points{{50, 60}, {50, 54}}));
        QCOMPARE(centersIn(emitter(R"("pattern": "ring", "count": 4)"), 5),
                 (Points{{55, 50}, {50, 55}, {45, 50}, {50, 45}}));
        QCOMPARE(centersIn(emitter(R"("pattern": "spiral", "spin": 90)"), 13),
                 (Points{{63, 50}, {50, 57}, {49, 50}}));
        QCOMPARE(centersIn(emitter(R"("pattern": "scatter", "shots": 1, "toward": [50, 20])"), 99),
                 (Points{{50, 20}}));
    }

    void scatterFillsItsArea()
    {
        Bounds around{{50, 50}, {50, 50}};
        for (const Point& center :
             centersIn(emitter(R"("pattern": "scatter", "count": 500, "area": [20, 10])"), 0))
            around = united(around, {center, center});
        QVERIFY(sizeOf(around).x > 19 && sizeOf(around).x <= 20);
        QVERIFY(sizeOf(around).y > 9 && sizeOf(around).y <= 10);
    }

    void seedsDecideTheRandomNumbers()
    {
        const SceneSnapshot scene = emitter(R"("pattern": "scatter")");
        Scene reseeded = *scene;
        reseeded.seed = 1;
        QCOMPARE(centersIn(scene, 30), centersIn(emitter(R"("pattern": "scatter")"), 30));
        QVERIFY(centersIn(scene, 30) != centersIn(emitter(R"("pattern": "scatter", "seed": 1)"), 30));
        QVERIFY(centersIn(scene, 30) != centersIn(std::make_shared<const Scene>(reseeded), 30));
        // The first value of SplitMix64 from 0, as its authors publish it.
        QCOMPARE(Random(0).next(), 0xE220A8397B1DCDAFU);
    }

    void anEmittedObjectKeepsItsNameAndItsOwnSlot()
    {
        const SceneSnapshot scene =
            emitter(R"("pattern": "ring", "count": 3, "interval": 4, "life": 9, "start": 2)");
        const Playback playback(scene);
        std::map<std::string, Id> slotOfName;
        for (int index = 0; index < 60; ++index) {
            const Frame frame = playback.frame(index).value();
            std::set<Id> used;
            for (const Body& body : frame.bodies) {
                QVERIFY(used.insert(body.slot).second);
                QCOMPARE(slotOfName.try_emplace(nameOf(*scene, body), body.slot).first->second, body.slot);
            }
        }
        QCOMPARE(slotOfName.size(), 45U);
        QVERIFY(slotOfName.contains("e.44"));
    }

    void emittersWithTheSameSeedStillDiffer()
    {
        const auto centers = centersIn(
            sceneOf(
                R"("emitters": [{"pattern": "scatter", "shots": 1}, {"pattern": "scatter", "shots": 1}])"),
            9);
        QVERIFY(centers.at(0) != centers.at(1));
    }

    void objectsThatHaveLeftCostNothingAndNoneGoesEarly()
    {
        const std::string keys = R"("pattern": "scatter", "count": 40, "area": [300, 20], "edge": )";
        const SceneSnapshot scene = emitter(keys + R"("remove")");
        const Emission emission(scene->emitters[0], scene->arena(), 0);
        QVERIFY(emission.mostAlive(1'000'000) < 5000);
        QVERIFY(emission.firstAlive(900) > 0);
        for (std::uint64_t serial = 0; serial < emission.firstAlive(900); ++serial)
            QVERIFY(!emission.placementIn(900, serial, emission.flightOf(serial, {scene->emitters[0].at}),
                                          Travel::Ignored));
    }

    void aPaintedObjectNeverStartsOutsideTheWorld()
    {
        const SceneSnapshot scene = mover("remove", 20);
        const Object painted = paintedIn(*scene, *scene->objects[0], 400);
        QCOMPARE(painted.start, 380);
        QCOMPARE(asIn(*scene, painted, 400).at.x, 20);
    }
};

GRIDTUNE_TEST(PlaybackTest)

} // namespace gridtune::test::core_playback

#include "playback_test.moc"
