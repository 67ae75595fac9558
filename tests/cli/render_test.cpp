#include "tests/support/process.hpp"
#include "tests/support/support.hpp"

#include <QImage>
#include <QXmlStreamReader>

namespace gridtune::test::cli_render {
namespace {

struct Drawing {
    QStringList elements;
    QStringList texts;
    bool isWellFormed = false;
};

Drawing drawingOf(const std::string& svg)
{
    Drawing drawing;
    QXmlStreamReader reader(QByteArray::fromStdString(svg));
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement)
            drawing.elements.append(reader.name().toString());
        drawing.texts.append(reader.text().toString());
    }
    drawing.isWellFormed = !reader.hasError();
    return drawing;
}

constexpr auto oddLayer = R"("objects": [{"shape": "point", "at": [5, 5], "layer": "</svg>&\u0001"},
    {"shape": "point", "at": [900, 5]}])";

} // namespace

class RenderTest : public QObject {
    Q_OBJECT

    Outcome run(const QString& arguments) const
    {
        return runProgram(GRIDTUNE_PROGRAM, QProcess::splitCommand(arguments), m_folder.path(),
                          {"LC_ALL=de_DE.UTF-8", "QT_QPA_PLATFORM=xcb",
                           "HOME=" + QString::fromStdString(m_folder.path()),
                           "LSAN_OPTIONS=" + qEnvironmentVariable("LSAN_OPTIONS")});
    }

    /// The bytes of the file, or else the message.
    std::string rendered(const QString& arguments, const std::string& name) const
    {
        const Outcome outcome = run("render " + arguments + " -o " + QString::fromStdString(name));
        return outcome.status == 0 ? m_folder.read(name) : outcome.err;
    }

    Folder m_folder;

private slots:
    void initTestCase()
    {
        m_folder.write("wave.csv", "frame,x,y,radius\n5,25,25,10\n9,75,75,10\n");
        m_folder.write("crowd.gridtune", sceneJson(R"("emitters": [
            {"pattern": "scatter", "at": [50, 50], "area": [90, 90], "size": 0.5, "count": 700}])"));
    }

    void aPngShowsTheFrameThatIsAskedFor()
    {
        const auto imageOf = [&](const QString& options) {
            return QImage::fromData(QByteArray::fromStdString(
                rendered("wave.csv --world 0,0,100,100 --size 432x456 " + options, "a.png")));
        };
        const QImage first = imageOf("");
        QCOMPARE(first.size(), QSize(432, 456));
        // The world fills 400 pixels, within margins of 16.
        const QPoint near(116, 116);
        const QPoint far(316, 316);
        QVERIFY(first.pixel(near) != first.pixel(far));
        const QImage second = imageOf("--frame 9");
        QCOMPARE(second.pixel(far), first.pixel(near));
        QCOMPARE(second.pixel(near), first.pixel(far));
        QCOMPARE(imageOf("--y-up").pixel(116, 316), first.pixel(near));
        QVERIFY(qGray(first.pixel(far)) > 200 && qGray(imageOf("--dark").pixel(far)) < 60);
        QCOMPARE(imageOf("--bold").size(), first.size());
        VERIFY_CONTAINS(rendered("wave.csv --size 3600x1800", "a.svg"),
                        R"(height="1800" viewBox="0 0 1800 900")");
        QCOMPARE(run("render wave.csv -o a.png").err, "");
    }

    void anSvgHasAnElementForEachObjectOfACrowd()
    {
        const std::string svg = rendered("crowd.gridtune --depth 3 --limit 1", "a.svg");
        const Drawing drawing = drawingOf(svg);
        QVERIFY(drawing.isWellFormed);
        // The legend has one, for "collision".
        QCOMPARE(drawing.elements.count("circle") + drawing.elements.count("ellipse"), 701);
        QCOMPARE(drawing.elements.count("image"), 0);
        QCOMPARE(drawing.elements.count("polyline"), 2 * (1 + 4 + 16));
        QCOMPARE(rendered("crowd.gridtune --depth 3 --limit 1", "b.svg"), svg);
    }

