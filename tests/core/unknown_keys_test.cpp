#include "core/formats/bulletml/pattern_reader.hpp"
#include "core/formats/export/config_export.hpp"
#include "core/formats/load.hpp"
#include "core/formats/scene_writer.hpp"
#include "core/scene/editing/copying.hpp"
#include "tests/support/support.hpp"

#include <fmt/format.h>

namespace gridtune::test::core_unknown_keys {
namespace {

/// As saving writes it, from after the version on.
constexpr std::string_view annotatedScene = R"(
  "world": {"min": [0, 0], "max": [100, 100], "my_unit": "m"},
  "grid": {"target": "gridtune", "my_reason": null},
  "compare": {"target": "classic", "my_slide": 4},
  "layers": [{"name": "walls", "my_tint": "red"}, {"name": "default", "query": true, "my_tint": "blue"}],
  "recording": {"path": "wave.csv", "plane": "xy", "my_take": 3},
  "my_version": true,
  "my_author": {"z": 1, "a": [{}, [], {"objects": [2]}]},
  "emitters": [
    {"id": "gun", "pattern": "ring", "shape": "circle", "my_sound": "pew"}
  ],
  "objects": [
    {"id": "a", "shape": "point", "at": [1, 2], "layer": "walls", "my_hp": [1, 2], "my_ai": "idle"},
    {"id": "b", "shape": "point", "at": [3, 4]},
    {"id": "c", "shape": "point", "at": [5, 6], "my_hp": 7}
  ]
}
)";

Scene loadAnnotatedScene(const Folder& folder, const Overrides& overrides = {})
{
    folder.write("wave.csv", "x,y,radius\n1,2,3\n");
    const std::string text = R"({"format": "gridtune-scene", "version": 1,)" + std::string(annotatedScene);
    return loadScene(folder.write("a.gridtune", text), overrides).value().scene;
}

// moc would misread these escapes in a raw string.
// NOLINTNEXTLINE(modernize-raw-string-literal)
constexpr const char* escapedMember = "\"a\\\"b\\\\c\\n\\u0000\": [\"\\\", \\\\\", 1]";

} // namespace

class UnknownKeysTest : public QObject {
    Q_OBJECT

private slots:
    void eachIsNamedOnce()
    {
        const auto loaded = readScene(sceneJson(
            R"("colour": 1, "objects": [{"shape": "point", "radius": 2}, {"shape": "point", "radius": 3}])"));
        QCOMPARE(loaded->warnings,
                 (Warnings{R"(unknown key "colour"; it has no effect, but saving keeps it)",
                           R"(unknown key "radius" in objects[0]; it has no effect, but saving keeps it)"}));
    }

    void oneInTheGridGetsItsLineAndTheTargetsParameters()
    {
        LoadedScene loaded =
            readScene(sceneJson(R"("grid": {"target": "hash", "max_depth": "deep"})")).value();
        QCOMPARE(loaded.warnings,
                 Warnings{R"(unknown key "max_depth" in grid, on line 2; it has no effect, but saving )"
                          "keeps it; the parameters of hash are: cell_size, upkeep"});
        VERIFY_CONTAINS(sceneText(loaded.scene), R"("grid": {"target": "hash", "max_depth": "deep"})");
        loaded.scene.grid.target = "loose";
        VERIFY_CONTAINS(sceneText(loaded.scene), R"("grid": {"target": "loose"})");
    }

    void everyPartOfASceneKeepsItsOwn()
    {
        const Folder folder;
        QVERIFY(saveScene(loadAnnotatedScene(folder), folder.path("b.gridtune")));
        VERIFY_CONTAINS(folder.read("b.gridtune"), annotatedScene);
    }

    void theDefaultLayerIsListedForItsKeys()
    {
        const std::string layers = R"("layers": [{"name": "default", "tint": "red"}])";
        VERIFY_CONTAINS(sceneText(*sceneOf(layers)), layers);
    }

    void keysAndValuesAreWrittenAsTheyWere()
    {
        for (const std::string member :
             {R"("n": 123456789012345678901234567890)", R"("n": [1.10, -0, 1E+2, 0.12345678901234567890123])",
              R"("n": "a, b: {c} [d]  e")", R"("n": "\u00e9\/")", R"("": {"": ""})", escapedMember,
              R"("größe 敵": false)", R"("n": {"id": 1, "\u0061": {"at": [[], {}]}})"}) {
            const std::string saved =
                sceneText(*sceneOf(fmt::format(R"({0}, "objects": [{{{0}, "shape": "point"}}])", member)));
            VERIFY_CONTAINS(saved, "\n  " + member + ",\n");
            VERIFY_CONTAINS(saved, R"("at": [0, 0], )" + member + "}\n");
        }
    }

