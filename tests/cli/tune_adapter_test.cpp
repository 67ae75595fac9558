// `tune --adapter` in Node.js: its reports and its files.

#include "core/formats/load.hpp"
#include "tests/cli/adapter_folder.hpp"

namespace gridtune::test::cli_tune_adapter {

using Words = AdapterFolder::Words;

class TuneAdapterOptionTest : public QObject {
    Q_OBJECT

    static Words tuning(Words options)
    {
        options.insert(options.begin(), {"tune", "game.csv", "--adapter"});
        return options;
    }

    AdapterFolder m_game;

private slots:
    void initTestCase() { m_game.write("two.csv", "x,y,r\n1,1,1\n2,2,1\n"); }

    void theJsonHasTimesAndMissesButNoCounts()
    {
        const QJsonDocument report = m_game.report(tuning({"strips.mjs", "--sweep", "mode=all,first"}));
        QCOMPARE(report["unit"], "ms");
        QCOMPARE(report["adapter"], "strips.mjs");
        QVERIFY(report["runtime"].toString().startsWith("Node.js "));
        QCOMPARE(report["frames_checked"], 1);
        QVERIFY(report["target"].isNull());
        QCOMPARE(report["recommended"]["parameters"], QJsonObject({{"strips", 64}, {"mode", "all"}}));
        QCOMPARE(report["options"][0]["target"], "strips.mjs");

        const QJsonArray table = report["table"].toArray();
        QCOMPARE(table.size(), 4);
        for (const QJsonValue row : table) {
            const bool misses = row["parameters"] == QJsonObject({{"strips", 64}, {"mode", "first"}});
            QCOMPARE(row["missed"], misses ? 512 : 0);
            QVERIFY(row["measured"].toBool() && row["cost"].toDouble() > 0);
            QVERIFY(row["tests"].isNull() && row["nodes"].isNull());
        }
    }

    void theTextGivesTheRuntimeTheGainAndTheTable()
    {
        const Outcome outcome =
            m_game.run(tuning({"strips.mjs", "--sweep", "mode=all,first", "--heat-map", "map.csv"}));
        QCOMPARE(outcome.err, "");
        for (const char* part : {"Implementation: strips.mjs\n", "Timed in Node.js ", "Set strips to 64.",
                                 " ms a frame.", "In gridtune: --set strips=64 --set mode=all\n",
                                 "each setting of strips.mjs", "! never recommended"})
            VERIFY_CONTAINS(outcome.out, part);
        QVERIFY(outcome.out.find("printed by the adapter") == std::string::npos);
        QVERIFY(m_game.read("map.csv").starts_with("strips,mode,cost,"));
    }

    void anAdapterWithNoParametersIsHeldToABudget()
    {
        m_game.writeList("list.mjs", "");
        const Outcome within =
            m_game.run({"tune", "two.csv", "--adapter", "list.mjs", "--budget", "1e7", "--objective", "p95"});
        QCOMPARE(within.status, 0);
        VERIFY_CONTAINS(within.out, "no parameters");
        const Outcome over = m_game.run({"tune", "two.csv", "--adapter", "list.mjs", "--budget", "0"});
        QCOMPARE(over.status, 1);
        VERIFY_CONTAINS(over.err, "list.mjs is over the budget");
    }

    void aSettingThatThrowsHasAProblem()
    {
        m_game.writeList("three.mjs",
                         "a: { value: 1, sweep: [1, 2] }, b: { value: 'x', sweep: ['x', 'y'] }, c: { value: "
                         "true, sweep: [true, false] }",
                         "if (setting.a === 2 && setting.b === 'y') throw new Error('not these two');");
        const QJsonArray table =
            m_game.report({"tune", "two.csv", "--adapter", "three.mjs", "--sweep", "a=1-2"})["table"]
                .toArray();
        QCOMPARE(table.size(), 8);
        for (const QJsonValue row : table) {
            const bool throws = row["parameters"]["a"] == 2 && row["parameters"]["b"] == "y";
            QCOMPARE(row["problem"].toString().contains("not these two"), throws);
            QCOMPARE(row["cost"].isNull(), throws);
            QCOMPARE(row["missed"].isNull(), throws);
        }
    }

