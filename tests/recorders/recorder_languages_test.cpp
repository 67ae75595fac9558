#include "core/base/random.hpp"
#include "tests/recorders/script.hpp"
#include "tests/recorders/stage.hpp"

#include <cmath>

namespace gridtune::test::recorder_languages {
namespace {

struct Toolchain {
    const char* name;
    const char* command;
    const char* inGerman; ///< What its game prints only if the German locale is in effect.
    bool has3d;
    bool throws; ///< Otherwise it logs a failure, and closing returns false.
};

constexpr std::array toolchains{
    Toolchain{"g++", "./game-gcc", "1,5", true, false},
    Toolchain{"clang++", "./game-clang", "1,5", true, false},
    Toolchain{"Mono", "mono game.exe", "1,5", true, true},
    Toolchain{"Godot 3", "godot3-server -s game.gd", "de_DE", true, false},
    Toolchain{"Lua 5.1", "lua5.1 game.lua", "1,5", false, true},
    Toolchain{"Lua 5.4", "lua5.4 game.lua", "1,5", false, true},
    Toolchain{"LuaJIT", "luajit game.lua", "de_DE", false, true},
    Toolchain{"LOVE", "love .", "de_DE", false, true},
    Toolchain{"Node.js", "node game.mjs", "1,5", false, false},
    Toolchain{"Node.js as before 20.16", "node game.mjs old", "1,5", false, false},
};

const Toolchain& toolchain()
{
    QFETCH_GLOBAL(std::size_t, index);
    return toolchains.at(index);
}

/// With every bit in use, and of any size that gridtune takes.
double randomSize(Random& random)
{
    const int exponent = random.below(8) == 0 ? -900 : static_cast<int>(random.below(60)) - 24;
    return std::ldexp(random.between(1, 2), exponent);
}

/// Of floats, as Godot's vectors are.
Point randomPoint(Random& random, int dimensions, double min = -1)
{
    const int exponent = static_cast<int>(random.below(50)) - 20;
    Point point;
    for (int axis = 0; axis < dimensions; ++axis)
        point[axis] = static_cast<float>(std::ldexp(random.between(min, 1), exponent));
    return point;
}

Script randomCalls(int dimensions)
{
    const auto ball = dimensions == 2 ? &Script::circle : &Script::sphere;
    const auto box = dimensions == 2 ? &Script::box : &Script::box3;
    Random random(7);
    Script script;
    for (int frame = 0; frame < 20; ++frame) {
        script.endFrame();
        script.numbered(-1'234'567);
        for (int i = 0; i < 100; ++i) {
            const Point center = randomPoint(random, dimensions);
            (script.*ball)("ball" + std::to_string(i), "balls", center, randomSize(random));
            (script.*box)("box" + std::to_string(i), "", center, randomPoint(random, dimensions, 0));
        }
    }
    script.close();
    return script;
}

/// Four objects on a line along x. The first two touch, and so do the passive ones.
Script everyKindOfRow(bool is3d)
{
    Script script;
    const auto call = [&](const char* flat, const char* solid, const char* id, const char* layer,
                          const std::vector<Point>& points, std::vector<double> rest = {}) {
        std::vector<double> numbers;
        for (const Point point : points) {
            for (int axis = 0; axis < (is3d ? 3 : 2); ++axis)
                numbers.push_back(point[axis]);
        }
        numbers.insert(numbers.end(), rest.begin(), rest.end());
        script.call(is3d ? solid : flat, id, layer, numbers);
    };
    call("circle", "sphere", "hero", "player", {{0, 50, 7}}, {2});
    call("box", "box3", "bat", "", {{2, 50, 7}, {2, 2, 2}});
    call("passiveBox", "passiveBox3", "wall", "level", {{20, 50, 7}, {4, 10, 6}});
    call("passiveCircle", "passiveSphere", "rock", "level", {{23, 50, 7}}, {2});
    call("queryPoint", "queryPoint3", "bat", "mouse", {{19, 54, 9}});
    call("queryCircle", "querySphere", "hero", "player", {{0, 50, 7}}, {1.5});
    call("queryBox", "queryBox3", "bat", "view", {{24, 58, 7}, {1, 14, 3}});
    call("queryRay", "queryRay3", "bat", "sight", {{10, 50, 7}, {30, 50, 7}});
    call("queryFirstHit", "queryFirstHit3", "hero", "shots", {{-10, 50, 7}, {30, 50, 7}});
    call("queryNearest", "queryNearest3", "", "", {{11, 50, 7}}, {2, 0x1p127});
    call("queryNearest", "queryNearest3", "hero", "player", {{11, 50, 7}}, {3, 7.5});
    return script;
}

constexpr std::string_view everyKindsResults = "frame,query,id,distance\n"
                                               "0,0,wall,0\n"
                                               "0,1,bat,0\n"
                                               "0,2,rock,0\n"
                                               "0,3,wall,8\n0,3,rock,11\n"
                                               "0,4,bat,11\n"
                                               "0,5,wall,7\n0,5,bat,8\n"
                                               "0,6,wall,7\n";

/// An empty frame follows each.
Script withFrames(Script script, int frames)
{
    for (int frame = 0; frame < frames; ++frame) {
        for (int id = 0; id < 10; ++id)
            script.numbered(id);
        script.endFrame();
        script.endFrame();
    }
    return script;
}

Script closed(Script script)
{
    script.close();
    return script;
}

/// Where two listings part, since they are too long to show.
std::string differenceOf(const std::string& actual, const std::string& expected)
{
    if (actual == expected)
        return {};
    const std::size_t at = std::ranges::mismatch(actual, expected).in1 - actual.begin();
    const std::size_t from = at - std::min<std::size_t>(at, 50);
    return actual.substr(from, 110) + " INSTEAD OF " + expected.substr(from, 110);
}

} // namespace

class LanguagesTest : public QObject {
    Q_OBJECT

