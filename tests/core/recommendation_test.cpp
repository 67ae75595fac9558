#include "core/reference/validation.hpp"
#include "core/targets/pipeline.hpp"
#include "core/tuning/doubling.hpp"
#include "core/tuning/misses.hpp"
#include "tests/core/tunings.hpp"

namespace gridtune::test::core_recommendation {
namespace {

using namespace tunings;

/// A timed sweep of one axis, whose rows have these costs now, and these ratios with twice the objects.
Sweep sweepOf(const std::vector<std::pair<double, double>>& costs)
{
    Sweep sweep{.parameters = {{.name = "n", .noun = "n"}}, .unit = Unit::Milliseconds};
    sweep.axes = {{sweep.parameters[0], {}}};
    for (const auto& [cost, busier] : costs) {
        const auto value = static_cast<double>(sweep.rows.size());
        sweep.axes[0].values.emplace_back(value);
        sweep.rows.push_back(
            {.setting = {{"n", value}}, .cost = cost, .isFinalist = true, .busierRatio = busier});
    }
    return sweep;
}

std::vector<std::string> targetsOf(std::span<const TuningOption> options)
{
    std::vector<std::string> names;
    for (const TuningOption& option : options)
        names.push_back(option.choice.target);
    std::ranges::sort(names);
    return names;
}

} // namespace

class RecommendationTest : public QObject {
    Q_OBJECT

private slots:
    void theMiddleOfTheNearBestIsRecommended()
    {
        const auto costOf = [](TreeSetting setting) -> Cost {
            if (setting.maxDepth < 3 || setting.cellLimit < 4)
                return 30;
            return setting == TreeSetting{5, 16} || setting == TreeSetting{4, 8} ? 10 : 10.2;
        };
        const auto tuning = tuneTo(swarm("gridtune", treeSetting(1, 1), 5), smallRange(), costOf);
        QCOMPARE(recommendedIn(tuning), (TreeSetting{4, 8}));
        QCOMPARE(tuning->recommendation.nearBest.size(), 9U);
        QCOMPARE(wordsOf(tuning), "For your program, depth 4, limit 8 is 3.0× faster than now. ");
    }

    void aSettingThatFailsOnlyInItsLastTurnIsNotRecommended()
    {
        int runs = 0;
        const auto tuning =
            tuneTo(swarm("gridtune", treeSetting(1, 1), 5), smallRange(), [&](TreeSetting setting) -> Cost {
                if (setting != TreeSetting{4, 8})
                    return setting == TreeSetting{3, 4} ? 15 : 30;
                return ++runs < 4 ? Cost(10) : tl::unexpected(RunFailure{"out of memory"});
            });
        QCOMPARE(recommendedIn(tuning), (TreeSetting{3, 4}));
        QCOMPARE(tuning->sweep.find(completed(tuning->sweep.parameters, treeSetting(4, 8)))->problem,
                 "it failed when it was timed again: out of memory");
    }

    void aGainWithinTheNoiseIsNotWorthAChange()
    {
        for (const double cost : {0.5, 1.14, 1.16}) {
            const auto tuning =
                tuneTo(swarm("gridtune", treeSetting(9, 3), 5), smallRange(),
                       [&](TreeSetting setting) -> Cost { return setting.maxDepth == 9 ? cost : 1; });
            QCOMPARE(tuning->recommendation.keep, cost < 1.15);
            QCOMPARE(tuning->recommendation.options.empty(), cost < 1.15);
            QCOMPARE(recommendedIn(tuning) == (TreeSetting{9, 3}), cost < 1.15);
            QCOMPARE(wordsOf(tuning).starts_with("Keep your setting"), cost < 1.15);
        }
    }

    void aTimedSettingIsKeptOnlyWithinATenthOfTheBest()
    {
        QVERIFY(recommend(sweepOf({{1.09, 1}, {1, 1}}), {{"n", 0}})->keep);
        QVERIFY(!recommend(sweepOf({{1.11, 1}, {1, 1}}), {{"n", 0}})->keep);
    }

    void aSettingAtTheEdgeOfACliffGivesWay()
    {
        Tuning tuning{sweepOf({{1, 8}, {1.2, 1}, {1.9, 1}})};
        tuning.recommendation = recommend(tuning.sweep, {{"n", 0}}).value();
        QCOMPARE(tuning.recommendation.recommended.setting, (Setting{{"n", 1}}));
        VERIFY_CONTAINS(wordsOf(tuning), "With twice as many objects, your setting would be 8.0× slower");
        QVERIFY(recommend(sweepOf({{1, 1.3}, {1.2, 1}}), {{"n", 0}})->keep);
        QCOMPARE(recommend(sweepOf({{1, 1.2}, {1.03, 1}, {3, 3}}), {{"n", 2}})->recommended.cost, 1.03);
    }