    void aBuiltInQuadtreeGivesAConfigForItsTarget()
    {
        std::filesystem::create_directory_symlink(sourcePath("tests/libraries/node_modules"),
                                                  m_game.path("node_modules"));
        const QJsonDocument report = m_game.report(
            tuning({"quadtree-ts", "--depth", "1", "--depths", "1,5", "--limits", "10", "-o", "tuned.json"}));
        QCOMPARE(report["recommended"]["max_depth"], 5);
        const TargetChoice written = loadScene(m_game.path("tuned.json")).value().scene.grid;
        QCOMPARE(written.target, "quadtree-ts");
        QCOMPARE(settingOf(written), treeSetting(5, 10).with("upkeep", "rebuild"));
    }

    void aStructureThatCanRemoveHasTheOtherUpkeepAsAnAlternative()
    {
        m_game.write("moves.csv", "frame,id,x,y,r\n0,a,1,1,1\n0,b,2,2,1\n1,a,1,1,1\n1,b,3,2,1\n");
        const QJsonDocument report =
            m_game.report({"tune", "moves.csv", "--adapter", "tree.mjs", "--depths", "4", "--limits", "10"});
        const QJsonArray alternatives = report["alternatives"].toArray();
        const auto isUpkeep = [](const QJsonValue& option) { return option["kind"] == "upkeep"; };
        QCOMPARE(std::ranges::count_if(alternatives, isUpkeep), 1);
        const QJsonValue alternative = *std::ranges::find_if(alternatives, isUpkeep);
        QCOMPARE(alternative["target"], "tree.mjs");
        QCOMPARE(alternative["parameters"]["upkeep"], "update");
        QCOMPARE(alternative["missed"], 0);
    }

    void theTargetOptionSaysWhatAConfigIsFor()
    {
        m_game.writeList("cells.mjs", "cellSize: { value: 12.5, sweep: [12.5] }");
        const Outcome outcome =
            m_game.run({"tune", "two.csv", "--adapter", "cells.mjs", "--target", "hash", "-o", "hash.json"});
        QCOMPARE(outcome.err, "");
        QCOMPARE(loadScene(m_game.path("hash.json")).value().scene.grid.setting.number("cell_size"), 12.5);
        VERIFY_CONTAINS(m_game.refusal(tuning({"cells.mjs", "-o", "other.json"})),
                        "it needs another --target: hash");
    }

    void aConfigOfCodeThatCannotRemoveSaysThatItRebuilds()
    {
        m_game.writeList("limit.mjs", "cell_limit: { value: 7, sweep: [7] }");
        QCOMPARE(m_game.run({"tune", "two.csv", "--adapter", "limit.mjs", "-o", "own.json"}).err, "");
        const Setting written = loadScene(m_game.path("own.json")).value().scene.grid.setting;
        QVERIFY(written.has("cell_limit", 7) && written.has("upkeep", "rebuild"));
    }

    void aConfigThatCannotHoldTheSweepIsRefused()
    {
        m_game.writeList("plain.mjs", "");
        for (auto [options, cause] : std::vector<std::pair<Words, std::string>>{
                 {{"strips.mjs"}, "has no parameter \"strips\""},
                 {{"tree.mjs", "--depths", "4,20"}, "from 0 to 16, and not 20"},
                 {{"tree.mjs", "--depths", "0,4", "--target", "quadtree-js"},
                  "reads a max_depth of 0 as its default"},
                 {{"plain.mjs"}, "plain.mjs sweeps none"}}) {
            options.insert(options.end(), {"-o", "refused.json"});
            const std::string message = m_game.refusal(tuning(options));
            QVERIFY2(message.starts_with("gridtune: -o: a config holds"), message.c_str());
            VERIFY_CONTAINS(message, cause);
        }
        QVERIFY(!std::filesystem::exists(m_game.path("refused.json")));
    }

    void anEstimatePointsToAnAdapter()
    {
        VERIFY_CONTAINS(m_game.run({"tune", "two.csv", "--target", "quadtree-js"}).out,
                        "--adapter quadtree-js");
        VERIFY_CONTAINS(m_game.run({"tune", "two.csv", "--target", "points"}).out, "--adapter FILE");
    }
};

GRIDTUNE_TEST(TuneAdapterOptionTest)

} // namespace gridtune::test::cli_tune_adapter

#include "tune_adapter_test.moc"
