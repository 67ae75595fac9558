#include "core/targets/pipeline.hpp"
#include "core/tuning/race.hpp"
#include "core/tuning/sampling.hpp"
#include "core/tuning/tune.hpp"
#include "core/tuning/wording.hpp"
#include "tests/support/support.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace gridtune::test::core_tuning {
namespace {

using Cost = tl::expected<double, RunFailure>;

TuneOptions smallRange()
{
    return {.depths = {0, 1, 2, 3, 4, 5}, .limits = {1, 2, 4, 8, 16}};
}

std::string gridJson(std::string_view target, Setting setting)
{
    return fmt::format(R"("grid": {{"target": "{}", "max_depth": {}, "cell_limit": {}}}, )", target,
                       setting.maxDepth, setting.cellLimit);
}

SceneSnapshot swarm(std::string_view target, Setting setting, int count = 150, double size = 3)
{
    return sceneOf(gridJson(target, setting) +
                   fmt::format(R"("frames": 3, "emitters": [{{"pattern": "scatter",
        "at": [50, 50], "area": [100, 100], "count": {}, "size": {}, "shots": 1}}])",
                               count, size));
}

/// Tunes with costs that a test makes up.
Result<Tuning> tuneTo(Setting current, const Benchmark& costOf)
{
    return tune(swarm("gridtune", current, 5), smallRange(), {}, costOf);
}

std::string wordsOf(const Tuning& tuning)
{
    return fmt::format("{} {}", headlineOf(tuning.sweep, tuning.advice),
                       fmt::join(notesOn(tuning.sweep, tuning.advice), " "));
}

} // namespace

