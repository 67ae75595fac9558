#include "core/base/random.hpp"
#include "core/formats/scene_writer.hpp"
#include "core/tuning/misses.hpp"
#include "core/tuning/tune_adapter.hpp"
#include "tests/core/tunings.hpp"
#include "tests/replay/model_harness.hpp"

namespace gridtune::test::core_joint_tuning {
namespace {

using namespace tunings;

TunedScenes both(SceneSnapshot first, SceneSnapshot second)
{
    return {TunedScene{std::move(first), "a"}, TunedScene{std::move(second), "b"}};
}

/// The worst ratio of each setting, by tuning each scene alone with every value listed, so that nothing is
/// abandoned. It is infinity for a setting that some scene does not allow.
std::vector<double> obviousWorstRatios(const TunedScenes& scenes, const std::vector<SweepAxis>& axes)
{
    TuneOptions options{.wantsAlternatives = false};
    for (const SweepAxis& axis : axes)
        options.listed.push_back({axis.parameter.name, axis.values});
    std::vector<double> worst;
    for (const TunedScene& tuned : scenes) {
        const Sweep sweep = tune(tuned.scene, options).value().sweep;
        std::vector<double> costs;
        for (const SweepRow& row : sweep.range())
            costs.push_back(sweep.isAllowed(row) ? row.cost : HUGE_VAL);
        worst.resize(costs.size());
        for (std::size_t index = 0; index < costs.size(); ++index)
            worst[index] = std::max(worst[index], costs[index] / std::ranges::min(costs));
    }
    return worst;
}

double recommendedOf(const Tuning& tuning, std::span<const double> ratios)
{
    return ratios[tuning.sweep.find(tuning.recommendation.recommended.setting) - tuning.sweep.rows.data()];
}

/// A program with one parameter n from 0 to 9, and two scenes that it never reads.
Result<Tuning> tuneCosts(const std::function<Cost(int n, bool isFirst)>& costOf)
{
    const UserProgram program{{{.name = "n", .label = "n", .noun = "n", .initial = 0}},
                              {{"n", 0}},
                              [&](const Setting& setting, const std::string& file) {
                                  return costOf(static_cast<int>(setting.number("n")), file == "a");
                              }};
    return tuneProgram(program, both(sceneOf(), sceneOf()),
                       {.listed = {{"n", {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}}}});
}

double pickOf(const Result<Tuning>& tuning)
{
    return tuning.value().recommendation.recommended.setting.number("n");
}

/// An adapter with a parameter n from 0 to 39. Its scenes have two objects and three, and so as many
/// searches.
Result<Tuning> tuneCode(const std::function<double(double n, bool isFirst)>& costOf, ModelCode code = {})
{
    code.parameters = {{"n", 1}};
    for (int n = 0; n < 40; ++n)
        code.parameters.front().sweep.emplace_back(n);
    code.milliseconds = [&](const Setting& setting, int searches) {
        return searches == 0 ? 0 : costOf(setting.number("n"), searches % 3 != 0);
    };
    const TunedScenes scenes = both(swarm("gridtune", {}, 2, 150), swarm("gridtune", {}, 3, 160));
    const Adapter adapter = adapterOf(code, scenes.front().scene).value();
    return tuneAdapter(adapter, adapter.current(), scenes, {.wantsAlternatives = false});
}

} // namespace

class JointTuningTest : public QObject {
    Q_OBJECT

private slots:
    void aModelsChoiceIsTheObviousOne()
    {
        Random random(5);
        for (const char* target : {"quadtree-js", "loose", "classic"}) {
            const TunedScenes scenes =
                both(swarm(target, treeSetting(0, 1), 30 + static_cast<int>(random.below(20)), 25),
                     swarm(target, treeSetting(0, 1), 150 + static_cast<int>(random.below(99)), 1));
            TuneOptions options = smallRange();
            options.wantsAlternatives = false;
            const Tuning tuning = tune(scenes, options).value();
            const std::vector<double> worst = obviousWorstRatios(scenes, tuning.sweep.axes);
            QVERIFY(recommendedOf(tuning, worst) <= nearBestRatio * std::ranges::min(worst));
            QCOMPARE(tuning.recommendation.recommended.misses().missed, 0U);
            for (std::size_t index = 0; index < worst.size(); ++index) {
                const SweepRow& row = tuning.sweep.rows[index];
                QCOMPARE(tuning.sweep.isAllowed(row) ? row.cost : HUGE_VAL, worst[index]);
            }
        }
    }

