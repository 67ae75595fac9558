#include "core/formats/recording/column_roles.hpp"
#include "core/formats/text/field.hpp"
#include "tests/support/recordings.hpp"

#include <fmt/format.h>

#include <set>

namespace gridtune::test::core_recording {
namespace {

std::string utf16(const QString& text)
{
    const QString whole = QChar(0xFEFF) + text;
    std::string bytes;
    for (const QChar unit : whole)
        bytes += {static_cast<char>(unit.cell()), static_cast<char>(unit.row())};
    return bytes;
}

void addRow(const char* name, const std::string& text, const std::string& other = {})
{
    QTest::newRow(name) << text << other;
}

} // namespace

class RecordingTest : public QObject {
    Q_OBJECT

private slots:
    void everyFormReadsTheSame_data()
    {
        QTest::addColumn<std::string>("text");
        QTest::addColumn<std::string>("columns");
        const std::string rows = "3,é,1.5,2,1,2\n4,b,-5,6,2,2\n";
        const std::string clean = "frame,id,x,y,w,h\n" + rows;
        addRow("clean", clean);
        addRow("Windows", "\xEF\xBB\xBF"
                          "frame,id,x,y,w,h\r\n3,é,1.5,2,1,2\r\n4,b,-5,6,2,2");
        addRow("old Mac", "frame,id,x,y,w,h\r3,é,1.5,2,1,2\r4,b,-5,6,2,2\r");
        addRow("UTF-16", utf16(QString::fromStdString(clean)));
        addRow("Windows-1252 in a title and an ignored column",
               "J\xFClich\nframe,id,x,y,w,h,\xB5\n3,é,1.5,2,1,2,\xE9\n4,b,-5,6,2,2,\xE9");
        addRow("German", "frame;id;x;y;w;h\n3;é;1,5;2;1;2\n4;b;-5;6;2;2\n");
        addRow("spaces",
               "# x and y are in metres\n# FR ID x (m) y (m) w h\n 3 é  1.5 2\t1 2\n\n4 b -5 6 2 2 \n");
        addRow("tabs, and spaces in a name",
               "Tick\tEntity\tPos X\tPos Y\tWidth\tHeight\tnote\n3\té\t1.5\t2\t1\t2\t7 8 "
               "9\n4\tb\t-5\t6\t2\t2\t\n");
        addRow("title and empty rows", "Boss wave, take 2\n\n" + clean + ",,,,,\n");
        addRow("quoted and padded",
               "frame , id,x,y,w,h,note\n\"3\" , \"é\",1.5 ,2,1,2,\"a,\"\"b\"\"\nc\"\n4.0,b,-5e0,+6,2,2,\n");
        addRow("any order", "h,w,y,x,id,frame\n2,2,6,-5,b,4\n2,1,2,1.5,é,3\n");
        addRow("corners", "frame,id,xmin,ymin,xmax,ymax\n3,é,1,1,2,3\n4,b,-6,5,-4,7\n");
        addRow("left and top", "frame,id,left,top,w,h\n3,é,1,1,1,2\n4,b,-4,7,-2,-2\n");
        addRow("a box and a circle", "frame,id,x,y,radius,w,h\n3,é,1.5,2,,1,2\n4,b,-5,6,1\n");
        addRow("a list of columns", rows, "frame,id,x,y,w,h");
        addRow("a list over a header", "a b c d e f g h\n3 é 0 1.5 2 1 2 9\n4 b 0 -5 6 2 2 9\n",
               "frame,id,_,x,y,w,h");
        addRow("a title in quotes and brackets", "[Wave 2]\n\"Boss\" fight\n" + clean);
        addRow("a padded title with numbers", "Arena,1280,720,,,\n" + clean);
        addRow("a title that mentions x and y", "Dump of id, x, y, w\n" + clean);
        addRow("a label before the header", "# columns: " + clean);
        addRow("the same with spaces", "# the columns: frame id x y w h\n3 é 1.5 2 1 2\n4 b -5 6 2 2\n");
        addRow("R", "frame,id,x,y,radius,w,h\n3,é,1.5,2,NA,1,2\n4,b,-5,6,1,NA,NA\n");
        addRow("a mark in each joined file",
               "frame,id,x,y,w,h\n3,é,1.5,2,1,2\n\uFEFFframe,id,x,y,w,h\n4,b,-5,6,2,2\n");
        addRow("two files joined", "frame,id,x,y,w,h\n3,é,1.5,2,1,2\nframe,id,x,y,w,h\n4,b,-5,6,2,2\n");
        addRow("a typeset minus", "frame,id,x,y,w,h\n3,é,1.5\u00A0,2,1,2\n4,b,\u22125,6,2,2\n");

        const std::string first = R"({"frame": 3, "id": "\u00e9", "x": 1.5, "y": 2, "w": 1, "h": 2})";
        const std::string second = R"({"h": 2, "w": 2.0, "y": "6", "x": -5, "id": "b", "frame": 4, "s": )"
                                   "\"]}\\\"\"}";
        addRow("JSON Lines", "// take 2\n" + first + "\n\n# pause\n" + second + "\n");
        addRow("a JSON array", "[" + first + "," + second + "]");
        addRow("a JSON array on many lines", QString::fromStdString("[\n" + first + ",\n" + second + "\n]\n")
                                                 .replace(", ", ",\n ")
                                                 .toStdString());
        addRow("JSON objects on many lines",
               QString::fromStdString(first + second).replace(", ", ",\n").toStdString());
        addRow(
            "JSON with vectors",
            R"([{"tick": 3, "entity": "é", "pos": [1.5, 2], "size": {"x": 1, "y": 2}},)"
            R"({"tick": 4, "entity": "b", "pos": [-5, 6], "size": null, "radius": 1, "path": [[1, 2], {"x": 9}]}])");
        addRow("JSON lists", R"([["frame","id","x","y","w","h"],[3,"é",1.5,2,1,2],[4,"b",-5,6,2,2]])");
        addRow("JSON lists, a line each", "[3, \"é\", 1.5, 2, 1, 2]\n[4, \"b\", -5, 6, 2, 2]\n",
               "frame,id,x,y,w,h");
        addRow("a list over JSON keys",
               R"([{"a":3,"b":"é","c":1.5,"d":2,"e":1,"f":2},{"f":2,"e":2,"d":6,"c":-5,"b":"b","a":4}])",
               "frame,id,x,y,w,h");
    }