    /// `prelude` comes before the toolchain's command, in the same shell.
    Outcome play(const Script& script, const std::string& prelude = {}) const
    {
        std::filesystem::remove(m_stage.path("recording.csv"));
        m_stage.write("script.txt", script.text());
        return m_stage.run(prelude + "exec " + toolchain().command);
    }

    static void verifyOneReport(const Outcome& outcome, const QString& path)
    {
        QCOMPARE(outcome.status, 0);
        const QStringList lines = QString::fromStdString(outcome.err).split('\n');
        const QStringList reports = lines.filter(toolchain().throws ? "caught " : "gridtune: cannot write ");
        QVERIFY2(reports.size() == 1 && reports[0].contains(path), outcome.err.c_str());
        if (!toolchain().throws)
            VERIFY_CONTAINS(outcome.out, "failed");
    }

    Stage m_stage;

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<std::size_t>("index");
        for (std::size_t index = 0; index < toolchains.size(); ++index)
            QTest::newRow(toolchains.at(index).name) << index;
    }

    void initTestCase()
    {
        const std::string flags = " -std=c++17 -fno-exceptions -fno-rtti -Wall -Wextra -Wpedantic "
                                  "-Wconversion -Wshadow -Werror game.cpp -o ";
        for (const std::string& command : std::vector<std::string>{
                 "g++" + flags + "game-gcc", "clang++-19" + flags + "game-clang",
                 "mcs -langversion:6 -warn:4 -warnaserror -out:game.exe Game.cs GridtuneRecorder.cs",
                 "localedef --inputfile de_DE --charmap UTF-8 ./de_DE.UTF-8"}) {
            const Outcome outcome = m_stage.run(command);
            QVERIFY2(outcome.status == 0, (command + ": " + outcome.out + outcome.err).c_str());
        }
    }

    void numbersReadBackExactly()
    {
        const Script script = randomCalls(2);
        VERIFY_CONTAINS(play(script).out, "closed");
        QCOMPARE(differenceOf(m_stage.listing(), script.listing()), "");
    }

    void spheresAndBoxesIn3d()
    {
        if (!toolchain().has3d)
            QSKIP("this recorder is 2D");
        const Script script = randomCalls(3);
        play(script);
        QCOMPARE(differenceOf(m_stage.listing({.import = {.is3d = true}}), script.listing()), "");
    }

    void writesEveryKindOfRow()
    {
        Script script = everyKindOfRow(false);
        script.call("queryWithDefaults", {}, {}, {4, 50});
        play(closed(script));
        QCOMPARE(m_stage.listing(), "0 <hero> <player> (0 50 0) radius 2\n"
                                    "0 <bat> <default> (1 49 0) to (3 51 0)\n"
                                    "0 <wall> <level> passive (18 45 0) to (22 55 0)\n"
                                    "0 <rock> <level> passive (23 50 0) radius 2\n"
                                    "0 <bat> <mouse> overlap (19 54 0) radius 0\n"
                                    "0 <hero> <player> overlap (0 50 0) radius 1.5\n"
                                    "0 <bat> <view> overlap (23.5 51 0) to (24.5 65 0)\n"
                                    "0 <bat> <sight> ray (10 50 0) to (30 50 0)\n"
                                    "0 <hero> <shots> first (-10 50 0) to (30 50 0)\n"
                                    "0 <> <default> nearest 2 to (11 50 0) within inf\n"
                                    "0 <hero> <player> nearest 3 to (11 50 0) within 7.5\n"
                                    "0 <> <default> nearest 1 to (4 50 0) within inf\n");
        QCOMPARE(m_stage.gridtune("queries"), std::string(everyKindsResults) + "0,7,bat,1\n");
        QCOMPARE(m_stage.gridtune("pairs"), "frame,a,b\n0,hero,bat\n");
    }