    void aHashIsSweptOverTheSizesOfEveryScene()
    {
        const TunedScenes scenes = both(swarm("hash", {}, 30, 30), swarm("hash", {}, 200, 1));
        const Tuning tuning = tune(scenes, {.wantsAlternatives = false}).value();
        const std::vector<ParameterValue>& sizes = tuning.sweep.axes.front().values;
        for (const TunedScene& tuned : scenes) {
            const Sweep own = tune(tuned.scene, {.wantsAlternatives = false})->sweep;
            for (const ParameterValue& size : own.axes.front().values)
                QCOMPARE(std::ranges::count(sizes, size), 1);
        }
        const std::vector<double> worst = obviousWorstRatios(scenes, tuning.sweep.axes);
        QVERIFY(recommendedOf(tuning, worst) <= nearBestRatio * std::ranges::min(worst));
    }

    void aProgramsChoiceIsTheObviousOne()
    {
        Random random(11);
        for (int trial = 0; trial < 50; ++trial) {
            std::array<std::array<double, 10>, 2> costs{};
            for (auto& scene : costs)
                std::ranges::generate(scene, [&] { return 1 + random.below(100); });
            const auto worstAt = [&](double n) {
                const auto index = static_cast<std::size_t>(n);
                return std::max(costs[0][index] / std::ranges::min(costs[0]),
                                costs[1][index] / std::ranges::min(costs[1]));
            };
            const double pick =
                pickOf(tuneCosts([&](int n, bool isFirst) { return costs[isFirst ? 0 : 1][n]; }));
            for (int n = 0; n < 10; ++n)
                QVERIFY(worstAt(pick) <= (pick == 0 ? 1.15 : 1.05) * worstAt(n));
        }
    }

    void theOtherScenesBreakATieInTheWorst()
    {
        const auto costOf = [](int n, bool isFirst) -> Cost {
            if (n == 0 || n == 9)
                return isFirst == (n == 0) ? 1 : 50;
            return isFirst || n != 2 ? 3 : 1.5;
        };
        QCOMPARE(pickOf(tuneCosts(costOf)), 2);
    }

    void aSettingThatFailsInOneSceneIsNotRecommended()
    {
        const auto tuning = tuneCosts([](int n, bool isFirst) -> Cost {
            if (n == 5 && !isFirst)
                return tl::unexpected(RunFailure{"it crashed"});
            return 1 + std::abs(n - 5.1);
        });
        QCOMPARE(pickOf(tuning), 6);
        QCOMPARE(tuning->sweep.rows[5].problem, "in b: it crashed");
        VERIFY_CONTAINS(errorOf(tuneCosts([](int n, bool isFirst) { return isFirst ? n + 1 : n; })),
                        "b: the least cost is 0");
    }

    void aCompromiseThatEverySceneAbandonsIsFound()
    {
        const auto tuning =
            tuneCode([](double n, bool isFirst) { return 10 * (1 + std::abs(n - (isFirst ? 2 : 36))); });
        QCOMPARE(pickOf(tuning), 19);
        QCOMPARE(tuning->recommendation.recommended.sceneRatios, (std::vector{18.0, 18.0}));
        QCOMPARE(tuning->sweep.scenes[1].ownBest.setting.number("n"), 36);
    }

    void codeThatMissesOrThrowsInOneSceneIsJudgedByThat()
    {
        const auto costOf = [](double n, bool /*isFirst*/) { return 1 + std::abs(n - 20.1); };
        const auto isOfSecond = [](const Bounds& box) { return longestSideOf(box) > 155; };
        ModelCode code;
        code.loses = [&](const Setting& setting, const Bounds& /*area*/, const Bounds& box) {
            return setting.number("n") <= 20 && isOfSecond(box);
        };
        const auto tuning = tuneCode(costOf, code);
        QCOMPARE(pickOf(tuning), 21);
        VERIFY_CONTAINS(wordsOf(tuning), "(100%) in b.");

        code.throws = [&](const Setting& /*setting*/, const Bounds& box) { return isOfSecond(box); };
        VERIFY_CONTAINS(errorOf(tuneCode(costOf, code)), "in b");
    }