    void everyFormReadsTheSame()
    {
        QFETCH(const std::string, text);
        QFETCH(const std::string, columns);
        QCOMPARE(summaryOf(text, {columns}), "3 é 1 1 2 3;4 b -6 5 -4 7;");
    }

    void missingColumnsHaveDefaults()
    {
        Warnings warnings;
        QCOMPARE(summaryOf("x,y\n1,2\n3,4\n", {}, warnings), "0 0 1 2 1 2;0 1 3 4 3 4;");
        VERIFY_CONTAINS(warnings.at(0), "--radius");
        QCOMPARE(summaryOf("time,x,y\n0.5,1,2\n0.25,3,4\n", {.radius = 1}), "0 0 2 3 4 5;1 0 0 1 2 3;");
        QCOMPARE(summaryOf("x,y\n1,2\n", {.radius = 1, .origin = Anchor::Corner}), "0 0 1 2 3 4;");
    }

    void badRows_data()
    {
        QTest::addColumn<std::string>("row");
        QTest::addColumn<std::string>("message");
        addRow("text", "0,c,abc,1,2,,", R"(x: "abc" is not a number)");
        addRow("NaN", "0,c,1,NaN,2,,", R"(y: "NaN" is not a number)");
        addRow("far", "0,c,1e23,1,2,,", "x: 1e+23 is beyond the limit of 1e12");
        addRow("empty", "0,c,,1,2,,", "x: is empty");
        addRow("negative", "0,c,1,1,-2,,", "radius: -2 is negative");
        addRow("short", "0,c,1", "y: is missing");
        addRow("long", "0,c,1,5,2,5,,,7", "the row has 9 values, but the header has 7");
        addRow("both", "0,c,1,1,2,3,3", "the row has both a radius and a size");
        addRow("thousands", "0,c,\"1,234\",1,2,,", R"(x: "1,234" is unclear)");
        addRow("a spreadsheet's error", "#DIV/0!,c,1,1,2,,", "frame: \"#DIV/0!\" is not a number");
        addRow("cut off", "0,\"c,1", "a quote opens here and never closes");
        addRow("a stray quote", "0,\"c\"d,1,1,2,,", "a quoted value has more text");
        addRow("vast frame", "1700000000000000001,c,1,1,2,,", "frame: is too large");
        addRow("id twice", "0,a,5,5,2,,", R"(id: "a" is already in this frame, on line 2)");
    }

    void badRows()
    {
        QFETCH(const std::string, row);
        QFETCH(const std::string, message);
        const std::string text = "frame,id,x,y,radius,w,h\n0,a,1,1,0.5,,\n" + row + "\n";
        VERIFY_CONTAINS(summaryOf(text), "line 3: " + message);
        Warnings warnings;
        QCOMPARE(summaryOf(text, {.skipBadRows = true}, warnings), "0 a 0.5 0.5 1.5 1.5;");
        VERIFY_CONTAINS(warnings.at(0), "bad rows skipped: 1");
    }