    void writesEveryKindOfRowIn3d()
    {
        if (!toolchain().has3d)
            QSKIP("this recorder is 2D");
        play(closed(everyKindOfRow(true)));
        QCOMPARE(m_stage.listing({.import = {.is3d = true}}),
                 "0 <hero> <player> (0 50 7) radius 2\n"
                 "0 <bat> <default> (1 49 6) to (3 51 8)\n"
                 "0 <wall> <level> passive (18 45 4) to (22 55 10)\n"
                 "0 <rock> <level> passive (23 50 7) radius 2\n"
                 "0 <bat> <mouse> overlap (19 54 9) radius 0\n"
                 "0 <hero> <player> overlap (0 50 7) radius 1.5\n"
                 "0 <bat> <view> overlap (23.5 51 5.5) to (24.5 65 8.5)\n"
                 "0 <bat> <sight> ray (10 50 7) to (30 50 7)\n"
                 "0 <hero> <shots> first (-10 50 7) to (30 50 7)\n"
                 "0 <> <default> nearest 2 to (11 50 7) within inf\n"
                 "0 <hero> <player> nearest 3 to (11 50 7) within 7.5\n");
        QCOMPARE(m_stage.gridtune("queries", {"--3d"}), std::string(everyKindsResults));
    }

    void aDecimalCommaChangesNoByte()
    {
        const Script script = randomCalls(2);
        QVERIFY(!lackOf(play(script).out, toolchain().inGerman).empty());
        const std::string plain = m_stage.read("recording.csv");

        const Outcome german = play(script, "export LOCPATH=\"$PWD\" LANG=de_DE.UTF-8 LC_ALL=de_DE.UTF-8; ");
        VERIFY_CONTAINS(german.out, toolchain().inGerman);
        QCOMPARE(differenceOf(m_stage.read("recording.csv"), plain), "");
        QCOMPARE(differenceOf(m_stage.listing(), script.listing()), "");
    }

    void awkwardNamesReadBack()
    {
        Script script;
        for (const char* name :
             {"a,b",  "\"ä\" \"", "a\nb", "a\n#b", "#a",  "//a", " a ",    " ",     "\ta",   "a;b|c",
              "=1+1", "+a",       "@a",   "-a",    "-",   "-5",  "-1,5",   "-1e3",  "-1-2",  "'",
              "'a",   "'=a",      "''+a", "'-a",   "'-5", "007", "%s {0}", "größe", "敵 😀", "\\n"})
            // An id keeps the spaces around it, and a layer would not.
            script.circle(name, QByteArray(name).trimmed().toStdString(), {1, 2}, 3);
        play(closed(script));
        QCOMPARE(differenceOf(m_stage.listing(), script.listing()), "");
        VERIFY_CONTAINS(m_stage.read("recording.csv"), "'=1+1");
    }

    void aBadNumberIsLeftForGridtuneToName()
    {
        Script script;
        script.numbered(1);
        script.circle("lost", "", {std::nan(""), 0}, 1);
        VERIFY_CONTAINS(play(closed(script)).out, "closed");
        VERIFY_CONTAINS(m_stage.listing(), "recording.csv:3: x: ");
    }

    void stopsAtTheFrameCap()
    {
        const Script byDefault = closed(withFrames(Script(), 1802));
        VERIFY_CONTAINS(play(byDefault).out, "closed");
        QCOMPARE(differenceOf(m_stage.listing(), byDefault.listing(1800)), "");

        const Script chosen = closed(withFrames(Script(3, 1'000'000), 5));
        play(chosen);
        QCOMPARE(differenceOf(m_stage.listing(), chosen.listing(3)), "");
    }

    void stopsAtTheLastFrameThatFits()
    {
        play(closed(withFrames(Script(), 4)));
        const auto fourFrames = static_cast<int>(m_stage.read("recording.csv").size());
        for (const auto& [maxBytes, frames] : {std::pair(fourFrames, 4), {fourFrames - 1, 3}}) {
            const Script script = closed(withFrames(Script(100, maxBytes), 9));
            VERIFY_CONTAINS(play(script).out, "closed");
            QCOMPARE(differenceOf(m_stage.listing(), script.listing(frames)), "");
        }
    }

    void aCrashLeavesTheFinishedFrames()
    {
        Script script = withFrames(Script(), 3);
        script.numbered(1);
        script.crash();
        play(closed(script));
        QCOMPARE(differenceOf(m_stage.listing(), script.listing(3)), "");
    }

    void reportsAFileThatCannotBeOpened()
    {
        verifyOneReport(play(closed(withFrames(Script("absent/recording.csv"), 3))), "absent/recording.csv");
    }

    void reportsAWriteThatFails()
    {
        // As on a full disk, writes fail past 4 KiB.
        const Outcome outcome = play(closed(withFrames(Script(), 100)), "trap '' XFSZ; ulimit -f 8; ");
        QCOMPARE(m_stage.read("recording.csv").size(), 4096U);
        verifyOneReport(outcome, "recording.csv");
    }
};

GRIDTUNE_TEST(LanguagesTest)

} // namespace gridtune::test::recorder_languages

#include "recorder_languages_test.moc"
