// Where a loaded scene's target and setting come from: a recording's first line, a config and the options.

#include "core/formats/export/config_export.hpp"
#include "core/formats/load.hpp"
#include "core/formats/scene_writer.hpp"
#include "tests/support/recordings.hpp"

namespace gridtune::test::core_load_setting {

class LoadSettingTest : public QObject {
    Q_OBJECT

private slots:
    void aRecordingsFirstLineSetsUpTheTreeUnlessOptionsOrASceneDo()
    {
        const Folder folder;
        const std::string path = folder.write(
            "a.csv",
            "# --target quadtree-js --world 0,0,80,60 --depth 5 --limit 9 --query-layer \"my shots\" "
            "--query-layer unused\nx,y,r,layer\n1,1,1,ships\n2,2,1,my shots\n");
        const LoadedScene loaded = loadScene(path).value();
        QCOMPARE(loaded.scene.grid, (TargetChoice{"quadtree-js", treeSetting(5, 9)}));
        QCOMPARE(loaded.scene.world, (Bounds{{0, 0}, {80, 60}}));
        QVERIFY(!loaded.scene.layers.isQuery(0) && loaded.scene.layers.isQuery(1));
        QCOMPARE(loaded.warnings, Warnings());

        QCOMPARE(loadScene(path, {.parameters = {{"max_depth", "2"}}})->scene.grid,
                 (TargetChoice{"quadtree-js", treeSetting(2, 9)}));
        const LoadedScene linked =
            loadScene(folder.write("a.gridtune", sceneJson(R"("recording": {"path": "a.csv"})"))).value();
        QCOMPARE(linked.scene.grid, TargetChoice());
        QCOMPARE(linked.warnings, Warnings());
    }

    void theFirstLineSetsParametersAndLayers()
    {
        const Folder folder;
        const std::string path = folder.write(
            "a.csv", "# --set upkeep=update --set Min-Depth=1 --target Quadtree-TS --passive-layer WALLS "
                     "--collide walls:a:b --collide ships:absent\n"
                     "x,y,r,layer\n1,1,1,walls\n2,2,1,a:b\n3,3,1,ships\n");
        const Scene scene = loadScene(path).value().scene;
        QCOMPARE(scene.grid, (TargetChoice{"quadtree-ts", {{"upkeep", "update"}, {"min_depth", 1}}}));
        QVERIFY(scene.layers.isPassive(0) && !scene.layers.isPassive(1));
        QCOMPARE(scene.layers.collisions(), (std::vector<std::pair<Layer, Layer>>{{0, 1}}));
    }

    void aBadValueInTheFirstLineLeavesTheOthers()
    {
        const Folder folder;
        for (const auto& [bad, note] : {std::pair("--set size=3", "max_depth, cell_limit, upkeep"),
                                        {"--set upkeep=never", "--set upkeep in the first line is ignored"},
                                        {"--set min_depth=9", "min_depth in the first line is ignored"}}) {
            const std::string text =
                std::string("# --target quadtree-ts ") + bad + " --depth 3\nx,y,r\n1,1,1\n";
            const LoadedScene loaded = loadScene(folder.write("a.csv", text)).value();
            QCOMPARE(loaded.scene.grid, (TargetChoice{"quadtree-ts", {{"max_depth", 3}}}));
            VERIFY_CONTAINS(loaded.warnings.at(0), note);
        }
    }

    void theFirstLineOutlastsASpreadsheet()
    {
        const Folder folder;
        for (const std::string top :
             {"sep=,\n# --world 0,0,80,60 --limit 9", "Take 2\r\n# --world 0,0,80,60 --limit 9,,\r",
              "\"# --world 0,0,80,60 --limit 9\",,"}) {
            const LoadedScene loaded = loadScene(folder.write("a.csv", top + "\nx,y,r\n1,1,1\n")).value();
            QCOMPARE(loaded.scene.grid, (TargetChoice{"", {{"cell_limit", 9}}}));
            QCOMPARE(loaded.scene.world, (Bounds{{0, 0}, {80, 60}}));
        }
    }

