#include "core/tuning/tune_adapter.hpp"
#include "tests/core/tunings.hpp"
#include "tests/replay/model_harness.hpp"
#include "tests/replay/replays.hpp"

namespace gridtune::test::replay_adapter_cost {
namespace {

using tunings::wordsOf;

/// One box crosses another, a unit a frame. They collide in frames 5 to 25.
SceneSnapshot crossing(int frames = 40)
{
    std::string rows = "frame,id,x,y,w,h\n";
    for (int frame = 0; frame < frames; ++frame)
        rows += fmt::format("{0},a,{1},5,10.5,4\n{0},b,20,6,10.5,4\n", frame, frame + 5);
    return recordedScene(rows);
}

/// Its parameter n goes from 0 to 39, and starts at 1. A step with no search takes no time.
ModelCode codeThatCosts(const std::function<double(int n, bool updates)>& costOf)
{
    DeclaredParameter parameter{"n", 1};
    for (int n = 0; n < 40; ++n)
        parameter.sweep.emplace_back(n);
    return {.parameters = {parameter}, .milliseconds = [costOf](const Setting& setting, int searches) {
                return searches == 0 ? 0
                                     : costOf(static_cast<int>(setting.number("n")), updatesInPlace(setting));
            }};
}

ModelCode codeBestAt(int best, double milliseconds = 1)
{
    return codeThatCosts([=](int n, bool) { return milliseconds * (1 + std::abs(n - best)); });
}

Result<Tuning> tuneCode(const ModelCode& code, const SceneSnapshot& scene = crossing(),
                        const TuneOptions& options = {})
{
    const Adapter adapter = adapterOf(code, scene).value();
    return tuneAdapter(adapter, adapter.current(), scene, options);
}

double pickOf(const Result<Tuning>& tuning)
{
    return tuning.value().recommendation.recommended.setting.number("n");
}

} // namespace

class AdapterCostTest : public QObject {
    Q_OBJECT

private slots:
    void theFastestSettingIsFoundInAQuickRuntimeAndASlowOne()
    {
        for (const double milliseconds : {0.001, 1.0, 20.0}) {
            for (const int best : {0, 7, 39}) {
                const auto tuning = tuneCode(codeBestAt(best, milliseconds));
                QCOMPARE(pickOf(tuning), best);
                QCOMPARE(tuning->recommendation.recommended.cost, milliseconds);
                QCOMPARE(tuning->recommendation.current.cost, milliseconds * (1 + std::abs(1 - best)));
            }
        }
    }

    void theWordsNameTheCodeAndItsRuntime()
    {
        const auto tuning = tuneCode(codeBestAt(3));
        QCOMPARE(wordsOf(tuning), "For tree.cpp, n 3 is 3.0× faster than now. ");
        QCOMPARE(sourceOf(tuning->sweep), "Timed in Model 1.0");
        QCOMPARE(tuning->recommendation.recommended.framesUnchecked, 0);
    }

    void onlyADefaultSweepAbandonsSettings()
    {
        QVERIFY(tuneCode(codeBestAt(1, 5))->sweep.find({{"n", 39}})->isAbandoned);
        const auto listed = tuneCode(codeBestAt(1, 5), crossing(), {.listed = {{"n", {1, 39}}}});
        QCOMPARE(listed->sweep.find({{"n", 39}})->cost, 195.0);
    }

    void settingsThatAreFastByMissingDoNotHideTheRightOnes()
    {
        for (const double slowness : {10, 1000}) {
            ModelCode code = codeThatCosts([=](int n, bool) { return n < 37 ? 1 : slowness * (40 - n); });
            code.loses = [](const Setting& setting, const Bounds&, const Bounds&) {
                return setting.number("n") < 37;
            };
            const auto tuning = tuneCode(code);
            QCOMPARE(pickOf(tuning), 39);
            QCOMPARE(tuning->recommendation.current.misses().missed, 21U);
        }
    }

    void aMissInOneFrameIsEnoughToRuleASettingOut()
    {
        for (const double place : {10, 13, 22, 30}) {
            ModelCode code = codeThatCosts([](int n, bool) {
                const int others = n == 9 ? 2 : 3;
                return n >= 20 && n < 30 ? 1 : others;
            });
            code.loses = [=](const Setting& setting, const Bounds& area, const Bounds& box) {
                return setting.number("n") >= 20 && (centerOf(area).x == place || centerOf(box).x == place) &&
                       centerOf(area).y != centerOf(box).y;
            };
            QCOMPARE(pickOf(tuneCode(code)), 9);
        }
    }

    void slowCodeIsCheckedInFewerFramesAndSaysSo()
    {
        const auto tuning = tuneCode(codeBestAt(1, 100));
        QCOMPARE(wordsOf(tuning), "Keep your setting: it is among the fastest for tree.cpp. "
                                  "The answers were checked in 12 of 40 frames. Validation checks them all.");
    }

