#include "core/base/abandonable.hpp"
#include "core/reference/validation.hpp"
#include "core/scene/simulation/replay.hpp"
#include "core/targets/library/grid_driver.hpp"
#include "core/targets/pipeline.hpp"
#include "tests/support/support.hpp"

#include <future>

namespace gridtune::test::core_stopping {
namespace {

std::stop_token stopped()
{
    std::stop_source source;
    source.request_stop();
    return source.get_token();
}

/// At depth 0, it has just enough tests to be slow.
SceneSnapshot slowScene()
{
    return sceneOf(
        R"("grid": {"max_depth": 0}, "frames": 2, "layers": [{"name": "a"}, {"name": "q", "query": true}],
        "emitters": [{"pattern": "scatter", "at": [50, 50], "area": [99, 99], "size": 0.4, "count": 14200, "shots": 1, "layer": "a"},
        {"pattern": "scatter", "at": [50, 50], "area": [99, 99], "size": 1, "count": 50, "shots": 1, "layer": "q"}])");
}

} // namespace

class StoppingTest : public QObject {
    Q_OBJECT

private slots:
    void abandonedWorkIsNotWaitedFor()
    {
        std::stop_source source;
        std::promise<void> gate;
        const auto end = std::make_shared<std::promise<void>>();
        const std::future<void> ended = end->get_future();
        const auto work = [source, end, opened = gate.get_future().share()] {
            std::stop_source(source).request_stop();
            opened.wait();
            end->set_value();
        };
        QVERIFY(!runUnlessAbandoned(work, source.get_token()));
        gate.set_value();
        ended.wait();
    }

    void workThatIsNotAbandonedHandsBackItsFailure()
    {
        QVERIFY_THROWS_EXCEPTION(std::bad_alloc,
                                 std::ignore = runUnlessAbandoned([] { throw std::bad_alloc(); }, {}));
    }

    void everyTargetStopsAndCanRunAgain()
    {
        const Playback playback(slowScene());
        for (const TargetKind& kind : targetKinds()) {
            const std::string name(kind.name);
            const TargetChoice slow{name, completed(kind.parameters, treeSetting(0, largestCellLimit))};
            const TargetChoice fine{name,
                                    completed(kind.parameters, treeSetting(6, 16).with("cell_size", 2))};
            Pipeline pipeline;
            QVERIFY(pipeline.run(playback, 0, fine));
            VERIFY_CONTAINS(errorOf(pipeline.run(playback, 0, slow, {stopped()})), "cancelled");
            const FrameResult again = pipeline.run(playback, 0, fine).value();
            QCOMPARE(again.hits, Pipeline().run(playback, 0, fine)->hits);
            QVERIFY(again.changes.splits.empty() && again.changes.merges.empty());
        }
    }

    void aSlowSettingGivesTheSameResultHoweverItIsSearched()
    {
        const Playback playback(slowScene());
        std::stop_source never;
        Pipeline plain;
        Pipeline stoppable;
        Pipeline untimed;
        for (const int index : {0, 1}) {
            const FrameResult expected = plain.run(playback, index).value();
            QVERIFY(static_cast<double>(expected.counts.tests) > slowSearchTests && !expected.hits.empty());
            for (const auto& result :
                 {stoppable.run(playback, index, playback.scene().grid, {never.get_token()}),
                  untimed.run(playback, index, playback.scene().grid, {.isTimed = false})}) {
                QCOMPARE(result.value().regions, expected.regions);
                QCOMPARE(result->counts.tests, expected.counts.tests);
                QCOMPARE(result->boxPairs, expected.boxPairs);
                QCOMPARE(result->hits, expected.hits);
            }
        }
    }

    void aRunWithoutPairsLeavesTheSameTreeBehind()
    {
        const Playback playback(sceneOf(R"("grid": {"max_depth": 6, "cell_limit": 2}, "emitters": [{"pattern":
            "scatter", "at": [50, 50], "area": [99, 99], "size": 2, "speed": 60, "count": 500, "shots": 1}])"));
        Pipeline whole;
        Pipeline partial;
        const FrameResult tree =
            partial.run(playback, 1, playback.scene().grid, {.needsPairs = false}).value();
        QCOMPARE(tree.regions, whole.run(playback, 1)->regions);
        QVERIFY(tree.hits.empty());

        const FrameResult expected = whole.run(playback, 2).value();
        const FrameResult next = partial.run(playback, 2).value();
        QVERIFY(!expected.hits.empty() && !expected.changes.splits.empty());
        QCOMPARE(next.hits, expected.hits);
        QCOMPARE(next.changes.splits, expected.changes.splits);
        QCOMPARE(next.changes.merges, expected.changes.merges);
    }

    void aStoppedSeekKeepsWhatWasPlayed()
    {
        const Playback playback(sceneOf(R"("emitters": [{"pattern": "bulletml", "at": [50, 0],
            "xml": "<bulletml><action label='top'><fire><speed>0.1</speed><bullet/></fire></action></bulletml>"}])"));
        QVERIFY(playback.frame(9));
        VERIFY_CONTAINS(errorOf(playback.frame(500, stopped())), "cancelled");
        QCOMPARE(playback.replay()->framesPlayed(), 10U);
        QVERIFY(playback.frame(500));
        QCOMPARE(playback.replay()->framesPlayed(), 501U);
    }

    void aStoppedValidationComparesNothing()
    {
        const Frame frame =
            Playback(sceneOf(R"("objects": [{"shape": "point"}, {"shape": "point"}])")).frame(0).value();
        QCOMPARE(validate(frame, {}, {}).pairs, 1U);
        QCOMPARE(validate(frame, {}, {}, Touching::Collides, stopped()).pairs, 0U);
    }
};

GRIDTUNE_TEST(StoppingTest)

} // namespace gridtune::test::core_stopping

#include "stopping_test.moc"
