#include "tests/replay/replays.hpp"

#include <filesystem>

namespace gridtune::test::replay_script_adapters {
namespace {

AdapterSource builtIn(const std::string& name)
{
    return {.name = name, .project = sourcePath("tests/libraries")};
}

/// The first difference under the adapter's own setting and under `other`, with each upkeep that it has.
std::string differenceInAnyUpkeep(const AdapterSource& source, const SceneSnapshot& scene,
                                  const Setting& other)
{
    const auto adapter = Adapter::load(source, *scene);
    if (!adapter)
        return adapter.error().message();
    std::vector<Setting> settings{{}, other};
    if (adapter->calls().remove)
        settings.push_back(other.with("upkeep", "update"));
    for (const Setting& setting : settings) {
        if (auto difference = differenceFromPipeline(*adapter, scene, setting); !difference.empty())
            return difference + (setting.find("upkeep") ? ", when it updates" : "");
    }
    return {};
}

Setting deepTree()
{
    return {{"max_depth", 6}, {"cell_limit", 2}};
}

/// Objects that pile up on one point, lie flat on the centre lines, only touch, or cover the world.
std::string awkwardRows()
{
    std::string rows =
        "x,y,w,h\n500,500,3000,3000\n490,100,20,20\n510,100,20,20\n500,300,0,50\n300,500,50,0\n"
        "1000,1000,0,0\n1000,1000,4,4\n-400,500,9,9\n-400,502,9,9\n";
    for (int copy = 0; copy < 40; ++copy)
        rows += "500,500,0,0\n123,456,30,30\n";
    return rows;
}

} // namespace

class ScriptAdaptersTest : public QObject {
    Q_OBJECT

private slots:
    void theSceneHasPairsAndResultsOfEveryKind()
    {
        for (const int dimensions : {2, 3}) {
            const FrameResult result =
                Pipeline().run(Playback(busyScene({.dimensions = dimensions})), 1).value();
            QCOMPARE(result.frame.dimensions(), dimensions);
            QVERIFY(result.hits.size() > 10);
            QVERIFY(!result.frame.layers.allCollide());
            QVERIFY(!std::ranges::all_of(result.frame.bodies, &Body::isStored));
            std::array<std::size_t, 4> hitsOfKind{};
            for (std::size_t query = 0; query < result.frame.queries.size(); ++query)
                hitsOfKind[query % 4] += result.queryResults.of(query).size();
            QVERIFY(std::ranges::min(hitsOfKind) > 0);
        }
    }

    void theExamplesAnswerRightly_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("runtime");
        QTest::newRow("Node.js") << "example.mjs" << "node";
        for (const char* runtime : {"luajit", "lua5.1", "lua5.4"})
            QTest::newRow(runtime) << "example.lua" << runtime;
    }

    void theExamplesAnswerRightly()
    {
        QFETCH(const QString, file);
        QFETCH(const QString, runtime);
        const AdapterSource source{.name = sourcePath("resources/adapters/" + file.toStdString()),
                                   .runtime = runtime.toStdString()};
        QCOMPARE(differenceInAnyUpkeep(source, busyScene({.seed = 1}), deepTree()), "");
        QCOMPARE(differenceInAnyUpkeep(source, busyScene({.seed = 2, .dimensions = 3}), deepTree()), "");
        QCOMPARE(
            differenceFromPipeline(source, recordedScene(awkwardRows()), deepTree().with("max_depth", 16)),
            "");
    }

