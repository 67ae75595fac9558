// What the export writes into a drop-in. The searches themselves are tested in tests/dropins.

#include "core/formats/export/drop_in_export.hpp"
#include "core/formats/load.hpp"
#include "tests/core/drop_in_games.hpp"
#include "tests/support/process.hpp"
#include "tests/support/support.hpp"

#include <QRegularExpression>
#include <fmt/format.h>

namespace gridtune::test::core_drop_in_export {
namespace {

QString sourceFor(const DropIn& dropIn, const Scene& scene, const Setting& setting = {})
{
    return QString::fromStdString(dropInSource(dropIn, scene, setting));
}

std::string usageFor(const Scene& scene, const Setting& setting = {})
{
    return dropInUsage(findDropIn("javascript", "hash", 2).value(), scene, setting);
}

/// With the lines of one dimension only.
QString shippedText(const DropIn& dropIn, int dimensions)
{
    static const QRegularExpression choice(R"(^ *#if BROADPHASE_3D\n(.*?)(?:^ *#else\n(.*?))?^ *#endif\n)",
                                           QRegularExpression::MultilineOption |
                                               QRegularExpression::DotMatchesEverythingOption);
    const std::string path =
        fmt::format("resources/dropins/{}.{}", dropIn.target->name == "hash" ? "spatial_hash" : "quadtree",
                    dropIn.language->extension);
    return QString::fromStdString(readFile(sourcePath(path)))
        .replace(choice, dimensions == 3 ? "\\1" : "\\2");
}

/// The names and values of a scene block, without its comments, its layout and the way it writes a number.
QStringList constantsIn(QString block)
{
    static const QRegularExpression noise(R"((//|--|#).*|\.0\b|\b(public|const|int)\b)");
    static const QRegularExpression gap(R"(\W+)");
    return block.remove(noise).split(gap, Qt::SkipEmptyParts);
}

/// 32 layers whose names would break out of careless code. The two that the game loop names are among them.
Scene sceneOfAwkwardLayers()
{
    Scene scene{.world = {{-0.5, 1e-7}, {1334, 750}}};
    std::vector<std::string> names{"a\"b\\ */ ]] \n$x `{}` {layer} %s \xE2\x80\xA8 \\",
                                   "gridtune: end scene",
                                   "x\n// gridtune: begin scene\n#if BROADPHASE_3D\n#endif\nx",
                                   "bullets",
                                   "Bullets",
                                   "constructor",
                                   "12",
                                   "\0011\t\r\x7F",
                                   "größe",
                                   "敵",
                                   "😀"};
    // Each would be a constant with a name that the C# code has already.
    static const QRegularExpression taken(R"(\bLayer([A-Z]\w*))");
    for (const TargetKind* target : dropInTargets()) {
        for (const auto& match : taken.globalMatch(shippedText(findDropIn("cs", target->name, 2).value(), 2)))
            names.push_back(match.captured(1).toStdString());
    }
    for (const std::string& name : names)
        scene.layers.findOrAdd(name).value();
    while (scene.layers.count() < maxLayers - 1)
        scene.layers.findOrAdd(fmt::format("layer {}", scene.layers.count())).value();
    const Layer last = scene.layers.findOrAdd("__proto__").value();
    scene.layers.clearCollisions();
    scene.layers.setCollide(0, 0, true);
    scene.layers.setCollide(0, last, true);
    scene.layers.setQuery(last, true);
    return scene;
}

std::string gameAround(const DropInGame& game, const std::string& usage)
{
    static const QRegularExpression gap("([ \t]*)@usage@");
    QString text = game.text;
    const QString indent = gap.match(text).captured(1);
    return text.replace("@usage@", QString::fromStdString(usage).trimmed().replace('\n', '\n' + indent))
        .toStdString();
}

} // namespace

class DropInExportTest : public QObject {
    Q_OBJECT

    static void addEachFile()
    {
        QTest::addColumn<QString>("language");
        QTest::addColumn<QString>("target");
        for (const ExportFormat* format : dropInLanguages()) {
            const QString language = QString::fromStdString(std::string(format->name));
            for (const QString target : {"hash", "gridtune"})
                QTest::newRow(qPrintable(language + ' ' + target)) << language << target;
        }
    }

    static Result<DropIn> dropInOfRow(int dimensions = 2)
    {
        QFETCH(const QString, language);
        QFETCH(const QString, target);
        return findDropIn(language.toStdString(), target.toStdString(), dimensions);
    }

private slots:
    void aShippedFileIsTheExportOfItsDefaultScene_data() { addEachFile(); }

    void aShippedFileIsTheExportOfItsDefaultScene()
    {
        static const QRegularExpression block(
            R"(.*gridtune: begin scene\n((?:.*\n)*).*gridtune: end scene\n)");
        for (int dimensions = 2; dimensions <= 3 && dropInOfRow(dimensions); ++dimensions) {
            const DropIn dropIn = *dropInOfRow(dimensions);
            const QString shipped = shippedText(dropIn, dimensions);
            const QRegularExpressionMatch own = block.match(shipped);
            QVERIFY(own.hasMatch());
            const Scene scene{.world = {{}, diagonal(1024, dimensions)}};
            const QString exported = sourceFor(dropIn, scene, treeSetting(8, 16));
            const qsizetype head = own.capturedStart();
            const qsizetype tail = shipped.size() - own.capturedEnd();
            QCOMPARE(exported.left(head), shipped.left(head));
            QCOMPARE(exported.right(tail), shipped.right(tail));
            QCOMPARE(constantsIn(exported.mid(head).chopped(tail)), constantsIn(own.captured(1)));
            QVERIFY(!exported.contains("BROADPHASE_3D") && !exported.contains("gridtune: "));
        }
    }