    void aLimitJustAboveTheCrowdIsNotRecommended()
    {
        // Nothing queries, so a tree is not worth building.
        const auto scene = sceneOn("quadtree-js", treeSetting(4, 10), R"("frames": 3,
            "layers": [{"name": "a", "passive": true}],
            "emitters": [{"pattern": "scatter", "at": [50, 50], "area": [99, 99], "count": 1000, "size": 1, "shots": 1, "layer": "a"}])");
        QCOMPARE(recommendedIn(tune(scene, {})).cellLimit, largestCellLimit);
    }

    void twinsStayInTheWorldAndMoveWithTheirObjects()
    {
        const Playback playback(
            sceneOf(R"("objects": [{"shape": "point", "at": [0, 0]}, {"shape": "point", "at": [100, 100]},
                                                       {"shape": "point", "at": [50, 50], "velocity": [60, 0]}])"));
        const Frame first = frameUnder(Load::Doubled, playback, 0, {}).value();
        const Placements before(first);
        const Frame second = frameUnder(Load::Doubled, playback, 1, {}).value();
        QCOMPARE(FrameInput(second, &before).upkeep.insertions, 2U);
        QCOMPARE(second.bodies.size(), 6U);
        for (const Body& body : second.bodies)
            QCOMPARE(united(second.world, boundsOf(body.geometry)), second.world);
    }

    void aTreeThatMissesGivesWayToAStructureThatDoesNot()
    {
        const auto tuning = tune(swarm("classic", treeSetting(3, 4), 800, 1), smallRange());
        const Recommendation& recommendation = tuning.value().recommendation;
        QCOMPARE(recommendedIn(tuning).maxDepth, 0);
        QVERIFY(!recommendation.keep);
        const TuningOption& first = recommendation.options.at(0);
        QVERIFY(first.kind == OptionKind::Target && !kindOf(first.choice).canMiss);
        QVERIFY(first.cost < recommendation.recommended.cost / 3);
        VERIFY_CONTAINS(wordsOf(tuning), "In place of classic, a");
        VERIFY_CONTAINS(wordsOf(tuning), "misses no collisions");
    }

    void aTreeThatIsFasterThanTheBestAllowedIsNotCalledHopeless()
    {
        const Sweep sweep = tune(swarm("classic", {}, 6000, 0.3), {.wantsAlternatives = false})->sweep;
        const SweepRow& once = *sweep.find(sweep.rows[0].setting.with(treeSetting(1, 1)));
        QVERIFY(once.works() && once.cost < 1 && once.misses().missed > 0);
    }

    void missesAreRecommendedOnlyIfAllowed()
    {
        const auto scene = swarm("classic", treeSetting(3, 4), 500);
        TuneOptions options = smallRange();
        options.maxMissed = 15;
        const Misses lenient = tune(scene, options)->recommendation.recommended.misses();
        QVERIFY(lenient.missed > 0 && lenient.percent() <= 15);

        options.maxMissed = 100;
        const auto alike = [](TreeSetting setting) -> Cost { return 100 + setting.maxDepth; };
        const Recommendation tied =
            tuneTo(swarm("classic", treeSetting(1, 1), 500), options, alike)->recommendation;
        QVERIFY(!tied.keep && tied.recommended.misses().missed < tied.current.misses().missed);

        options = rangeOf({1, 2}, {1});
        options.wantsAlternatives = false;
        const auto forced = tune(scene, options);
        QCOMPARE(recommendedIn(forced), (TreeSetting{1, 1}));
        VERIFY_CONTAINS(wordsOf(forced), "misses fewer collisions");
    }

    void aMissOutsideTheSampleStillCounts()
    {
        // Points never collide. The one pair lies across the midline, in a frame that no burst has.
        const auto scene = sceneOn("classic", treeSetting(3, 4), R"("frames": 400,
            "objects": [{"shape": "circle", "at": [49.5, 0], "radius": 1, "start": 399},
                        {"shape": "circle", "at": [50.5, 0], "radius": 1, "start": 399}],
            "emitters": [{"pattern": "scatter", "shape": "point", "at": [50, 60], "area": [99, 70], "count": 1100, "shots": 1, "speed": 0},
                         {"pattern": "scatter", "shape": "point", "at": [50, 60], "area": [99, 70], "count": 9, "shots": 1, "life": 1}])");
        const auto tuning = tune(scene, {.wantsAlternatives = false});
        QCOMPARE(tuning.value().recommendation.current.sampledMisses.missed, 0U);
        QCOMPARE(tuning->recommendation.current.misses().missed, 1U);
        QCOMPARE(tuning->recommendation.recommended.totals->cells, 120U);
    }

