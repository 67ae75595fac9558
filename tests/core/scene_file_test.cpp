#include "core/formats/bulletml/pattern_reader.hpp"
#include "core/formats/export/config_export.hpp"
#include "core/formats/load.hpp"
#include "core/formats/scene_writer.hpp"
#include "tests/support/support.hpp"

#include <QScopeGuard>

#include <fstream>

namespace gridtune::test::core_scene_file {
namespace {

void addBad(const char* name, const std::string& text, const std::string& message)
{
    QTest::newRow(name) << text << message;
}

std::string withObject(const std::string& object)
{
    return sceneJson("\"objects\": [\n{\"id\": 1, \"shape\": \"point\"},\n" + object + "]");
}

std::string configWith(const std::string& members)
{
    return R"({"format": "gridtune-config", "version": 1, "world": {"min": [0, 0], "max": [9, 9]},)" +
           ('\n' + members) + '}';
}

} // namespace

class SceneFileTest : public QObject {
    Q_OBJECT

private slots:
    void longListsAreRefusedBeforeTheyAreBuilt()
    {
        const auto listOf = [](std::size_t count) {
            std::string list = "[0";
            while (list.size() < 2 * count)
                list += ",0";
            return list + "]";
        };
        for (const auto& [members, message] :
             {std::pair(R"("objects": )" + listOf(2'000'001), "over the limit of 2,000,000 objects"),
              {R"("objects": [{"points": )" + listOf(10'001) + "}]", "over the limit of 10,000 points"},
              {R"("objects": [{"more": )" + listOf(1'000'000) + "}]", "over the limit of 1,000,000 values"},
              {R"("more": )" + listOf(1'000'000), "over the limit of 1,000,000 values"},
              {R"("objects": )" + listOf(1'000'001), "objects[0]: must be an object"}})
            VERIFY_CONTAINS(errorOf(readScene(sceneJson(members))), message);
    }

    void version1SavesAsItWasReadButForItsMigration()
    {
        for (const char* name : {"scene_v1.gridtune", "scene_3d_v1.gridtune", "linked_v1.gridtune"}) {
            const std::filesystem::path path =
                std::filesystem::canonical(sourcePath("tests/samples/") + name);
            const auto loaded = loadScene(path);
            QCOMPARE(errorOf(loaded), "no error");
            QCOMPARE(sceneText(loaded->scene, path.parent_path()), savedAgain(readFile(path)));
        }
    }

    /// The figures are those of the first release. A change in them changes users' scenes.
    void version1PlaysAsItDid()
    {
        const auto summaryOf = [](const std::string& name) {
            const auto scene =
                std::make_shared<const Scene>(loadScene(sourcePath("tests/samples/" + name))->scene);
            const Frame frame = Playback(scene).frame(60).value();
            Point sum;
            for (const Body& body : frame.bodies)
                sum = sum + boundsOf(body.geometry).max;
            return QString::asprintf("%zu: %.4f %.4f %.4f", frame.bodies.size(), sum.x, sum.y,
                                     frame.dimensions() == 3 ? sum.z : 0);
        };
        QCOMPARE(summaryOf("scene_v1.gridtune"), "106: 19675.7862 15924.9378 0.0000");
        QCOMPARE(summaryOf("scene_3d_v1.gridtune"), "47: 4675.6883 2322.2798 531.3047");
    }

    void version2SavesAndPlaysAsItWasWritten()
    {
        const auto path = std::filesystem::canonical(sourcePath("tests/samples/linked_v2.gridtune"));
        const auto scene = std::make_shared<const Scene>(loadScene(path).value().scene);
        QCOMPARE(sceneText(*scene, path.parent_path()), readFile(path));
        QCOMPARE(scene->layers.count(), 1);
        QCOMPARE(scene->pinned().value().target, "classic");

        const Frame frame = Playback(scene).frame(0).value();
        const auto recorded = std::ranges::find(frame.bodies, Origin::Recording, &Body::origin);
        QVERIFY(recorded != frame.bodies.end());
        // A 4 by 1 box at x = 2 and z = 3, turned by 3 degrees.
        const Point corner = boundsOf(recorded->geometry).max;
        QCOMPARE(QString::asprintf("%.4f %.4f", corner.x, corner.y), "4.0234 3.6040");
    }

    void aConfigHasTheScenesSettingsAndReadsBack()
    {
        const std::string config = readFile(sourcePath("tests/samples/config_v1.json"));
        const auto write = [](const Scene& scene) {
            return exportConfig(scene, *exportFormatOf("a.json")).value();
        };
        // The sample leaves out these keys, as a config may.
        std::string full = config;
        full.insert(full.find("  \"world\""),
                    "  \"splits_when\": \"count > limit && depth < maxDepth, with the root at depth 0\",\n");
        full.insert(full.find("  \"layers\""),
                    "  \"parameters\": {\"max_depth\": 5, \"cell_limit\": 3, \"upkeep\": \"update\"},\n");
        QCOMPARE(write(loadScene(sourcePath("tests/samples/scene_v1.gridtune"))->scene), full);
        QCOMPARE(write(readScene(config)->scene), full);
        VERIFY_CONTAINS(write(*sceneOf()), "\"max_depth\": 10,\n  \"cell_limit\": 128,\n");
    }

    void everyParameterOfEveryTargetIsSavedAndReadBack()
    {
        for (const TargetKind& kind : targetKinds()) {
            Scene scene = newScene();
            scene.grid = {std::string(kind.name)};
            for (const Parameter& parameter : kind.parameters)
                scene.grid.setting.set(parameter.name, parameter.words.empty() ? ParameterValue(3)
                                                                               : parameter.words.back().name);
            for (const std::string& text :
                 {sceneText(scene), exportConfig(scene, *exportFormatOf("a.json")).value()}) {
                const LoadedScene again = readScene(text).value();
                QCOMPARE(again.scene.grid.target, scene.grid.target);
                QCOMPARE(settingOf(again.scene.grid), settingOf(scene.grid));
                QCOMPARE(again.warnings, Warnings());
            }
        }
    }

    void aSceneThatNamesNoTargetIsSavedWithNone()
    {
        for (const std::string members : {"", R"("grid": {"max_depth": 3})"}) {
            const auto scene = sceneOf(members);
            QCOMPARE(scene->grid.target, "");
            QCOMPARE(readScene(sceneText(*scene)).value().scene.grid, scene->grid);
        }
    }

    void aPassiveLayerIsSavedAndExported()
    {
        const std::string layers = R"("layers": [{"name": "default", "passive": true}])";
        const auto scene = sceneOf(layers);
        QVERIFY(scene->layers.isPassive(0));
        VERIFY_CONTAINS(sceneText(*scene), layers);
        VERIFY_CONTAINS(exportConfig(*scene, *exportFormatOf("a.json")).value(), layers);
    }

    void filesWithNamedParametersOpenAsTheyWereWritten()
    {
        const std::string scene = readFile(sourcePath("tests/samples/parameters_v2.gridtune"));
        const std::string config = readFile(sourcePath("tests/samples/config_parameters_v1.json"));
        const LoadedScene loaded = readScene(scene).value();
        QCOMPARE(loaded.scene.grid, (TargetChoice{"hash", {{"cell_size", 12.5}, {"upkeep", "update"}}}));
        QCOMPARE(sceneText(loaded.scene), scene);
        QCOMPARE(exportConfig(loaded.scene, *exportFormatOf("a.json")).value(), config);
        QCOMPARE(readScene(config).value().scene.grid, loaded.scene.grid);
    }

    void randomObjectsSurviveSavingToTheLastBit()
    {
        Random random(3);
        Scene scene = newScene();
        for (int i = 0; i < 200; ++i)
            scene.add(randomObject(random, 1e6, 0));
        const Scene again = readScene(sceneText(scene))->scene;
        const auto valueOf = [](const auto& object) { return *object; };
        QVERIFY(std::ranges::equal(again.objects, scene.objects, {}, valueOf, valueOf));
    }

    void layersThatOnlyObjectsNameFollowTheListedOnes()
    {
        const auto scene = sceneOf(
            R"("layers": [{"name": "b"}], "objects": [{"shape": "point", "layer": "z"}, {"shape": "point"}])");
        QCOMPARE(scene->layers.name(0) + scene->layers.name(1) + scene->layers.name(2), "bzdefault");
    }

    void objectsWithoutIdsGetFreeOnes()
    {
        const auto scene = sceneOf(R"("objects": [{"shape": "point"}, {"id": 5, "shape": "point"}])");
        QCOMPARE(scene->objects[0]->id.text, "6");
    }

    void aComparisonIsSavedAndReadBack()
    {
        for (const auto& [json, comparison] : std::vector<std::pair<std::string, Comparison>>{
                 {R"("compare": {"target": "classic", "max_depth": 3, "cell_limit": 9})",
                  {{"classic", treeSetting(3, 9)}}},
                 {R"("compare": {"target": "gridtune", "side_by_side": false})", {{"gridtune"}, false}},
                 {R"("compare": {"target": "hash", "cell_size": 0.5})", {{"hash", {{"cell_size", 0.5}}}}},
                 {R"("compare": {})", {}}}) {
            const auto scene = sceneOf(json);
            QCOMPARE(scene->comparison, comparison);
            QCOMPARE(scene->grid, TargetChoice());
            VERIFY_CONTAINS(sceneText(*scene), json);
        }
    }

    void aRecordingWhosePathIsNotUtf8IsLinkedOnlyFromBesideIt()
    {
        const Folder folder;
        const std::filesystem::path odd = folder.path() + "/caf\xE9";
        std::filesystem::create_directory(odd);
        // Qt cannot name it, and so would leave it behind.
        const auto removal = qScopeGuard([&] { std::filesystem::remove_all(odd); });
        for (const char* name : {"wave.csv", "w\xE9.csv"})
            std::ofstream(odd / name) << "x,y,radius\n1,2,3\n";

        const Scene scene = loadScene(odd / "wave.csv").value().scene;
        VERIFY_CONTAINS(
            errorOf(saveScene(scene, folder.path("a.gridtune"))),
            "caf\xE9/wave.csv: a scene cannot link to this recording, because its path is not UTF-8");
        QVERIFY(!std::filesystem::exists(folder.path("a.gridtune")));
        QVERIFY(!sceneFileText(loadScene(odd / "w\xE9.csv").value().scene, odd / "a.gridtune"));

        std::ofstream(odd / "a.gridtune") << sceneFileText(scene, odd / "a.gridtune").value();
        QCOMPARE(loadScene(odd / "a.gridtune").value().scene.recordingPath(), scene.recordingPath());
    }

    void noOtherTextIsAlteredBySaving()
    {
        const auto errorAfter = [](const std::function<void(Scene&)>& edit) {
            Scene scene = newScene();
            edit(scene);
            return errorOf(sceneFileText(scene, "a.gridtune"));
        };
        const std::string odd = "\xE9!";
        VERIFY_CONTAINS(errorAfter([&](Scene& scene) { scene.layers.findOrAdd(odd).value(); }),
                        "holds only UTF-8, and the layer \"\xE9!\" has bytes that are not");
        VERIFY_CONTAINS(errorAfter([&](Scene& scene) { scene.add({.id = {odd}}); }), "the id \"\xE9!\"");
        VERIFY_CONTAINS(errorAfter([&](Scene& scene) { scene.recording = {"/a.csv", {.columns = odd}}; }),
                        "the list of columns");
        VERIFY_CONTAINS(errorAfter([&](Scene& scene) {
                            scene.recording = {.rows = std::make_shared<const std::string>(odd)};
                        }),
                        "the text of the recording");
        VERIFY_CONTAINS(
            errorAfter([&](Scene& scene) {
                scene = sceneOfPattern("<bulletml><action label='top" + odd + "'/></bulletml>").value();
            }),
            R"(the BulletML of the emitter "gun")");
    }

    void badFiles_data()
    {
        QTest::addColumn<std::string>("text");
        QTest::addColumn<std::string>("message");
        const std::string heading = R"({"format": "gridtune-scene", "version": )";
        addBad("cut short", withObject("{").substr(0, 120), "line 3: this is not valid JSON");
        addBad("another format", R"({"format": "tiled"})", R"(format: "tiled" is not "gridtune-scene")");
        addBad("a list", "[1]", "must be an object, not a list");
        addBad("newer", heading + "3}", "version: version 3 needs a newer gridtune");
        addBad("no world", heading + "1}", R"("world" is missing)");
        addBad("inverted world",
               heading + "1,\n"
                         R"("world": {"min": [0, 9], "max": [5, 5]}})",
               "line 2: world: the minimum y, 9, must be below the maximum, 5");
        addBad("deep", sceneJson("\"a\": " + std::string(100'000, '[')),
               "nested deeper than the limit of 64");
        addBad("repeated key", sceneJson(R"("frames": 1, "frames": 2)"),
               R"(line 2: the key "frames" is given twice)");
        addBad("depth", sceneJson(R"("grid": {"max_depth": 17})"),
               "line 2: grid.max_depth: must be a whole number from 0 to 16, and not 17");
        addBad("limit", sceneJson(R"("grid": {"cell_limit": -1})"),
               "grid.cell_limit: must be a whole number from 1 to 1,000,000, and not -1");
        addBad("half a limit", sceneJson(R"("grid": {"cell_limit": 1.5})"),
               "a whole number from 1 to 1,000,000, and not 1.5");
        addBad("target", sceneJson(R"("grid": {"target": "x"})"), R"(grid.target: there is no target "x")");
        addBad("cell size", sceneJson(R"("grid": {"target": "hash", "cell_size": 0})"),
               "line 2: grid.cell_size: must be a number from");
        addBad("a word for a number", sceneJson(R"("grid": {"max_depth": "deep"})"),
               "grid.max_depth: must be a number");
        addBad("upkeep", sceneJson(R"("grid": {"upkeep": "never"})"), "rebuild, update");
        addBad("contradiction", sceneJson(R"("grid": {"target": "quadtree-ts", "min_depth": 9})"),
               "line 2: grid.min_depth: ");
        addBad("passive and query", sceneJson(R"("layers": [{"name": "a", "query": true, "passive": true}])"),
               "line 2: layers[0].passive: a passive layer never queries");
        addBad("a config's unknown parameter", configWith(R"("target": "hash", "parameters": {"size": 3})"),
               "line 2: parameters.size: there is no such parameter; the parameters of hash are: cell_size, "
               "upkeep");
        addBad("a config's depth", configWith(R"("max_depth": 17)"),
               "line 2: max_depth: must be a whole number from 0 to 16, and not 17");
        addBad("a config's two depths", configWith(R"("max_depth": 3, "parameters": {"max_depth": 4})"),
               R"(line 2: max_depth: it is 3 here, and 4 in "parameters")");
        addBad("compared depth", sceneJson(R"("compare": {"max_depth": 17})"),
               "line 2: compare.max_depth: must be a whole number from 0 to 16, and not 17");
        addBad("compared limit", sceneJson(R"("compare": {"cell_limit": 0})"),
               "compare.cell_limit: must be a whole number from 1");
        addBad("compared target", sceneJson(R"("compare": {"target": "x"})"),
               R"(compare.target: there is no target "x")");
        addBad("compared in 3D", sceneJson(inCube(R"("compare": {"target": "quadtree-js"})")),
               "compare.target: the target quadtree-js is 2D only");
        addBad("comparison", sceneJson(R"("compare": true)"), "compare: must be an object, not true");
        addBad("NaN", withObject(R"({"shape": "point", "at": [NaN, 0]})"), "line 4: this is not valid JSON");
        addBad("null", withObject(R"({"shape": "point", "at": [0, null]})"),
               "line 4: objects[1].at[1]: must be a number, not null");
        addBad("overflow", withObject(R"({"shape": "point", "at": [1e999, 0]})"),
               "line 4: this is not valid JSON: a number is out of range");
        addBad("far", withObject(R"({"shape": "point", "at": [2e12, 0]})"),
               "objects[1].at: 2000000000000 is beyond the limit of 1e12");
        addBad("shape", withObject(R"({"shape": "blob"})"),
               R"(line 4: objects[1].shape: "blob" is not one of: point, circle)");
        addBad("no radius", withObject(R"({"shape": "circle"})"),
               R"(line 4: objects[1]: "radius" is missing)");
        addBad("radius", withObject(R"({"shape": "circle", "radius": -1})"),
               "line 4: objects[1].radius: -1 is negative");
        addBad("two corners", withObject(R"({"shape": "polygon", "points": [[0, 0], [1, 1]]})"),
               "a polygon needs at least 3 points");
        addBad("id twice", withObject(R"({"id": "1", "shape": "point"})"),
               R"(line 4: objects[1].id: "1" is used twice)");
        addBad("unknown layer", sceneJson(R"("collisions": [["default", "x"]])"),
               R"(collisions[0]: there is no layer "x")");
        addBad("two query layers",
               sceneJson(R"("layers": [{"name": "q", "query": true}], "collisions": [["q", "q"]])"),
               "query layers never meet");
        addBad("interval", sceneJson(R"("emitters": [{"pattern": "ring", "interval": 0}])"),
               "emitters[0].interval: 0 is not between 1");
        addBad("flood", sceneJson(R"("emitters": [{"pattern": "ring", "count": 2000000}])"),
               "over the limit of 16,000,000 live objects");
    }

    void badFiles()
    {
        QFETCH(const std::string, text);
        QFETCH(const std::string, message);
        VERIFY_CONTAINS(errorOf(readScene(text)), message);
    }

    void noDamageCrashesTheReader()
    {
        const std::string whole = readFile(sourcePath("tests/samples/scene_v1.gridtune"));
        Random random(9);
        int refused = 0;
        for (int trial = 0; trial < 400; ++trial) {
            std::string text = whole;
            text[random.below(static_cast<std::uint32_t>(text.size()))] = "0-9e\"[]{},x "[random.below(12)];
            if (const auto loaded = readScene(text))
                QVERIFY(Playback(std::make_shared<const Scene>(loaded->scene)).frame(0));
            else
                ++refused;
        }
        QVERIFY(refused > 200);
    }
};

GRIDTUNE_TEST(SceneFileTest)

} // namespace gridtune::test::core_scene_file

#include "scene_file_test.moc"