    void slowCodeThatMissesUnderAnySettingIsCheckedInEveryFrame()
    {
        for (const double place : {10, 11, 12, 13}) {
            ModelCode code = codeBestAt(7, 100);
            code.loses = [=](const Setting& setting, const Bounds& area, const Bounds& box) {
                const bool isAtPlace = centerOf(area).x == place || centerOf(box).x == place;
                return setting.number("n") == 1 || (setting.number("n") == 7 && isAtPlace);
            };
            const auto tuning = tuneCode(code);
            QCOMPARE(std::abs(pickOf(tuning) - 7), 1);
            QCOMPARE(tuning->recommendation.recommended.framesUnchecked, 0);
        }
    }

    void aSettingThatThrowsInAnyFrameHasAProblemOrIsTheError()
    {
        for (const double place : {5, 10, 23, 44}) {
            for (const int broken : {1, 7}) {
                ModelCode code = codeBestAt(7);
                code.throws = [=](const Setting& setting, const Bounds& box) {
                    return setting.number("n") == broken && centerOf(box).x == place;
                };
                const auto tuning = tuneCode(code);
                if (broken == 1) {
                    QVERIFY(tuning.error().message().ends_with("Error: no room\n    at tree.cpp:7"));
                    continue;
                }
                QCOMPARE(std::abs(pickOf(tuning) - 7), 1);
                QCOMPARE(tuning->sweep.find({{"n", 7}})->problem, "Error: no room");
            }
        }
    }

    void theOtherUpkeepIsOfferedAtItsOwnBestSetting()
    {
        ModelCode code = codeThatCosts(
            [](int n, bool updates) { return updates ? 0.25 * (1 + std::abs(n - 30)) : 1 + n; });
        code.calls.remove = true;
        const auto tuning = tuneCode(code);
        QCOMPARE(tuning->recommendation.recommended.setting, (Setting{{"n", 0}, {"upkeep", "rebuild"}}));
        QCOMPARE(tuning->recommendation.options.size(), 2U);
        const TuningOption& option = tuning->recommendation.options[1];
        QCOMPARE(option.choice.setting, (Setting{{"n", 30}, {"upkeep", "update"}}));
        QCOMPARE(option.cost, 0.25);
        QCOMPARE(titleOf(*tuning, option), "Update what moved");

        code.loses = [](const Setting& setting, const Bounds&, const Bounds&) {
            return updatesInPlace(setting);
        };
        QCOMPARE(tuneCode(code)->recommendation.options.size(), 1U);
    }

    void theOtherUpkeepIsComparedOnTheSameFramesThoughOneIsHeavy()
    {
        std::string rows = "frame,id,x,y\n";
        for (int frame = 0; frame < 40; ++frame) {
            for (int id = 0; id < (frame == 17 ? 50 : 2); ++id)
                rows += fmt::format("{},{},{},{}\n", frame, id, 10 * id, frame);
        }
        for (const double ratio : {0.5, 2.0}) {
            const auto milliseconds = [=](const Setting& setting, int searches) {
                return searches * (updatesInPlace(setting) ? ratio : 1) / 4;
            };
            const auto tuning =
                tuneCode({.calls = {.remove = true}, .milliseconds = milliseconds}, recordedScene(rows));
            QCOMPARE(tuning->recommendation.alternatives.at(0).cost,
                     ratio * tuning->recommendation.current.cost);
        }
    }

    void aCurrentSettingFarFasterThanAllThatAreSweptIsKept()
    {
        ModelCode code = codeThatCosts([](int n, bool) { return n == 100 ? 1 : 50; });
        code.parameters[0].value = 100;
        QVERIFY(tuneCode(code)->recommendation.keep);
    }

    void aRecommendedSettingThatFindsPairsFromOneSideSaysSo()
    {
        ModelCode code = codeBestAt(7);
        code.loses = [](const Setting& setting, const Bounds& area, const Bounds& box) {
            return setting.number("n") == 7 && box.min.y < area.min.y;
        };
        QVERIFY(wordsOf(tuneCode(code)).find("At the recommended setting, only one of two") !=
                std::string::npos);
    }

    void anotherCurrentSettingIsTimedAndTheRecommendationStays()
    {
        const SceneSnapshot scene = crossing();
        const Adapter adapter = adapterOf(codeBestAt(7), scene).value();
        const Tuning first = tuneAdapter(adapter, adapter.current(), scene, {}).value();
        const auto second = retuneAdapter(adapter, {{"n", 50}}, scene, first);
        QCOMPARE(pickOf(second), 7);
        QCOMPARE(second->recommendation.current.cost, 44.0);
        QVERIFY(retuneAdapter(adapter, {{"n", 7}}, scene, *second)->recommendation.keep);
    }

    void codeWithNoParametersIsTimedOnOneFrame()
    {
        const auto tuning = tuneCode({}, crossing(1));
        QCOMPARE(tuning->sweep.rows.size(), 1U);
        QVERIFY(tuning->recommendation.keep && tuning->recommendation.current.measured);
    }
};

GRIDTUNE_TEST(AdapterCostTest)

} // namespace gridtune::test::replay_adapter_cost

#include "adapter_cost_test.moc"
