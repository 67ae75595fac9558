#include "tests/support/process.hpp"
#include "tests/support/support.hpp"

#include <csignal>

namespace gridtune::test::cli_outputs {
namespace {

/// A folder with a recording, a scene and a log, in which scripts call the program `gridtune`.
class OutputShell {
public:
    static constexpr std::string_view pairs = "frame,a,b\n0,a,b\n";

    OutputShell()
    {
        folder.write("in.csv", "id,x,y,r\na,1,1,1\nb,2,1,1\n");
        folder.write("level.gridtune", sceneJson());
        folder.write("log", "earlier\n");
    }

    /// `tune` stands for a sweep of one setting, which leaves a file called "ran".
    Outcome run(const std::string& script) const
    {
        const std::string functions =
            "gridtune() { \"$0\" \"$@\"; }\n"
            "tune() { gridtune tune in.csv --depth 3 --depths 3 --limit 5 --limits 5 "
            "--run 'sh -c \"touch ran; echo {depth}\"' \"$@\"; }\n";
        return runTool("sh", {"-c", functions + script, GRIDTUNE_PROGRAM}, folder.path());
    }

    /// Each name, with its text.
    std::string contents() const
    {
        std::string all;
        for (const QString& name : folder.names())
            all += name.toStdString() + ": " + folder.read(name.toStdString()) + '\n';
        return all;
    }