    void aBadJsonRowIsSkippedAlone()
    {
        const std::string good = "{\"x\": 1, \"y\": 1, \"r\": 0}\n";
        for (const auto& [row, message] : {std::pair(R"({"x": 2, "y": )", "this is not valid JSON"),
                                           {R"({"x": NaN, "y": 2})", "this is not valid JSON"},
                                           {R"({"x": 2, "y": null})", "y: is empty"},
                                           {R"({"x": 2, "y": 2, "x": 3})", R"(the key "x" is given twice)"},
                                           {"[2, 2]", "this row is a list"},
                                           {"7", "a row must be an object or a list"}}) {
            const std::string text = fmt::format("{}{}\n{}", good, row, good);
            VERIFY_CONTAINS(summaryOf(text), std::string("line 2: ") + message);
            QCOMPARE(summaryOf(text, {.skipBadRows = true}), "0 0 1 1 1 1;0 1 1 1 1 1;");
        }
    }

    void brokenJsonIsRefused()
    {
        const ImportOptions skip{.skipBadRows = true};
        VERIFY_CONTAINS(summaryOf("[\n{\"x\": 1, \"y\": 1},\n", skip),
                        "line 3: the file ends before its list");
        VERIFY_CONTAINS(summaryOf("[{\"x\": 1, \"y\": 1}]\n[{\"x\": 2, \"y\": 2}]", skip),
                        "line 2: there is more after");
        VERIFY_CONTAINS(summaryOf("[{\"x\":1,\"y\":1},\n{\"x\":1,\n{\"x\":1,\"y\":1}\n", skip),
                        "line 2: this is not valid");
        VERIFY_CONTAINS(summaryOf("[{\"a\":" + std::string(1 << 21, '[')), "limit of 64");
        VERIFY_CONTAINS(summaryOf("[]"), "no rows");
        VERIFY_CONTAINS(summaryOf(R"([{"u": 1, "v": 2}])"), "no keys x and y; name the columns");
    }

    void jsonKeysMayFirstAppearLate()
    {
        std::string text;
        for (int frame = 0; frame < 300; ++frame)
            text += fmt::format("{{\"frame\": {}, \"x\": 1, \"y\": 1, \"r\": 1}}\n", frame);
        VERIFY_CONTAINS(summaryOf(text + R"({"frame": 300, "x": 5, "y": 5, "w": 4, "h": 2})"),
                        ";300 0 3 4 7 6;");
        VERIFY_CONTAINS(summaryOf(text + R"({"frame": 300, "x": 5, "y": 5, "id": 4})"),
                        R"(line 301: this row has the key "id", and the rows before it lack it)");
    }

    void thousandsAreReadOnlyWhenTheyArePlain()
    {
        const std::string wanted = "0 0 1234.5 7 1234.5 7;0 1 2000 -1000000 2000 -1000000;";
        QCOMPARE(summaryOf("x\ty\n1,234.5\t7\n2,000\t-1,000,000\n"), wanted);
        QCOMPARE(summaryOf("x;y\n1.234,5;7\n2.000;-1.000.000\n"), wanted);
        QCOMPARE(summaryOf("x;y\n1\u202F234,5;7\n2 000;-1'000'000\n"), wanted);
        VERIFY_CONTAINS(summaryOf("x\ty\n1,23.5\t7\n"), "is not a number");
        VERIFY_CONTAINS(summaryOf("x;y\n1.000.000;7\n"), "is unclear; say which mark");

        for (const std::string text : {"x\ty\n1,250\t7\n", "x;y\n1.250;7\n"}) {
            const bool hasComma = text.find(',') != std::string::npos;
            VERIFY_CONTAINS(summaryOf(text, {.skipBadRows = true}),
                            "could mark decimals or thousands; say which");
            QCOMPARE(summaryOf(text, {.decimal = hasComma ? DecimalMark::Comma : DecimalMark::Point}),
                     "0 0 1.25 7 1.25 7;");
            QCOMPARE(summaryOf(text, {.decimal = hasComma ? DecimalMark::Point : DecimalMark::Comma}),
                     "0 0 1250 7 1250 7;");
        }
        QCOMPARE(summaryOf("x\ty\n1,250\t0,5\n"), "0 0 1.25 0.5 1.25 0.5;");
    }