    void aBadFirstLineIsNotedAndTheRowsAreRead()
    {
        const Folder folder;
        const auto notesOn = [&](const std::string& line) {
            const std::string path = folder.write("a.csv", line + "\nx,y,z,r\n1,1,1,1\n");
            return loadScene(path, {.import = {.is3d = true}}).value().warnings;
        };
        VERIFY_CONTAINS(notesOn("# --depth 20").at(0),
                        "--depth in the first line is ignored: must be a whole number from 0 to 16");
        VERIFY_CONTAINS(notesOn("# --target quadtree-js").at(0), "quadtree-js is 2D only");
        VERIFY_CONTAINS(notesOn("# --world 0,0,9,9").at(0), "the rows are read in 3D");
        VERIFY_CONTAINS(notesOn("# --depth 2 --limit").at(0), "it has no value");
        VERIFY_CONTAINS(notesOn("# --depth 2 --config a.json").at(0), R"(there is no option "--config")");
        VERIFY_CONTAINS(notesOn("# --query-layer 'a").at(0), "never closed");
        QCOMPARE(notesOn("# -- take two --"), Warnings());
    }

    void theFirstLineKeepsEveryValueForAnAdapter()
    {
        const Folder folder;
        const LoadAttempt attempt = attemptLoad(folder.write(
            "a.csv",
            "# --depth 20 --set strips=4 --set ' mode = first ' --set strips=8 --limit 3\nx,y,r\n1,1,1\n"));
        const Scene& scene = attempt.loaded.value().scene;
        QCOMPARE(scene.recording->source->tree().parameters,
                 (Setting{{"max_depth", 20}, {"strips", 8}, {"mode", "first"}, {"cell_limit", 3}}));
        QCOMPARE(scene.grid.setting, (Setting{{"cell_limit", 3}}));
        QCOMPARE(attempt.report.refusedValues.size(), 4U);
        QVERIFY(attempt.report.notes.empty());
    }

    void theFirstLineNeverNamesCode()
    {
        const Folder folder;
        for (const std::string option : {"--adapter", "--runtime", "--run"}) {
            const LoadedScene loaded =
                loadScene(folder.write("a.csv", "# " + option + " mine.mjs --limit 3\nx,y,r\n1,1,1\n"))
                    .value();
            QCOMPARE(loaded.warnings.size(), 1U);
            VERIFY_CONTAINS(loaded.warnings[0],
                            option + " in the first line is ignored, since a file never starts code");
            QCOMPARE(loaded.scene.grid.setting, (Setting{{"cell_limit", 3}}));
        }
    }

    void optionsWinOverTheConfigWhichWinsOverTheScene()
    {
        const Folder folder;
        const std::string scene = folder.write(
            "a.gridtune",
            sceneJson(R"("grid": {"max_depth": 2}, "objects": [{"shape": "point", "layer": "bullets"}])"));
        const std::string config = sourcePath("tests/samples/config_v1.json");
        QCOMPARE(settingOf(loadScene(scene)->scene.grid), treeSetting(2, 128).with("upkeep", "update"));
        QCOMPARE(settingOf(loadScene(scene, {.config = config})->scene.grid),
                 treeSetting(5, 3).with("upkeep", "update"));

        const Scene all = loadScene(scene, {.config = config, .parameters = {{"max_depth", "9"}}})->scene;
        QCOMPARE(settingOf(all.grid), treeSetting(9, 3).with("upkeep", "update"));
        QCOMPARE(all.world.min.x, -10);
        QVERIFY(all.layers.isQuery(all.objects[0]->layer));
        QVERIFY(!all.layers.collide(all.objects[0]->layer, *all.layers.find("default")));
        VERIFY_CONTAINS(errorOf(loadScene(scene, {.config = scene})), "this is no config");
    }

