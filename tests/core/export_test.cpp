#include "core/formats/export/config_export.hpp"
#include "core/formats/load.hpp"
#include "tests/core/export_programs.hpp"
#include "tests/support/process.hpp"
#include "tests/support/real_library.hpp"
#include "tests/support/support.hpp"

#include <fmt/format.h>

namespace gridtune::test::core_export {
namespace {

/// As many layers as there may be, with names that would break out of careless code.
Scene awkwardScene(const std::string& target = "gridtune")
{
    Scene scene{.world = {{-0.5, 1e-7}, {1334, 1e12}}, .grid = {target, treeSetting(7, 23)}};
    for (const char* name :
         {"bullets", "Bullets", "big boss", "a\"b\\ */ ]] \n$x `{}` %s", "class", "__proto__", "12", "?\?/",
          "\0011\t\r\x7F", "größe", "敵", "😀", "\xE2\x80\xA8\xE2\x80\xAE"})
        scene.layers.findOrAdd(name).value();
    while (scene.layers.count() < maxLayers)
        scene.layers.findOrAdd(fmt::format("layer {}", scene.layers.count())).value();
    scene.layers.clearCollisions();
    scene.layers.setCollide(0, 31, true);
    scene.layers.setCollide(2, 2, true);
    scene.layers.setQuery(31, true);
    return scene;
}

/// What each language's program prints: the setting, the world, some masks, and each layer's name.
std::string expectedOutput()
{
    std::string text = "gridtune 7 23 world 2147483648 0 4 1 2147483648\n";
    const Layers layers = awkwardScene().layers;
    for (Layer layer = 0; layer < layers.count(); ++layer)
        text += layers.name(layer) + '\n';
    return text;
}

std::string exported(const Scene& scene, std::string_view format)
{
    return exportConfig(scene, *findExportFormat(format).value()).value();
}

/// Its standard output, or all that it said if it failed.
std::string outputOf(const Folder& folder, const QString& tool, const std::vector<std::string>& arguments)
{
    const Outcome outcome = runTool(tool, arguments, folder.path());
    return outcome.status == 0 ? outcome.out
                               : fmt::format("status {}: {}{}", outcome.status, outcome.out, outcome.err);
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void everyFormatStatesItsAssumptions()
    {
        for (const ExportFormat& format : exportFormats()) {
            const std::string text = exportConfig(awkwardScene("enclosing"), format).value();
            VERIFY_CONTAINS(text, "enclosing");
            VERIFY_CONTAINS(text, "count > limit && depth < maxDepth, with the root at depth 0");
            QCOMPARE(exportFormatOf("a." + std::string(format.extension))->name, format.name);

            Scene unsplit = awkwardScene("quadtree-js");
            unsplit.grid.setting.set(maxDepthName, 0);
            VERIFY_CONTAINS(errorOf(exportConfig(unsplit, format)), "quadtree-js reads a max depth of 0");
        }
    }

    void anExtensionNamesItsFormatInAnyCase()
    {
        QCOMPARE(exportFormatOf("Config.CS")->name, "csharp");
        QCOMPARE(exportFormatOf("CONFIG.H")->name, "cpp");
        QCOMPARE(exportFormatOf("config.hxx")->name, "cpp");
        QCOMPARE(exportFormatOf("config.js")->name, "javascript");
        QVERIFY(!exportFormatOf("config"));
    }

    void jsonLoadsBack()
    {
        const Folder folder;
        std::string text = exported(awkwardScene("loose"), "json");
        const LoadedScene loaded = loadScene(folder.write("a.json", text)).value();
        QCOMPARE(exported(loaded.scene, "json"), text);
        QVERIFY(loaded.warnings.empty());
        text.replace(text.find("depth <"), 7, "depth <=");
        VERIFY_CONTAINS(errorOf(loadScene(folder.write("b.json", text))),
                        "b.json:5: splits_when: gridtune knows only");
    }

    void cpp()
    {
        const Folder folder;
        folder.write("config.hpp", exported(awkwardScene(), "cpp"));
        folder.write("use.cpp", cppProgram);
        QCOMPARE(outputOf(folder, "g++",
                          {"-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-I",
                           sourcePath("core/grid/include"), "use.cpp", "-o", "use"}),
                 "");
        QCOMPARE(outputOf(folder, QString::fromStdString(folder.path("use")), {}), expectedOutput());
        QCOMPARE(outputOf(folder, "g++",
                          {"-std=c++20", "-Wall", "-Wextra", "-Wconversion", "-Werror", "-fsyntax-only",
                           "-DWITH_GRID", "-I", sourcePath("core/grid/include"), "use.cpp"}),
                 "");
    }

    void aGameKeepsTwoCppConfigsApart()
    {
        const Folder folder;
        folder.write("boss.hpp", exported(awkwardScene(), "cpp"));
        folder.write("horde.hpp", exported(newScene(), "cpp"));
        folder.write("boss.cpp",
                     "#include \"boss.hpp\"\nconst int* boss() { return &gridtune_config::maxDepth; }");
        folder.write("horde.cpp", "#include \"horde.hpp\"\nconst int* boss();\n"
                                  "int main() { return *boss() == gridtune_config::maxDepth || boss() == "
                                  "&gridtune_config::maxDepth; }");
        QCOMPARE(outputOf(folder, "g++", {"-std=c++17", "boss.cpp", "horde.cpp", "-o", "game"}), "");
        QCOMPARE(outputOf(folder, QString::fromStdString(folder.path("game")), {}), "");

        folder.write("both.cpp",
                     "#include <gridtune/grid.hpp>\n"
                     "namespace boss {\n#include \"boss.hpp\"\n}\n"
                     "namespace horde {\n#include \"horde.hpp\"\n}\n"
                     "static_assert(boss::gridtune_config::grid != horde::gridtune_config::grid);");
        QCOMPARE(outputOf(folder, "g++",
                          {"-std=c++20", "-fsyntax-only", "-I", sourcePath("core/grid/include"), "both.cpp"}),
                 "");
    }

    void csharp()
    {
        const Folder folder;
        folder.write("Config.cs", exported(awkwardScene(), "csharp"));
        folder.write("Use.cs", csharpProgram);
        QCOMPARE(outputOf(folder, "mcs", {"-warnaserror", "-out:use.exe", "Config.cs", "Use.cs"}), "");
        QCOMPARE(outputOf(folder, "mono", {"use.exe"}), expectedOutput());
    }

    void gdscript()
    {
        const Folder folder;
        folder.write("config.gd", exported(awkwardScene(), "gdscript"));
        folder.write("use.gd", gdscriptProgram);
        // Godot ends with status 0 after a parse error.
        const Outcome outcome = runTool("godot3-server", {"-s", "use.gd"}, folder.path());
        QVERIFY2((outcome.out + outcome.err).find("SCRIPT ERROR") == std::string::npos, outcome.err.c_str());
        QCOMPARE(folder.read("out.txt"), expectedOutput());
    }

    void javascript()
    {
        const Folder folder;
        folder.write("config.mjs", exported(awkwardScene(), "javascript"));
        folder.write("use.mjs", javascriptProgram);
        QCOMPARE(outputOf(folder, "node", {"use.mjs"}), expectedOutput());
    }

    void javascriptBuildsTheRealTree()
    {
        const Folder folder;
        for (const char* library : {"quadtree-js", "quadtree-ts"}) {
            const std::string module =
                folder.write("config.mjs", exported(awkwardScene(library), "javascript"));
            QCOMPARE(askLibrary(
                         library,
                         JsonObject().add("job", jsonString("construct")).add("module", jsonString(module))),
                     (Lines{{7, 23, -0.5, 1e-7, 1334.5, 1e12}}));
        }
    }

    void everyLanguageGetsTheThirdAxisAndTheNumbers()
    {
        const Folder folder;
        const Scene scene{
            .world = {{0, 0, -0.1}, {4, 5, 6}}, .layers = newScene().layers, .numbers = Numbers::Fixed};
        for (const ExportFormat& format : exportFormats())
            folder.write("config." + std::string(format.extension), exported(scene, format.name));
        QVERIFY(loadScene(folder.path("config.json"))->scene.numbers == Numbers::Fixed);
        QCOMPARE(loadScene(folder.path("config.json"))->scene.world, scene.world);

        for (const auto& [name, text] : programsIn3d)
            folder.write(name, text);
        const std::string expected = "fixed -0.1 6\n";
        QCOMPARE(outputOf(folder, "g++",
                          {"-std=c++20", "-Wall", "-Wextra", "-Wconversion", "-Werror", "-fsyntax-only", "-I",
                           sourcePath("core/grid/include"), "use.cpp"}),
                 "");
        QCOMPARE(outputOf(folder, "mcs", {"-warnaserror", "-out:use.exe", "config.cs", "Use.cs"}), "");
        QCOMPARE(outputOf(folder, "mono", {"use.exe"}), expected);
        VERIFY_CONTAINS(runTool("godot3-server", {"-s", "use.gd"}, folder.path()).out, expected);
        QCOMPARE(outputOf(folder, "node", {"use.mjs"}), expected);
        QCOMPARE(outputOf(folder, "lua5.4", {"use.lua"}), expected);
    }

    void everyLanguageNamesAHashsParametersInItsOwnStyle()
    {
        const Folder folder;
        const Scene scene = *sceneOf(
            R"("grid": {"target": "hash", "cell_size": 32}, "layers": [{"name": "a"}, {"name": "b", "passive": true}])");
        for (const ExportFormat& format : exportFormats())
            folder.write("config." + std::string(format.extension), exported(scene, format.name));
        for (const auto& [name, text] : programsOfAHash)
            folder.write(name, text);

        // Each divides 16 by the cell size, which must not be a division of integers.
        const std::string expected = "0.5 rebuild 2\n";
        QCOMPARE(outputOf(folder, "g++",
                          {"-std=c++20", "-Wall", "-Wextra", "-Werror", "-I", sourcePath("core/grid/include"),
                           "use.cpp", "-o", "use"}),
                 "");
        QCOMPARE(outputOf(folder, QString::fromStdString(folder.path("use")), {}), expected);
        QCOMPARE(outputOf(folder, "mcs", {"-warnaserror", "-out:use.exe", "config.cs", "Use.cs"}), "");
        QCOMPARE(outputOf(folder, "mono", {"use.exe"}), expected);
        VERIFY_CONTAINS(runTool("godot3-server", {"-s", "use.gd"}, folder.path()).out, expected);
        QCOMPARE(outputOf(folder, "node", {"use.mjs"}), expected);
        QCOMPARE(outputOf(folder, "lua5.4", {"use.lua"}), expected);
    }

    void theLibraryIsNotAskedForThePairsOfPassiveLayers()
    {
        const auto scene = sceneOf(R"("layers": [{"name": "a"}, {"name": "b", "passive": true}])");
        VERIFY_CONTAINS(exported(*scene, "cpp"),
                        "none()\n        .set(layerA, layerA)\n        .set(layerA, layerB),\n");
    }

    void onlyATreeHasADepthAndARuleForSplitting()
    {
        for (const TargetKind& kind : targetKinds()) {
            Scene scene = newScene();
            scene.grid = {std::string(kind.name)};
            for (const ExportFormat& format : exportFormats()) {
                const QString text = QString::fromStdString(exported(scene, format.name));
                QCOMPARE(text.contains("depth", Qt::CaseInsensitive), kind.structure == Structure::Tree);
            }
        }
    }

    void quadtreeTsGetsItsMinDepth()
    {
        const Folder folder;
        Scene scene = awkwardScene("quadtree-ts");
        scene.grid.setting.set(minDepthName, 2);
        folder.write("config.mjs", exported(scene, "javascript"));
        folder.write(
            "use.mjs",
            "import { createQuadtree } from './config.mjs';\n"
            "createQuadtree(class { constructor(options) { console.log(`${options.minLevels}`); } });");
        QCOMPARE(outputOf(folder, "node", {"use.mjs"}), "2\n");
    }

    void lua()
    {
        const Folder folder;
        folder.write("config.lua", exported(awkwardScene(), "lua"));
        folder.write("use.lua", luaProgram);
        QCOMPARE(outputOf(folder, "lua5.4", {"use.lua"}), expectedOutput());
    }
};

GRIDTUNE_TEST(ExportTest)

} // namespace gridtune::test::core_export

#include "export_test.moc"
