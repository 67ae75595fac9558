#include "core/replay/harness.hpp"
#include "tests/replay/leftovers.hpp"

#include <future>

namespace gridtune::test::replay_safety {
namespace {

using Laps = std::vector<LapResult>;

/// A lap for each value of `n`. It creates the structure, and then inserts one object that finds itself.
ReplayJob jobOf(std::initializer_list<int> values, double limit = HUGE_VAL)
{
    ReplayJob job{.world = {{0, 0, 0}, {9, 9, 0}},
                  .steps = {{0}, {7, 0, 0, 8, 0, 1, 1, 0, 2, 2, 0, 0, 3, 0, 6, 0}}};
    for (const int n : values)
        job.laps.push_back({{{"n", n}}, {{.step = 0, .limit = limit}, {.step = 1, .wantsAnswers = true}}});
    return job;
}

/// "ok", "over" or the cause of the failure, for each lap.
std::string summaryOf(const Result<Laps>& laps)
{
    if (!laps)
        return laps.error().message();
    std::string text;
    for (const LapResult& lap : *laps) {
        text += text.empty() ? "" : " | ";
        if (lap.failure)
            text += lap.failure->cause;
        text += lap.isOverLimit ? "over" : "";
        text += lap.answers == std::vector<FoundIds>{{0, endOfSearch}} ? "ok" : "";
    }
    return text;
}

} // namespace

class SafetyTest : public QObject {
    Q_OBJECT

    Folder m_folder;
    Folder m_temporary;

    Result<std::unique_ptr<Harness>> open(const std::string& text, double timeout = 60,
                                          const std::string& name = "mine.mjs") const
    {
        return openHarness(
            {.name = m_folder.write(name, text), .project = m_folder.path(), .timeout = timeout});
    }

    Result<Laps> play(const std::string& body, const ReplayJob& job, double timeout = 60) const
    {
        return open(adapterThatRuns(body), timeout).and_then([&](const auto& harness) {
            return harness->run(job, {}, {});
        });
    }

private slots:
    void init()
    {
        qputenv("TMPDIR", m_temporary.path().c_str());
        m_folder.write("ids", "");
        m_folder.write("log", "");
    }

    void cleanup() { QCOMPARE(m_temporary.names(), QStringList()); }

    void aFailureEndsOnlyItsSetting()
    {
        const auto laps = play("fs.appendFileSync('log', `${n}`); console.error('chatter');\n"
                               "if (n === 2) throw new Error('two');"
                               "if (n === 3) process.exit(0);"
                               "if (n === 4) process.kill(process.pid, 'SIGSEGV');"
                               "if (n === 5) throw 'five';",
                               jobOf({1, 2, 1, 3, 2, 4, 5, 6}));
        QCOMPARE(summaryOf(laps),
                 "ok | Error: two | ok | it ended with status 0 before it was done | Error: two | "
                 "it crashed (Segmentation fault) | five | ok");
        QCOMPARE(m_folder.read("log"), "1213456");
        QCOMPARE(m_folder.names(), (QStringList{"ids", "log", "mine.mjs"}));
        const std::string& output = (*laps)[1].failure->output;
        VERIFY_CONTAINS(output, "mine.mjs:4\n");
        VERIFY_CONTAINS(output, "Error: two\n    at create");
        for (const char* noise : {"chatter", "harness.mjs", "node:internal"})
            QVERIFY2(output.find(noise) == std::string::npos, output.c_str());
    }

    void theWarmUpOpensEachProcessUntilItFails()
    {
        const std::string body = "fs.appendFileSync('log', `${n}`); if (n === 2) throw new Error('two');";
        ReplayJob job = jobOf({1, 2, 3});
        job.warmUp = jobOf({9}).laps.front();
        QCOMPARE(summaryOf(play(body, job)), "ok | Error: two | ok");
        QCOMPARE(m_folder.read("log"), "91293");

        m_folder.write("log", "");
        job.warmUp = job.laps[1];
        QCOMPARE(summaryOf(play(body, job)), "ok | Error: two | ok");
        QCOMPARE(m_folder.read("log"), "2123");
    }

    void aHangEndsDespiteEndlessOutput()
    {
        const auto laps =
            play("if (n === 2) {" + std::string(startsAGrandchild) +
                     "for (const text = 'x'.repeat(50000);;) console.log(text), console.error(text); }",
                 jobOf({2, 1}), 4);
        QCOMPARE(summaryOf(laps), "it was stopped after 4 s, with a frame unfinished | ok");
        QTRY_COMPARE_WITH_TIMEOUT(countAlive(m_folder.read("ids")), 0, patience);
    }

