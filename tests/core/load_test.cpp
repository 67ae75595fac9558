#include "core/formats/load.hpp"
#include "core/formats/scene_writer.hpp"
#include "core/targets/target.hpp"
#include "tests/support/support.hpp"

using namespace gridtune;
using namespace gridtune::test;

class LoadTest : public QObject {
    Q_OBJECT

private slots:
    void optionsWinOverTheConfigWhichWinsOverTheScene()
    {
        const Folder folder;
        const std::string scene = folder.write(
            "a.gridtune",
            sceneJson(R"("grid": {"max_depth": 2}, "objects": [{"shape": "point", "layer": "bullets"}])"));
        const std::string config = sourcePath("tests/samples/config_v1.json");
        QCOMPARE(settingOf(loadScene(scene)->scene.grid), (Setting{2, 128}));
        QCOMPARE(settingOf(loadScene(scene, {.config = config})->scene.grid), (Setting{5, 3}));

        const Scene all = loadScene(scene, {.config = config, .maxDepth = 9})->scene;
        QCOMPARE(settingOf(all.grid), (Setting{9, 3}));
        QCOMPARE(all.world.min.x, -10);
        QVERIFY(all.layers.isQuery(all.objects[0]->layer));
        QVERIFY(!all.layers.collide(all.objects[0]->layer, *all.layers.find("default")));
        VERIFY_CONTAINS(errorOf(loadScene(scene, {.config = scene})), "this is no config");
    }

    void layerOptionsReplaceTheScenesLists()
    {
        const Folder folder;
        const std::string path = folder.write(
            "a.gridtune",
            sceneJson(R"("layers": [{"name": "a", "query": true}, {"name": "b:c"}, {"name": "d"}],
            "objects": [{"shape": "point", "layer": "d"}])"));
        const auto loaded = loadScene(path, {.collisions = {"a:a", "b:c:a"}, .queryLayers = {"b:c"}});
        QCOMPARE(loaded->scene.layers.collisions(), (std::vector<std::pair<Layer, Layer>>{{0, 0}, {0, 1}}));
        QCOMPARE(loaded->warnings,
                 Warnings{path + R"(: the layer "d" has objects but collides with nothing)"});
        VERIFY_CONTAINS(errorOf(loadScene(path, {.collisions = {"a:z"}})),
                        R"(a.gridtune: --collide: there is no layer "z")");
        VERIFY_CONTAINS(errorOf(loadScene(path, {.queryLayers = {"z"}})),
                        R"(--query-layer: there is no layer "z")");
    }

    void aRecordingsWorldIsItsBoundsWidenedIfFlat()
    {
        const Folder folder;
        QCOMPARE(loadScene(folder.write("a.csv", "x,y\n1,5\n9,5\n"))->scene.world,
                 (Bounds{{1, 4.5}, {9, 5.5}}));
        QCOMPARE(errorOf(loadScene(folder.write("b.csv", "x,y,r\n1e12,-1e12,0\n"))), "no error");
    }

    void aSavedSceneFindsItsRecordingAfterBothMove()
    {
        const Folder folder;
        const std::string table = folder.write("old/data/a.txt", "7 1 2\n8 1 2\n9 1 2\n");
        const Scene scene = loadScene(table, {.frames = 2, .import = {"frame,x,y", 0.5}})->scene;
        QVERIFY(saveScene(scene, folder.path("old/a.gridtune")));
        VERIFY_CONTAINS(errorOf(saveScene(scene, table)), "which writing would destroy");
        std::filesystem::rename(folder.path("old"), folder.path("new"));

        const Playback playback(
            std::make_shared<const Scene>(loadScene(folder.path("new/a.gridtune"))->scene));
        QCOMPARE(playback.frameCount(), 2);
        QCOMPARE(playback.frame(1)->number, 8);
        QCOMPARE(std::get<Ball>(playback.frame(1)->bodies.at(0).geometry), (Ball{{1, 2}, 0.5}));

        std::filesystem::remove(folder.path("new/data/a.txt"));
        VERIFY_CONTAINS(errorOf(loadScene(folder.path("new/a.gridtune"))), "a.txt: cannot be read");
    }

    void errorsNameTheFile()
    {
        const Folder folder;
        VERIFY_CONTAINS(errorOf(loadScene(folder.path("none.csv"))),
                        "none.csv: cannot be read: No such file");
        VERIFY_CONTAINS(errorOf(loadScene(folder.path())), "this is a folder");
        VERIFY_CONTAINS(errorOf(loadScene(folder.write("a.gridtune", "\n"))),
                        "a.gridtune: the file is empty");
        VERIFY_CONTAINS(errorOf(loadScene(folder.write("a.csv", "x,y\n1,2\n3,?\n"))), "a.csv:3: y:");
    }

    void readingCanBeCancelled()
    {
        const Folder folder;
        const std::stop_source stop;
        stop.request_stop();
        VERIFY_CONTAINS(errorOf(loadScene(folder.write("a.csv", "x,y\n1,2\n"), {}, stop.get_token())),
                        "cancelled");
    }

    void aConfigsLayersKeepTheirIndicesAndTheRestTheirCollisions()
    {
        const Folder folder;
        const std::string path = folder.write("a.gridtune", sceneJson(R"("collisions": [["own", "bullets"]],
            "objects": [{"shape": "point", "layer": "own"}, {"shape": "point", "layer": "bullets"}])"));
        const Scene scene = loadScene(path, {.config = sourcePath("tests/samples/config_v1.json")})->scene;
        QCOMPARE(scene.objects[0]->layer, 3U);
        QCOMPARE(scene.objects[1]->layer, 2U);
        QVERIFY(scene.layers.collide(3, 2) && !scene.layers.collide(3, 3));
    }

    void changingTheQueryLayersNeitherInventsNorDropsACollision()
    {
        const Folder folder;
        const std::string path = folder.write(
            "a.gridtune",
            sceneJson(
                R"("layers": [{"name": "a"}, {"name": "b", "query": true}], "collisions": [["a", "b"]])"));
        QCOMPARE(loadScene(path, {.queryLayers = {"a"}})->scene.layers.collisions().size(), 1U);
        VERIFY_CONTAINS(errorOf(loadScene(path, {.queryLayers = {"a", "b"}})), "query layers never meet");
    }

    void importOptionsWinOverALinkedRecordings()
    {
        const auto loaded =
            loadScene(sourcePath("tests/samples/linked_v1.gridtune"), {.import = {.origin = Anchor::Center}});
        QCOMPARE(loaded->scene.recording->source->bounds(), (Bounds{{-1, -1, -1}, {5, 5, 1}}));
    }

    void anIdThatTwoObjectsPrintIsNoted()
    {
        const Folder folder;
        folder.write("a.csv", "id,x,y,r\n7,1,1,1\n");
        for (const std::string id : {"7", "e.0"}) {
            const std::string members =
                R"("recording": {"path": "a.csv"}, "emitters": [{"id": "e", "pattern": "ring"}], "objects": [{"shape": "point", "id": )";
            VERIFY_CONTAINS(loadScene(folder.write("a.gridtune", sceneJson(members + jsonString(id) + "}]")))
                                ->warnings.at(0),
                            "is also that of");
        }
    }
};

QTEST_APPLESS_MAIN(LoadTest)
#include "load_test.moc"