    void aValueOfManyLinesIsWrittenOnOne()
    {
        const auto scene =
            sceneOf("\"objects\": [{\"shape\":\"point\",\"n\"\t:\r\n[ 1 ,\n{\"a\":2\n}\n]\n}]");
        VERIFY_CONTAINS(sceneText(*scene), R"("n": [1, {"a": 2}]})");
    }

    void aByteOrderMarkHidesNone()
    {
        VERIFY_CONTAINS(sceneText(readScene("\xEF\xBB\xBF" + sceneJson(R"("n": 1)")).value().scene),
                        R"("n": 1)");
    }

    void aKeyThatAnEditGivesAMeaningIsLeftOut()
    {
        Scene scene = *sceneOf(R"("objects": [{"shape": "point", "radius": "big", "angle": "steep", "hp": 1}],
                                  "emitters": [{"pattern": "ring", "rank": "boss", "xml": 5, "hp": 2}])");
        const auto savedAs = [&](const Shape& shape) {
            Object object = *scene.objects[0];
            object.shape = shape;
            Scene edited = scene;
            edited.objects = {std::make_shared<const Object>(object)};
            return sceneText(edited);
        };
        VERIFY_CONTAINS(savedAs({ShapeKind::Circle, 4}),
                        R"([0, 0], "radius": 4, "angle": "steep", "hp": 1})");
        VERIFY_CONTAINS(savedAs({.kind = ShapeKind::Box, .size = {1, 2}}),
                        R"([1, 2], "radius": "big", "hp": 1})");

        scene.emitters[0].pattern = Pattern::BulletMl;
        scene.emitters[0].program = readPattern("<bulletml><action label='top'/></bulletml>").value();
        VERIFY_CONTAINS(sceneText(scene),
                        R"("circle", "xml": "<bulletml><action label='top'/></bulletml>", "hp": 2})");
    }

    void aLayerKeepsItsOwnWhenRenamedOrMoved()
    {
        const Folder folder;
        const std::string config = folder.write(
            "config.json",
            R"({"format": "gridtune-config", "version": 1, "world": {"min": [0, 0], "max": [9, 9]},
                               "layers": [{"name": "default", "other": 1}, {"name": "walls"}], "other": 2})");
        Overrides overrides;
        overrides.config = config;
        Scene scene = loadAnnotatedScene(folder, overrides);
        QVERIFY(scene.layers.rename(1, "floor"));
        const std::string saved = sceneText(scene);
        VERIFY_CONTAINS(saved,
                        R"([{"name": "default", "my_tint": "blue"}, {"name": "floor", "my_tint": "red"}])");
        VERIFY_CONTAINS(saved, R"("layer": "floor", "my_hp": [1, 2])");
        VERIFY_CONTAINS(saved, R"("max": [9, 9], "my_unit": "m"})");
        VERIFY_CONTAINS(saved, R"("my_reason": null})");
        QVERIFY(saved.find("other") == std::string::npos);
    }

    void aCopyTakesThoseOfItsItemsAndNewLayers()
    {
        const Folder folder;
        const Scene copied = extract(loadAnnotatedScene(folder), {.objects = {0}, .emitters = {0}});
        Scene scene = newScene();
        QVERIFY(append(scene, readScene(sceneText(copied)).value().scene));
        const std::string saved = sceneText(scene);
        VERIFY_CONTAINS(saved, R"([{"name": "default"}, {"name": "walls", "my_tint": "red"}])");
        VERIFY_CONTAINS(saved, R"("my_hp": [1, 2], "my_ai": "idle"})");
        VERIFY_CONTAINS(saved, R"("my_sound": "pew"})");
        QVERIFY(saved.find("my_author") == std::string::npos);
    }

    void noConfigHasThem()
    {
        const Folder folder;
        const Scene scene = loadAnnotatedScene(folder);
        for (const ExportFormat& format : exportFormats()) {
            const std::string config = exportConfig(scene, format).value();
            QVERIFY2(config.find("my_") == std::string::npos, config.c_str());
        }
    }

    void aLessonsOwnKeysDoNotGoIntoAScene()
    {
        const Scene scene = loadScene(sourcePath("tests/samples/lesson_v1.lesson")).value().scene;
        QCOMPARE(readScene(sceneText(scene)).value().warnings, Warnings());
    }
};

GRIDTUNE_TEST(UnknownKeysTest)

} // namespace gridtune::test::core_unknown_keys

#include "unknown_keys_test.moc"