    void anErrorAfterMuchOutputIsShort()
    {
        const auto laps = play("for (let i = 0; i < 20000; i++) console.error('\\x1b[31m' + i); "
                               "throw new Error('late\\n' + 'y'.repeat(900).concat('\\n').repeat(50));",
                               jobOf({1}));
        QCOMPARE(summaryOf(laps), "Error: late");
        QVERIFY(laps->front().failure->output.size() < 16'000);
    }

    void aPlayThatIsStuckInOneCallIsOverItsLimit()
    {
        ReplayJob job = jobOf({2, 1});
        job.laps[0].plays[0].limit = 1;
        QCOMPARE(summaryOf(play("if (n === 2) for (;;);", job)), "over | ok");
    }

    void runawayMemoryIsStopped()
    {
        QCOMPARE(
            summaryOf(play("if (n === 2) for (let i = 0; i < 100; i++) all.push(Buffer.alloc(1 << 25, 1));",
                           jobOf({2, 1}))),
            "it went over the limit of 2,048 MiB of memory | ok");
    }

    void aGrandchildDoesNotOutliveAGoodRun()
    {
        QCOMPARE(summaryOf(play(std::string(startsAGrandchild) + "setInterval(() => {}, 1000);", jobOf({1}))),
                 "ok");
        QTRY_COMPARE_WITH_TIMEOUT(countAlive(m_folder.read("ids")), 0, patience);
    }

    void aStopEndsTheRun()
    {
        const auto harness = open(adapterThatRuns(std::string(startsAGrandchild) + "for (;;);"), 600);
        std::stop_source source;
        const auto stopOnceStarted = [&](double) {
            if (!m_folder.read("ids").empty())
                source.request_stop();
        };
        QCOMPARE(errorOf((*harness)->run(jobOf({1}), stopOnceStarted, source.get_token())),
                 "the work was cancelled");
        QTRY_COMPARE_WITH_TIMEOUT(countAlive(m_folder.read("ids")), 0, patience);
        QCOMPARE(errorOf(openHarness({m_folder.path("mine.mjs")}, source.get_token())),
                 "the work was cancelled");
    }

    void threadsShareAHarness()
    {
        const auto harness = open(adapterThatRuns("if (n > 1) throw new Error(`${n}`);"));
        std::vector<std::future<std::string>> summaries;
        for (const int n : {2, 3, 4})
            summaries.push_back(std::async(
                std::launch::async, [&, n] { return summaryOf((*harness)->run(jobOf({n, 1}), {}, {})); }));
        for (const int n : {2, 3, 4})
            QCOMPARE(summaries[n - 2].get(), "Error: " + std::to_string(n) + " | ok");
    }

    void progressRisesToTheEnd()
    {
        std::vector<double> shares;
        const auto harness = open(adapterThatRuns("if (n === 2) throw 2;"));
        QVERIFY((*harness)->run(jobOf({1, 2, 3, 2}), [&](double share) { shares.push_back(share); }, {}));
        QVERIFY(std::ranges::is_sorted(shares));
        QCOMPARE(shares.back(), 1.0);
    }

    void anAdapterThatNoLongerLoadsFailsTheCall()
    {
        const auto harness = open(adapterThatRuns(""));
        m_folder.write("mine.mjs", "\nlet let");
        const std::string message = errorOf((*harness)->run(jobOf({1}), {}, {}));
        QVERIFY2(message.starts_with(m_folder.path("mine.mjs") + ": SyntaxError: "), message.c_str());
        VERIFY_CONTAINS(message, "mine.mjs:2\nlet let\n");
        VERIFY_CONTAINS(errorOf(open("for (;;);", 0.3)), "stopped after 0.3 s, with its loading unfinished");
    }

    void pathsAndValuesStayText()
    {
        const std::string name = "-a b 'c' \"d\" $(touch ran) `e`;\n é世 %20#?";
        const std::string word = "- 'c' \"d\" $(touch ran) \\ é世";
        const Folder outer;
        std::filesystem::create_directories(outer.path(name + "/tmp"));
        qputenv("TMPDIR", outer.path(name + "/tmp").c_str());
        const std::string text =
            adapterThatRuns("fs.writeFileSync('log', JSON.stringify(setting));",
                            "'é $x': { value: 'a' }, size: { value: 'auto' }, on: { value: false }");
        const auto harness = openHarness({outer.write(name + '/' + name + ".mjs", text), outer.path(name)});
        QVERIFY2(harness, errorOf(harness).c_str());
        ReplayJob job = jobOf({1});
        job.laps[0].setting = {{"é $x", word}, {"size", 16}, {"on", "true"}, {"upkeep", "update"}};
        QCOMPARE(summaryOf((*harness)->run(job, {}, {})), "ok");
        QCOMPARE(outer.read(name + "/log"),
                 "{\"n\":1,\"é $x\":\"- 'c' \\\"d\\\" $(touch ran) \\\\ é世\",\"size\":\"16\",\"on\":true}");
        QVERIFY(!std::filesystem::exists(outer.path(name + "/ran")));
    }

    /// Godot prints each error and carries on, so that the lap seems to end well.
    void godotsErrorsGoToTheirLapAndPlay()
    {
        const auto harness =
            open("const PARAMETERS = {\"n\": {\"value\": 1}}\nvar n\nvar all = []\n"
                 "func _init(setting, _world):\n\tn = setting.n\n"
                 "func insert(object):\n\tall.append(object)\n\tif n == 2:\n\t\tall[5].x = 1\n"
                 "func query(_area):\n\treturn all\n",
                 60, "mine.gd");
        QVERIFY2(harness, errorOf(harness).c_str());
        const auto laps = (*harness)->run(jobOf({1, 2, 3, 4}), {}, {});
        QVERIFY2(laps && (*laps)[1].failure, summaryOf(laps).c_str());
        const CodeFailure& failure = *(*laps)[1].failure;
        QCOMPARE(summaryOf(laps), "ok | " + failure.cause + " | ok | ok");
        QCOMPARE((*laps)[1].milliseconds.size(), 1U);
        VERIFY_CONTAINS(failure.cause, "Invalid ");
        VERIFY_CONTAINS(failure.output, "mine.gd:9");
    }

    void aCompilerIsSupervisedToo()
    {
        const auto compileWith = [&](const std::string& script, const std::stop_token& stop) {
            const std::string compiler = m_folder.write("compiler", "#!/bin/sh\n" + script);
            std::filesystem::permissions(compiler, std::filesystem::perms::owner_all);
            return errorOf(openHarness({m_folder.write("mine.cpp", ""), m_folder.path(), compiler}, stop));
        };
        const std::string message = compileWith("echo first; seq 1000000 >&2; exit 1", {});
        VERIFY_CONTAINS(message, "mine.cpp: it does not compile with compiler\nfirst\n1\n2\n");
        QVERIFY(message.size() < 1000);

        std::stop_source source;
        auto outcome = std::async(std::launch::async, compileWith,
                                  "touch $TMPDIR/litter; sleep 600 & echo $$ $! | tr -d '\\n' > ids; wait",
                                  source.get_token());
        const bool hasStarted = QTest::qWaitFor([&] { return !m_folder.read("ids").empty(); }, patience);
        source.request_stop();
        QVERIFY(hasStarted);
        QCOMPARE(outcome.get(), "the work was cancelled");
        QTRY_COMPARE_WITH_TIMEOUT(countAlive(m_folder.read("ids")), 0, patience);
    }

    void mistakesBeforeAnythingRuns()
    {
        const std::string good = m_folder.write("mine.mjs", adapterThatRuns(""));
        std::filesystem::create_directory(m_folder.path("folder.lua"));
        for (const auto& [source, message] : std::vector<std::pair<AdapterSource, std::string>>{
                 {{"tree.JS"}, "tree.JS: a JavaScript adapter is an ES module, so name it .mjs"},
                 {{"tree.ts"}, "compile your code"},
                 {{"tree.py"},
                  "cannot run \".py\" files; an adapter is a file that ends in one of: .mjs (Java"},
                 {{"kdbush"}, "one of: quadtree-js, quadtree-ts, js-quadtree, rbush, flatbush"},
                 {{"absent.LUA"}, "absent.LUA: there is no such file"},
                 {{m_folder.path()}, "this is a folder"},
                 {{m_folder.path("folder.lua")}, "this is a folder"},
                 {{good, "absent"}, "there is no project folder \"absent\""},
                 {{good, {}, "absent"}, "the runtime \"absent\" is not found; JavaScript needs Node.js"},
                 {{good, {}, good}, "may not be run"},
                 {{good, {}, "true"}, "it ended with status 0 before it was done"}})
            VERIFY_CONTAINS(errorOf(openHarness(source)), message);

        const QByteArray path = qgetenv("PATH");
        qputenv("PATH", m_temporary.path().c_str());
        const std::string withoutNode = errorOf(openHarness({good}));
        qputenv("PATH", path);
        VERIFY_CONTAINS(withoutNode, "install Node.js");
        qputenv("TMPDIR", m_folder.path("absent").c_str());
        VERIFY_CONTAINS(errorOf(openHarness({good})), "TMPDIR can name another folder");
    }
};

GRIDTUNE_TEST(SafetyTest)

} // namespace gridtune::test::replay_safety

#include "safety_test.moc"
