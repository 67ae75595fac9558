#include "core/targets/pipeline.hpp"
#include "core/tuning/interleaved_timer.hpp"
#include "tests/core/tunings.hpp"

#include <cmath>

namespace gridtune::test::core_tuning {
namespace {

using namespace tunings;

Result<Tuning> tuneFrom(TreeSetting current, const std::function<Cost(TreeSetting)>& costOf)
{
    return tuneTo(swarm("gridtune", treeSetting(current.maxDepth, current.cellLimit), 5), smallRange(),
                  costOf);
}

/// Some parameters at two values each, for any target.
TuneOptions fewSettingsOf(const TargetKind& kind)
{
    if (kind.structure == Structure::Tree)
        return rangeOf({1, 4}, {2, 9});
    return kind.structure == Structure::Hash ? TuneOptions{.listed = {{"cell_size", {4, 30}}}}
                                             : TuneOptions{};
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
            sceneOn("loose", treeSetting(2, 2), R"("frames": 1000, "objects": [{"shape": "point"}],
            "emitters": [{"pattern": "scatter", "count": 30, "shots": 1, "start": 1, "life": 1}])");
        const Sweep sweep = tune(scene, smallRange())->sweep;
        QCOMPARE(sweep.rows[0].totals->entries, 150U);
        QCOMPARE(framesOf(sweep), "120 of 1,000 frames");
        QCOMPARE(sourceOf(sweep), "Estimated for C++");
    }

    void theObjectivePicksTheFrame()
    {
        const std::array costs{21.0, 1.0, 99.0};
        QCOMPARE((FrameSample{{}, {5, 95, 0}, Objective::Mean}.summaryOf(costs)), 2.0);
        QCOMPARE((FrameSample{{}, {5, 95, 0}, Objective::P95}.summaryOf(costs)), 1.0);
        QCOMPARE((FrameSample{{}, {6, 94, 0}, Objective::P95}.summaryOf(costs)), 21.0);
    }

    void aSpikeInTheSampleStandsOnlyForItself()
    {
        const auto scene =
            sceneOn("loose", treeSetting(0, 1), R"("frames": 1000, "objects": [{"shape": "point"}],
            "emitters": [{"pattern": "scatter", "count": 50, "shots": 1, "start": 500, "life": 10}])");
        const auto estimateOf = [&](Objective objective) {
            const Tuning tuning = tune(scene, {.objective = objective}).value();
            return tuning.recommendation.current.cost * tuning.sweep.millisecondsPerUnit;
        };
        const double calm = Pipeline().run(Playback(scene), 0)->cost;
        const double spike = Pipeline().run(Playback(scene), 505)->cost;
        // The tuner adds a nanosecond to each frame, so that none is free.
        QCOMPARE(estimateOf(Objective::Mean), 0.99 * calm + 0.01 * spike + 1e-6);
        QCOMPARE(estimateOf(Objective::P95), calm + 1e-6);
    }

    void aSceneThatIsMostlyEmptyHasCosts()
    {
        for (const TargetKind& kind : targetKinds()) {
            const auto scene = sceneOn(std::string(kind.name).c_str(), treeSetting(1, 1),
                                       R"("frames": 50, "objects": [{"shape": "point", "life": 1}])");
            for (const Objective objective : {Objective::Mean, Objective::P95}) {
                TuneOptions options = fewSettingsOf(kind);
                options.objective = objective;
                const double cost = tune(scene, options).value().recommendation.current.cost;
                QVERIFY(std::isfinite(cost) && cost > 0);
            }
        }
    }

    void theTableTotalsEveryFrame()
    {
        for (const TargetKind& kind : targetKinds()) {
            const std::string target(kind.name);
            const auto scene = swarm(target.c_str(), treeSetting(7, 3), 60);
            const Sweep sweep = tune(scene, fewSettingsOf(kind))->sweep;
            QCOMPARE(sweep.range().size(), std::size_t{1} << sweep.axes.size());
            QCOMPARE(sweep.rows.back().setting, settingOf(scene->grid));
            for (const SweepRow& row : sweep.rows) {
                std::uint64_t tests = 0;
                QVERIFY(forEachFrame(swarm(target.c_str(), row.setting, 60), [&](const FrameResult& result) {
                    tests += result.counts.tests;
                    return true;
                }));
                QCOMPARE(row.totals.value().tests, tests);
                QVERIFY(row.cost > 0);
                QCOMPARE(row.measured, kind.isTimed());
            }
        }
    }

