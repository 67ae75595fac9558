#include "core/replay/error_stream.hpp"
#include "core/replay/harness.hpp"
#include "core/replay/printed_error.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::replay_printed_errors {
namespace {

constexpr const char* scratch = "/tmp/a b/gridtune-x";

} // namespace

class PrintedErrorsTest : public QObject {
    Q_OBJECT

private slots:
    void theLastErrorIsFoundInEachRuntime()
    {
        struct Sample {
            std::string printed;
            std::string cause;
            std::string output;
        };
        for (const auto& [printed, cause, output] : std::vector<Sample>{
                 {"file:///tmp/a%20b/gridtune-x/rbush.mjs:5\n a.x;\n   ^\n\nOops: no\n    at f "
                  "(file:///g/t.js:5:1)\n"
                  "    at file:///tmp/a%20b/gridtune-x/harness.mjs:9:3\n    at async run "
                  "(node:internal/main:1:2)\n\n"
                  "Node.js v20.1.0\n",
                  "Oops: no", "rbush.mjs:5\n a.x;\n   ^\n\nOops: no\n    at f (file:///g/t.js:5:1)"},
                 {"/usr/bin/lua5.4: /g/lua: x/a.lua:2: two\nstack traceback:\n\t/g/a.lua:2: in "
                  "f\n\t/g/a.lua:2: in f\n"
                  "\t...b/gridtune-x/harness.lua:9: in main chunk\n\t[C]: in ?\n",
                  "/g/lua: x/a.lua:2: two", "/g/lua: x/a.lua:2: two\nstack traceback:\n\t/g/a.lua:2: in f"},
                 {"\nUnhandled Exception:\nSystem.Exception: one\n  at A.F () in /g/a.cs:8\n"
                  "[ERROR] FATAL UNHANDLED EXCEPTION: System.Exception: one\n  at A.F () in /g/a.cs:8\n",
                  "System.Exception: one", "System.Exception: one\n  at A.F () in /g/a.cs:8"},
                 {"Unhandled exception. System.Exception: one\r\n", "System.Exception: one",
                  "Unhandled exception. System.Exception: one"},
                 {"terminate called after throwing an instance of 'E'\n  what():  one\n", "one",
                  "terminate called after throwing an instance of 'E'\n  what():  one"},
                 {"\x1b[31mError: \xff\a\x1b[0m\n", "Error: \xef\xbf\xbd", "Error: \xef\xbf\xbd"}}) {
            const CodeFailure failure = lastErrorIn("Error: only a log\n" + printed, scratch);
            QCOMPARE(failure.cause, cause);
            QCOMPARE(failure.output, output);
        }
    }

    void textThatNamesNoErrorIsKept()
    {
        const CodeFailure failure = lastErrorIn("\nfree(): invalid pointer\n", scratch);
        QCOMPARE(failure.cause, "");
        QCOMPARE(failure.output, "free(): invalid pointer");
    }

    void aCompilersFirstLinesAreKept()
    {
        std::string printed;
        for (int line = 0; line < 1000; ++line)
            printed += "/tmp/a b/gridtune-x/harness.cpp:" + std::to_string(line) + '\n';
        const std::string report = firstLinesOf(printed, scratch);
        QVERIFY(report.starts_with("harness.cpp:0\nharness.cpp:1\n"));
        QVERIFY(report.ends_with("harness.cpp:29\n..."));
    }

    void aMessageDoesNotRepeatItsCause()
    {
        QCOMPARE(gridtune::errorOf({"E: x", "E: x\n at f"}, "a.mjs").message(), "a.mjs: E: x\n at f");
        QCOMPARE(gridtune::errorOf({"E: x", "E: x"}, "a.mjs").message(), "a.mjs: E: x");
        QCOMPARE(gridtune::errorOf({"it crashed", " at f"}, "a.cpp").message(), "a.cpp: it crashed\n at f");
    }

    void theFirstMarkIsPlacedInAnyPieces()
    {
        const std::string printed =
            "gridtune: next lap\ngridtune: next play\nchatter\ngridtune: next lap\n"
            "gridtune: next play\ngridtune: next play\nSCRIPT ERROR: first\n   At: a.gd:7\n"
            "SCRIPT ERROR: second\n   At: a.gd:9\ngridtune: next lap\n";
        for (std::size_t size = 1; size <= printed.size(); ++size) {
            ErrorStream stream("SCRIPT ERROR");
            for (std::size_t at = 0; at < printed.size(); at += size)
                stream.read(std::string_view(printed).substr(at, size));
            QVERIFY(stream.markedAt());
            QCOMPARE(stream.markedAt()->lapsBegun, 2U);
            QCOMPARE(stream.markedAt()->playsBegun, 2U);
            QCOMPARE(stream.text(), "SCRIPT ERROR: first\n   At: a.gd:7\n");
        }
    }

    void endlessOutputIsNotKept()
    {
        for (const char* mark : {"", "SCRIPT ERROR"}) {
            ErrorStream stream(mark);
            for (int piece = 0; piece < 100; ++piece)
                stream.read(std::string(50'000, 'x') + (piece < 50 ? "\n" : ""));
            QVERIFY(stream.text().size() < 500'000);
        }
    }
};

GRIDTUNE_TEST(PrintedErrorsTest)

} // namespace gridtune::test::replay_printed_errors

#include "printed_errors_test.moc"
