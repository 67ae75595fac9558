#include "core/replay/planned_frame.hpp"
#include "tests/replay/model_harness.hpp"
#include "tests/replay/replays.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::replay_steps {
namespace {

std::vector<FrameResult> resultsOf(const ModelCode& code, const SceneSnapshot& scene)
{
    const Adapter adapter = adapterOf(code, scene).value();
    std::vector<FrameResult> results;
    const auto played = replayEachFrame(adapter, adapter.current(), scene, [&](const FrameResult& result) {
        results.push_back(result);
        return true;
    });
    return played.map([&] { return results; }).value();
}

ModelCode strips()
{
    return {.parameters = {{"strips", 4, {64, 1, 8}}, {"mode", "all", {"all", "8"}}}};
}

} // namespace

class StepsTest : public QObject {
    Q_OBJECT

private slots:
    void anySetOfCallsGivesTheGridsAnswers()
    {
        for (unsigned bits = 0; bits < 128; ++bits) {
            const auto has = [&](unsigned bit) { return (bits >> bit & 1U) != 0; };
            const OptionalCalls calls{has(0), has(1), has(2), has(3), has(4), has(5), has(6)};
            const BusyScene busy{.seed = bits, .dimensions = bits % 3 == 0 ? 3 : 2};
            const std::string layers =
                bits % 7 < 3 ? ""
                             : "# --collide enemies:enemies --collide enemies:walls --collide shots:walls\n";
            const SceneSnapshot scene = recordedScene(layers + BusyRecording(busy).text(), busy.dimensions);
            const Adapter adapter =
                adapterOf({.calls = calls, .layers = scene->layers.matrix()}, scene).value();
            const Setting upkeep = calls.remove && bits % 5 != 0 ? Setting{{"upkeep", "update"}} : Setting();
            QCOMPARE(differenceFromPipeline(adapter, scene, upkeep), "");
        }
    }

    void anObjectThatChangesItsLayerIsInsertedAgain()
    {
        const SceneSnapshot scene = recordedScene("# --collide friend:foe\nframe,id,layer,x,y,r\n"
                                                  "0,a,friend,1,1,2\n0,b,friend,2,2,2\n"
                                                  "1,a,friend,1,1,2\n1,b,foe,2,2,2\n");
        const auto results = resultsOf({.parameters = {{"upkeep", "update"}},
                                        .calls = {.remove = true, .move = true, .pairs = true},
                                        .layers = scene->layers.matrix()},
                                       scene);
        QCOMPARE(results.at(0).hits.size(), 0U);
        QCOMPARE(results.at(1).hits.size(), 1U);
    }

    void allPairsAreAskedForOnlyIfManyObjectsQuery()
    {
        const auto findsPairs = [](const std::string& rows) {
            const Playback playback(recordedScene("query,x,y\nself,1,1\n" + rows));
            return PlannedFrame::of(playback.frame(0).value(), {.pairs = true}, {})->findsPairs;
        };
        QVERIFY(findsPairs(",2,2\n"));
        QVERIFY(!findsPairs(",2,2\n,3,3\n"));
    }

    void aNearestSearchMayAskForMoreThanThereAre()
    {
        const SceneSnapshot scene = recordedScene("id,query,x,y,k\na,,1,1,\nb,,900,900,\na,nearest,5,5,7\n");
        for (const bool hasNearest : {false, true})
            QCOMPARE(resultsOf({.calls = {.nearest = hasNearest}}, scene).at(0).queryResults.hitCount(), 1U);
    }

    void aPairThatOnlyOneObjectFindsCountsWithAWarning()
    {
        const SceneSnapshot scene = recordedScene("id,x,y,r\na,10,10,5\nb,14,10,5\n");
        const auto losesTheLeft = [](const Setting&, const Bounds&, const Bounds& box) {
            return box.min.x < 6;
        };
        const FrameResult result = resultsOf({.loses = losesTheLeft}, scene).at(0);
        QCOMPARE(result.hits, (std::vector<BodyPair>{{0, 1}}));
        QCOMPARE(result.warnings.size(), 1U);
        QVERIFY(result.warnings[0].starts_with("only one of two colliding objects finds the other"));
        QVERIFY(resultsOf({}, scene).at(0).warnings.empty());
    }