    void timesMayBeOnAClock()
    {
        const std::string wanted = "0 0 1 1 1 1;1 0 2 2 2 2;";
        QCOMPARE(summaryOf("time,x,y\n1:00:00.0,2,2\n59:59.9,1,1\n"), wanted);
        QCOMPARE(summaryOf("time,x,y\n2031-01-01 00:00,2,2\n2030-12-31T23:59:59.5Z,1,1\n"), wanted);
        QCOMPARE(summaryOf("time,x,y\n2031-01-01T02:10:00+01:00,2,2\n2031-01-01T02:50:00+02:00,1,1\n"),
                 wanted);
        QCOMPARE(summaryOf("time,x,y\n2031-01-01T02:10:00+0100,2,2\n2031-01-01T02:50:00+0200,1,1\n"), wanted);
        QCOMPARE(summaryOf("time;x;y\n2031-01-01 02:10:00,00002;2;2\n2031-01-01 02:10:00.00001;1;1\n"),
                 wanted);
        VERIFY_CONTAINS(summaryOf("time,x,y\n4/5/2031 6:07 AM,2,2\n"),
                        "could have its day or its month first");
        for (const std::string date :
             {"2031/4/5 6:00", "05.04.2031 06:00:00.000", "5 Apr 2031 08:00:00 +0200", "April 5, 2031 06:00"})
            QCOMPARE(
                summaryOf("time;x;y\n2031-04-05T06:00:01Z;3;3\n" + date + ";2;2\n2031-04-05T05:59:59Z;1;1\n"),
                wanted + "2 0 3 3 3 3;");
        VERIFY_CONTAINS(summaryOf("time,x,y\n2031-02-30 00:00,2,2\n"), "line 2: time:");
    }

    /// Against a map of maps, with ids that leave and come back, and some that repeat within a frame.
    void rowsInAnyOrderMakeTheSameFrames()
    {
        Random random(5);
        std::string text = "frame,id,x,y\n";
        std::map<int, std::string> frames;
        std::set<std::pair<int, std::uint32_t>> seen;
        std::size_t repeats = 0;
        for (int row = 0; row < 5000; ++row) {
            const int frame = static_cast<int>(random.below(40)) * 3 - 20;
            const std::uint32_t id = random.below(700);
            text += fmt::format("{},e{},{},0\n", frame, id, row);
            if (seen.emplace(frame, id).second)
                frames[frame] += fmt::format("{0} e{1} {2} 0 {2} 0;", frame, id, row);
            else
                ++repeats;
        }
        std::string wanted;
        for (const auto& [frame, rows] : frames)
            wanted += rows;
        Warnings warnings;
        QCOMPARE(summaryOf(text, {.skipBadRows = true}, warnings), wanted);
        VERIFY_CONTAINS(warnings.back(), fmt::format("bad rows skipped: {},", repeats));
    }

    void rolesAreSuggestedForTheUserToCheck()
    {
        const auto suggested = [](std::string_view text) {
            return listOf(suggestedRoles(readHead(text).value()));
        };
        QCOMPARE(suggested("0 1 9.5 6\n0 2 11 7.25\n"), "frame,id,x,y");
        QCOMPARE(suggested("0,1,9,6,3\n0,2,11,7,3\n"), "frame,id,x,y");
        QCOMPARE(suggested("3 4\n5 6\n"), "x,y");
        QCOMPARE(suggested("object;old;time;XSmooth;YSmooth;ZSmooth;VX\n1;1;0.5;1;2;3;4\n"),
                 "id,_,time,x,y,z");
        QCOMPARE(suggested("team,player,frame,x,y,pos_x\nred,ann,0,1,1,1\nred,bo,0,2,2,2\n"),
                 "_,id,frame,x,y");
    }

    void rowsAboveALateHeaderAreNotLostInSilence()
    {
        const std::string text = "0,1,1\n1,2,2\nframe,x,y,r\n2,3,3,0\n";
        Warnings warnings;
        QCOMPARE(summaryOf(text, {}, warnings), "2 0 3 3 3 3;");
        VERIFY_CONTAINS(warnings.at(0), "2 rows above the header in line 3 look like data");
        QCOMPARE(summaryOf(text, {"frame,x,y"}), "0 0 1 1 1 1;1 0 2 2 2 2;2 0 3 3 3 3;");
        QCOMPARE(summaryOf("1 1\nx and y are in metres\n", {.columns = "x,y", .skipBadRows = true}),
                 "0 0 1 1 1 1;");
        VERIFY_CONTAINS(summaryOf("1,1\nx,y\n2,2\n"), "no header");
    }

