#include "core/base/random.hpp"
#include "core/replay/result_reader.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::replay_result_file {
namespace {

/// A file in which these lines follow the loading.
std::string afterReady(const std::string& lines)
{
    return "runtime Node.js 20\nready\n" + lines;
}

/// Two laps. Each has a play without answers, and then one with them that may be repeated.
struct Reading {
    Lap lap{.plays = {{}, {.limit = 5, .wantsAnswers = true}}, .repeatFrom = 1, .leastMilliseconds = 2};
    std::array<const Lap*, 2> laps{&lap, &lap};
    ResultReader reader{laps};
};

std::string refusalOf(const std::string& text)
{
    return errorOf(Reading().reader.read(text));
}

std::string refusalOfDeclaration(const std::string& lines)
{
    return refusalOf("runtime Lua\n" + lines + "ready\n");
}

constexpr std::string_view wholeFile =
    "runtime Node.js 20\nready\n"
    "played 1.5\nplayed 2e-3\nfound 3 0 -1 -1\nplayed 4\nfound\ndone remove ray\n"
    "played 1\r\nover\ndone\n";

} // namespace

class ResultFileTest : public QObject {
    Q_OBJECT

private slots:
    void theFileMayArriveInAnyPieces()
    {
        for (std::size_t size = 1; size <= wholeFile.size(); ++size) {
            Reading reading;
            for (std::size_t at = 0; at < wholeFile.size(); at += size)
                QVERIFY(reading.reader.read(wholeFile.substr(at, size)));
            QVERIFY(reading.reader.isComplete());
            const std::vector<LapResult> laps = reading.reader.takeResults();
            QCOMPARE(laps.size(), 2U);
            QCOMPARE(laps[0].milliseconds, (std::vector{1.5, 0.002, 4.0}));
            QCOMPARE(laps[0].answers, (std::vector<FoundIds>{{3, 0, -1, -1}, {}}));
            QVERIFY(laps[0].calls.remove && laps[0].calls.ray && !laps[0].calls.move && !laps[0].isOverLimit);
            QCOMPARE(laps[1].milliseconds, std::vector{1.0});
            QVERIFY(laps[1].isOverLimit && !laps[1].calls.remove);
        }
    }

    void aLineThatIsCutShortDoesNotCount()
    {
        for (const char* end : {"played 2", "played 2\n", "played 2\nfound 3 -1"}) {
            Reading reading;
            QVERIFY(reading.reader.read(afterReady("played 1\n") + end));
            QVERIFY(!reading.reader.isComplete());
            QCOMPARE(reading.reader.lapsPlayed(), 0.5);
            const std::vector<LapResult> laps = reading.reader.takeResults();
            QCOMPARE(laps.size(), 1U);
            QCOMPARE(laps[0].milliseconds, std::vector{1.0});
            QVERIFY(laps[0].answers.empty());
        }
    }

    void garbledLinesAreRefused()
    {
        for (const char* lines :
             {"\n", "ready\n", "played\n", "played 1x\n", "played nan\n", "found -1\n", "done\n",
              "over\nplayed 1\n", "played 1\nplayed 1\ndone\n", "over\ndone\nover\ndone\ndone\n"})
            VERIFY_CONTAINS(refusalOf(afterReady(lines)), "makes no sense");
        for (const char* ids : {"1", "x -1", "1.5 -1", "-2 -1", "1-1", "99999999999 -1"})
            VERIFY_CONTAINS(refusalOf(afterReady("played 1\nplayed 1\nfound ") + ids + '\n'),
                            "neither an object nor an id");
        VERIFY_CONTAINS(refusalOf(afterReady(std::string(2 << 20, 'x'))), "without an end");
        VERIFY_CONTAINS(refusalOf("ready\n"), "did not name its runtime");
    }

    void damageNeverGivesMoreAnswersThanPlays()
    {
        Random random(1);
        for (int round = 0; round < 2000; ++round) {
            std::string text(wholeFile);
            const auto anywhere = [&] { return random.below(static_cast<std::uint32_t>(text.size())); };
            const std::string piece = text.substr(anywhere(), round % 12);
            text.insert(anywhere(), piece);
            text.erase(anywhere(), round % 7);
            Reading reading;
            std::ignore = reading.reader.read(text);
            const std::vector<LapResult> laps = reading.reader.takeResults();
            QVERIFY(laps.size() <= 2);
            for (const LapResult& lap : laps)
                QCOMPARE(lap.answers.size(), std::max<std::size_t>(lap.milliseconds.size(), 1) - 1);
        }
    }

    void aDeclarationKeepsItsOrderWithoutRepeats()
    {
        Reading reading;
        QVERIFY(reading.reader.read("runtime Lua 5.4\nparameter cell size\nvalue number 4.0\nsweep number 8\n"
                                    "sweep number 0\nsweep number 8.0\nsweep number -0\nsweep word an = b\n"
                                    "parameter loose\nvalue flag false\nsweep flag true\nready\n"));
        const auto& [runtime, parameters] = *reading.reader.declaration();
        QCOMPARE(runtime, "Lua 5.4");
        QCOMPARE(parameters.size(), 2U);
        QCOMPARE(parameters[0].name, "cell size");
        QVERIFY(parameters[0].value == 4 && !parameters[0].isFlag);
        QVERIFY(parameters[0].sweep == (std::vector<ParameterValue>{8, 0, "an = b"}));
        QVERIFY(parameters[1].value == "false" && parameters[1].isFlag);
    }

    void aBadDeclarationNamesItsParameter()
    {
        for (const auto& [lines, cause] : std::vector<std::pair<std::string, std::string>>{
                 {"", "has no value"},
                 {"sweep number 1\n", "has no value"},
                 {"parameter other\nvalue number 1\n", "has no value"},
                 {"value number inf\n", "has the value \"inf\", which is not a finite number"},
                 {"value number 1\nsweep number NaN\n", "has the value \"NaN\""},
                 {"value table x\n", "has a value that is not a number, a text or a boolean"},
                 {"value word one\ntwo\n", "has a line break"},
                 {"value word \xff\n",
                  "has the value \"\xef\xbf\xbd\", which is not one line of plain UTF-8"},
                 {"value flag true\nsweep number 1\n", "mixes booleans with other values"}})
            VERIFY_CONTAINS(refusalOfDeclaration("parameter n\n" + lines), "the parameter \"n\" " + cause);
        VERIFY_CONTAINS(refusalOfDeclaration("parameter  \nvalue number 1\n"), "an empty name");
        VERIFY_CONTAINS(refusalOfDeclaration("parameter a\x1b\nvalue number 1\n"), "no control characters");
        VERIFY_CONTAINS(refusalOfDeclaration("parameter é\nvalue number 1\nparameter É\nvalue number 1\n"),
                        "\"É\" is declared twice");
    }
};

GRIDTUNE_TEST(ResultFileTest)

} // namespace gridtune::test::replay_result_file

#include "result_file_test.moc"
