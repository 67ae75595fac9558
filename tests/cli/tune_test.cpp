#include "core/formats/benchmark_text.hpp"
#include "core/formats/load.hpp"
#include "tests/support/process.hpp"
#include "tests/support/support.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <csignal>

namespace gridtune::test::cli_tune {
namespace {

using Words = std::vector<std::string>;

QJsonDocument jsonOf(const Outcome& outcome)
{
    return QJsonDocument::fromJson(QByteArray::fromStdString(outcome.out));
}

bool isAlive(const std::string& processId)
{
    const std::string status = readFile("/proc/" + processId.substr(0, processId.find('\n')) + "/stat");
    return !status.empty() && status.find(") Z ") == std::string::npos;
}

} // namespace

class TuneTest : public QObject {
    Q_OBJECT

    Outcome tune(Words arguments) const
    {
        arguments.insert(arguments.begin(), "tune");
        return runTool(GRIDTUNE_PROGRAM, arguments, m_folder.path());
    }

    Outcome tuneWith(const std::string& script, const Words& more = {}) const
    {
        m_folder.write("bench.sh", script);
        Words arguments{"my $(wave) {limit}.csv",
                        "--depths",
                        "2-4",
                        "--limits",
                        "4,8",
                        "--depth",
                        "2",
                        "--limit",
                        "4",
                        "--run",
                        "sh bench.sh {depth} {limit} {file}"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return tune(arguments);
    }

    Folder m_folder;

private slots:
    void initTestCase()
    {
        m_folder.write("my $(wave) {limit}.csv", "x,y\n1,1\n2,2\n");
        m_folder.write("empty.gridtune", sceneJson());
        m_folder.write("swarm.gridtune", sceneJson(R"("frames": 2, "emitters": [{"pattern": "scatter",
            "at": [50, 50], "area": [100, 100], "count": 400, "size": 2, "shots": 1}])"));
        m_folder.write("walls.gridtune",
                       sceneJson(R"("objects": [{"shape": "box", "at": [50, 50], "size": [99, 99]},
            {"shape": "box", "at": [50, 50], "size": [99, 99]}])"));
    }

    void theRecommendationIsWrittenAsAConfigAndThenKept()
    {
        const Outcome first =
            tune({"swarm.gridtune", "--target", "loose", "--depth", "0", "--json", "-o", "tuned.json"});
        QCOMPARE(first.status, 0);
        const QJsonDocument report = jsonOf(first);
        QCOMPARE(report["unit"], "relative");
        QCOMPARE(report["verdict"], "change");
        QCOMPARE(report["frames"], 2);
        QCOMPARE(report["table"].toArray().size(), 13 * 12);
        QCOMPARE(report["table"][0]["tests"], 400 * 399);
        QCOMPARE(report["table"][0]["measured"], false);
        QCOMPARE(settingOf(loadScene(m_folder.path("tuned.json"))->scene.grid),
                 treeSetting(report["recommended"]["max_depth"].toInt(),
                             report["recommended"]["cell_limit"].toInt())
                     .with(upkeepName, rebuildWord));

        const QJsonDocument second =
            jsonOf(tune({"swarm.gridtune", "--config", "tuned.json", "--json", "-o", "tuned.lua"}));
        QCOMPARE(second["verdict"], "keep");
        QCOMPARE(second["source"], "Estimated for C++");
        VERIFY_CONTAINS(m_folder.read("tuned.lua"), "return {");
    }

    void theTableIsReadable()
    {
        const Outcome outcome =
            tuneWith("test -f \"$3\" && test $1$2 != 48 && echo took $(($1 == 3 ? $2 : 12)) ms");
        QCOMPARE(outcome.out, "Implementation: your program\n"
                              "Costs:          Reported by your program\n\n"
                              "For your program, depth 3, limit 4 is 3.0× faster than now.\n\n"
                              "  Now  depth 2, limit 4  12\n\n"
                              "  1.   Depth 3, limit 4   4  3.0× as fast\n"
                              "       Set max_depth to 3.\n\n"
                              "The cost of each setting, as a multiple of the best:\n\n"
                              "limit    4     8\n"
                              "depth\n"
                              "    2  3.0   3.0\n"
                              "    3  1.0*  2.0\n"
                              "    4  3.0     -\n\n"
                              "  * recommended\n"
                              "  - no result; at depth 4, limit 8: the program ended with status 1\n");
    }

    void aSettingPastALimitIsNull()
    {
        const QJsonDocument report = jsonOf(tune(
            {"walls.gridtune", "--target", "quadtree-ts", "--depths", "1,16", "--limits", "1", "--json"}));
        QCOMPARE(report["table"][0]["nodes"], 5);
        for (const char* key : {"cost", "nodes", "entries", "tests", "missed"})
            QVERIFY(report["table"][1][key].isNull());
    }

    void theBudgetSetsTheStatus()
    {
        QCOMPARE(tuneWith("echo $(($1 + 3))", {"--budget", "5"}).status, 0);
        const Outcome over = tuneWith("echo $(($1 + 3))", {"--budget", "4.9"});
        QCOMPARE(over.status, 1);
        VERIFY_CONTAINS(over.err, "over the budget of 4.9 ms");
    }

