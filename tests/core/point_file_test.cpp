#include "core/formats/points/fit_report.hpp"
#include "core/formats/points/point_reader.hpp"
#include "tests/support/support.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace gridtune::test::core_point_file {
namespace {

using Flat = std::vector<Vec<2, double>>;
using Solid = std::vector<Vec<3, double>>;

Result<PointSet> pointsIn(std::string_view bytes, const std::string& name = "points.csv")
{
    Warnings notes;
    auto points = readPoints(Folder().write(name, bytes), notes);
    return notes.empty() ? points : fail("a note: " + notes.front());
}

QJsonObject parsedFit(const PointSet& points)
{
    return QJsonDocument::fromJson(QByteArray::fromStdString(fitJson(points))).object();
}

} // namespace

class PointFileTest : public QObject {
    Q_OBJECT

private slots:
    void aListIsReadHoweverItWasSaved()
    {
        using namespace std::string_view_literals;
        for (const std::string_view text : {
                 "1.5,2\n-3,4\n"sv,
                 "x,y\r\n1.5,2\r\n-3,4"sv,
                 "\xEF\xBB\xBF\"X (m)\";\"Y (m)\"\n\"1,5\";2\n;\n-3;4;;\n"sv,
                 "\xFF\xFE"
                 "1\0.\0"
                 "5\0\t\0"
                 "2\0\n\0-\0"
                 "3\0\t\0"
                 "4\0"sv,
                 "# 2 points\n  1,5   2\n\n// the last\n-3 +4e0\n"sv,
                 "Outline of level 3\n\neast|north\n1.5|2\n-3|4\n"sv,
                 "Exported,2024\nx,y\nm,m\n1.5,2\n-3,4\n"sv,
                 "y (m) x (m)\n2 1.5\n4 -3\n"sv,
                 "id,x,y,name\n7,1.5,2,door\n8,-3,4\n"sv,
                 "# id x y\n7 1.5 2\n8 -3 4\n"sv,
                 ",x,y\n0,1.5,2\n#1,9,9\n2,-3,4\n"sv,
             }) {
            const auto points = pointsIn(text);
            QVERIFY2(points == PointSet(Flat{{1.5, 2}, {-3, 4}}), (inQuotes(text) + errorOf(points)).c_str());
        }
    }

    void aListMayHaveThreeDimensions()
    {
        const PointSet wanted = Solid{{1, 2, -1e12}};
        QCOMPARE(pointsIn("1 2 -1e12"), wanted);
        QCOMPARE(pointsIn("u,v,w\n1,2,-1e12"), wanted);
        QCOMPARE(pointsIn("z,x,y,mass\n-1e12,1,2,5"), wanted);
    }

