#include "core/formats/load.hpp"
#include "core/reference/validation.hpp"
#include "core/tuning/tune.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/support.hpp"

#include <cmath>

namespace gridtune::test::core_space {
namespace {

SceneSnapshot crowdOfSolids(std::uint64_t seed, double step, const std::string& members)
{
    Random random(seed);
    Scene scene = *sceneOf(inCube(members));
    for (int i = 0; i < 150; ++i) {
        Object object = randomSolid(random, 60, step);
        object.velocity = {0, 60, -120};
        scene.add(object);
    }
    return std::make_shared<const Scene>(scene);
}

const Overrides in3d{.import = {.is3d = true}};

} // namespace

/// Scenes in 3D.
class SpaceTest : public QObject {
    Q_OBJECT

    Result<LoadedScene> load(const std::string& name, const std::string& text,
                             const Overrides& overrides = {}) const
    {
        return loadScene(m_folder.write(name, text), overrides);
    }

    Folder m_folder;

private slots:
    void boostAgreesWithEveryOctree()
    {
        Pipeline pipeline;
        for (int seed = 0; seed < 8; ++seed) {
            const Playback playback(
                crowdOfSolids(seed, seed % 2, seed < 4 ? R"("numbers": "float")" : R"("numbers": "fixed")"));
            for (const char* target : {"gridtune", "enclosing", "loose"}) {
                const FrameResult result = pipeline.run(playback, seed, {target, treeSetting(5, 2)}).value();
                const Verdict verdict = validate(result.frame, result.hits);
                QVERIFY(verdict.agrees());
                QVERIFY(verdict.pairs > 20);
                QCOMPARE(verdict.ties, 0U);
                QCOMPARE(result.counts.cells % 8, 1U);
            }
            const FrameResult lossy = pipeline.run(playback, seed, {"classic", treeSetting(5, 2)}).value();
            QVERIFY(!validate(lossy.frame, lossy.hits).missed.empty());
        }
    }

