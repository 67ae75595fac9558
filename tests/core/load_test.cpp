#include "core/formats/load.hpp"
#include "core/formats/scene_writer.hpp"
#include "tests/support/recordings.hpp"

#include <QStringEncoder>

namespace gridtune::test::core_load {

class LoadTest : public QObject {
    Q_OBJECT

private slots:
    void layerOptionsReplaceTheScenesLists()
    {
        const Folder folder;
        const std::string path = folder.write(
            "a.gridtune",
            sceneJson(R"("layers": [{"name": "a", "query": true}, {"name": "b:c"}, {"name": "d"}],
            "objects": [{"shape": "point", "layer": "d"}])"));
        const auto loaded = loadScene(path, {.collisions = {"a:a", "b:c:a"}, .queryLayers = {"b:c"}});
        QCOMPARE(loaded->scene.layers.collisions(), (std::vector<std::pair<Layer, Layer>>{{0, 0}, {0, 1}}));
        QCOMPARE(loaded->warnings, Warnings{path + R"(: the layer "d" is in use but collides with nothing)"});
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

    void passiveLayerOptionsReplaceTheScenesList()
    {
        const Folder folder;
        const std::string path = folder.write(
            "a.gridtune",
            sceneJson(
                R"("layers": [{"name": "a", "passive": true}, {"name": "b", "query": true}, {"name": "c"}])"));
        const Layers layers = loadScene(path, {.passiveLayers = {"B"}}).value().scene.layers;
        QVERIFY(!layers.isPassive(0) && layers.isPassive(1) && !layers.isQuery(1));
        VERIFY_CONTAINS(errorOf(loadScene(path, {.passiveLayers = {"z"}})),
                        R"(--passive-layer: there is no layer "z")");
        VERIFY_CONTAINS(errorOf(loadScene(path, {.queryLayers = {"c"}, .passiveLayers = {"C"}})),
                        "is a --query-layer too");
        QVERIFY(loadScene(path, {.config = sourcePath("tests/samples/config_v1.json")})
                    .value()
                    .scene.layers.isPassive(3));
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

    void jsonIsASceneOrRowsByWhatItHolds()
    {
        const Folder folder;
        const auto kindOf = [&](const std::string& name, const std::string& text) {
            return loadScene(folder.write(name, text)).value().kind;
        };
        QCOMPARE(kindOf("a.json", sceneJson()), FileKind::Scene);
        QCOMPARE(kindOf("a.txt", sceneJson()), FileKind::Scene);
        QCOMPARE(kindOf("a.json", R"({"x": 1, "y": 2})"), FileKind::Recording);
        QCOMPARE(kindOf("a.json", R"([{"x": 1, "y": 2}])"), FileKind::Recording);
        QCOMPARE(kindOf("a.csv", "{take 2}\nx,y\n1,2\n"), FileKind::Recording);
        VERIFY_CONTAINS(errorOf(loadScene(folder.write("a.json", R"({"version": 1})"))),
                        R"("format" is missing; a recording in JSON must be a list of rows)");
    }

    void recordedObjectsOutsideTheWorldAreCounted()
    {
        const Folder folder;
        const std::string path =
            folder.write("a.csv", "frame,x,y,r\n0,5,5,1\n0,11,5,1\n0,12,5,1\n1,5,-9,1\n");
        QCOMPARE(loadScene(path)->warnings, Warnings{});
        VERIFY_CONTAINS(loadScene(path, {.world = Bounds{{0, 0}, {10, 10}}})->warnings.at(0),
                        "objects outside the world: 2 of 4");
    }

    void rowsInASceneAreSavedWithIt()
    {
        const std::string path = sourcePath("tests/samples/rows_v1.gridtune");
        const Scene scene = loadScene(path)->scene;
        QCOMPARE(scene.frameCount(), 2);
        QCOMPARE(std::get<Ball>(scene.recording->source->bodiesIn(1).at(0).geometry), (Ball{{1250, 7}, 2}));
        QCOMPARE(sceneText(scene), savedAgain(readFile(path)));
    }

    void whatAReleasedRecorderWroteOpensWhole()
    {
        const auto loaded = loadScene(sourcePath("tests/samples/recorder_v1.csv")).value();
        QVERIFY(loaded.warnings.empty());
        QCOMPARE(summaryOf(*loaded.scene.recording->source),
                 "0 7 8.5 18 12.5 22;0 boss, \"big\" 36 27.25 44 33.25;"
                 "1 7 9.5 18 13.5 22;1 boss, \"big\" 36 28.25 44 34.25;");
    }

    void aFailedAttemptSaysWhichRecordingFailed()
    {
        const Folder folder;
        const std::string path =
            folder.write("a.gridtune", sceneJson(R"("recording": {"path": "old.csv", "radius": 3})"));
        LoadAttempt attempt = attemptLoad(path);
        QVERIFY(!attempt.loaded && !attempt.recording->source);
        QCOMPARE(attempt.recording->path.filename(), "old.csv");

        attempt.recording->path = folder.write("new.csv", "x,y\n5,5\n");
        QCOMPARE(loadScene(path, {.recording = attempt.recording})->scene.recording->source->bounds().max.x,
                 8);
    }

    void aSceneDoesNotLinkToADevice()
    {
        Scene scene = loadScene(sourcePath("tests/samples/linked_v1.gridtune"))->scene;
        scene.recording->path = "/dev/null";
        VERIFY_CONTAINS(errorOf(sceneFileText(scene, "a.gridtune")), "came through a pipe");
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
        std::stop_source stop;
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

    void aSavedSceneRemembersHowItsRecordingIsReadAndSaysNoMore()
    {
        const Folder folder;
        for (const char* y : {"0", "7"}) {
            const std::string rows =
                std::string("frame,id,x,y,z,w,h,angle,hp\n0,\xE9,1,0,3,4,2,1,9\n0,b,1,") + y + ",9,4,2,0,9\n";
            const LoadedScene opened =
                loadScene(folder.write("a.csv", rows), {.import = {.encoding = "latin1"}}).value();
            QCOMPARE(opened.warnings.size(), 3U);
            QVERIFY(saveScene(opened.scene, folder.path("a.gridtune")));

            const LoadedScene saved = loadScene(folder.path("a.gridtune")).value();
            QCOMPARE(saved.warnings, Warnings());
            QCOMPARE(saved.scene.recording->options,
                     (ImportOptions{.encoding = "latin1",
                                    .plane = *y == '0' ? Plane::Xz : Plane::Xy,
                                    .angles = AngleUnit::Radians}));
            QCOMPARE(summaryOf(*saved.scene.recording->source), summaryOf(*opened.scene.recording->source));
        }
    }

    void aVersion1SceneReadsItsRecordingAsWhenItWasSaved()
    {
        const Folder folder;
        const std::string scene =
            folder.write("a.gridtune", sceneJson(R"("recording": {"path": "a.csv", "radius": 0})"));
        const QString rows = "id,x,y,z\né€,1,0,3\nb,2,0,9\n";
        for (const char* encoding : {"UTF-8", "windows-1252", "UTF-16LE", "UTF-16BE"}) {
            folder.write("a.csv", QByteArray(QStringEncoder(encoding)(rows)).toStdString());
            const LoadedScene loaded = loadScene(scene).value();
            QCOMPARE(summaryOf(*loaded.scene.recording->source), "0 é€ 1 0 1 0;0 b 2 0 2 0;");
            QCOMPARE(loaded.warnings, Warnings());
        }
    }

    void theEncodingOptionIsForTheRecordingAndNotItsScene()
    {
        const Folder folder;
        folder.write("é.csv", "id,x,y\n\xEF,1,1\n");
        const std::string scene = folder.write("a.json", sceneJson(R"("recording": {"path": "é.csv"})"));
        QCOMPARE(loadScene(scene, {.import = {.encoding = "windows-1251"}})
                     .value()
                     .scene.recording->source->nameOf(0),
                 "п");
        VERIFY_CONTAINS(errorOf(loadScene(folder.write("b.gridtune", sceneJson("\"note\": \"\xE9\"")))),
                        "b.gridtune:2: this line is not UTF-8");
    }

    void aPatternIsReadInTheEncodingThatItDeclares()
    {
        const Folder folder;
        const std::string body = "<bulletml><action label='top'><fireRef label='\x92\x65'/></action>"
                                 "<fire label='\x92\x65'><bullet/></fire></bulletml>";
        const Scene scene =
            loadScene(folder.write("a.xml", "<?xml version='1.0' encoding='Shift_JIS'?>" + body))
                .value()
                .scene;
        VERIFY_CONTAINS(sceneText(scene), "弾");
        VERIFY_CONTAINS(errorOf(loadScene(folder.write("b.xml", body))), "name the file's encoding");
    }

    void aRecordingsLayersMatchInAnyLetterCase()
    {
        const Folder folder;
        const std::string path = folder.write(
            "a.csv",
            "# --query-layer ÉCLATS\nx,y,r,layer\n1,1,1,Éclats\n2,2,1,Bullets\n3,3,1,\" éclats \"\n");
        const Scene own = loadScene(path, {.collisions = {"éclats:BULLETS"}}).value().scene;
        QCOMPARE(own.layers.count(), 2U);
        QVERIFY(own.layers.isQuery(0) && own.layers.collide(0, 1) && !own.layers.collide(1, 1));

        const std::string members = R"("layers": [{"name": "bullets"}], "recording": {"path": "a.csv"})";
        const auto linked = std::make_shared<const Scene>(
            loadScene(folder.write("a.gridtune", sceneJson(members))).value().scene);
        QCOMPARE(linked->layers.count(), 2U);
        QCOMPARE(Playback(linked).frame(0)->bodies.at(1).layer, 0U);

        const Scene configured =
            loadScene(path, {.config = sourcePath("tests/samples/config_v1.json")}).value().scene;
        QVERIFY(configured.layers.isQuery(configured.layers.find("Bullets").value()));
        QCOMPARE(configured.layers.count(), 4U);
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

GRIDTUNE_TEST(LoadTest)

} // namespace gridtune::test::core_load

#include "load_test.moc"