    void theGameLoopRunsAndLayerNamesStayText_data() { addEachFile(); }

    void theGameLoopRunsAndLayerNamesStayText()
    {
        // A hash is rebuilt by default and the tree is updated, so both loops run in each language.
        const DropIn dropIn = dropInOfRow().value();
        const Scene scene = sceneOfAwkwardLayers();
        const std::string usage = dropInUsage(dropIn, scene, {});
        const std::string source = dropInSource(dropIn, scene, {});
        for (const QString& line : QString::fromStdString(usage).split('\n'))
            VERIFY_CONTAINS(source, line.toStdString() + '\n');

        const DropInGame& game =
            *std::ranges::find(dropInGames, dropIn.language->name, &DropInGame::language);
        const Folder folder;
        folder.write("broadphase." + std::string(dropIn.language->extension), source);
        folder.write(game.file, gameAround(game, usage));
        const Outcome outcome = runTool("sh", {"-c", game.command}, folder.path());
        // Godot ends with status 0 after an error in a script.
        QVERIFY2(outcome.status == 0 && outcome.err.find("SCRIPT ERROR") == std::string::npos,
                 (outcome.out + outcome.err).c_str());
        std::string expected = "collide 3\nhit 7\n";
        for (Layer layer = 0; layer < scene.layers.count(); ++layer)
            expected += scene.layers.name(layer) + '\n';
        QCOMPARE(folder.read("out.txt"), expected);
    }

    void theGameLoopIsShort_data() { addEachFile(); }

    void theGameLoopIsShort()
    {
        for (const Scene& scene : {newScene(), sceneOfAwkwardLayers()}) {
            for (const std::string_view upkeep : {rebuildWord, updateWord}) {
                const std::string usage =
                    dropInUsage(dropInOfRow().value(), scene, Setting().with(upkeepName, upkeep));
                const auto lines = std::ranges::count(usage, '\n');
                QVERIFY2(lines >= 8 && lines <= 14, usage.c_str());
                QCOMPARE(usage.find("lear()") != std::string::npos, upkeep == rebuildWord);
                QCOMPARE(usage.find("ove(") != std::string::npos, upkeep == updateWord);
            }
        }
    }

    void theGameLoopNamesTheLayersThatMatter()
    {
        const std::string layered = usageFor(*sceneOf(R"(
            "layers": [{"name": "shots", "query": true}, {"name": "walls", "passive": true}, {"name": "hero"},
                       {"name": "crowd"}],
            "collisions": [["shots", "crowd"], ["hero", "crowd"], ["walls", "crowd"]])"));
        VERIFY_CONTAINS(layered, "item.box, layers[\"crowd\"]");
        VERIFY_CONTAINS(layered, "collisionMasks[layers[\"shots\"]]");

        const std::string plain = usageFor(Scene{.world = newScene().world});
        VERIFY_CONTAINS(plain, "item.box, layers[\"default\"]");
        QVERIFY(plain.find("query") == std::string::npos);

        const Folder folder;
        const auto recorded = loadScene(folder.write("a.csv", "frame,id,x,y,r,layer,query\n"
                                                              "0,1,5,5,1,crowd,\n"
                                                              "1,1,5,5,1,crowd,\n"
                                                              "1,,9,9,4,blast,overlap\n"));
        QCOMPARE(errorOf(recorded), "no error");
        VERIFY_CONTAINS(usageFor(recorded->scene), "collisionMasks[layers[\"blast\"]]");
    }

    void godotGetsTheCornerAndTheSizeOfTheLibrarysRoot()
    {
        // A float holds only even numbers here, and the library rounds its world outward.
        const Scene scene{.world = {{16'777'219, -20}, {16'777'229, -15.5}}};
        VERIFY_CONTAINS(dropInSource(findDropIn("gdscript", "gridtune", 2).value(), scene, {}),
                        "const WORLD = Rect2(16777218.0, -20.0, 12.0, 4.5)\n");
    }

    void aLanguageHasItsUsualSpellings()
    {
        for (const auto& [word, name] : {std::pair{"JS", "javascript"},
                                         {"JavaScript", "javascript"},
                                         {"c#", "csharp"},
                                         {"CS", "csharp"},
                                         {" gd ", "gdscript"},
                                         {"LUA", "lua"}})
            QCOMPARE(findDropIn(word, "hash", 2).value().language->name, name);
        for (const char* word : {"", "json", "python", "a.lua"})
            VERIFY_CONTAINS(errorOf(findDropIn(word, "hash", 2)), "are: csharp, gdscript, javascript, lua");
    }
};

GRIDTUNE_TEST(DropInExportTest)

} // namespace gridtune::test::core_drop_in_export

#include "drop_in_export_test.moc"