    void aProgramThatFailsIsExplained()
    {
        for (const auto& [script, message] :
             {std::pair("echo 1; echo no level >&2; exit 3",
                        "status 3; its last line on standard error was \"no level\""),
              {"echo done", "printed no number"},
              {"kill -9 $$", "crashed"}}) {
            const Outcome outcome = tuneWith(script, {"-o", "never.json"});
            QCOMPARE(outcome.status, 2);
            VERIFY_CONTAINS(outcome.err, message);
            QVERIFY(!m_folder.names().contains("never.json"));
        }
    }

    void aProgramThatHangsIsStoppedWithItsChildren()
    {
        const Outcome outcome = tuneWith("sleep 600 & echo $! > child; wait", {"--timeout", "0.3"});
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, "stopped after 0.3 s");
        QTRY_VERIFY_WITH_TIMEOUT(!isAlive(m_folder.read("child")), patience);
    }

    void cancellingLeavesNothingBehind()
    {
        m_folder.write("kept.json", "precious");
        m_folder.write("child", "");
        m_folder.write("bench.sh", "");
        const QStringList before = m_folder.names();
        for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
            // Tests that run in the background or under nohup would hand down a signal that is ignored.
            std::signal(number, SIG_DFL);
            const std::string script =
                "echo $$ > child; sleep 0.2; kill -" + std::to_string(number) + " $PPID; exec sleep 600";
            QCOMPARE(tuneWith(script, {"-o", "kept.json", "--heat-map", "heat.csv"}).status, -1);
            QCOMPARE(m_folder.read("kept.json"), "precious");
            QCOMPARE(m_folder.names(), before);
            QTRY_VERIFY_WITH_TIMEOUT(!isAlive(m_folder.read("child")), patience);
        }
    }

    void badRequests()
    {
        for (const auto& [arguments, message] : std::vector<std::pair<Words, std::string>>{
                 {{"--depths", "8-2"}, "--depths: \"8-2\" runs backward"},
                 {{"--depths", "2-17"}, "--depths: "},
                 {{"--depths", "2,,3"}, "such as 2-5,8"},
                 {{"--limits", "0"}, "--limits: "},
                 {{"--limits", "1-1000000"}, "over the limit of 65,536 settings"},
                 {{"--objective", "max"}, "not one of: mean, p95"},
                 {{"--max-missed", "101"}, "not between 0 and 100"},
                 {{"--timeout", "1"}, "applies only to --run"},
                 {{"--budget", "1", "--target", "loose"}, "is estimated, not timed"},
                 {{"--run", "bench"}, "needs a {NAME}"},
                 {{"--run", "'bench {depth}"}, "never closed"},
                 {{"--run", "./absent {depth}"}, "\"./absent\" cannot be started"},
                 {{"-o", "absent/a.json"}, "cannot be written"}}) {
            Words all = arguments;
            all.emplace_back("walls.gridtune");
            const Outcome outcome = tune(all);
            QCOMPARE(outcome.status, 2);
            QCOMPARE(outcome.out, "");
            VERIFY_CONTAINS(outcome.err, message);
        }
        VERIFY_CONTAINS(tune({"empty.gridtune"}).err, "empty.gridtune: there are no objects");
    }

    void aCommandIsSplitBeforeItIsFilledIn()
    {
        const auto command =
            BenchmarkCommand::parse("'my game' \t-d={depth} \"{limit} it's\" '' a\\ b C:\\x {file} {other}");
        QCOMPARE(command->wordsFor({{"depth", "3"}, {"limit", "40"}, {"file", "a 'b' {depth}"}}),
                 (Words{"my game", "-d=3", "40 it's", "", "a b", "C:\\x", "a 'b' {depth}", "{other}"}));
    }

    void bracesThatAreAProgramsOwnAreNoGaps()
    {
        const auto command =
            BenchmarkCommand::parse("a{one} ${shell} {{kept}} '{ two }' {} {3} {x:{two}} {{one}}");
        QCOMPARE(command->gaps(), (Words{"one", "two"}));
        QCOMPARE(command->wordsFor({{"one", "1"}, {"two", "2"}}),
                 (Words{"a1", "${shell}", "{kept}", "{ two }", "{}", "{3}", "{x:2}", "{1}"}));
    }

    void theLastNumberIsTheCost()
    {
        for (const auto& [output, cost] : {std::pair("depth 5: 12.5ms\n", 12.5),
                                           {"3.2 ms (p95)", 3.2},
                                           {"1e-3 s.", 0.001},
                                           {"took .5", 0.5},
                                           {"run-7", 7.0},
                                           {"5,8,1.25\r\n", 1.25},
                                           {"5, 8", 8.0},
                                           {"\x1b[33m4\x1b[39m", 4.0},
                                           {"2 nanoseconds, info", 2.0},
                                           {"It is 6.", 6.0}})
            QCOMPARE(reportedCost(output).value_or(-1), cost);
        for (const char* output :
             {"", "none", "1,5 ms", "1,234.5", "depth 5: NaN ms", "5 Infinity", "cost -1", "1e999"})
            QVERIFY2(!reportedCost(output), output);
    }
};

GRIDTUNE_TEST(TuneTest)

} // namespace gridtune::test::cli_tune

#include "tune_test.moc"