    void queriesAreDrawnOverEachStructure()
    {
        m_folder.write("asks.csv", "query,x,y,z,radius,to_x,to_y,to_z\n,25,25,50,2,,,\n,75,75,50,2,,,\n"
                                   "first,5,25,50,,95,25,50\nnearest,60,60,50,30,,,\n");
        for (const QString space : {"--world 0,0,100,100", "--3d --world 0,0,0,100,100,100"}) {
            for (const QString target : {"points", "hash", "scan"}) {
                const std::string svg = rendered("asks.csv " + space + " --target " + target, "a.svg");
                const Drawing drawing = drawingOf(svg);
                QVERIFY2(drawing.isWellFormed, svg.c_str());
                QVERIFY(drawing.texts.contains("query") && drawing.texts.contains("occupancy"));
                VERIFY_CONTAINS(svg, R"(stroke-dasharray="6,4.5")");
            }
        }
    }

    void namesStayText()
    {
        m_folder.write("odd.gridtune", sceneJson(oddLayer));
        VERIFY_CONTAINS(run("render odd.gridtune -o odd.svg").err,
                        "objects outside the world and the picture: 1");
        const Drawing drawing = drawingOf(m_folder.read("odd.svg"));
        QVERIFY(drawing.isWellFormed);
        QVERIFY(drawing.texts.contains("</svg>&"));
    }

    void aLessonIn3DIsDrawnToo()
    {
        const QString lesson =
            QString::fromStdString(sourcePath("resources/lessons/11_octree_and_fixed_point.lesson"));
        const Drawing drawing = drawingOf(rendered('"' + lesson + R"(" --limit 2)", "space.svg"));
        QVERIFY(drawing.isWellFormed);
        QVERIFY(drawing.elements.count("radialGradient") >= 10);
    }

    void badUsageIsRefusedAndWritesNothing()
    {
        VERIFY_CONTAINS(run("render wave.csv").err, "-o: name a file that ends in .png or .svg");
        VERIFY_CONTAINS(rendered("wave.csv", "no.jpg"), "-o: name a file that ends in .png or .svg");
        VERIFY_CONTAINS(rendered("wave.csv --frame 6", "no.png"),
                        "--frame: there is no frame 6; the first is 5 and the last 9");
        VERIFY_CONTAINS(rendered("wave.csv --size 640", "no.png"), "--size: \"640\" is no size");
        VERIFY_CONTAINS(rendered("wave.csv --size 640x99999", "no.png"), "--size: ");
        QVERIFY(m_folder.names().filter("no.").isEmpty());
    }

    void tuneWritesItsHeatMap()
    {
        const QString tune = "tune wave.csv --target loose --depths 0-1 --limits 1 --heat-map ";
        QCOMPARE(run(tune + "h.csv").status, 0);
        QCOMPARE(m_folder.read("h.csv"),
                 "max_depth,cell_limit,cost,unit,measured,ratio,nodes,entries,tests,missed,advised\n"
                 "0,1,1,relative,0,1,2,2,0,0,0\n1,1,1,relative,0,1,2,2,0,0,0\n");
        QCOMPARE(run(tune + "h.svg").status, 0);
        QVERIFY(drawingOf(m_folder.read("h.svg")).texts.contains("cell limit"));
        VERIFY_CONTAINS(run(tune + "h.txt").err, "--heat-map: name a file that ends in .png, .svg or .csv");
        QCOMPARE(run(tune + "wave.csv").status, 2);
        VERIFY_CONTAINS(m_folder.read("wave.csv"), "frame,x,y,radius");
    }
};

GRIDTUNE_TEST(RenderTest)

} // namespace gridtune::test::cli_render

#include "render_test.moc"