    void aParameterIsSetUnderAnySpellingAndTheLastValueWins()
    {
        const Folder folder;
        const std::string path = folder.write("a.gridtune", sceneJson(R"("grid": {"target": "hash"})"));
        for (const char* name : {"cell_size", "cellSize", "CELL_SIZE", "cell-size"}) {
            const Overrides overrides{
                .parameters = {{"cell_size", "8"}, {name, "2.5"}, {"upkeep", "Update"}}};
            QCOMPARE(loadScene(path, overrides).value().scene.grid.setting,
                     (Setting{{"cell_size", 2.5}, {"upkeep", "update"}}));
        }
    }

    void aBadParameterGetsItsOptionAndTheChoices()
    {
        const Folder folder;
        const std::string path = folder.write("a.gridtune", sceneJson(R"("grid": {"target": "hash"})"));
        const auto errorAt = [&](const Assignment& assignment) {
            return errorOf(loadScene(path, {.parameters = {assignment}}));
        };
        VERIFY_CONTAINS(errorAt({"size", "3"}), "a.gridtune: --set: ");
        VERIFY_CONTAINS(errorAt({"size", "3"}), "cell_size, upkeep");
        VERIFY_CONTAINS(errorAt({"max_depth", "3", "--depth"}), "--depth: ");
        VERIFY_CONTAINS(errorAt({"max_depth", "3", "--depth"}),
                        "it needs another --target: gridtune, points");
        VERIFY_CONTAINS(errorAt({"upkeep", "never"}), "--set upkeep: ");
        VERIFY_CONTAINS(errorAt({"upkeep", "never"}), "rebuild, update");
        for (const char* text : {"0", "-4", "nan", "big", "1,500"})
            VERIFY_CONTAINS(errorAt({"cell_size", text}), "--set cell_size: ");
    }

    void anotherTargetNeverChangesHalfOfASettingSilently()
    {
        const Folder folder;
        const auto loadAs = [&](const std::string& grid, const Overrides& overrides) {
            return loadScene(folder.write("a.gridtune", sceneJson("\"grid\": " + grid)), overrides).value();
        };
        const std::string half = R"({"target": "loose", "max_depth": 5})";
        const LoadedScene carried = loadAs(half, {.target = "quadtree-js"});
        QCOMPARE(settingOf(carried.scene.grid), treeSetting(5, 8));
        VERIFY_CONTAINS(carried.warnings.at(0),
                        "cell_limit stays 8, as it was for loose; the default of quadtree-js is 10");
        QCOMPARE(loadAs(half, {.target = "quadtree-js", .parameters = {{"cell_limit", "3"}}}).warnings,
                 Warnings());

        const LoadedScene hash = loadAs(half, {.target = "hash"});
        QCOMPARE(hash.scene.grid, TargetChoice{"hash"});
        QCOMPARE(hash.warnings, Warnings());

        const LoadedScene dropped =
            loadAs(R"({"target": "quadtree-ts", "upkeep": "update"})", {.target = "quadtree-js"});
        QCOMPARE(settingOf(dropped.scene.grid), treeSetting(4, 10));
        VERIFY_CONTAINS(dropped.warnings.at(0), "upkeep=update was for quadtree-ts, and does not carry over");
    }

    void aConfigReplacesTheTargetAndAllOfItsSetting()
    {
        const Folder folder;
        const std::string path = folder.write(
            "a.gridtune", sceneJson(R"("grid": {"target": "quadtree-ts", "max_depth": 6, "min_depth": 5})"));
        for (const TargetKind& kind : targetKinds()) {
            Scene tuned = newScene();
            tuned.grid = {std::string(kind.name)};
            const std::string config =
                folder.write("a.json", exportConfig(tuned, *exportFormatOf("a.json")).value());
            const Scene scene = loadScene(path, {.config = config}).value().scene;
            QCOMPARE(scene.grid.target, tuned.grid.target);
            QCOMPARE(settingOf(scene.grid), settingOf(tuned.grid));
        }
    }
};

GRIDTUNE_TEST(LoadSettingTest)

} // namespace gridtune::test::core_load_setting

#include "load_setting_test.moc"
