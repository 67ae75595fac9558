#include "core/scene/contact.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::core_pipeline {
namespace {

SceneSnapshot busyScene(std::uint64_t seed)
{
    Random random(seed);
    Scene scene =
        *sceneOf(R"("frames": 30, "layers": [{"name": "a"}, {"name": "b"}, {"name": "q", "query": true}],
        "collisions": [["a", "a"], ["a", "b"], ["q", "b"]],
        "emitters": [{"pattern": "scatter", "at": [50, 50], "area": [90, 90], "count": 4, "interval": 2, "life": 9, "layer": "b"}])");
    const auto depth = static_cast<int>(random.below(8));
    scene.grid.setting = treeSetting(depth, 1 + static_cast<int>(random.below(6)));
    for (int i = 0; i < 80; ++i) {
        Object object = randomObject(random, 100, 0);
        object.layer = random.below(3);
        object.velocity = heading(random.between(0, 360)) * 100.0;
        object.start = static_cast<int>(random.below(10));
        object.life = 5 + random.below(30);
        scene.add(object);
    }
    return std::make_shared<const Scene>(scene);
}

std::vector<BodyPair> bruteForce(const Frame& frame)
{
    std::vector<BodyPair> hits;
    for (std::uint32_t a = 0; a < frame.bodies.size(); ++a) {
        for (std::uint32_t b = a + 1; b < frame.bodies.size(); ++b) {
            if (frame.layers.collide(frame.bodies[a].layer, frame.bodies[b].layer) &&
                touches(frame.bodies[a].geometry, frame.bodies[b].geometry))
                hits.push_back({a, b});
        }
    }
    return hits;
}

} // namespace

class PipelineTest : public QObject {
    Q_OBJECT

private slots:
    void anyOrderOfFramesAndScenesGivesTheSameResults()
    {
        Random random(5);
        Pipeline reused;
        for (int seed = 0; seed < 8; ++seed) {
            const Playback playback(busyScene(seed));
            for (int step = 0; step < 20; ++step) {
                const int index = step < 10 ? step : static_cast<int>(random.below(30));
                const FrameResult result = reused.run(playback, index).value();
                const FrameResult fresh = Pipeline().run(playback, index).value();
                QCOMPARE(result.hits, bruteForce(result.frame));
                QCOMPARE(result.regions, fresh.regions);
                QCOMPARE(result.counts.tests, fresh.counts.tests);
            }
        }
    }

    void splitsAndMergesAreTheDifferenceBetweenFrames()
    {
        const auto scene = sceneOf(R"("grid": {"max_depth": 2, "cell_limit": 1}, "objects": [
            {"shape": "point", "at": [10, 10]}, {"shape": "point", "at": [12, 10], "life": 1},
            {"shape": "point", "at": [90, 60]}, {"shape": "point", "at": [92, 60], "start": 1}])");
        const Playback playback(scene);
        Pipeline pipeline;
        QCOMPARE(pipeline.run(playback, 0)->changes.splits.size(), 2U);
        const FrameResult result = pipeline.run(playback, 1).value();
        QCOMPARE(result.changes.splits.size(), 1U);
        QCOMPARE(result.changes.merges.size(), 1U);
        QCOMPARE(boundsOf(result.changes.splits[0], result.root), (Bounds{{50, 50}, {100, 100}}));
        QCOMPARE(boundsOf(result.changes.merges[0], result.root), (Bounds{{0, 0}, {50, 50}}));
    }

    void objectsOfAQueryLayerAreNotStored()
    {
        const FrameResult result = resultOf(sceneOf(R"("layers": [{"name": "q", "query": true}], "objects": [
            {"shape": "point", "layer": "q"}, {"shape": "point", "layer": "q"}, {"shape": "point"}])"));
        QCOMPARE(result.counts.objects, 3U);
        QCOMPARE(result.counts.entries, 1U);
        QCOMPARE(result.counts.allPairs, 2U);
        QCOMPARE(result.counts.tests, 2U);
        QCOMPARE(result.hits, (std::vector<BodyPair>{{0, 2}, {1, 2}}));
    }

    void coarseFloatsWarnButChangeNoResult()
    {
        const FrameResult result =
            resultOf(sceneOf(R"("objects": [{"shape": "box", "at": [1000000001, 0], "size": [2, 2]},
            {"shape": "box", "at": [1000000003, 0], "size": [2, 2]}, {"shape": "box", "at": [1000000006, 0], "size": [2, 2]}])"));
        QCOMPARE(result.boxPairs, (std::vector<BodyPair>{{0, 1}}));
        VERIFY_CONTAINS(result.warnings.at(0), "float is too coarse");
        QCOMPARE(
            resultOf(sceneOf(R"("objects": [{"shape": "point", "at": [5000000.1, 0]}])")).warnings.size(),
            1U);
        QVERIFY(resultOf(sceneOf(R"("objects": [{"shape": "circle", "at": [99.1, 0.1], "radius": 0.1}])"))
                    .warnings.empty());
    }

    void tooManyTestsAreRefusedBeforeTheyAreMade()
    {
        const Playback playback(sceneOf(R"("grid": {"max_depth": 0}, "frames": 1,
            "emitters": [{"pattern": "scatter", "shape": "point", "area": [99, 99], "count": 200001}])"));
        VERIFY_CONTAINS(errorOf(Pipeline().run(playback, 0)),
                        "frame 0: over the limit of 20,000,000,000 tests");
    }
};

GRIDTUNE_TEST(PipelineTest)

} // namespace gridtune::test::core_pipeline

#include "pipeline_test.moc"