    void takingARecommendationDoesNotChangeIt()
    {
        for (const char* target : {"gridtune", "points"}) {
            const Tuning tuning = tune(swarm(target, treeSetting(5, 1)), smallRange()).value();
            QVERIFY(retune(swarm(target, tuning.recommendation.recommended.setting), tuning)
                        ->recommendation.keep);
            const Tuning later = retune(swarm(target, treeSetting(9, 3)), tuning).value();
            QCOMPARE(later.recommendation.current.measured, tuning.sweep.unit == Unit::Milliseconds);
            QVERIFY(later.recommendation.current.cost > 0);
            QVERIFY(std::ranges::equal(later.sweep.range(), tuning.sweep.range(), {}, &SweepRow::cost,
                                       &SweepRow::cost));
        }
    }

    void settingsThatGiveTheSameGridShareATiming()
    {
        const Sweep sweep = tune(swarm("gridtune", treeSetting(0, 1)), rangeOf({0, 3}, {1, 500}))->sweep;
        QCOMPARE(sweep.rows[1].cost, sweep.rows[0].cost);
        QCOMPARE(sweep.rows[3].cost, sweep.rows[0].cost);
        QVERIFY(sweep.rows[2].cost != sweep.rows[0].cost);
    }

    void aMachineThatSlowsDownFavoursNoSetting()
    {
        int runs = 0;
        const UserProgram program{.run = [&](const Setting& setting, const std::string& /*file*/) -> Cost {
            const int pass = runs++ / 3;
            return setting.number("n") * (1 + pass) * (runs == 5 ? 9 : 1);
        }};
        const std::array settings{Setting{{"n", 1}}, Setting{{"n", 2}}, Setting{{"n", 3}}};
        const auto costs =
            measureInTurns(*makeProgramCost(program, {}, {}), settings, Load::Actual, 5, {}).value();
        QCOMPARE(costs[1] / costs[0], 2.0);
        QCOMPARE(costs[2] / costs[0], 3.0);
    }

    void aLuckyRunDoesNotWin()
    {
        bool isFirst = true;
        const auto costOf = [&](TreeSetting setting) -> Cost {
            if (setting == TreeSetting{2, 2})
                return std::exchange(isFirst, false) ? 8 : 15;
            return setting == TreeSetting{4, 4} ? 10 : 40;
        };
        QCOMPARE(recommendedIn(tuneFrom({1, 1}, costOf)), (TreeSetting{4, 4}));
    }

    void aColdStartInventsNoGain()
    {
        bool isCold = true;
        const auto costOf = [&](TreeSetting setting) -> Cost {
            if (setting == TreeSetting{1, 1})
                return std::exchange(isCold, false) ? 30 : 11;
            return 12;
        };
        const Recommendation recommendation = tuneFrom({1, 1}, costOf)->recommendation;
        QVERIFY(recommendation.keep);
        QCOMPARE(recommendation.current.cost, 11.0);
    }

    void frontRunnersThatFailLaterMakeWayForTheRest()
    {
        int runs = 0;
        const auto costOf = [&](TreeSetting setting) -> Cost {
            if (++runs > 30 && setting == TreeSetting{2, 2})
                return tl::unexpected(RunFailure{"it broke"});
            return setting == TreeSetting{2, 2} ? 1 : 10 * setting.cellLimit + setting.maxDepth;
        };
        const auto tuning = tuneFrom({5, 16}, costOf);
        QCOMPARE(recommendedIn(tuning), (TreeSetting{0, 1}));
        QVERIFY(!tuning->sweep.find(tuning->recommendation.current.setting.with(treeSetting(2, 2)))->works());
    }

    void aListedUpkeepIsNamedInTheRecommendation()
    {
        TuneOptions options = rangeOf({6}, {2});
        options.listed.push_back({"upkeep", {"rebuild", "update"}});
        const auto scene = swarm("quadtree-ts", treeSetting(6, 2).with(upkeepName, updateWord), 2000, 0.3);
        VERIFY_CONTAINS(wordsOf(tune(scene, options)), "depth 6, limit 2, upkeep rebuild is about");
    }

