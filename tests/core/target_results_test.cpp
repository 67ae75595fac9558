#include "core/reference/validation.hpp"
#include "core/scene/distance.hpp"
#include "tests/core/crowds.hpp"

namespace gridtune::test::core_target_results {
namespace {

using namespace crowds;

std::vector<BodyPair> pairsByBruteForce(const Frame& frame)
{
    std::vector<BodyPair> pairs;
    for (BodyIndex a = 0; a < frame.bodies.size(); ++a) {
        for (BodyIndex b = a + 1; b < frame.bodies.size(); ++b) {
            if (frame.canPair(frame.bodies[a], frame.bodies[b]) &&
                touches(frame.bodies[a].geometry, frame.bodies[b].geometry, frame.numbers))
                pairs.push_back({a, b});
        }
    }
    return pairs;
}

QueryResults resultsByBruteForce(const Frame& frame)
{
    QueryResults results;
    for (const Query& query : frame.queries) {
        std::vector<QueryHit> hits;
        for (BodyIndex body = 0; body < frame.bodies.size(); ++body) {
            const auto distance = distanceOfHit(query, frame.bodies[body].geometry, frame.numbers);
            if (distance && frame.canFind(query, body))
                hits.push_back({body, *distance});
        }
        std::ranges::stable_sort(hits, {}, &QueryHit::distance);
        std::size_t most = hits.size();
        if (const auto* nearest = std::get_if<NearestQuery>(&query.form))
            most = nearest->count;
        if (const auto* cast = std::get_if<RayQuery>(&query.form); cast && cast->stopsAtFirst)
            most = 1;
        results.add(std::span(hits).first(std::min(most, hits.size())));
    }
    return results;
}

/// With passive bodies and queries. The seeds go through layers, dimensions, numbers and ties.
Frame busyFrame(std::uint64_t seed, const TargetKind& kind, int index = 1)
{
    const double step = seed < 4 ? 2 : 0;
    Scene scene =
        crowd(seed, seed % 2 == 1 ? manyLayers : oneLayer, step, seed % 3 == 0 ? kind.mostDimensions : 2);
    scene.numbers = seed == 2 || seed == 3 ? Numbers::Fixed : Numbers::Float;
    Frame frame = frameOf(scene, index);
    makeSomePassive(frame, seed);
    addQueries(frame, seed, step);
    return frame;
}

Tally tallyOf(const Frame& frame, const Placements* before, const char* target, const Setting& setting)
{
    const TargetKind& kind = kindOf({target});
    const FrameInput input(frame, before);
    const Truth truth{.queryResults = resultsByBruteForce(frame)};
    return kind.create()->counter(input, truth, {})->count(completed(kind.parameters, setting)).value();
}

} // namespace

class TargetResultsTest : public QObject {
    Q_OBJECT

private slots:
    void pairsAndQueryResultsAreThoseOfBruteForce_data()
    {
        addTargets({"gridtune", "points", "enclosing", "loose", "hash", "scan"});
    }

    void pairsAndQueryResultsAreThoseOfBruteForce()
    {
        QFETCH(const QByteArray, target);
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            const Frame frame = busyFrame(seed, kindOf({target.data()}));
            const std::vector<BodyPair> pairs = pairsByBruteForce(frame);
            const QueryResults results = resultsByBruteForce(frame);
            QVERIFY(!pairs.empty() && results.hitCount() > 40);
            for (const Setting& setting : someSettingsOf(target.data())) {
                const FrameResult result = run(frame, target.data(), setting);
                QCOMPARE(result.hits, pairs);
                QVERIFY(result.queryResults == results);
            }
        }
    }

    void theGridKeepsPassiveBodiesApartWithNoLayerToSpare()
    {
        Frame frame = busyFrame(4, kindOf({}));
        while (frame.layers.count() < maxLayers)
            QVERIFY(frame.layers.findOrAdd(std::to_string(frame.layers.count())));
        const FrameResult result = run(frame, "gridtune", treeSetting(4, 4));
        QCOMPARE(result.hits, pairsByBruteForce(frame));
        QVERIFY(result.queryResults == resultsByBruteForce(frame));
    }

    void aRayThatFloatWouldBendStillHits()
    {
        Frame frame =
            frameOf(*sceneOf(R"("objects": [{"shape": "box", "at": [50, 50], "size": [0.01, 0.01]}])"), 0);
        frame.queries = {{RayQuery{{{-99'999'953, -299'999'959}, {100'000'053, 300'000'059}}}}};
        QCOMPARE(run(frame, "gridtune", {}).counts.queryHits, 1U);
    }

    void aCounterAgreesWithRunningEachSetting_data() { addTargets(); }

