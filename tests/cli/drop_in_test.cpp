// `--drop-in` on each subcommand, and the reports that lead to it.

#include "tests/cli/adapter_folder.hpp"

#include <QRegularExpression>

namespace gridtune::test::cli_drop_in {

using Words = AdapterFolder::Words;

class DropInOptionTest : public QObject {
    Q_OBJECT

    static Words wordsOf(const QString& command)
    {
        Words words;
        for (const QString& word : command.split(' '))
            words.push_back(word.toStdString());
        return words;
    }

    Outcome run(const QString& command) const { return m_game.run(wordsOf(command)); }

    AdapterFolder m_game;

private slots:
    void initTestCase()
    {
        m_game.write("cube.csv", "x,y,z,r\n1,1,1,1\n2,2,2,1\n2,2,9,1\n");
        m_game.write("points.gridtune", sceneJson(R"("grid": {"target": "points"})"));
        m_game.write("scene.txt", sceneJson());
    }

    void exportBuildsInTheOptionsAndRunsNothing()
    {
        // No runtime is on the PATH.
        const Outcome outcome = runProgram(GRIDTUNE_PROGRAM,
                                           {"export", "game.csv", "--drop-in", "JS", "--target", "hash",
                                            "--set", "cellSize=12.5", "--world", "0,0,900,700"},
                                           m_game.path(), {});
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.out, "cellSize: 12.5,");
        VERIFY_CONTAINS(outcome.out, "maxX: 900.0, maxY: 700.0");
        VERIFY_CONTAINS(outcome.err, "note: this is the JavaScript spatial hash at cell size 12.5; tune "
                                     "--drop-in javascript fits");
    }

    void exportTakesAConfigAsItsFileOrBesideIt()
    {
        QCOMPARE(run("export game.csv --depth 5 --limit 9 -o tree.json").err, "");
        QCOMPARE(run("export game.csv --config tree.json --drop-in lua -o broadphase.lua").out, "");
        VERIFY_CONTAINS(m_game.read("broadphase.lua"), "max_depth = 5,\n  cell_limit = 9,");
        QCOMPARE(run("export tree.json --drop-in lua").out, m_game.read("broadphase.lua"));
    }

    void aConfigOfTheLibraryInAnotherLanguageLeadsToTheDropIn()
    {
        for (const char* command : {"export game.csv --to csharp",
                                    "tune game.csv --target gridtune --depths 3 --limits 8 -o Config.cs"})
            VERIFY_CONTAINS(run(command).err, "timed on the C++ library; --drop-in csharp gives");
        VERIFY_CONTAINS(run("export cube.csv --3d --to lua").err, "the Lua drop-ins are 2D only");
        for (const char* options : {"--to cpp", "--to json", "--to lua --target hash"})
            QCOMPARE(run(QString("export game.csv ") + options).err, "");
    }

    void fixedNumbersGetAWarning()
    {
        VERIFY_CONTAINS(run("export game.csv --drop-in lua --numbers fixed").err, "in floating point");
    }

    void pairsAndQueriesAreThoseOfTheLibrary()
    {
        const std::string scene = sourcePath("resources/examples/queries.gridtune");
        for (const char* subcommand : {"pairs", "queries"}) {
            const Outcome own = m_game.run({subcommand, scene, "--frames", "5", "--target", "gridtune"});
            QVERIFY(std::ranges::count(own.out, '\n') > 1);
            const Outcome outcome =
                m_game.run({subcommand, scene, "--frames", "5", "--target", "hash", "--drop-in", "lua",
                            "--runtime", "lua5.4", "--timeout", "100"});
            QCOMPARE(outcome.status, 0);
            QCOMPARE(outcome.out, own.out);
        }
    }

    void validationNamesWhatItChecked()
    {
        const QJsonDocument report =
            m_game.report(wordsOf("validate cube.csv --3d --drop-in c# --depth 3 --limit 1"));
        QCOMPARE(report["adapter"], "the C# octree");
        QCOMPARE(report["target"], "gridtune");
        QCOMPARE(report["language"], "csharp");
        QCOMPARE(report["parameters"]["max_depth"], 3);
        QCOMPARE(report["pairs"], 1);
        QCOMPARE(report["missed"], 0);
    }

