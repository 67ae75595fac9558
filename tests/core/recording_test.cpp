#include "core/formats/field.hpp"
#include "core/formats/recording_reader.hpp"
#include "core/formats/text_file.hpp"
#include "tests/support/support.hpp"

#include <fmt/core.h>

using namespace gridtune;
using namespace gridtune::test;

namespace {

/// "FRAME ID XMIN YMIN XMAX YMAX;" for each body, or the error.
std::string summaryOf(const std::string& bytes, const ImportOptions& options, Warnings& warnings)
{
    const auto read = decodeText(bytes).and_then(
        [&](const std::string& text) { return readRecording(text, options, warnings); });
    if (!read)
        return read.error().message();
    const FrameSource& source = **read;
    std::string summary;
    for (int frame = 0; frame < source.frameCount(); ++frame) {
        for (const Body& body : source.bodiesIn(frame)) {
            const auto [min, max] = boundsOf(body.geometry);
            summary += fmt::format("{} {} {} {} {} {};", source.numberOf(frame), source.nameOf(body.slot),
                                   min.x, min.y, max.x, max.y);
        }
    }
    return summary;
}

std::string summaryOf(const std::string& bytes, const ImportOptions& options = {})
{
    Warnings ignored;
    return summaryOf(bytes, options, ignored);
}

std::string utf16(const QString& text, bool withMark)
{
    const QString whole = withMark ? QChar(0xFEFF) + text : text;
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
        addRow("old Mac", "frame,id,x,y,w,h\r3,\xE9,1.5,2,1,2\r4,b,-5,6,2,2\r");
        addRow("UTF-16", utf16(QString::fromStdString(clean), true));
        addRow("UTF-16 with no mark", utf16(QString::fromStdString(clean), false));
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
        VERIFY_CONTAINS(warnings.at(0), "z column varies");
        VERIFY_CONTAINS(warnings.at(1), "skipped as comments");
        warnings.clear();
        summaryOf("turn,x (m),y (m),r/cm\n1,1,1,1\n", {}, warnings);
        VERIFY_CONTAINS(warnings.at(0), "all rows are one frame");
        VERIFY_CONTAINS(warnings.at(1), "are not converted");
    }

    void textSurvivesASpreadsheet()
    {
        QCOMPARE(csvField("=1+1"), "'=1+1");
        QCOMPARE(csvField("-5"), "-5");
        for (const std::string id : {"=1+1", "'=x", "'plain", "-a", "a,\"b\"", "#c", " d ", "e\nf"})
            QCOMPARE(summaryOf("id,x,y\n" + csvField(id) + ",1,1\n"), "0 " + id + " 1 1 1 1;");
    }
};

QTEST_APPLESS_MAIN(RecordingTest)
#include "recording_test.moc"
