#include "core/tuning/tune_adapter.hpp"
#include "core/tuning/wording.hpp"
#include "tests/replay/model_harness.hpp"
#include "tests/replay/replays.hpp"

namespace gridtune::test::replay_drop_in_tuning {
namespace {

AdapterSource dropInFor(const Scene& scene, std::string_view language, std::string_view target)
{
    return sourceOf(findDropIn(language, target, scene.dimensions()).value(), scene.dimensions());
}

SceneSnapshot layeredScene(int dimensions)
{
    return recordedScene("# --collide enemies:enemies --collide enemies:walls --collide shots:enemies "
                         "--collide default:walls --query-layer shots\n" +
                             BusyRecording({.seed = 5, .dimensions = dimensions}).text(),
                         dimensions);
}

/// Code that takes 50 ms for a frame, in the language of its name.
Tuning tuneSlowCode(const AdapterSource& source, const SceneSnapshot& scene)
{
    const auto harness =
        std::make_shared<ModelHarness>(ModelCode{.milliseconds = [](const Setting&, int) { return 50; }});
    const Adapter adapter = Adapter::of(harness, source, *scene).value();
    return tuneAdapter(adapter, adapter.current(), scene, {}).value();
}

std::set<std::string> dropInsOf(const Tuning& tuning)
{
    std::set<std::string> targets;
    for (const TuningOption& option : tuning.recommendation.alternatives) {
        if (option.kind == OptionKind::DropIn && option.measured && option.misses.missed == 0)
            targets.insert(option.choice.target);
    }
    return targets;
}

} // namespace

class DropInTuningTest : public QObject {
    Q_OBJECT

private slots:
    void eachDropInAnswersAsTheGridDoes_data()
    {
        QTest::addColumn<QString>("language");
        QTest::addColumn<int>("dimensions");
        for (const ExportFormat* language : dropInLanguages()) {
            const std::string name(language->name);
            QTest::newRow(name.c_str()) << QString::fromStdString(name) << 2;
        }
        QTest::newRow("csharp in 3D") << "csharp" << 3;
    }

    void eachDropInAnswersAsTheGridDoes()
    {
        const QFETCH(QString, language);
        const QFETCH(int, dimensions);
        const SceneSnapshot scene = layeredScene(dimensions);
        for (const auto& [target, setting] : {std::pair("hash", Setting{{"cell_size", 50}}),
                                              {"gridtune", Setting{{"max_depth", 5}, {"cell_limit", 4}}}}) {
            const auto adapter =
                Adapter::load(dropInFor(*scene, language.toStdString(), target), *scene, setting);
            QCOMPARE(errorOf(adapter), "no error");
            QVERIFY(adapter->calls().pairs && adapter->touching() == Touching::Collides);
            for (const std::string_view upkeep : {rebuildWord, updateWord})
                QCOMPARE(differenceFromPipeline(*adapter, scene, {{"upkeep", upkeep}}), "");
        }
    }

    void aDropInStartsFromTheScenesSettingOnlyForItsOwnTarget()
    {
        Scene scene = *busyScene();
        scene.grid = {"hash", {{"cell_size", 24}}};
        const auto currentOf = [&](std::string_view target) {
            return Adapter::load(dropInFor(scene, "lua", target), scene).value().current();
        };
        QCOMPARE(currentOf("hash"), (Setting{{"cell_size", 24}, {"upkeep", "rebuild"}}));
        QCOMPARE(currentOf("gridtune"), settingOf({"gridtune"}));
    }

    void slowCodeIsOfferedBothDropInsOfItsLanguage()
    {
        const Tuning tuning = tuneSlowCode({"tree.lua"}, layeredScene(2));
        QCOMPARE(dropInsOf(tuning), (std::set<std::string>{"gridtune", "hash"}));
        QCOMPARE(tuning.sweep.code->language, "lua");
        QVERIFY(tuning.recommendation.options.at(0).kind == OptionKind::DropIn);
        QVERIFY(headlineOf(tuning).starts_with("In place of tree.lua, the "));
    }

    void aFlatLanguageOffersNoneInThreeDimensions()
    {
        const Tuning tuning = tuneSlowCode({"tree.lua"}, layeredScene(3));
        QVERIFY(tuning.recommendation.alternatives.empty() && notesOn(tuning).empty());
    }

    void aDropInThatCannotRunGetsANote()
    {
        const Tuning tuning = tuneSlowCode({.name = "tree.lua", .runtime = "no-such-lua"}, layeredScene(2));
        QVERIFY(tuning.recommendation.alternatives.empty());
        VERIFY_CONTAINS(notesOn(tuning).at(0),
                        "could not time the Lua spatial hash: the runtime \"no-such-lua\" is not found");
    }
};

GRIDTUNE_TEST(DropInTuningTest)

} // namespace gridtune::test::replay_drop_in_tuning

#include "drop_in_tuning_test.moc"
