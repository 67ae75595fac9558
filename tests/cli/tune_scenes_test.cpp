#include "tests/cli/adapter_folder.hpp"

namespace gridtune::test::cli_tune_scenes {
namespace {

using Words = AdapterFolder::Words;

std::string scatter(int count, int size, const std::string& members = {})
{
    return R"({"format": "gridtune-scene", "version": 2, "world": {"min": [0, 0], "max": [100, 100]}, )" +
           members +
           R"("frames": 1, "emitters": [{"pattern": "scatter", "at": [50, 50], "area": [90, 90], "shots": 1, "count": )" +
           std::to_string(count) + R"(, "size": )" + std::to_string(size) + "}]}";
}

/// A short sweep of a model.
Words tuneModel(Words arguments)
{
    arguments.insert(arguments.begin(), {"tune", "--depths", "1-4", "--limits", "4"});
    return arguments;
}

} // namespace

class TuneScenesTest : public QObject {
    Q_OBJECT

    AdapterFolder m_folder;

private slots:
    void initTestCase()
    {
        const std::string grid = R"("grid": {"target": "quadtree-js", "max_depth": 1, "cell_limit": 4}, )";
        m_folder.write("boss.gridtune", scatter(30, 25, grid));
        m_folder.write("swarm.gridtune",
                       scatter(150, 1, R"("grid": {"target": "hash"}, "other_scenes": ["gone.csv"], )"));
        m_folder.write("lists.gridtune", scatter(30, 25, grid + R"("other_scenes": ["swarm.gridtune"], )"));
        m_folder.write("calm.csv", "x,y,r,layer\n1,1,2,ships\n9,9,2,ships\n");
        m_folder.write("war.csv", "x,y,r,layer\n1,1,2,ships\n2,2,1,Bullets\n30,30,1,ships\n");
    }

    void theReportHasEachScenesCosts()
    {
        const QJsonDocument report = m_folder.report(tuneModel({"boss.gridtune", "swarm.gridtune"}));
        QCOMPARE(report["target"], "quadtree-js");
        QCOMPARE(report["scenes"].toArray().size(), 2);
        const QJsonValue swarm = report["scenes"][1];
        QCOMPARE(swarm["file"], "swarm.gridtune");
        QCOMPARE(swarm["current"]["max_depth"], 1);
        QCOMPARE(swarm["best"]["cost"], 1);
        QCOMPARE(swarm["recommended"]["parameters"], report["recommended"]["parameters"]);
        QCOMPARE(swarm["recommended"]["cost"], report["recommended"]["ratios"][1]);
        QCOMPARE(report["current"]["cost"], swarm["current"]["cost"]);

        const Outcome text = m_folder.run(tuneModel({"boss.gridtune", "swarm.gridtune"}));
        VERIFY_CONTAINS(text.out, "Its own best\n  boss.gridtune ");
        VERIFY_CONTAINS(text.err, "swarm.gridtune is for hash, but it is tuned for quadtree-js");
    }

    void aScenesListCountsAsFilesDoAndEachFileCountsOnce()
    {
        const QJsonValue table = m_folder.report(tuneModel({"boss.gridtune", "swarm.gridtune"}))["table"];
        QCOMPARE(m_folder.report(tuneModel({"lists.gridtune"}))["table"], table);
        QCOMPARE(
            m_folder.report(tuneModel({"lists.gridtune", "./swarm.gridtune"}))["scenes"].toArray().size(), 2);
        QCOMPARE(m_folder.report(tuneModel({"boss.gridtune", "./boss.gridtune"})),
                 m_folder.report(tuneModel({"boss.gridtune"})));
    }

    void theConfigHasTheFirstWorldAndTheJointSetting()
    {
        const Outcome outcome = m_folder.run(
            tuneModel({"boss.gridtune", "calm.csv", "swarm.gridtune", "--json", "-o", "tuned.json"}));
        VERIFY_CONTAINS(outcome.err, "The exported world is that of boss.gridtune. calm.csv");
        QCOMPARE(QJsonDocument::fromJson(QByteArray::fromStdString(m_folder.read("tuned.json")))["max_depth"],
                 QJsonDocument::fromJson(QByteArray::fromStdString(outcome.out))["recommended"]["max_depth"]);
    }

    void anOptionMayNameALayerThatAnotherSceneLacks()
    {
        const Outcome outcome =
            m_folder.run(tuneModel({"war.csv", "calm.csv", "--target", "loose", "--query-layer", "bullets",
                                    "--collide", "bullets:ships"}));
        QCOMPARE(outcome.status, 0);
    }

    void aProgramRunsOnEachFileAndEachKeepsTheBudget()
    {
        m_folder.write("bench.sh",
                       R"(case "$2 $1" in "calm.csv 1") echo 1;; "calm.csv 2") echo 2;; "calm.csv 3") echo 9;;
            *1) echo 90;; *2) echo 20;; *) echo 10;; esac)");
        Words arguments{"tune", "calm.csv", "war.csv", "--sweep", "n=1-3", "--run", "sh bench.sh {n} {file}"};
        const QJsonDocument report = m_folder.report(arguments);
        QCOMPARE(report["recommended"]["parameters"]["n"], 2);
        QCOMPARE(report["scenes"][1]["recommended"]["cost"], 20);

        arguments.insert(arguments.end(), {"--budget", "50"});
        const Outcome outcome = m_folder.run(arguments);
        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.err, "gridtune: n 1 is over the budget of 50 ms in war.csv: it takes 90 ms\n");
    }

    void aDropInIsTimedWithEachScenesLayers()
    {
        const QJsonDocument report =
            m_folder.report({"tune", "calm.csv", "war.csv", "--drop-in", "javascript", "--target", "hash",
                             "--sweep", "cell_size=4,16"});
        QCOMPARE(report["scenes"][1]["unit"], "ms");
        QCOMPARE(report["recommended"]["missed"], 0);
        QCOMPARE(report["alternatives"][0]["kind"], "drop-in");
        QCOMPARE(report["alternatives"][0]["ratios"].toArray().size(), 2);
    }

    void whatCannotWorkIsRefused()
    {
        m_folder.write("cube.gridtune", sceneJson(inCube(R"("frames": 1)")));
        const std::string calm = m_folder.read("calm.csv");
        Words many{"tune", "boss.gridtune"};
        for (int file = 0; file < 32; ++file)
            many.push_back(std::to_string(file));
        for (const auto& [arguments, message] : std::vector<std::pair<Words, std::string>>{
                 {{"tune", "boss.gridtune", "cube.gridtune"}, "cube.gridtune: this scene is 3D"},
                 {{"tune", "boss.gridtune", "none.csv"}, "none.csv: "},
                 {{"tune", "swarm.gridtune"}, "swarm.gridtune: other_scenes: gone.csv: "},
                 {{"tune", "boss.gridtune", "calm.csv", "--heat-map", "calm.csv"}, "calm.csv: "},
                 {{"tune", "boss.gridtune", "calm.csv", "--run", "echo {depth}"}, "needs {file}"},
                 {{"stats", "boss.gridtune", "calm.csv"}, "calm.csv"},
                 {many, "over the limit of 32 scenes"}})
            VERIFY_CONTAINS(m_folder.refusal(arguments), message);
        QCOMPARE(m_folder.read("calm.csv"), calm);
    }
};

GRIDTUNE_TEST(TuneScenesTest)

} // namespace gridtune::test::cli_tune_scenes

#include "tune_scenes_test.moc"
