// Named parameters on the command line: `--set`, `--sweep` and `--run`, and the reports that name them.

#include "tests/support/process.hpp"
#include "tests/support/support.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace gridtune::test::cli_parameters {

using Words = std::vector<std::string>;

class ParametersTest : public QObject {
    Q_OBJECT

    Outcome run(const Words& arguments) const
    {
        return runTool(GRIDTUNE_PROGRAM, arguments, m_folder.path());
    }

    QJsonDocument report(Words arguments) const
    {
        arguments.insert(arguments.begin(), {"tune", "--json"});
        const Outcome outcome = run(arguments);
        if (outcome.status != 0)
            qWarning("%s", outcome.err.c_str());
        return QJsonDocument::fromJson(QByteArray::fromStdString(outcome.out));
    }

    Folder m_folder;

private slots:
    void initTestCase()
    {
        m_folder.write("swarm.gridtune", sceneJson(R"("frames": 2, "emitters": [{"pattern": "scatter",
            "at": [50, 50], "area": [100, 100], "count": 400, "size": 2, "shots": 1}])"));
        m_folder.write("pair.csv", "# --world 0,0,100,100 --depth 1 --limit 1\nx,y,r\n48,20,3\n52,20,3\n");
        // It costs the length of its arguments, and logs them.
        m_folder.write("game.sh", R"(echo "$*" >> log; all="$*"; echo ${#all})");
    }

    void init() { m_folder.write("log", ""); }

    void theLaterOfAnOptionAndItsShortFormWins()
    {
        VERIFY_CONTAINS(run({"export", "pair.csv", "--to=lua", "--depth", "3", "--set", "max_depth=4"}).out,
                        "max_depth = 4");
        VERIFY_CONTAINS(
            run({"export", "--set", " max_depth = 4 ", "pair.csv", "--to=lua", "--depth", "3"}).out,
            "max_depth = 3");
    }

    void aConfigThatMissesCollisionsSaysSo()
    {
        const Outcome exported = run({"export", "pair.csv", "--target", "classic", "--to", "json"});
        QCOMPARE(exported.status, 0);
        VERIFY_CONTAINS(exported.err, "at depth 1, limit 1, classic misses 1 of 1 collision");
        VERIFY_CONTAINS(
            run({"tune", "pair.csv", "--target", "classic", "--depths", "1", "--limits", "1", "-o", "a.json"})
                .err,
            "classic misses 1 of 1 collision");
        QCOMPARE(run({"export", "pair.csv", "--target", "points", "--to", "json"}).err, "");
    }

    void aConfigThatIsNotTheFirstOptionSaysSo()
    {
        const Outcome outcome = run({"tune", "swarm.gridtune", "--target", "classic", "-o", "classic.json"});
        VERIFY_CONTAINS(outcome.out, "In place of classic");
        VERIFY_CONTAINS(
            outcome.err,
            "the first option needs a change of code, so the config has the best setting of classic");
        VERIFY_CONTAINS(m_folder.read("classic.json"), R"("target": "classic")");
    }

    void aHashIsSweptOverItsOwnParameter()
    {
        const Words arguments{"swarm.gridtune",    "--target", "hash",        "--sweep",
                              "cell_size=100,0.5", "--sweep",  "cellSize=4-5"};
        const QJsonDocument json = report(arguments);
        QJsonArray sizes;
        for (const QJsonValue row : json["table"].toArray()) {
            sizes.append(row["parameters"]["cell_size"]);
            QCOMPARE(row["parameters"]["upkeep"], "rebuild");
            QVERIFY(row["max_depth"].isUndefined());
        }
        QCOMPARE(sizes, (QJsonArray{0.5, 4, 5, 100}));
        QVERIFY(!json["options"].toArray().isEmpty() && !json["alternatives"].toArray().isEmpty());
        for (const QJsonValue other : json["alternatives"].toArray())
            QCOMPARE(other["kind"], other["target"] == "hash" ? "upkeep" : "target");
    }

    void theOptionsThatTheReportGivesLeadToItsSetting()
    {
        const Words scene{"swarm.gridtune", "--target",     "quadtree-ts", "--depth", "1",
                          "--set",          "upkeep=update"};
        const QJsonArray options = report(scene)["options"].toArray();
        Words tune = scene;
        tune.insert(tune.begin(), "tune");
        const QStringList lines = QString::fromStdString(run(tune).out).split('\n').filter("In gridtune: ");
        QVERIFY(!options.isEmpty());
        QCOMPARE(lines.size(), options.size());
        for (qsizetype i = 0; i < lines.size(); ++i) {
            Words arguments{"export", "swarm.gridtune", "--to", "json"};
            for (const QString& word : lines[i].section(": ", 1).split(' '))
                arguments.push_back(word.toStdString());
            const QJsonDocument config =
                QJsonDocument::fromJson(QByteArray::fromStdString(run(arguments).out));
            QCOMPARE(config["target"], options[i]["target"]);
            QCOMPARE(config["parameters"], options[i]["parameters"]);
        }
    }

    void aScanHasNoTable()
    {
        const Outcome outcome = run({"tune", "swarm.gridtune", "--target", "scan", "--heat-map", "scan.csv"});
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.out, "Estimated for C++");
        QCOMPARE(outcome.out.find("each setting"), std::string::npos);
        QVERIFY(m_folder.read("scan.csv").starts_with("cost,unit,"));
    }

    void withNoTargetTheUserIsAskedToChoose()
    {
        const Outcome outcome = run({"tune", "pair.csv"});
        QCOMPARE(outcome.status, 0);
        VERIFY_CONTAINS(outcome.out, "with --target NAME");
        for (const TargetKind& kind : targetKinds())
            VERIFY_CONTAINS(outcome.out, "\n  " + std::string(kind.name) + ' ');
        for (const char* advice : {"Keep", "as fast", "recommended"})
            QCOMPARE(outcome.out.find(advice), std::string::npos);
    }

    void withNoTargetFilesAreForTheLibraryAndSaySo()
    {
        const Outcome outcome =
            run({"tune", "pair.csv", "--depths", "1", "--limits", "1", "-o", "library.json"});
        VERIFY_CONTAINS(outcome.out, "with --target NAME");
        VERIFY_CONTAINS(outcome.err, "are for gridtune's own C++ grid");
        VERIFY_CONTAINS(m_folder.read("library.json"), R"("target": "gridtune")");
        const QJsonDocument json = report({"pair.csv", "--depths", "1", "--limits", "1"});
        QCOMPARE(json["target"], "gridtune");
        QCOMPARE(json["target_named"], false);
    }

    void aProgramTakesAnyParametersAndNeedsNoFile()
    {
        const QJsonDocument json =
            report({"--run", "sh game.sh {cell} {store}", "--sweep", "cell=1000,8-9,100", "--sweep",
                    "store=linked,set", "--heat-map", "map.csv"});
        QCOMPARE(json["current"]["parameters"], (QJsonObject{{"cell", 1000}, {"store", "linked"}}));
        QCOMPARE(json["recommended"]["parameters"]["store"], "set");
        QCOMPARE(json["recommended"]["cost"], 5);
        QCOMPARE(json["table"].toArray().size(), 8);
        QVERIFY(json["target"].isNull() && json["current"]["tests"].isNull());
        QVERIFY(m_folder.read("log").starts_with("1000 linked\n"));
        VERIFY_CONTAINS(m_folder.read("map.csv"),
                        "cell,store,cost,unit,measured,ratio,nodes,entries,tests,missed,advised\n"
                        "8,linked,8,reported,1,1.6,,,,,0\n");
    }

    void aValueReachesTheProgramAsItWasTyped()
    {
        const QJsonDocument json =
            report({"pair.csv", "--run", "sh game.sh {x} {seed} {{y}} ${z} {file}", "--sweep",
                    "x=1.50,0.00001,007", "--set", "seed=12345678901234567890", "--set", "x=2"});
        QCOMPARE(json["table"][1]["parameters"]["x"], 1.5);
        for (const std::string x : {"2", "1.50", "0.00001", "007"})
            VERIFY_CONTAINS(m_folder.read("log"), x + " 12345678901234567890 {y} ${z} pair.csv\n");
    }

    void aParameterThatTheCommandLeavesOutIsNotSwept()
    {
        const QJsonDocument json = report({"pair.csv", "--run", "sh game.sh {depth}", "--depths", "9-10"});
        QCOMPARE(json["table"].toArray().size(), 2);
        QCOMPARE(json["table"][1]["cell_limit"], 1);
        QVERIFY(json["table"][1]["nodes"].isDouble());
    }

    void oneParameterGivesAListAndAThirdIsHeld()
    {
        VERIFY_CONTAINS(run({"tune", "--run", "sh game.sh {a}", "--sweep", "a=xx,x"}).out,
                        "\n a\nxx  2.0\n x  1.0*\n");
        VERIFY_CONTAINS(run({"tune", "--run", "sh game.sh {a}{b}{c}", "--sweep", "a=xx,x", "--sweep",
                             "b=yyy,y", "--sweep", "c=zz,z"})
                            .out,
                        "best, with c z:\n\n b  yyy     y\n a\nxx  2.0   1.3\n x  1.7   1.0*\n");
    }

    void badRequests()
    {
        for (const auto& [arguments, message] : std::vector<std::pair<Words, std::string>>{
                 {{}, "FILE is required"},
                 {{"pair.csv", "--set", "max_depth"}, R"(--set: "max_depth" is not a name, = and a value)"},
                 {{"pair.csv", "--sweep", "size=1,2"}, "max_depth, cell_limit, upkeep"},
                 {{"pair.csv", "--sweep", "max_depth=2,17"},
                  "--sweep max_depth: must be a whole number from 0 to 16"},
                 {{"pair.csv", "--target", "hash", "--depths", "2"}, "it needs another --target"},
                 {{"pair.csv", "--target", "loose", "--depths", "0-16", "--limits", "1-4000"},
                  "limit of 65,536 settings"},
                 {{"--run", "sh game.sh {a} {b}", "--sweep", "a=1-300", "--sweep", "b=1-300"},
                  "limit of 65,536 settings"},
                 {{"--run", "sh game.sh {a} {b}", "--sweep", "a=1,2"}, "--run: {b} has no values"},
                 {{"--run", "sh game.sh {a}", "--sweep", "a=1,2", "--sweep", "b=1,2"},
                  R"(--sweep: the command of --run has no "{b}")"},
                 {{"pair.csv", "--run", "sh game.sh {depth}", "--set", "b=1"},
                  R"(--set: the command of --run has no "{b}")"},
                 {{"pair.csv", "--target", "hash", "--run", "sh game.sh {a} {cell_size}", "--sweep", "a=1,2"},
                  "{cell_size} has no values"},
                 {{"--run", "sh game.sh {a}", "--sweep", "a=1.1,1.10"}, "are the same number"},
                 {{"--run", "sh game.sh {a} {file}", "--sweep", "a=1,2"}, "no FILE is given"},
                 {{"--run", "sh game.sh {a}", "--sweep", "a=1,2", "--frames", "2"}, "with no FILE"},
                 {{"--run", "sh game.sh {a}", "--sweep", "a=1,2", "-o", "never.json"},
                  "is your program's own"}}) {
            Words all = arguments;
            all.insert(all.begin(), "tune");
            const Outcome outcome = run(all);
            VERIFY_CONTAINS(outcome.err, message);
            QCOMPARE(outcome.status, 2);
            QCOMPARE(m_folder.read("log"), "");
        }
        QCOMPARE(run({"tune", "--run", "sh game.sh {a}", "--sweep", "a=1,2,3"}).status, 2);
    }
};

GRIDTUNE_TEST(ParametersTest)

} // namespace gridtune::test::cli_parameters

#include "parameters_test.moc"
