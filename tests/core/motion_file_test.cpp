#include "core/formats/export/config_export.hpp"
#include "core/formats/load.hpp"
#include "core/formats/recording/recording_writer.hpp"
#include "core/formats/scene_writer.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::core_motion_file {
namespace {

std::string samplePath()
{
    return sourcePath("tests/samples/motion_v2.gridtune");
}

} // namespace

class MotionFileTest : public QObject {
    Q_OBJECT

private slots:
    void theSampleSavesAsItWasRead()
    {
        const LoadedScene loaded = loadScene(samplePath()).value();
        QCOMPARE(loaded.warnings, Warnings());
        QCOMPARE(sceneText(loaded.scene), readFile(samplePath()));
    }

    void aMistakeIsNamed_data()
    {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("message");
        const auto row =
            [](const char* list, const QString& item, const char* message) {
                const QString other =
                    R"({"id": "a", "shape": "point", "attach_to": "b"}, {"id": "b", "shape": "point")";
                QTest::newRow(message)
                    << (list ? QString(R"("objects": [%1}], "%2": [{%3}])").arg(other, list, item)
                             : QString(R"("objects": [%1, %2}])").arg(other, item))
                    << message;
            };
        row(nullptr, R"("chase": "z")", R"(objects[1].chase: the scene has no object with the id "z")");
        row(nullptr, R"("chase": "b")", "objects[1].chase: must name another object");
        row(nullptr, R"("attach_to": "a")",
            R"(objects[0].attach_to: "a" would ride on an object that it carries)");
        row(nullptr, R"("chase": "a", "velocity": [1, 0])", "objects[1].velocity: an object that follows");
        row(nullptr, R"("chase": "a", "waypoints": [[1, 1]])", "objects[1]: an object can have only one of");
        row(nullptr, R"("chase": "a", "speed": -1)", "objects[1].speed: ");
        row(nullptr, R"("waypoints": [])", "objects[1].waypoints: a path needs at least 1 waypoint");
        row(nullptr, R"("waypoints": [[1, 1]], "repeat": "twice")", "back_and_forth");
        row("emitters", R"("pattern": "ring", "aim_at": 5)", "emitters[0].aim_at: the scene has no object");
        row("emitters", R"("pattern": "ring", "aim_at": "a", "chase": "a")",
            "emitters[0].chase: an emitter can have only");
        row("queries", R"("type": "nearest", "k": 10001)", "queries[0].k: ");
        row("queries", R"("type": "ray")", R"(queries[0]: "to" is missing)");
        row("queries", R"("id": "a", "type": "nearest")", R"(queries[0].id: "a" is used twice)");
        row("queries", R"("type": "nearest", "each_of": "birds")",
            R"(queries[0].each_of: there is no layer "birds")");
        row("queries", R"("type": "overlap", "shape": "box", "size": [1, 1], "angle": 5)",
            "queries[0].shape: a query's shape");
        row("layers", R"("name": "x", "vanishes": ["y"])", R"(layers[0].vanishes[0]: there is no layer "y")");
    }

    void aMistakeIsNamed()
    {
        QFETCH(const QString, members);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(errorOf(readScene(sceneJson(members.toStdString(), 2))), message.toStdString());
    }

    void aTowerOfRidersHasALimit()
    {
        const auto towerOf = [](int riders) {
            QString objects = R"("objects": [{"id": 0, "shape": "point"})";
            for (int i = 1; i <= riders; ++i)
                objects += QString(R"(, {"id": %1, "shape": "point", "attach_to": %2})").arg(i).arg(i - 1);
            return errorOf(readScene(sceneJson(objects.toStdString() + "]", 2)));
        };
        QCOMPARE(towerOf(64), "no error");
        VERIFY_CONTAINS(towerOf(65), "objects[65].attach_to: over the limit of 64");
    }

    void aVersion1SceneKeepsKeysOfItsOwnWithTheSameNames()
    {
        const Scene scene =
            readScene(
                sceneJson(R"("queries": 3, "other_scenes": {}, "layers": [{"name": "a", "vanishes": "soon"}],
            "emitters": [{"pattern": "ring", "aim_at": [1, 2], "swept": "daily"}],
            "objects": [{"shape": "point", "chase": true, "own_chase": 1, "waypoints": "a.txt"}])"))
                .value()
                .scene;
        const std::string saved = sceneText(scene);
        for (const char* kept :
             {R"("own_queries": 3)", R"("own_other_scenes": {})", R"("own_swept": "daily")",
              R"("own_vanishes": "soon")", R"("own_aim_at": [1, 2])",
              R"("own_own_chase": true, "own_chase": 1, "own_waypoints": "a.txt")"})
            VERIFY_CONTAINS(saved, kept);
        QCOMPARE(sceneText(readScene(saved).value().scene), saved);
    }

    void aConfigLeavesWhatLayersDoToTheScene()
    {
        const Folder folder;
        Scene reordered =
            *sceneOf(R"("layers": [{"name": "shots"}, {"name": "walls"}, {"name": "enemies"}])");
        reordered.layers.setVanishMask(1, everyLayer);
        const std::string config = exportConfig(reordered, *exportFormatOf("config.json")).value();
        QVERIFY(config.find("vanishes") == std::string::npos);
        const Scene scene =
            loadScene(samplePath(), {.config = folder.write("config.json", config)}).value().scene;
        QVERIFY(scene.layers.isSwept(0) && !scene.layers.isSwept(2));
        QCOMPARE(scene.layers.vanishMask(0), everyLayer);
        QCOMPARE(scene.layers.vanishMask(1), 0U);
        QCOMPARE(scene.layers.vanishMask(2), 1U);
        QVERIFY(scene.queries[2].carrier == SceneQuery::Carrier(EachOfLayer{2}));
    }

    void removingALayerKeepsWhatTheOthersVanishOn()
    {
        const Layers layers = loadScene(samplePath()).value().scene.layers;
        QCOMPARE(layers.without(0).vanishMask(0), 0b10U);
        QCOMPARE(layers.without(0).vanishMask(1), everyLayer);
        QCOMPARE(layers.without(2).vanishMask(1), 0U);
    }

    void aRecordingOfTheSceneHasItsQueries()
    {
        const SceneSnapshot scene = sceneOf(R"("objects": [{"id": "a", "shape": "point", "at": [3, 4]}],
            "queries": [{"type": "nearest", "k": 2, "attach_to": "a"}])");
        const RecordingWriter writer(*scene);
        VERIFY_CONTAINS(writer.header(), ",query,");
        VERIFY_CONTAINS(writer.rowsOf(Playback(scene).frame(0).value()),
                        "0,a,default,,,,,nearest,3,4,,,,2\n");
    }
};

GRIDTUNE_TEST(MotionFileTest)

} // namespace gridtune::test::core_motion_file

#include "motion_file_test.moc"