    void aBadListIsRefusedWithItsLineAndCause()
    {
        for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
                 {"", "points.csv: the file has no points"},
                 {"x,y\n# none\n", "points.csv: the file has no points"},
                 {"1,2\n3,nan\n", R"(points.csv:2: y: "nan" is not a number)"},
                 {"NaN,NaN\n1,2\n", R"(points.csv:1: x: "NaN" is not a number)"},
                 {"abc,1\n1,2\n", R"(points.csv:1: x: "abc" is not a number)"},
                 {"x,y\nabc,def\n1,2\nx,y\n", R"(points.csv:4: x: "x" is not a number)"},
                 {"1,2\n#N/A,4\n", "points.csv:2: x: " + inQuotes("#N/A") + " is not a number"},
                 {"#REF!,#REF!\n1,2\n", "points.csv:1: x: " + inQuotes("#REF!") + " is not a number"},
                 {"id,east,north\n1,2,3\n", "points.csv:1: column 1 seems to be no coordinate"},
                 {"1,2\n,4\n", "points.csv:2: x: is empty"},
                 {"1,2\n2e12,0\n", "points.csv:2: x: 2000000000000 is beyond the limit of 1e12"},
                 {"1,2\n\n1,2,3\n", "points.csv:3: this line has 3 values, but line 1 has 2"},
                 {"1 2 3\n1 2\n", "points.csv:2: this line has 2 values, but line 1 has 3"},
                 {"x,y\n1,5,2\n", "points.csv:2: this line has 3 values, but line 1 has 2"},
                 {"1,2,3,4\n", "points.csv:1: a point has 2 or 3 numbers, but this line has 4"},
                 {"2.5\n1 2\n3 4\n", "points.csv:1: a point has 2 or 3 numbers, but this line has 1"},
                 {"5\n1 2\n3 4\n",
                  "points.csv:1: this header gives the number of points as 5, but the list has 2"},
                 {"# cut\n5 3\n1 2 3\n",
                  "points.csv:2: this header gives the number of points as 5, but the list has 1"},
                 {"3\n1\n1 2\n", "points.csv:1: a point has 2 or 3 numbers, but this line has 1"},
                 {"1 3\n1 nan 3\n", R"(points.csv:2: y: "nan" is not a number)"},
                 {"2 3\n1 2 3\n4 ? 6\n", R"(points.csv:3: y: "?" is not a number)"},
                 {"x,y,elevation\n1,2,3\n", R"(points.csv:1: the column "elevation" could be a coordinate)"},
                 {"x,y,pos_x\n1,2,3\n", "points.csv:1: the header is unclear"},
                 {"1,5;2\n1.000;2\n", R"(points.csv:2: x: "1.000" is unclear)"},
                 {"5\t6\n1,200\t7\n",
                  R"(points.csv:2: the comma in "1,200" could mark decimals or thousands)"},
                 {"1,2\n\"3,4\n", "points.csv:2: a quote opens here and never closes"},
             })
            VERIFY_CONTAINS(errorOf(pointsIn(text)), message);
        Warnings notes;
        VERIFY_CONTAINS(errorOf(readPoints(Folder().path("none.csv"), notes)), "none.csv: cannot be read");
    }

    void aCountAboveThePointsIsAHeader()
    {
        const std::string both = " read as a header that gives the number of points and their dimension";
        const PointSet flat = Flat{{1, 2}, {3, 4}, {5, 6}, {7, 8}};
        const PointSet solid = Solid{{1, 2, 3}};
        for (const auto& [text, wanted, note] : std::vector<std::tuple<std::string, PointSet, std::string>>{
                 {"4 2\n1 2\n3 4\n5 6\n7 8\n", flat, "line 1 is" + both},
                 {"2 4\n1 2\n3 4\n5 6\n7 8\n\n// four points\n", flat, "line 1 is" + both},
                 {"4 2\n1,2\n3,4\n5,6\n7,8", flat, "line 1 is" + both},
                 {"Outline\n\n\"4\";\"2\";\r\nx;y\r\n1;2\r\n3;4\r\n5;6\r\n7;8", flat, "line 3 is" + both},
                 {"2 rbox 4 D2\n4\n1 2\n3 4\n5 6\n7 8\n", flat, "lines 1 and 2 are" + both},
                 {"4\n\n2\n1 2\n3 4\n5 6\n7 8\n", flat, "lines 1 and 3 are" + both},
                 {"4\n1 2\n3 4\n5 6\n7 8\n", flat,
                  "line 1 is read as a header that gives the number of points"},
                 {"1 3\n1 2 3\n", solid, "line 1 is" + both},
                 {"3,1,\n1,2,3\n", solid, "line 1 is" + both},
                 {"3\n1\n1 2 3\n", solid, "lines 1 and 2 are" + both},
             }) {
            const Folder folder;
            Warnings notes;
            const auto points = readPoints(folder.write("points.txt", text), notes);
            QVERIFY2(points == wanted, (inQuotes(text) + errorOf(points)).c_str());
            QCOMPARE(notes, Warnings{folder.path("points.txt") + ": " + note});
        }
    }

    void aFirstPointIsNoHeaderUnlessItCountsTheRest()
    {
        QCOMPARE(pointsIn("3 2\n5 6\n"), PointSet(Flat{{3, 2}, {5, 6}}));
        QCOMPARE(pointsIn("1 3\n5 6\n"), PointSet(Flat{{1, 3}, {5, 6}}));
        QCOMPARE(pointsIn("0 2\n"), PointSet(Flat{{0, 2}}));
        for (const char* text : {"x y\n1 2\n5 6\n", "1.0 2\n5 6\n", "1;2,0\n5;6\n"})
            QCOMPARE(pointsIn(text), PointSet(Flat{{1, 2}, {5, 6}}));
        QCOMPARE(pointsIn("1 3 0\n5 6 7\n"), PointSet(Solid{{1, 3, 0}, {5, 6, 7}}));
    }

    void aCommaIsADecimalMarkOnceTheFileShowsIt()
    {
        QCOMPARE(pointsIn("1,200;7\n"), PointSet(Flat{{1.2, 7}}));
        QCOMPARE(pointsIn("1,200\t0,125\n"), PointSet(Flat{{1.2, 0.125}}));
    }

    void aMeshIsToldByItsNameOrItsContent()
    {
        const std::string mesh = "# a mesh\nmtllib \"my\no v 9\nv 1 2 3\nvn 0 0 1\nvt 0 1\n"
                                 "\tv  4 5 6 0.5 # weighted\nv 7 8 \\\n 9 1 0 0\nf 1/1/1 \\\n 2/1/1 3/1/1\n";
        const PointSet wanted = Solid{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
        QCOMPARE(pointsIn(mesh, "mesh.obj"), wanted);
        QCOMPARE(pointsIn(mesh, "mesh.txt"), wanted);
        VERIFY_CONTAINS(errorOf(pointsIn("o empty\n", "mesh.obj")), "mesh.obj: the mesh has no points");
    }

    void aBrokenVertexIsRefusedWithItsLineAndCause()
    {
        for (const auto& [line, message] : std::vector<std::pair<std::string, std::string>>{
                 {"v 1 2", "a vertex has x, y and z"},
                 {"v 1 2 3 4 5", "a vertex has x, y and z"},
                 {"v 1 2 3 v 4 5 6", R"("v" is not a number)"},
                 {"v 1 2 nan", R"(z: "nan" is not a number)"},
                 {"v 1 2e13 3", "y: 20000000000000 is beyond the limit"},
                 {"v1 2 3", R"("v1" does not start an OBJ statement)"},
                 {"1 2 3", R"("1" does not start an OBJ statement)"},
             })
            VERIFY_CONTAINS(errorOf(pointsIn("v 0 0 0\n\n" + line, "mesh.obj")), "mesh.obj:3: " + message);
    }

    void theJsonHasEveryVolume()
    {
        const QJsonObject flat = parsedFit(Flat{{0, 0}, {4, 0}, {0, 3}, {1, 1}});
        QCOMPARE(flat["dimensions"], 2);
        QCOMPARE(flat["points"], 4);
        const QJsonValue volumes = flat["volumes"];
        QCOMPARE(volumes.toObject().keys().join(' '),
                 "aabb hull kdop obb sphere_aabb sphere_minimal sphere_ritter");
        QCOMPARE(volumes["aabb"]["max"], (QJsonArray{4, 3}));
        QCOMPARE(volumes["sphere_minimal"]["radius"].toDouble(), 2.5);
        QCOMPARE(volumes["obb"]["half_extents"], (QJsonArray{2, 1.5}));
        QCOMPARE(volumes["kdop"]["axes"][3], (QJsonArray{1, -1}));
        QCOMPARE(volumes["kdop"]["min"], (QJsonArray{0, 0, 0, -3}));
        QCOMPARE(volumes["hull"]["points"][1], (QJsonArray{4, 0}));
        QCOMPARE(volumes["hull"]["measure"], 6);

        const QJsonObject solid = parsedFit(Solid{{1, 2, 3}});
        QCOMPARE(solid["dimensions"], 3);
        QCOMPARE(solid["volumes"]["kdop"]["axes"].toArray().size(), 7);
        QVERIFY(solid["volumes"]["hull"].isUndefined());
    }

    void theTextComparesTheMeasures()
    {
        const std::string text = fitText(Flat{{0, 0}, {4, 0}, {0, 3}});
        VERIFY_CONTAINS(text, "3 points in 2D\n");
        VERIFY_CONTAINS(text, "\nConvex hull                    6          50%\n");
        VERIFY_CONTAINS(text, "\nMinimal circle\n  center        2, 1.5\n  radius        2.5\n");
        VERIFY_CONTAINS(fitText(Solid{{1, 2, 3}}), "\nMinimal sphere                 0            -\n");

        Flat parabola;
        for (int x = 0; x < 20; ++x)
            parabola.push_back({1.0 * x, 1.0 * x * x});
        VERIFY_CONTAINS(fitText(parabola), "11, 121\n                and 8 more");
    }
};

GRIDTUNE_TEST(PointFileTest)

} // namespace gridtune::test::core_point_file

#include "point_file_test.moc"