class TuningTest : public QObject {
    Q_OBJECT

private slots:
    void burstsAreConsecutiveAndHoldTheNeededFrame()
    {
        QCOMPARE(sampleInBursts(3, 12, 10), (std::vector{0, 1, 2}));
        QCOMPARE(sampleInBursts(20, 2, 2), (std::vector{4, 5, 14, 15}));
        Random random(1);
        for (int trial = 0; trial < 300; ++trial) {
            const int count = 121 + static_cast<int>(random.below(trial % 2 == 0 ? 30 : 999'000));
            const int needed = trial < 2 ? trial * (count - 1) : static_cast<int>(random.below(count));
            const std::vector<int> sample = sampleInBursts(count, 12, 10, needed);
            QCOMPARE(sample.size(), 120U);
            QVERIFY(std::ranges::adjacent_find(sample, std::greater_equal()) == sample.end());
            QVERIFY(sample.front() >= 0 && sample.back() < count &&
                    std::ranges::binary_search(sample, needed));
            for (std::size_t first = 0; first < sample.size(); first += 10)
                QCOMPARE(sample[first + 9], sample[first] + 9);
        }
    }

    void aLongSceneIsSampledWithItsHeaviestFrame()
    {
        const auto scene =
            sceneOf(gridJson("loose", {2, 2}) + R"("frames": 1000, "objects": [{"shape": "point"}],
            "emitters": [{"pattern": "scatter", "count": 30, "shots": 1, "start": 1, "life": 1}])");
        const Sweep sweep = tune(scene, smallRange())->sweep;
        QCOMPARE(sweep.sample.frames.size(), 120U);
        QCOMPARE(sweep.rows[0].total.entries, 150.0);
        VERIFY_CONTAINS(methodOf(sweep), "estimated over 120 of 1,000 frames");
    }

    void theObjectivePicksTheFrame()
    {
        const std::array costs{21.0, 1.0, 99.0};
        QCOMPARE(summaryOf(costs, std::array{5.0, 95.0, 0.0}, Objective::Mean), 2.0);
        QCOMPARE(summaryOf(costs, std::array{5.0, 95.0, 0.0}, Objective::P95), 1.0);
        QCOMPARE(summaryOf(costs, std::array{6.0, 94.0, 0.0}, Objective::P95), 21.0);
    }

    void aSpikeInTheSampleStandsOnlyForItself()
    {
        const auto scene =
            sceneOf(gridJson("loose", {0, 1}) + R"("frames": 1000, "objects": [{"shape": "point"}],
            "emitters": [{"pattern": "scatter", "count": 50, "shots": 1, "start": 500, "life": 10}])");
        const Row mean = tune(scene, smallRange())->advice.current;
        const auto [calm, spike] = std::ranges::minmax(mean.estimates);
        QCOMPARE(mean.estimate, 0.99 * calm + 0.01 * spike);
        QCOMPARE(tune(scene, {.depths = {0}, .objective = Objective::P95})->advice.current.estimate, calm);
    }

    void aSceneThatIsMostlyEmptyHasCosts()
    {
        for (const TargetKind& kind : targetKinds()) {
            const auto scene = sceneOf(gridJson(kind.name, {1, 1}) +
                                       R"("frames": 50, "objects": [{"shape": "point", "life": 1}])");
            for (const Objective objective : {Objective::Mean, Objective::P95}) {
                const double cost =
                    tune(scene, {.depths = {1}, .limits = {1}, .objective = objective})->advice.current.cost;
                QVERIFY(std::isfinite(cost) && cost > 0);
            }
        }
    }

    void theTableTotalsEveryFrame()
    {
        for (const TargetKind& kind : targetKinds()) {
            const auto scene = swarm(kind.name, {7, 3}, 60);
            const Sweep sweep =
                tune(scene, {.depths = {1, 4}, .limits = {2, 9}, .objective = Objective::P95})->sweep;
            QCOMPARE(sweep.range().size(), 4U);
            QCOMPARE(sweep.rows.back().setting, (Setting{7, 3}));
            for (const Row& row : sweep.rows) {
                std::uint64_t tests = 0;
                QVERIFY(forEachFrame(swarm(kind.name, row.setting, 60), [&](const FrameResult& result) {
                    tests += result.counts.tests;
                    return true;
                }));
                QCOMPARE(row.total.tests, static_cast<double>(tests));
                QVERIFY(row.cost > 0);
                QCOMPARE(measuredText(sweep, row).empty(), !row.measured);
                QVERIFY(!(kind.isModel && row.measured));
            }
        }
    }

    void theGridsAdviceRestsOnTimings()
    {
        const Tuning tuning = tune(swarm("gridtune", {5, 1}), smallRange()).value();
        QCOMPARE(tuning.sweep.unit, Unit::Milliseconds);
        QVERIFY(tuning.advice.current.measured && tuning.advice.recommended.measured);
        for (const Setting setting : tuning.advice.plateau)
            QVERIFY(tuning.sweep.find(setting)->measured);

        QVERIFY(retune(swarm("gridtune", tuning.advice.recommended.setting), tuning.sweep)->advice.keep);
        const Tuning later = retune(swarm("gridtune", {9, 3}), tuning.sweep).value();
        QVERIFY(later.advice.current.measured);
        QVERIFY(std::ranges::equal(later.sweep.range(), tuning.sweep.range(), {}, &Row::cost, &Row::cost));
    }

    void onlyRowsWithNearlyTheSameWorkShareARunner()
    {
        const Frame frame = Playback(swarm("gridtune", {3, 4})).frame(0).value();
        const Sweep sweep{.target = &kindOf(TargetChoice()), .sample = {{0}, {1}}};
        const auto rowOf = [&](const Work& work) {
            const double estimate = sweep.target->weights.estimate(work);
            return Row{.setting = {3, 4}, .total = work, .estimates = {estimate}, .estimate = estimate};
        };
        const Row first = rowOf({.cells = 1000, .entries = 1000});
        const Row alike = rowOf({.cells = 1010, .entries = 1010});
        // Other work that the weights happen to put at the same cost.
        const Row other = rowOf({.cells = first.estimate / sweep.target->weights.each.cells});

        Race race({{GridFrame(frame, boxesOf(frame)), 0}}, sweep);
        race.enter(first);
        race.enter(alike);
        QCOMPARE(race.size(), 1U);
        QVERIFY(race.pass({}));
        QCOMPARE(race.costOf(alike).value(), race.costOf(first).value() * 1.01);
        QVERIFY(!race.costOf(other));
    }

    void theMiddleOfThePlateauIsAdvised()
    {
        const auto costOf = [](Setting setting) -> Cost {
            if (setting.maxDepth < 3 || setting.cellLimit < 4)
                return 30;
            return setting == Setting{5, 16} ? 10 : 10.2;
        };
        const Tuning tuning = tuneTo({1, 1}, costOf).value();
        QCOMPARE(tuning.advice.recommended.setting, (Setting{4, 8}));
        QCOMPARE(wordsOf(tuning),
                 "Depth 4, limit 8 is 2.9× faster than now. 9 settings are within 10% of the best.");
    }

    void aNearTieIsKept()
    {
        for (const double cost : {0.5, 1.09, 1.11}) {
            const Tuning tuning = tuneTo({9, 3}, [&](Setting setting) -> Cost {
                                      return setting.maxDepth == 9 ? cost : 1;
                                  }).value();
            QCOMPARE(tuning.advice.keep, cost < 1.1);
            QCOMPARE(tuning.advice.recommended.setting == (Setting{9, 3}), cost < 1.1);
            QCOMPARE(wordsOf(tuning).starts_with("Keep your setting"), cost < 1.1);
        }
    }

    void aFailedRunIsMarkedUnlessItIsTheFirst()
    {
        const auto failingAt = [](int depth, bool timedOut) {
            return [=](Setting setting) -> Cost {
                return setting.maxDepth == depth ? tl::unexpected(RunFailure{"it broke", timedOut}) : Cost(1);
            };
        };
        QCOMPARE(tuneTo({3, 4}, failingAt(0, false))->sweep.rows[0].problem, "it broke");
        QCOMPARE(errorOf(tuneTo({3, 4}, failingAt(3, false))), "--run: at depth 3, limit 4: it broke");
        VERIFY_CONTAINS(wordsOf(tuneTo({3, 4}, failingAt(3, true)).value()), "yours is past a limit");
    }

    void lossesAreAdvisedOnlyIfAllowed()
    {
        const auto scene = swarm("classic", {3, 4}, 500);
        const Tuning strict = tune(scene, smallRange()).value();
        QCOMPARE(strict.advice.recommended.setting.maxDepth, 0);
        QVERIFY(!strict.advice.keep);
        VERIFY_CONTAINS(wordsOf(strict), "loses no collisions, and is about");
        VERIFY_CONTAINS(wordsOf(strict), "The target loose loses none");

        TuneOptions options = smallRange();
        options.maxMissed = 15;
        const Row lenient = tune(scene, options)->advice.recommended;
        QVERIFY(lenient.loss.missed > 0 && lenient.loss.percent() <= 15);

        options.maxMissed = 100;
        const auto alike = [](Setting) -> Cost { return 1; };
        const Advice tied = tune(swarm("classic", {1, 1}, 500), options, {}, alike)->advice;
        QVERIFY(!tied.keep && tied.recommended.loss.missed < tied.current.loss.missed);

        const Tuning forced = tune(scene, {.depths = {1, 2}, .limits = {1}}).value();
        QCOMPARE(forced.advice.recommended.setting, (Setting{1, 1}));
        VERIFY_CONTAINS(wordsOf(forced), "loses fewer collisions");
    }

    void aLossOutsideTheSampleStillCounts()
    {
        // Points never collide. The one pair lies across the midline, in a frame that no burst has.
        const auto scene = sceneOf(gridJson("classic", {3, 4}) + R"("frames": 400,
            "objects": [{"shape": "circle", "at": [49.5, 0], "radius": 1, "start": 399},
                        {"shape": "circle", "at": [50.5, 0], "radius": 1, "start": 399}],
            "emitters": [{"pattern": "scatter", "shape": "point", "at": [50, 60], "area": [99, 70], "count": 80, "shots": 1, "speed": 0},
                         {"pattern": "scatter", "shape": "point", "at": [50, 60], "area": [99, 70], "count": 9, "shots": 1, "life": 1}])");
        const auto costOf = [](Setting setting) -> Cost { return 10 - 2 * setting.maxDepth; };
        const Tuning tuning = tune(scene, {.depths = {0, 1, 3}, .limits = {4}}, {}, costOf).value();
        QCOMPARE(tuning.advice.current.loss.missed, 0U);
        QCOMPARE(tuning.advice.current.fullLoss->missed, 1U);
        QCOMPARE(tuning.advice.recommended.setting, (Setting{0, 4}));
    }

    void quadtreeJsIsNeverGivenDepthZero()
    {
        const auto scene = swarm("quadtree-js", {0, 4});
        const auto costOf = [](Setting setting) -> Cost { return 1 + setting.maxDepth; };
        QCOMPARE(tune(scene, smallRange(), {}, costOf)->advice.recommended.setting.maxDepth, 1);
        VERIFY_CONTAINS(errorOf(tune(scene, {.depths = {0}})), "cannot be given a max depth below 1");

        const Sweep sweep = tune(scene, {.depths = {0, 3, 4}, .limits = {1}})->sweep;
        QCOMPARE(sweep.find({0, 1})->total, sweep.find({4, 1})->total);
        QVERIFY(sweep.find({0, 1})->total != sweep.find({3, 1})->total);
    }

    void aSimplerStructureIsNamed()
    {
        VERIFY_CONTAINS(wordsOf(tune(swarm("quadtree-js", {4, 10}, 20), smallRange()).value()),
                        "A plain scan");
        VERIFY_CONTAINS(wordsOf(tune(swarm("enclosing", {4, 10}, 3), smallRange()).value()), "A plain scan");
        Scene even = *swarm("quadtree-ts", {4, 10}, 3000, 0.5);
        const TuneOptions range{.depths = {3, 4, 5}, .limits = {8}};
        VERIFY_CONTAINS(wordsOf(tune(std::make_shared<const Scene>(even), range).value()), "A uniform grid");
        even.world.max = {200, 200};
        QCOMPARE(tune(std::make_shared<const Scene>(even), range)->advice.rival, Rival::None);
    }

    void theAdviceSaysWhatItAssumesOfWhoAsks()
    {
        Scene scene = *swarm("quadtree-js", {4, 10}, 20);
        const auto words = [&] {
            return wordsOf(tune(std::make_shared<const Scene>(scene), smallRange()).value());
        };
        VERIFY_CONTAINS(words(), "every object calls retrieve");
        const Layer shots = scene.layers.findOrAdd("shots").value();
        scene.layers.setCollide(shots, shots, false);
        VERIFY_CONTAINS(words(), "calls retrieve. A layer that never collides with itself can be a query");
        scene.layers.setQuery(shots, true);
        QVERIFY(words().find("query layer") == std::string::npos &&
                words().find("retrieve") == std::string::npos);
    }

    void aSceneWithNothingToStoreIsRefused()
    {
        VERIFY_CONTAINS(errorOf(tune(sceneOf(), {})), "nothing to tune");
        const auto queries = sceneOf(
            R"("layers": [{"name": "q", "query": true}], "objects": [{"shape": "point", "layer": "q"}])");
        VERIFY_CONTAINS(errorOf(tune(queries, {})), "nothing to tune");
    }

    void itReportsProgressAndStopsInAnyPhase()
    {
        for (const SweepPhase phase : {SweepPhase::Counting, SweepPhase::Timing}) {
            std::stop_source stop;
            const auto report = [&](Progress progress) {
                if (progress.phase == phase && progress.share > 0)
                    stop.request_stop();
            };
            VERIFY_CONTAINS(
                errorOf(tune(swarm("gridtune", {3, 4}), smallRange(), {report, stop.get_token()})),
                "cancelled");
        }
    }
};

GRIDTUNE_TEST(TuningTest)

} // namespace gridtune::test::core_tuning

#include "tuning_test.moc"