    void aHeaderThatDoesNotFitIsNeverPassedOver()
    {
        for (const std::string mark : {"", "# "})
            VERIFY_CONTAINS(
                summaryOf(fmt::format("{0}x,y,r\n1,1,1\n{0}r,x,y\n1,2,2\n", mark), {.skipBadRows = true}),
                "line 3: this header has the columns in another order");
        VERIFY_CONTAINS(summaryOf("# format: frame id x y\n0 1 1.5 2.5 0.3\n"), "no header");
        VERIFY_CONTAINS(summaryOf("x y\n1 5 5\n2 6 6\n"),
                        "one more value than the header has names; name the");
        Warnings warnings;
        summaryOf("r,x,y\n1,2,3\n", {"x,y"}, warnings);
        VERIFY_CONTAINS(warnings.at(0), "x is read from column 1, but the header has it in column 2");
    }

    void aSlippedRowIsBadUnderAListToo()
    {
        VERIFY_CONTAINS(summaryOf("a,b\n1,2\n3,5,4\n", {"x,y"}), "line 3: the row has 3 values");
        QCOMPARE(summaryOf("1,2\n3,4,5\n", {"x,y"}), "0 0 1 2 1 2;0 1 3 4 3 4;");
    }

    void unclearFilesAreRefused()
    {
        VERIFY_CONTAINS(summaryOf("0,1,2,3\n"), "--columns");
        VERIFY_CONTAINS(summaryOf("x,pos_x,y\n1,2,3\n"), R"(line 1: both "x" and "pos_x" could be x)");
        VERIFY_CONTAINS(summaryOf("x,y,w\n1,2,3\n"), "a column for w but none for h");
        VERIFY_CONTAINS(summaryOf("1,2\n", {"x,why"}), R"("why" is not a column)");
        VERIFY_CONTAINS(summaryOf("x,y,r,g,b\n1,2,255,0,0\n"), "r could be the radius");
        VERIFY_CONTAINS(summaryOf("a,NaN,NaN\nb,1,1\n", {"id,x,y"}), "line 1: x:");
        VERIFY_CONTAINS(summaryOf("x,y\n"), "no rows");
        VERIFY_CONTAINS(summaryOf("x,y\n1,2\n\"3,4\n"), "line 3: a quote opens here and never closes");
        VERIFY_CONTAINS(summaryOf("oops,2\n3,4\n", {"x,y"}), R"(line 1: x: "oops" is not a number)");
        VERIFY_CONTAINS(summaryOf(std::string("x,y\n1,\0", 7)), "line 2: this is not text");
        VERIFY_CONTAINS(summaryOf("x,y\n1," + std::string(1 << 21, '1')),
                        "line 2: the line is over the limit of 1 MiB");
    }

    void tooManyLayersAreRefused()
    {
        std::string text = "x,y,layer\n";
        for (int i = 0; i < 33; ++i)
            text += fmt::format("1,1,l{}\n", i);
        VERIFY_CONTAINS(summaryOf(text, {.skipBadRows = true}),
                        "line 34: layer: \"l32\" is over the limit of 32 layers");
    }

    void whatIsLeftOutIsNoted()
    {
        Warnings warnings;
        summaryOf("id,x,y,z\na,1,1,1\n#b,2,2,2\nc,3,3,3\n", {.radius = 1}, warnings);
        VERIFY_CONTAINS(warnings.at(0), "skipped as comments");
        VERIFY_CONTAINS(warnings.at(1), "z column varies");
        warnings.clear();
        summaryOf("turn,x (m),y (m),r/cm\n1,1,1,1\n", {}, warnings);
        VERIFY_CONTAINS(warnings.at(0), "all rows are one frame");
        VERIFY_CONTAINS(warnings.at(1), "are not converted");
        warnings.clear();
        summaryOf("player,frame,x,y,r\n7,0,1,1,1\n", {}, warnings);
        VERIFY_CONTAINS(warnings.at(0), R"("player" could be the id)");
    }

    void textSurvivesASpreadsheet()
    {
        QCOMPARE(csvField("=1+1"), "'=1+1");
        QCOMPARE(csvField("-5"), "-5");
        for (const std::string id : {"=1+1", "'=x", "'plain", "-a", "a,\"b\"", "#c", "a;1;2;b", "1 2 3 4 5 b",
                                     "a|1|2|b", " d ", "e\nf"})
            QCOMPARE(summaryOf("id,x,y\n" + csvField(id) + ",1,1\n"), "0 " + id + " 1 1 1 1;");
    }
};

GRIDTUNE_TEST(RecordingTest)

} // namespace gridtune::test::core_recording

#include "recording_test.moc"