    void aCounterAgreesWithRunningEachSetting()
    {
        QFETCH(const QByteArray, target);
        const TargetKind& kind = kindOf({target.data()});
        std::uint64_t allMissed = 0;
        for (std::uint64_t seed = 1; seed <= 7; ++seed) {
            const Frame frame = busyFrame(seed, kind);
            const FrameInput input(frame);
            const Truth truth{pairsByBruteForce(frame), resultsByBruteForce(frame)};
            const auto counter = kind.create()->counter(input, truth, {});
            for (const Setting& setting : someSettingsOf(target.data())) {
                const FrameResult result = run(frame, target.data(), setting);
                const Tally tally = counter->count(kind.asRead(setting)).value();
                QCOMPARE(tally.work.cells, static_cast<double>(result.counts.cells));
                QCOMPARE(tally.work.entries, static_cast<double>(result.counts.entries));
                QCOMPARE(tally.work.tests, static_cast<double>(result.counts.tests));
                QVERIFY(tally.missed > 0 ||
                        tally.work.queryTests == static_cast<double>(result.counts.queryTests));
                QCOMPARE(tally.missed,
                         validate(frame, result.hits, result.queryResults, kind.touching).missedCount());
                allMissed += tally.missed;
            }
        }
        QCOMPARE(allMissed > 0, kind.canMiss);
    }

    void upkeepChangesTheWorkAndNothingElse_data()
    {
        addTargets({"gridtune", "points", "classic", "enclosing", "loose", "quadtree-ts", "hash"});
    }

    void upkeepChangesTheWorkAndNothingElse()
    {
        QFETCH(const QByteArray, target);
        const Playback playback(std::make_shared<const Scene>(crowd(5, manyLayers, 0)));
        const Setting setting = someSettingsOf(target.data())[4];
        std::array<Pipeline, 2> pipelines;
        for (int index = 0; index < playback.frameCount(); ++index) {
            const auto rebuilt =
                pipelines[0].run(playback, index, {target.data(), setting.with(upkeepName, rebuildWord)});
            const auto updated =
                pipelines[1].run(playback, index, {target.data(), setting.with(upkeepName, updateWord)});
            QCOMPARE(updated->regions, rebuilt->regions);
            QCOMPARE(updated->hits, rebuilt->hits);
            QVERIFY(kindOf({target.data()}).isTimed() || updated->cost != rebuilt->cost);
        }
    }

    void anUpdateTouchesOnlyWhatAppearedMovedOrLeft()
    {
        const Scene scene =
            *sceneOf(R"("objects": [{"shape": "point", "at": [10, 10]}, {"shape": "point", "at": [80, 10]},
            {"shape": "point", "at": [10, 80], "velocity": [60, 0]}, {"shape": "point", "at": [60, 60], "life": 1},
            {"shape": "point", "at": [70, 70], "start": 1}, {"shape": "point", "at": [90, 90], "start": 1}])");
        const Placements before(frameOf(scene, 0));
        const Frame frame = frameOf(scene, 1);
        const Setting updating = treeSetting(1, 1).with(upkeepName, updateWord);
        const Work fast = tallyOf(frame, &before, "quadtree-ts", updating).work;
        QCOMPARE(fast.insertions, 3.0);
        QCOMPARE(fast.removals, 2.0);
        // Each removal goes through all five cells and all five entries.
        QCOMPARE(std::tuple(fast.walked, fast.searched, fast.joins), std::tuple(10.0, 10.0, 0.0));
        QCOMPARE(tallyOf(frame, &before, "quadtree-ts", updating.with("update_form", "plain")).work.joins,
                 10.0);
        const Work rebuilt = tallyOf(frame, &before, "quadtree-ts", treeSetting(1, 1)).work;
        QCOMPARE(std::tuple(rebuilt.insertions, rebuilt.removals, rebuilt.newCells),
                 std::tuple(5.0, 0.0, 5.0));
    }

    void aSettingPastALimitOrABudgetSpoilsNoOther()
    {
        const Frame frame =
            frameOf(*sceneOf(R"("objects": [{"shape": "box", "at": [50, 50], "size": [99, 99]},
                                                           {"shape": "box", "at": [50, 50], "size": [99, 99]}])"),
                    0);
        const FrameInput input(frame);
        const Truth truth;
        const auto counter = kindOf({"quadtree-js"}).create()->counter(input, truth, {});
        const Weights microsecondACell{{.newCells = 1000}};
        const Tally givenUp = counter->count(treeSetting(8, 1), {&microsecondACell, 1}).value();
        QVERIFY(givenUp.isOverBudget && givenUp.work.cells < 5000);
        QVERIFY(counter->count(treeSetting(8, 1))->work.cells > 80'000);
        VERIFY_CONTAINS(errorOf(counter->count(treeSetting(12, 1))), "over the limit of 4,000,000 cells");
        VERIFY_CONTAINS(errorOf(counter->count(treeSetting(16, 1))), "over the limit of 4,000,000 cells");
        QCOMPARE(counter->count(treeSetting(16, 2))->work.cells, 1.0);
        QCOMPARE(counter->count(treeSetting(2, 1))->work.cells, 21.0);
    }
};

GRIDTUNE_TEST(TargetResultsTest)

} // namespace gridtune::test::core_target_results

#include "target_results_test.moc"
