// `--adapter` on the subcommands that play frames, in Node.js: where the setting comes from, and the errors.

#include "tests/cli/adapter_folder.hpp"

#include <QStandardPaths>

namespace gridtune::test::cli_adapter {

using Words = AdapterFolder::Words;

class AdapterOptionTest : public QObject {
    Q_OBJECT

    QJsonObject settingWith(const std::string& file, Words options) const
    {
        options.insert(options.begin(), {"validate", file, "--adapter"});
        return m_game.report(options)["parameters"].toObject();
    }

    AdapterFolder m_game;

private slots:
    void pairsAndQueriesAreThoseOfTheLibrary()
    {
        // The last two circles are apart, though their boxes overlap.
        m_game.write("near.csv", "id,x,y,r\na,0,0,2\nb,3,0,2\nc,20,20,2\nd,23,23,2\n");
        for (Words words : {Words{"pairs", "near.csv"}, Words{"pairs", "near.csv", "--boxes"},
                            Words{"queries", sourcePath("tests/manual/files/sight.csv")}}) {
            const Outcome expected = m_game.run(words);
            QVERIFY(std::ranges::count(expected.out, '\n') > 1);
            words.insert(words.end(), {"--adapter", "strips.mjs", "--set", "strips=8"});
            const Outcome outcome = m_game.run(words);
            QCOMPARE(outcome.err, expected.err);
            QCOMPARE(outcome.out, expected.out);
        }
    }

    void validateFindsWhatTheCodeMisses()
    {
        const Outcome right =
            m_game.run({"validate", "game.csv", "--adapter", "strips.mjs", "--set", "strips=64"});
        QCOMPARE(right.status, 0);
        VERIFY_CONTAINS(right.out, "Checked strips.mjs at strips 64, mode all.\nBoost.Geometry agrees.");

        const Words faulty{"validate", "game.csv",  "--adapter", "strips.mjs",
                           "--set",    "strips=64", "--set",     "mode=first"};
        QCOMPARE(m_game.run(faulty).status, 1);
        const QJsonDocument report = m_game.report(faulty);
        QCOMPARE(report["missed"], 512);
        QCOMPARE(report["adapter"], "strips.mjs");
        QVERIFY(report["runtime"].toString().startsWith("Node.js "));
    }

    void theFirstLineSetsTheAdaptersParametersWithNoNote()
    {
        m_game.write("line.csv", "# --target quadtree-js --set strips=8 --set MODE=first\nx,y,r\n1,1,1\n");
        QCOMPARE(settingWith("line.csv", {"strips.mjs"}), QJsonObject({{"strips", 8}, {"mode", "first"}}));
        QCOMPARE(settingWith("line.csv", {"strips.mjs", "--set", "strips=2"})["strips"], 2);
        QCOMPARE(m_game.run({"pairs", "line.csv", "--adapter", "strips.mjs"}).err, "");
        VERIFY_CONTAINS(m_game.run({"pairs", "line.csv"}).err, "--set in the first line is ignored");
    }

    void valuesAreNotHeldToTheTargetsRange()
    {
        m_game.writeList("camel.mjs", "maxDepth: { value: 4 }");
        m_game.write("deep.csv", "# --depth 30\nx,y,r\n1,1,1\n");
        QCOMPARE(settingWith("deep.csv", {"camel.mjs"})["maxDepth"], 30);
        QCOMPARE(settingWith("deep.csv", {"camel.mjs", "--set", "max_depth=1", "--set", "MAXDEPTH=2",
                                          "--depth", "40"})["maxDepth"],
                 40);
    }

    void optionsWinOverTheConfigWhichWinsOverTheFirstLine()
    {
        m_game.write("set.csv", "# --depth 1 --limit 1\nx,y,r\n1,1,1\n");
        QCOMPARE(m_game
                     .run({"export", "game.csv", "--target", "loose", "--depth", "6", "--limit", "7", "-o",
                           "a.json"})
                     .status,
                 0);
        const QJsonObject setting =
            settingWith("set.csv", {"tree.mjs", "--config", "a.json", "--limit", "9"});
        QCOMPARE(setting["max_depth"], 6);
        QCOMPARE(setting["cell_limit"], 9);

        const Outcome other =
            m_game.run({"pairs", "game.csv", "--adapter", "strips.mjs", "--config", "a.json"});
        QCOMPARE(other.status, 0);
        VERIFY_CONTAINS(other.err, "max_depth in the config is ignored");
        QVERIFY(other.err.find("upkeep") == std::string::npos);
    }