    void theBuiltInAdaptersAnswerRightly_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<double>("margin");
        QTest::addColumn<bool>("removes");
        QTest::newRow("quadtree-js") << "quadtree-js" << -60.0 << false;
        // These two libraries lose what lies outside the world.
        QTest::newRow("quadtree-ts") << "quadtree-ts" << 120.0 << true;
        QTest::newRow("js-quadtree") << "js-quadtree" << 1.0 << true;
        QTest::newRow("rbush") << "rbush" << -60.0 << true;
        QTest::newRow("flatbush") << "flatbush" << -60.0 << false;
    }

    void theBuiltInAdaptersAnswerRightly()
    {
        QFETCH(const QString, name);
        QFETCH(const double, margin);
        QFETCH(const bool, removes);
        const AdapterSource source = builtIn(name.toStdString());
        const Setting other = name.endsWith("bush") ? Setting{{"node_size", 4}} : deepTree();
        QCOMPARE(differenceInAnyUpkeep(source, busyScene({.seed = 3, .margin = margin}), other), "");
        const auto inSpace = busyScene({.seed = 4, .dimensions = 3, .margin = margin});
        QCOMPARE(differenceFromPipeline(source, inSpace), "");
        const auto withAnEmptyFrame =
            recordedScene("frame,query,x,y,radius,k\n0,nearest,9,9,,1\n0,overlap,9,9,5,\n1,self,9,9,5,\n");
        const auto adapter = Adapter::load(source, *withAnEmptyFrame);
        QCOMPARE(errorOf(adapter), "no error");
        QCOMPARE(adapter->calls().remove, removes);
        QCOMPARE(differenceFromPipeline(*adapter, withAnEmptyFrame), "");
    }

    void quadtreeTsTakesItsOtherParameters()
    {
        const Setting setting{{"upkeep", "update"}, {"update_form", "plain"}, {"min_depth", 2}};
        QCOMPARE(differenceFromPipeline(builtIn("quadtree-ts"), busyScene({.margin = 120}), setting), "");
    }

    void jsQuadtreeKeepsObjectsThatShareAPoint()
    {
        std::string rows = "frame,id,x,y,radius\n";
        for (int id = 0; id < 9; ++id)
            rows += fmt::format("0,{},300,300,5\n", id);
        for (int id = 0; id < 9; ++id)
            rows += fmt::format("1,{},{},300,5\n", id, id == 0 ? 310 : 300);
        QCOMPARE(differenceFromPipeline(builtIn("js-quadtree"), recordedScene(rows), {{"upkeep", "update"}}),
                 "");
    }

    void jsQuadtreeKeepsAPointOnTheWorldsEdge()
    {
        Scene scene = *recordedScene("x,y\n0.3,0.3\n0.3,0.3\n");
        scene.world = {{-3.0, -3.0, 0}, {0.3, 0.3, 0}};
        QVERIFY(scene.world.min.x + sizeOf(scene.world).x < scene.world.max.x);
        QCOMPARE(differenceFromPipeline(builtIn("js-quadtree"), std::make_shared<const Scene>(scene)), "");
    }

    void theExampleWithABugMissesOnlyOnceItSplits()
    {
        const std::string path = sourcePath("resources/adapters/example_with_bug.mjs");
        const SceneSnapshot scene = busyScene();
        VERIFY_CONTAINS(differenceFromPipeline({.name = path}, scene), "frame 0 has ");
        QCOMPARE(differenceFromPipeline({.name = path}, scene, {{"cell_limit", 1000000}}), "");

        std::string mended = readFile(path);
        mended.erase(mended.find("break; // BUG"), std::string_view("break;").size());
        const Folder folder;
        QCOMPARE(differenceFromPipeline({.name = folder.write("mended.mjs", mended)}, scene), "");
    }

    void aLibraryIsFoundAboveTheProjectAndLeftAlone()
    {
        // A CommonJS package, as rbush was before version 4. A nearer node_modules lacks it.
        const Folder folder;
        std::filesystem::create_directories(folder.path("node_modules/rbush"));
        std::filesystem::create_directories(folder.path("my game/node_modules"));
        folder.write("node_modules/rbush/package.json", "{}");
        folder.write("node_modules/rbush/index.js",
                     "module.exports = class { clear() {} "
                     "load(all) { this.all = all; } search() { return this.all; } };");
        const SceneSnapshot scene = busyScene();
        QCOMPARE(differenceFromPipeline({.name = "rbush", .project = folder.path("my game")}, scene), "");
        QCOMPARE(folder.read("node_modules/rbush/package.json"), "{}");

        VERIFY_CONTAINS(differenceFromPipeline({.name = "quadtree-ts", .project = folder.path()}, scene),
                        "npm install @timohausmann/quadtree-ts");
    }
};

GRIDTUNE_TEST(ScriptAdaptersTest)

} // namespace gridtune::test::replay_script_adapters

#include "script_adapters_test.moc"