    void boostSeesTheThirdAxis()
    {
        const FrameResult result = resultOf(sceneOf(inCube(R"("objects": [{"shape": "box", "size": [2, 2, 2]},
            {"shape": "sphere", "at": [0, 0, 2.5], "radius": 2}, {"shape": "point", "at": [0, 0, -1.5]}])")));
        QCOMPARE(result.hits, (std::vector<BodyPair>{{0, 1}}));
        const Verdict verdict = validate(result.frame, std::vector<BodyPair>{{0, 2}});
        QCOMPARE(verdict.missed, result.hits);
        QCOMPARE(verdict.extra, (std::vector<BodyPair>{{0, 2}}));
    }

    void theTunerCountsAndTimesAnOctree()
    {
        const SceneSnapshot scene = crowdOfSolids(
            1, 0, R"("frames": 3, "numbers": "fixed", "grid": {"max_depth": 3, "cell_limit": 2})");
        std::uint64_t cells = 0;
        QVERIFY(forEachFrame(scene, [&](const FrameResult& result) {
            cells += result.counts.cells;
            return true;
        }));
        const TuneOptions options{.listed = {{"max_depth", {0, 3}}, {"cell_limit", {2, 64}}}};
        const Recommendation recommendation = tune(scene, options).value().recommendation;
        QCOMPARE(recommendation.current.totals->cells, cells);
        QVERIFY(recommendation.recommended.measured);
    }

    void emittersFillSpace()
    {
        const auto spreadOf = [](const std::string& emitter) {
            const Frame frame =
                resultOf(
                    sceneOf(inCube(
                        R"("edge": "none", "emitters": [{"shape": "point", "count": 300, "shots": 1, "speed": 10, )" +
                        emitter + "}]")),
                    60)
                    .frame;
            Bounds all = boundsOf(frame.bodies.front().geometry);
            for (const Body& body : frame.bodies)
                all = united(all, boundsOf(body.geometry));
            const auto whole = [](double value) { return std::round(value); };
            return Bounds{narrowed<3>(all.min, whole), narrowed<3>(all.max, whole)};
        };
        QCOMPARE(spreadOf(R"("pattern": "scatter")"), (Bounds{{-10, -10, -10}, {10, 10, 10}}));
        QCOMPARE(spreadOf(R"("pattern": "ring", "pitch": 30)"), (Bounds{{-9, -9, 5}, {9, 9, 5}}));
        QCOMPARE(spreadOf(R"("pattern": "stream", "area": [0, 0, 4])"), (Bounds{{10, 0, -2}, {10, 0, 2}}));
        QCOMPARE(spreadOf(R"("pattern": "stream", "toward": [1, 2, 3])"), (Bounds{{1, 2, 3}, {1, 2, 3}}));
    }

    void mixedDimensionsAreRefusedWithTheirPlace_data()
    {
        QTest::addColumn<std::string>("members");
        QTest::addColumn<QByteArray>("message");
        const auto row = [](const std::string& members, const char* message) {
            QTest::newRow(message) << members << QByteArray(message);
        };
        row(inCube(R"("objects": [{"shape": "point", "at": [1, 2]}])"),
            ":2: objects[0].at: must be a list of 3 numbers in a 3D world, not of 2");
        row(R"("objects": [{"shape": "box", "size": [1, 2, 3]}])",
            "objects[0].size: must be a list of 2 numbers in a 2D world");
        row(R"("objects": [{"shape": "sphere", "radius": 1}])", "polygon, polyline (the world is 2D)");
        row(inCube(R"("objects": [{"shape": "capsule"}])"), "is not one of: point, sphere, box");
        row(inCube(R"("objects": [{"shape": "box", "size": [1, 1, 1], "angle": 5}])"),
            "objects[0].angle: a box in a 3D scene cannot be turned");
        row(R"("emitters": [{"pattern": "ring", "pitch": 5}])", "emitters[0].pitch: a 2D scene has no z");
        row(R"("world": {"min": [0, 0, 0], "max": [1, 1]})", "world.max: must be a list of 3 numbers");
        row(R"("world": {"min": [0, 0, 0], "max": [1, 1, 0]})", "world: the minimum z, 0, must be below");
        row(inCube(R"("grid": {"target": "quadtree-ts"})"), "grid.target: the target quadtree-ts is 2D only");
        row(inCube(R"("volume": "hull")"), "volume: the hull is 2D only");
    }

    void mixedDimensionsAreRefusedWithTheirPlace()
    {
        QFETCH(const std::string, members);
        QFETCH(const QByteArray, message);
        VERIFY_CONTAINS(errorOf(load("a.gridtune", sceneJson(members))), message.data());
    }

    void optionsCannotChangeAScenesDimension()
    {
        const std::string cube = sceneJson(inCube(R"("seed": 1)"));
        VERIFY_CONTAINS(errorOf(load("a.gridtune", cube, {.target = "quadtree-js"})),
                        "a.gridtune: the target quadtree-js is 2D only");
        VERIFY_CONTAINS(errorOf(load("a.gridtune", cube, {.world = Bounds{{0, 0}, {1, 1}}})),
                        "--world: this world is 2D, and the scene is 3D");
        VERIFY_CONTAINS(
            errorOf(load("a.gridtune", cube, {.config = sourcePath("tests/samples/config_v1.json")})),
            "config_v1.json: this world is 2D");
        VERIFY_CONTAINS(errorOf(load("a.csv", "x,y,z\n1,2,3\n", {.world = Bounds{{0, 0, 0}, {1, 1, 1}}})),
                        "with --3d");
        VERIFY_CONTAINS(errorOf(load("a.gridtune", sceneJson(), in3d)), "--3d: the file's world is 2D");
        QVERIFY(load("a.gridtune", cube, in3d)->warnings.empty());
    }

    void recordingsGiveTheirZOnRequest()
    {
        const auto worldOf = [&](const std::string& text, const Overrides& overrides = in3d) {
            return load("a.csv", text, overrides).value().scene.world;
        };
        const Bounds box{{0, 1, 2}, {2, 5, 8}};
        QCOMPARE(worldOf("x,y,z,width,height,depth\n1,3,5,2,4,6\n"), box);
        QCOMPARE(worldOf("left,top,z,w,h,d\n0,1,8,2,4,-6\n"), box);
        QCOMPARE(worldOf("xmin,ymin,zmin,xmax,ymax,zmax\n0,1,2,2,5,8\n"), box);
        QCOMPARE(worldOf("x,y,z,r\n1,1,1,2\n", {.import = {.origin = Anchor::Corner, .is3d = true}}),
                 (Bounds{{1, 1, 1}, {5, 5, 5}}));
        QCOMPARE(worldOf("x,y,z\n0,0,0\n1,1,0\n"), (Bounds{{0, 0, -0.5}, {1, 1, 0.5}}));
        QCOMPARE(worldOf("x,y,z,r\n1,1,7,2\n", {}), (Bounds{{-1, -1}, {3, 3}}));

        VERIFY_CONTAINS(load("a.csv", "x,y,z,r\n0,0,0,1\n1,1,1,1\n")->warnings.at(0), "add --3d");
        VERIFY_CONTAINS(errorOf(load("a.csv", "x,y\n1,2\n", in3d)),
                        "a.csv:1: there is a column for x but none for z");
        VERIFY_CONTAINS(errorOf(load("a.csv", "x,y,z,w,h\n1,2,3,4,5\n", in3d)), "for w but none for d");
        VERIFY_CONTAINS(errorOf(load("a.csv", "x,y,z\n1,2,3\n1,2,NaN\n", in3d)), "a.csv:3: z: ");
        VERIFY_CONTAINS(errorOf(load("a.csv", "x,y,z,w,h,d\n1,2,3,,,5\n", in3d)), "a.csv:2: w: is empty");
        VERIFY_CONTAINS(errorOf(load("a.csv", "xmin,ymin,zmin,xmax,ymax,zmax\n0,1,9,2,5,8\n", in3d)),
                        "a.csv:2: zmin: is above zmax");
    }

    void aDepthCountsOnlyForABoxIn3d()
    {
        const Bounds ball{{0, 0, 0}, {2, 2, 2}};
        QCOMPARE(load("a.csv", "x,y,z,r,depth\n1,1,1,1,9\n", in3d).value().scene.world, ball);
        const LoadedScene flat = load("a.csv", "x,y,w,h,d,depth\n1,1,2,2,8,9\n").value();
        QCOMPARE(flat.scene.world, (Bounds{{0, 0}, {2, 2}}));
        VERIFY_CONTAINS(flat.warnings.at(0), R"("d" or another could be the frame)");
    }

    void aSceneReadsItsRecordingInItsOwnDimension()
    {
        m_folder.write("b.csv", "x,y,z\n1,2,3\n");
        const Scene scene = load("b.gridtune", sceneJson(inCube(R"("recording": {"path": "b.csv"})")))->scene;
        QCOMPARE(scene.recording->source->bounds().min, (Point{1, 2, 3}));
    }
};

GRIDTUNE_TEST(SpaceTest)

} // namespace gridtune::test::core_space

#include "space_test.moc"