    void theTunerCountsMissesAsValidationDoes()
    {
        for (const char* target : {"classic", "quadtree-ts"}) {
            const auto scene =
                sceneOn(target, treeSetting(4, 2), R"("frames": 150, "edge": "none", "emitters": [{"pattern":
                "scatter", "at": [50, 50], "area": [140, 140], "count": 90, "size": 9, "speed": 9, "shots": 1}])");
            Validation validation;
            QVERIFY(forEachFrame(scene, [&](const FrameResult& result) {
                validation.add(*scene, result.frame,
                               validate(result.frame, result.hits, result.queryResults, result.touching));
                return true;
            }));
            QVERIFY(validation.missed > 0);
            for (const Misses& misses :
                 {missesOf(scene).value(), tune(scene, smallRange())->recommendation.current.misses()})
                QCOMPARE(std::pair(misses.missed, misses.collisions),
                         std::pair(validation.missed, validation.pairs));
        }
    }

    void quadtreeJsIsNeverGivenDepthZero()
    {
        const auto scene = swarm("quadtree-js", treeSetting(0, 4));
        QCOMPARE(recommendedIn(tuneTo(scene, smallRange(),
                                      [](TreeSetting setting) -> Cost { return 1 + setting.maxDepth; }))
                     .maxDepth,
                 1);
        VERIFY_CONTAINS(errorOf(tune(scene, rangeOf({0}, {4}))), "that the implementation can be given");

        const Sweep sweep = tune(scene, rangeOf({0, 3, 4}, {1}))->sweep;
        QCOMPARE(sweep.rows[0].totals->cells, sweep.rows[2].totals->cells);
        QVERIFY(sweep.rows[0].totals->cells != sweep.rows[1].totals->cells);
    }

    void onlyComparableAlternativesAreListed()
    {
        const auto alternativesOf = [](const char* target) {
            const std::vector<TuningOption> options =
                tune(swarm(target, {}), {})->recommendation.alternatives;
            return std::ranges::is_sorted(options, {}, &TuningOption::cost) ? targetsOf(options)
                                                                            : std::vector<std::string>();
        };
        using Names = std::vector<std::string>;
        QCOMPARE(alternativesOf("gridtune"), Names{"gridtune"});
        QCOMPARE(alternativesOf("quadtree-js"), (Names{"hash", "scan"}));
        QCOMPARE(alternativesOf("scan"), (Names{"enclosing", "hash", "loose", "points"}));
        QCOMPARE(bestOfEachTarget(swarm("gridtune", {}), {})->size(), targetKinds().size());
    }

    void aFewMicrosecondsAreNotWorthAnotherStructure()
    {
        const Recommendation recommendation = tune(swarm("quadtree-js", {}, 8), {})->recommendation;
        QVERIFY(recommendation.alternatives.at(0).cost * 2 < recommendation.recommended.cost);
        QCOMPARE(std::ranges::count(recommendation.options, OptionKind::Target, &TuningOption::kind), 0);
    }

    void aLoneFrameIsNoReasonToUpdate()
    {
        Scene scene = *swarm("quadtree-ts", {}, 1000, 0.3);
        scene.frames = 1;
        const Tuning tuning = tune(std::make_shared<const Scene>(scene), {}).value();
        QCOMPARE(targetsOf(tuning.recommendation.alternatives), (std::vector<std::string>{"hash", "scan"}));
        for (const TuningOption& option : tuning.recommendation.alternatives)
            QVERIFY(!updatesInPlace(option.choice.setting));
    }

    void aGameThatUpdatesEverythingIsToldToRebuild()
    {
        const auto tuning =
            tune(swarm("quadtree-ts", treeSetting(6, 2).with(upkeepName, updateWord), 3000, 0.3), {});
        const Recommendation& recommendation = tuning.value().recommendation;
        QVERIFY(std::ranges::all_of(tuning->sweep.rows, updatesInPlace, &SweepRow::setting));
        const std::vector<TuningOption>& options = recommendation.options;
        QCOMPARE(options.size(), 3U);
        QVERIFY(std::ranges::is_sorted(options, std::greater(), &TuningOption::cost));
        QCOMPARE(options[0].choice.setting, recommendation.recommended.setting);
        QCOMPARE(titleOf(*tuning, options[1]), "Rebuild every frame");
        QCOMPARE(titleOf(*tuning, options[2]), "Spatial hash");
        VERIFY_CONTAINS(wordsOf(tuning), "For quadtree-ts, depth ");
    }
};

GRIDTUNE_TEST(RecommendationTest)

} // namespace gridtune::test::core_recommendation

#include "recommendation_test.moc"