    Folder folder;
};

} // namespace

class OutputsTest : public QObject {
    Q_OBJECT

private slots:
    void aRedirectedFileIsAddedTo_data()
    {
        QTest::addColumn<int>("stream");
        for (const char* name :
             {"-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "/dev/../dev/stdout", "link", "log"})
            QTest::newRow(name) << 1;
        QTest::newRow("/dev/stderr") << 2;
        QTest::newRow("/dev/fd/7") << 7;
    }

    void aRedirectedFileIsAddedTo()
    {
        QFETCH(const int, stream);
        const OutputShell shell;
        const std::string number = std::to_string(stream);
        const std::string command = "gridtune pairs in.csv -o " + std::string(QTest::currentDataTag());
        QCOMPARE(shell.run("ln -s /dev/stdout link; " + command + ' ' + number + ">> log").status, 0);
        QCOMPARE(shell.folder.read("log"), "earlier\n" + std::string(OutputShell::pairs));
        shell.run("{ echo one >&" + number + "; " + command + "; echo two >&" + number + "; } " + number +
                  "> log");
        QCOMPARE(shell.folder.read("log"), "one\n" + std::string(OutputShell::pairs) + "two\n");
        QCOMPARE(shell.folder.names(), (QStringList{"in.csv", "level.gridtune", "link", "log"}));
    }

    void everySubcommandCanWriteToStandardOutput()
    {
        const OutputShell shell;
        const Outcome tuned = shell.run("tune -o -");
        QCOMPARE(tuned.out, shell.run("gridtune export in.csv --depth 3 --limit 5 --to json").out);
        VERIFY_CONTAINS(tuned.out, "\"max_depth\": 3");
        VERIFY_CONTAINS(tuned.err, "Keep your setting");
        VERIFY_CONTAINS(shell.run("gridtune export in.csv --to lua -o -").out, "return {");
        QCOMPARE(shell.run("gridtune convert in.csv -o -").out,
                 "frame,id,layer,xmin,ymin,xmax,ymax\n0,a,default,0,0,2,2\n0,b,default,1,0,3,2\n");
        VERIFY_CONTAINS(shell.run("gridtune render in.csv -o /dev/stdout").out, "</svg>");
        QCOMPARE(shell.folder.names(), (QStringList{"in.csv", "level.gridtune", "log", "ran"}));
    }

    void pipesAndDevicesAreWrittenDirectly()
    {
        const OutputShell shell;
        QCOMPARE(shell.run("mkfifo pipe; cat pipe & gridtune pairs in.csv -o pipe; wait").out,
                 std::string(OutputShell::pairs));
        QVERIFY(std::filesystem::is_fifo(shell.folder.path("pipe")));
        const Outcome full = shell.run("gridtune pairs in.csv > /dev/full");
        QCOMPARE(full.status, 2);
        VERIFY_CONTAINS(full.err, "standard output: cannot be written: No space left");
    }

    void refusalsComeBeforeAnyWork_data()
    {
        QTest::addColumn<QString>("message");
        const auto row = [](const char* command, const char* message) { QTest::newRow(command) << message; };
        row("tune -o level.gridtune", "level.gridtune: a .gridtune file holds a scene");
        row("tune -o NEW.GridTune", "a .gridtune file holds a scene");
        row("tune -o .gridtune", "a .gridtune file holds a scene");
        row("tune -o scene_link.json", "scene_link.json: a .gridtune file holds a scene");
        row("tune -o a.lesson", "a .lesson file holds a lesson");
        row("tune -o config.py", "config.py: a .py file holds Python, but the config is in JSON");
        row("tune -o config.TS", "holds TypeScript");
        row("tune -o config.cpp", "holds C++, but the config is in JSON");
        row("tune -o lua_link.json", "a .lua file holds Lua, but the config is in JSON");
        row("tune -o new.csv", "holds a recording or a table");
        row("tune -o rows.json", "rows.json: this file holds a scene or a recording");
        row("tune -o scene.txt", "scene.txt: this file holds a scene or a recording");
        row("gridtune export in.csv -o level.gridtune", "holds a scene");
        row("gridtune export in.csv --to json -o level.gridtune", "holds a scene");
        row("gridtune export in.csv --to lua -o a.json", "holds JSON, but the config is in Lua");
        row("gridtune export in.csv --to javascript -o a.ts", "such as gridtune_config.mjs");
        row("gridtune export in.csv --to csharp -o A.java", "holds Java, but the config is in C#");
        row("gridtune export absent.csv --to json -o a.py", "holds Python");
        row("gridtune pairs in.csv -o level.gridtune", "holds a scene");
        row("gridtune convert in.csv -o scene_link.csv", "holds a scene");
        row("tune --heat-map scene_link.csv", "holds a scene");
        row("tune -o same.csv --heat-map same.csv", "same.csv: --heat-map: -o writes to this file too");
        row("tune -o ./same.csv --heat-map \"$PWD/same.csv\"", "-o writes to this file too");
        row("tune -o new.json --heat-map json_link.csv", "-o writes to this file too");
        row("tune -o - --heat-map out_link.csv", "-o writes to this file too");
        row("tune --heat-map in.csv", "which writing would destroy");
        row("tune --config config.json --heat-map config_link.csv", "which writing would destroy");
        row("gridtune tune linked.gridtune --heat-map in.csv", "which writing would destroy");
        row("gridtune pairs in.csv -o absent/../in.csv", "which writing would destroy");
        row("gridtune pairs in.csv -o - >> in.csv", "which writing would destroy");
        row("tune --heat-map absent/a.csv", "absent/a.csv: cannot be written: No such file");
        row("tune -o \"$(printf 'caf\\351.json')\"", "cannot be written: its full path is not valid UTF-8");
    }

    void refusalsComeBeforeAnyWork()
    {
        QFETCH(const QString, message);
        const OutputShell shell;
        shell.folder.write("rows.json", R"([{"x": 1, "y": 2}, {"x": 3, "y": 4}])");
        shell.folder.write("scene.txt", sceneJson());
        shell.folder.write("linked.gridtune", sceneJson(R"("recording": {"path": "in.csv"})"));
        QCOMPARE(shell
                     .run("set -e; gridtune export in.csv -o config.json; ln -s config.json config_link.csv\n"
                          "ln -s level.gridtune scene_link.json; ln -s level.gridtune scene_link.csv\n"
                          "ln -s new.lua lua_link.json; ln -s new.json json_link.csv")
                     .status,
                 0);
        const std::string before = shell.contents();
        const Outcome outcome = shell.run("ln -s /dev/stdout out_link.csv; trap 'rm out_link.csv' EXIT; " +
                                          std::string(QTest::currentDataTag()));
        QCOMPARE(outcome.status, 2);
        VERIFY_CONTAINS(outcome.err, message.toStdString());
        QCOMPARE(outcome.out, "");
        QCOMPARE(shell.contents(), before);
    }

    void aConfigMayHaveItsOwnLanguagesNameOrANeutralOne()
    {
        const OutputShell shell;
        for (const auto& [format, name] : {std::pair<std::string, std::string>("json", "a.json"),
                                           {"json", "a.txt"},
                                           {"json", "log"},
                                           {"cpp", "a.cpp"},
                                           {"cpp", "a.H"},
                                           {"csharp", "a.cfg"},
                                           {"gdscript", "a.gd"},
                                           {"javascript", "a.js"},
                                           {"lua", "a.lua.txt"}}) {
            const std::string command = "gridtune export in.csv --target enclosing --to " + format;
            const std::string toFile = std::string(command).append(" -o ").append(name);
            // The second replaces the first.
            QCOMPARE(shell.run(toFile + " --depth 1").err, "");
            QCOMPARE(shell.run(toFile).err, "");
            QCOMPARE(shell.folder.read(name), shell.run(command).out);
        }
        QCOMPARE(shell.run("tune -o tuned.cfg").status, 0);
        VERIFY_CONTAINS(shell.folder.read("tuned.cfg"), "\"cell_limit\": 5");
    }

    void aClosedPipeCostsNoFile()
    {
        const OutputShell shell;
        // Descriptor 4 is a pipe whose reader has gone. The points have no size, which draws a warning.
        const Outcome outcome = shell.run("printf 'x,y\\n1,1\\n2,2\\n' > in.csv\n"
                                          "mkfifo pipe; exec 3<> pipe 4> pipe 3<&-; rm pipe\n"
                                          "tune -o tuned.json --heat-map heat.csv >&4 2>&4; echo $?\n"
                                          "gridtune stats in.csv >&4 2> log; echo $?");
        const std::string status = std::to_string(128 + SIGPIPE) + '\n';
        QCOMPARE(outcome.out, status + status);
        VERIFY_CONTAINS(shell.folder.read("tuned.json"), "\"max_depth\": 3");
        QVERIFY(!shell.folder.read("heat.csv").empty());
        QCOMPARE(shell.folder.read("log").find("cannot be written"), std::string::npos);
        QCOMPARE(shell.folder.names(),
                 (QStringList{"heat.csv", "in.csv", "level.gridtune", "log", "ran", "tuned.json"}));
    }
};

GRIDTUNE_TEST(OutputsTest)

} // namespace gridtune::test::cli_outputs

#include "outputs_test.moc"