    void aFailedRunIsMarkedUnlessItIsTheFirst()
    {
        const auto failingAt = [](int depth, bool timedOut) {
            return [=](TreeSetting setting) -> Cost {
                return setting.maxDepth == depth ? tl::unexpected(RunFailure{"it broke", timedOut})
                                                 : Cost(setting.cellLimit);
            };
        };
        QCOMPARE(tuneFrom({3, 4}, failingAt(0, false))->sweep.rows[0].problem, "it broke");
        QCOMPARE(errorOf(tuneFrom({3, 4}, failingAt(3, false))), "--run: at depth 3, limit 4: it broke");
        VERIFY_CONTAINS(wordsOf(tuneFrom({3, 4}, failingAt(3, true))), "yours cannot be run");
        VERIFY_CONTAINS(errorOf(tuneFrom({3, 4}, [](TreeSetting) -> Cost { return 600; })),
                        "the same cost, 600, for all 30");
    }

    void onlyADefaultSweepAbandonsHopelessSettings()
    {
        const auto scene = sceneOn("quadtree-js", treeSetting(4, 10), R"("frames": 2, "objects": [
            {"shape": "box", "at": [50, 50], "size": [99, 99]}, {"shape": "box", "at": [50, 50], "size": [90, 90]}],
            "emitters": [{"pattern": "scatter", "at": [50, 50], "area": [99, 99], "count": 200, "size": 1, "shots": 1}])");
        const Setting hopeless = treeSetting(8, 1);
        Tuning tuning = tune(scene, {}).value();
        QVERIFY(tuning.sweep.find(hopeless)->isAbandoned);
        QVERIFY(tuning.sweep.find(treeSetting(1, largestCellLimit)));
        const SweepRow listed = *tune(scene, rangeOf({3, 8}, {1, 16}))->sweep.find(hopeless);
        QVERIFY(listed.works() && listed.cost > hopelessRatio);

        Scene changed = *scene;
        changed.grid.setting = hopeless;
        tuning = retune(std::make_shared<const Scene>(changed), tuning).value();
        QCOMPARE(tuning.recommendation.current.totals.value().cells, listed.totals.value().cells);
    }

    void aHashIsSweptOnTheScaleOfItsScene()
    {
        const Tuning tuning = tune(swarm("hash", {}, 2000, 0.25), {}).value();
        const std::vector<ParameterValue>& sizes = tuning.sweep.axes.at(0).values;
        QVERIFY(sizes.front().number() <= 0.125 && sizes.back().number() >= 64);
        const double best = tuning.recommendation.recommended.setting.number("cell_size");
        QVERIFY(best >= 1 && best <= 16);
    }

    void aSweepThatIsTooLargeOrHasNothingToStoreIsRefused()
    {
        VERIFY_CONTAINS(errorOf(tune(sceneOf(), {})), "nothing to tune");
        const auto queries = sceneOf(
            R"("layers": [{"name": "q", "query": true}], "objects": [{"shape": "point", "layer": "q"}])");
        VERIFY_CONTAINS(errorOf(tune(queries, {})), "nothing to tune");
        VERIFY_CONTAINS(
            errorOf(tune(swarm("loose", {}), rangeOf({1, 2}, std::vector<ParameterValue>(40'000, 1)))),
            "over the limit of 65,536 settings");
    }

    void itReportsProgressAndStopsInAnyPhase()
    {
        for (const SweepPhase phase : {SweepPhase::Weighing, SweepPhase::Screening, SweepPhase::Counting,
                                       SweepPhase::Timing, SweepPhase::Comparing}) {
            std::stop_source stop;
            const auto report = [&](Progress progress) {
                if (progress.phase == phase && progress.share > 0)
                    stop.request_stop();
            };
            VERIFY_CONTAINS(
                errorOf(tune(swarm("gridtune", treeSetting(3, 4)), smallRange(), {report, stop.get_token()})),
                "cancelled");
        }
    }
};

GRIDTUNE_TEST(TuningTest)

} // namespace gridtune::test::core_tuning

#include "tuning_test.moc"