    void anAlternativeIsJudgedInEveryScene()
    {
        const TunedScenes scenes = both(swarm("loose", {}, 4), swarm("gridtune", {}, 250, 1));
        const Tuning tuning = tune(scenes, smallRange()).value();
        const auto& alternatives = tuning.recommendation.alternatives;
        const auto scan =
            std::ranges::find(alternatives, "scan", [](const auto& one) { return one.choice.target; });
        QVERIFY(scan != alternatives.end());
        QVERIFY(scan->sceneRatios[0] < 1);
        QCOMPARE(scan->cost, scan->sceneRatios[1]);
        const Tuning alone = tune(swarm("scan", {}, 250, 1), {.wantsAlternatives = false}).value();
        QCOMPARE(costIn(tuning.sweep, *scan, 1) * tuning.sweep.scenes[1].millisecondsPerUnit,
                 alone.recommendation.current.cost * alone.sweep.millisecondsPerUnit);
    }

    void followingTheRecommendationDoesNotChangeIt()
    {
        for (const char* target : {"quadtree-js", "gridtune"}) {
            const auto scenesAt = [&](const Setting& setting) {
                return both(swarm(target, setting, 30, 25), swarm("hash", {}, 150, 1));
            };
            TuneOptions options = rangeOf({1, 3, 5}, {2, 16});
            options.wantsAlternatives = false;
            const Tuning first = tune(scenesAt(treeSetting(1, 2)), options).value();
            const Setting best = first.recommendation.recommended.setting;
            QCOMPARE(retune(scenesAt(best), first)->recommendation.recommended.setting, best);
            const Tuning later = retune(scenesAt(treeSetting(2, 7)), first).value();
            QCOMPARE(later.sweep.rows.size(), first.sweep.rows.size() + 1);
            QCOMPARE(later.recommendation.current.cost,
                     std::ranges::max(later.recommendation.current.sceneRatios));
            QCOMPARE(later.sweep.scenes[1].ownBest.setting, first.sweep.scenes[1].ownBest.setting);
        }
    }

    void missesAndErrorsComeFromAnyScene()
    {
        const SceneSnapshot sparse = swarm("classic", treeSetting(4, 2), 2, 1);
        QCOMPARE(missesOf(sparse)->missed, 0U);
        QCOMPARE(missesOf(both(sparse, swarm("hash", {}, 100, 8)))->missed,
                 missesOf(swarm("classic", treeSetting(4, 2), 100, 8))->missed);
        VERIFY_CONTAINS(errorOf(tune(both(sparse, sceneOf()), {})), "b: there are no objects");
    }

    void theListOfScenesIsSavedRelativeToTheFile()
    {
        const Folder folder;
        const std::string path = folder.write("a.gridtune", R"({"format": "gridtune-scene", "version": 2,
            "world": {"min": [0, 0], "max": [9, 9]}, "other_scenes": ["b.csv", "./b.csv", "a.gridtune", "sub/c.csv"]})");
        const Scene scene = loadScene(path).value().scene;
        const std::filesystem::path top = std::filesystem::canonical(folder.path());
        QCOMPARE(scene.otherScenes, (std::vector{top / "b.csv", top / "sub/c.csv"}));
        VERIFY_CONTAINS(sceneText(scene, top / "sub"), R"("other_scenes": ["../b.csv", "c.csv"])");

        const auto old = readScene(R"({"format": "gridtune-scene", "version": 1,
            "world": {"min": [0, 0], "max": [9, 9]}, "other_scenes": ["b.csv"]})");
        QVERIFY(old->scene.otherScenes.empty());
        VERIFY_CONTAINS(errorOf(readScene(R"({"format": "gridtune-scene", "version": 2,
            "world": {"min": [0, 0], "max": [9, 9]}, "other_scenes": [""]})")),
                        "other_scenes[0]: must not be empty");
    }
};

GRIDTUNE_TEST(JointTuningTest)

} // namespace gridtune::test::core_joint_tuning

#include "joint_tuning_test.moc"