    void tuneWritesTheDropInAtTheRecommendedSetting()
    {
        const QJsonDocument report = m_game.report(
            wordsOf("tune game.csv --drop-in js --depth 0 --limit 8 --depths 0,5 --limits 8 -o tuned.mjs"));
        QCOMPARE(report["target"], "gridtune");
        QCOMPARE(report["language"], "javascript");
        QCOMPARE(report["table"][0]["max_depth"], 0);
        QCOMPARE(report["recommended"]["max_depth"], 5);
        QCOMPARE(report["recommended"]["cell_limit"], 8);
        QCOMPARE(report["options"][0]["target"], "gridtune");
        const std::string tuned = m_game.read("tuned.mjs");
        QCOMPARE(run("export game.csv --drop-in js --depth 5 --limit 8 -o tuned.mjs").status, 0);
        QCOMPARE(tuned, m_game.read("tuned.mjs"));

        const QJsonArray alternatives = report["alternatives"].toArray();
        const auto hash = std::ranges::find_if(std::as_const(alternatives), [](const QJsonValue& option) {
            return option["kind"] == "drop-in";
        });
        QVERIFY(hash != alternatives.end());
        const QJsonValue option = *hash;
        QCOMPARE(option["target"], "hash");
        QCOMPARE(option["language"], "javascript");
        QVERIFY(option["parameters"]["cell_size"].toDouble() > 0);
        QVERIFY(option["measured"].toBool() && option["cost"].toDouble() > 0);
    }

    void theReportOfAnAdapterGivesACommandThatWritesTheDropIn()
    {
        const AdapterFolder game;
        game.writeList("broadphase.mjs", "");
        const std::string own = game.read("broadphase.mjs");
        game.write("it's $here.csv", AdapterFolder::rows());
        const Outcome outcome = game.run({"tune", "it's $here.csv", "--adapter", "broadphase.mjs", "--world",
                                          "-10,0,700,700", "--skip-bad-rows"});
        const QString report = QString::fromStdString(outcome.out);
        QVERIFY2(
            report.simplified().contains(QRegularExpression(
                R"(Your code at its best: [\d.]+ ms(; the JavaScript (spatial hash|quadtree): [\d.]+ ms){2}\.)")),
            outcome.out.c_str());

        const QString command = QRegularExpression("gridtune (export .*)").match(report).captured(1);
        const Outcome written =
            runTool("sh", {"-c", "\"$0\" " + command.toStdString(), GRIDTUNE_PROGRAM}, game.path());
        QVERIFY2(written.status == 0, written.err.c_str());
        QCOMPARE(game.read("broadphase.mjs"), own);
        VERIFY_CONTAINS(game.read("broadphase2.mjs"), "minX: -10.0, minY: 0.0, maxX: 700.0");
        VERIFY_CONTAINS(game.read("broadphase2.mjs"), "from \"./broadphase2.mjs\"");
    }

    void badOptionsAreRefused_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("cause");
        const auto add = [](const char* command, const char* cause) {
            QTest::newRow(command) << command << cause;
        };
        add("export absent.csv --drop-in python", "--drop-in: there is no drop-in for \"python\"");
        add("pairs absent.csv --drop-in C++", "links the gridtune library");
        add("export points.gridtune --drop-in lua",
            "hash (spatial hash), gridtune (quadtree); name one with --target");
        add("validate game.csv --drop-in lua --target loose", "\"loose\" has no drop-in");
        add("pairs cube.csv --3d --drop-in gd", "the GDScript drop-ins are 2D only");
        add("pairs game.csv --drop-in js --adapter tree.mjs", "--adapter runs yours; give one of them");
        add("tune game.csv --drop-in js --run {depth}", "--run runs yours; give one of them");
        add("export game.csv --drop-in js --to lua", "--to writes a config; give one of them");
        add("export game.csv --drop-in js --runtime node", "--runtime");
        add("pairs game.csv --drop-in js --runtime no-such-program", "no-such-program");
        add("pairs game.csv --drop-in js --depth 17", "--depth");
        add("tune game.csv --drop-in js --sweep cell_size=8", "max_depth, cell_limit");
        add("tune absent.csv --drop-in js -o tuned.json", "the drop-in is in JavaScript");
        add("export absent.csv --drop-in lua -o tree.cs", "such as broadphase.lua");
        add("export absent.csv --drop-in lua -o scene.txt", "which the drop-in would replace");
        add("tune absent.csv --drop-in lua -o level.gridtune", "level.gridtune");
        add("stats game.csv --drop-in js", "--drop-in");
    }

    void badOptionsAreRefused()
    {
        QFETCH(const QString, command);
        QFETCH(const QString, cause);
        const QStringList files = m_game.names();
        VERIFY_CONTAINS(m_game.refusal(wordsOf(command)), cause.toStdString());
        QCOMPARE(m_game.names(), files);
    }
};

GRIDTUNE_TEST(DropInOptionTest)

} // namespace gridtune::test::cli_drop_in

#include "drop_in_test.moc"