    void aTargetBesideAnAdapterIsIgnored()
    {
        const Outcome outcome =
            m_game.run({"validate", "game.csv", "--target", "classic", "--adapter", "tree.mjs"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.err, "gridtune: warning: --target is ignored, since the adapter runs the scene\n");
    }

    void badOptionsAreRefused_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("cause");
        const auto add = [](const char* command, const char* cause) {
            QTest::newRow(command) << command << cause;
        };
        add("pairs --adapter strips.mjs --depth 3", "its parameters are: strips, mode");
        add("pairs --adapter strips.mjs --set strips=many", "\"many\"");
        add("tune --adapter strips.mjs --sweep rows=1,2", "--sweep: strips.mjs has no parameter \"rows\"");
        add("tune --adapter strips.mjs --sweep strips=1,many", "\"many\"");
        add("tune --adapter strips.mjs --run {depth}", "give one of them");
        add("pairs --adapter none.mjs", "none.mjs");
        add("pairs --adapter tree.py", ".lua");
        add("pairs --adapter tree.mjs --runtime no-such-program", "no-such-program");
        add("pairs --adapter tree.mjs --timeout 0", "--timeout: \"0\" is not between");
        add("pairs --runtime node", "--runtime: applies only to --adapter");
        add("validate --timeout 5", "--timeout: applies only to --adapter");
        add("tune --timeout 5", "--timeout: applies only to --run, --adapter and --drop-in");
        add("stats --adapter tree.mjs", "--adapter");
    }

    void badOptionsAreRefused()
    {
        QFETCH(const QString, command);
        QFETCH(const QString, cause);
        Words words;
        for (const QString& word : command.split(' '))
            words.push_back(word.toStdString());
        words.insert(words.begin() + 1, "game.csv");
        const std::string message = m_game.refusal(words);
        VERIFY_CONTAINS(message, cause.toStdString());
        QVERIFY2(message.find("game.csv") == std::string::npos, message.c_str());
    }

    void theRuntimeMayBeNamed()
    {
        const Outcome outcome = runProgram(GRIDTUNE_PROGRAM,
                                           {"validate", "game.csv", "--adapter", "tree.mjs", "--runtime",
                                            QStandardPaths::findExecutable("node")},
                                           m_game.path(), {"PATH=" + QString::fromStdString(m_game.path())});
        QCOMPARE(outcome.err, "");
        QCOMPARE(outcome.status, 0);
    }

    void theRuntimesErrorIsShownAndCannotSteerTheTerminal()
    {
        m_game.writeList("throws.mjs", "", R"(throw new Error('first line\nsecond \x1b[2J\x9b line');)");
        for (const char* command : {"pairs", "queries", "validate", "tune"}) {
            const std::string message = m_game.refusal({command, "game.csv", "--adapter", "throws.mjs"});
            QVERIFY2(message.starts_with("gridtune: throws.mjs: "), message.c_str());
            VERIFY_CONTAINS(message, "first line\nsecond ");
            VERIFY_CONTAINS(message, "throws.mjs:3");
            QVERIFY(message.find('\x1b') == std::string::npos &&
                    message.find("\xC2\x9B") == std::string::npos);
        }
    }

    void aHangEndsAtTheTimeoutAndLeavesTheOutputAsItWas()
    {
        m_game.writeList("hangs.mjs", "", "for (;;);");
        m_game.write("out.csv", "before");
        VERIFY_CONTAINS(m_game.refusal({"pairs", "game.csv", "--adapter", "hangs.mjs", "--timeout", "1", "-o",
                                        "out.csv"}),
                        "hangs.mjs");
        QCOMPARE(m_game.read("out.csv"), "before");
    }

    void noOutputReplacesTheAdapter()
    {
        const std::string before = m_game.read("tree.mjs");
        std::filesystem::create_symlink("tree.mjs", m_game.path("link.csv"));
        for (const auto& [command, option, name] : {std::array{"tune", "-o", "./tree.mjs"},
                                                    {"tune", "--heat-map", "link.csv"},
                                                    {"pairs", "-o", "link.csv"}})
            VERIFY_CONTAINS(m_game.refusal({command, "game.csv", "--adapter", "tree.mjs", option, name}),
                            "would destroy");
        QCOMPARE(m_game.read("tree.mjs"), before);
    }

    void noFileStartsCode()
    {
        m_game.write("marks.mjs", "import { writeFileSync } from 'node:fs'; writeFileSync('ran', '');");
        m_game.write("asks.csv", "# --adapter marks.mjs --limit 7\nx,y,r\n1,1,1\n");
        m_game.write("asks.gridtune",
                     sceneJson(R"("adapter": "marks.mjs", "objects": [{"shape": "point"}])"));
        VERIFY_CONTAINS(m_game.run({"validate", "asks.csv"}).err, "a file never starts code");
        QCOMPARE(m_game.run({"validate", "asks.gridtune"}).status, 0);
        QVERIFY(!std::filesystem::exists(m_game.path("ran")));
        m_game.run({"validate", "asks.csv", "--adapter", "marks.mjs"});
        QVERIFY(std::filesystem::exists(m_game.path("ran")));
    }
};

GRIDTUNE_TEST(AdapterOptionTest)

} // namespace gridtune::test::cli_adapter

#include "adapter_test.moc"