    void aFailureNamesItsFrameAfterTheEarlierOnesAreVisited()
    {
        const SceneSnapshot scene = recordedScene("frame,id,x,y\n5,a,1,1\n6,a,2,1\n7,a,3,1\n8,a,1,1\n");
        const Adapter adapter =
            adapterOf({.throws = [](const Setting&, const Bounds& box) { return box.min.x == 3; }}, scene)
                .value();
        int visited = 0;
        const auto played =
            replayEachFrame(adapter, {}, scene, [&](const FrameResult&) { return ++visited > 0; });
        QCOMPARE(visited, 2);
        QVERIFY(played.error().message().starts_with("tree.cpp: frame 7: Error: no room"));
        QVERIFY(played.error().message().ends_with("at tree.cpp:7"));
    }

    void aLongSceneTakesSeveralJobs()
    {
        const SceneSnapshot scene = sceneOf(R"("frames": 21000, "objects": [
            {"id": 1, "shape": "circle", "at": [5, 5], "radius": 2, "velocity": [9, 0]},
            {"id": 2, "shape": "circle", "at": [50, 5], "radius": 2}])");
        const auto harness = std::make_shared<ModelHarness>(ModelCode{.calls = {.remove = true}});
        const Adapter adapter = Adapter::of(harness, {"tree.cpp"}, *scene, {{"upkeep", "update"}}).value();
        QCOMPARE(differenceFromPipeline(adapter, scene), "");
        QCOMPARE(harness->jobCount(), 3);
    }

    void theGivenValuesWinOverTheRecordingsAndThoseOverTheDeclared()
    {
        const SceneSnapshot scene =
            recordedScene("# --set strips=16 --set mode=few --depth 3\nx,y\n1,1\n2,2\n");
        QCOMPARE(adapterOf(strips(), busyScene())->current(), (Setting{{"strips", 4}, {"mode", "all"}}));
        QCOMPARE(adapterOf(strips(), scene)->current(), (Setting{{"strips", 16}, {"mode", "few"}}));
        QCOMPARE(adapterOf(strips(), scene, {{"MODE", 8}})->current(),
                 (Setting{{"strips", 16}, {"mode", "8"}}));
        QCOMPARE(adapterOf(strips(), scene)->parameters()[0].sweep, (std::vector<ParameterValue>{1, 8, 64}));
    }

    void aBadValueIsRefusedWithTheAdaptersOwnChoices()
    {
        const auto errorWith = [](const Setting& given) {
            return adapterOf(strips(), busyScene(), given).error().message();
        };
        QCOMPARE(errorWith({{"depth", 1}}),
                 "tree.cpp has no parameter \"depth\"; its parameters are: strips, mode");
        QCOMPARE(errorWith({{"strips", "many"}}), "tree.cpp: strips: must be a number, and not \"many\"");
        QCOMPARE(errorWith({{"upkeep", "update"}}),
                 "tree.cpp: upkeep=update needs a structure that has remove, and this one has none");
    }

    void upkeepIsAParameterOnlyWithRemove()
    {
        const SceneSnapshot scene = recordedScene("# --set upkeep=update\nx,y\n1,1\n2,2\n");
        QCOMPARE(adapterOf({.calls = {.remove = true}}, scene)->current(), (Setting{{"upkeep", "update"}}));
        const Adapter rebuilding = adapterOf({}, scene).value();
        QVERIFY(rebuilding.parameters().empty() && rebuilding.current().empty());
        QCOMPARE(rebuilding.warnings().size(), 1U);
        const ModelCode declaring{{{"upkeep", "Update"}}, {.remove = true}};
        QCOMPARE(adapterOf(declaring, busyScene())->current(), (Setting{{"upkeep", "update"}}));
    }
};

GRIDTUNE_TEST(StepsTest)

} // namespace gridtune::test::replay_steps

#include "steps_test.moc"
