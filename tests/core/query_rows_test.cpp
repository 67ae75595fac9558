#include "core/formats/recording/column_roles.hpp"
#include "core/formats/recording/recorded_scene.hpp"
#include "core/formats/recording/recording_writer.hpp"
#include "tests/support/recordings.hpp"

#include <QRegularExpression>

namespace gridtune::test::core_query_rows {
namespace {

constexpr const char* header = "frame,id,layer,query,x,y,radius,w,h,to_x,to_y,k\n";
constexpr const char* everyKind = "frame,id,layer,query,x,y,radius,w,h,to_x,to_y,k\n"
                                  "0,hero,player,self,1,2,8,,,,,\n"
                                  "0,hero,player,nearest,1,2,300,,,,,3\n"
                                  "0,bat,enemies,,3,4,5,,,,,\n"
                                  "0,,shots,first,1,2,,,,-4,2,\n"
                                  "0,bat,,ray,1,2,,,,4,0,\n"
                                  "0,bat,shots,overlap,5,6,,2,4,,,\n"
                                  "0,ghost,shots,overlap,5,6,7,,,,,\n"
                                  "0,,shots,overlap,5,6,,,,,,\n"
                                  "0,,shots,nearest,5,6,,,,,,\n";
constexpr const char* everyKindRead =
    "0: hero! bat; player hero: 3 nearest 1 2 in 300; shots: first 1 2 to -4 2; "
    "default bat: ray 1 2 to 4 0; shots bat: box 4 4 to 6 8; shots: ball 5 6 in 7; "
    "shots: ball 5 6 in 0; shots: 1 nearest 5 6 in inf\n";

std::string textOf(Point point)
{
    return fmt::format("{} {}", point.x, point.y) + (point.z != 0 ? fmt::format(" {}", point.z) : "");
}

std::string textOf(const Query& query)
{
    if (const auto* ray = std::get_if<RayQuery>(&query.form))
        return (ray->stopsAtFirst ? "first " : "ray ") + textOf(ray->ray.from) + " to " + textOf(ray->ray.to);
    if (const auto* nearest = std::get_if<NearestQuery>(&query.form))
        return fmt::format("{} nearest {} in {}", nearest->count, textOf(nearest->at), nearest->range);
    const Geometry& shape = std::get<OverlapQuery>(query.form).shape;
    if (const auto* ball = std::get_if<Ball>(&shape))
        return fmt::format("ball {} in {}", textOf(ball->center), ball->radius);
    if (const auto* figure = std::get_if<Figure>(&shape))
        return fmt::format("turned {}", figure->outline->shape.angle);
    return "box " + textOf(boundsOf(shape).min) + " to " + textOf(boundsOf(shape).max);
}

/// A line for each frame: its objects, with a ! if they query, and then each query's layer, owner and form.
std::string textOf(const Scene& scene)
{
    std::string text;
    const Playback playback(std::make_shared<const Scene>(scene));
    for (int index = 0; index < playback.frameCount(); ++index) {
        const Frame frame = playback.frame(index).value();
        text += fmt::format("{}:", frame.number);
        for (const Body& body : frame.bodies)
            text += ' ' + nameOf(scene, body) + (body.queries() ? "!" : "") + (body.isStored() ? "" : "?");
        for (const Query& query : frame.queries)
            text += fmt::format("; {}{}: {}", frame.layers.name(query.layer),
                                query.owner ? ' ' + nameOf(scene, frame.bodies[*query.owner]) : "",
                                textOf(query));
        text += '\n';
    }
    return text;
}

Result<Scene> sceneOfRows(const std::string& text, const ImportOptions& options = {})
{
    Warnings ignored;
    return recordingOf(text, options, ignored).map([&](const auto& source) {
        return sceneOfRecording({.options = options, .source = source});
    });
}

/// Or else the error.
std::string read(const std::string& text, const ImportOptions& options = {})
{
    const auto scene = sceneOfRows(text, options);
    return scene ? textOf(*scene) : scene.error().message();
}

std::string converted(const Scene& scene)
{
    const RecordingWriter writer(scene);
    return writer.header() + writer.rowsOf(Playback(std::make_shared<const Scene>(scene)).frame(0).value());
}

} // namespace

class QueryRowsTest : public QObject {
    Q_OBJECT

private slots:
    void everyKindIsRead()
    {
        QCOMPARE(read(everyKind), everyKindRead);
        QCOMPARE(notesOf(everyKind), "");
    }

    void asPeopleSaveThem()
    {
        QString loose = QString::fromStdString(everyKind);
        loose.replace("query", "Query").replace("to_x", "To X").replace("to_y", "toY").replace(",k", ",K");
        loose.replace("nearest", " NEAREST ").replace("self", "\"Self \"").replace(",3\n", ",3.0\n");
        QCOMPARE(read(QString(loose).replace(',', ';').replace('\n', "\r\n").toStdString()), everyKindRead);
        QCOMPARE(read(loose.replace(QRegularExpression(",+\n"), "\n").toStdString()), everyKindRead);
        QCOMPARE(
            read(std::string(header) + "0,a,,NA,1,2,3,NA,NA,NA,NA,NA\n0,,,nearest,1,2,NA,NA,NA,NA,NA,NA\n"
                                       "0,,,overlap,1,2,NA,NA,NA,NA,NA,NA\n0,,,nearest,1,2,Infinity,,,,,2\n"),
            "0: a; default: 1 nearest 1 2 in inf; default: ball 1 2 in 0; default: 2 nearest 1 2 in inf\n");
    }

    void theLargestFloatIsNoRange()
    {
        QCOMPARE(read("query,x,y,r\nnearest,1,2,3.402823E+38\n"), "0:; default: 1 nearest 1 2 in inf\n");
    }

    void namedByAList()
    {
        QCOMPARE(read("a,,1,2,,\na,ray,1,2,3,4\n", {.columns = "id,query,x,y,to_x,to_y"}),
                 "0: a; default a: ray 1 2 to 3 4\n");
    }

    void inJsonTheKeysMayComeLate()
    {
        std::string objects;
        std::string queries;
        for (int i = 0; i < 150; ++i) {
            objects += fmt::format("{{\"id\": {}, \"pos\": [1, 2]}}\n", i);
            queries += "{\"query\": \"nearest\", \"pos\": [1, 2]}\n";
        }
        const std::string ray = R"({"id": 7, "query": "ray", "pos": [1, 2], "to": [3, 4]})";
        VERIFY_CONTAINS(read(objects), " 148! 149!\n");
        VERIFY_CONTAINS(read(objects + ray), " 148 149; default 7: ray 1 2 to 3 4\n");
        VERIFY_CONTAINS(read(queries + objects), " 148 149; default: 1 nearest");
    }

    void withoutAQueryColumnTheOthersMeanNothing()
    {
        const std::string text = "frame,k,x,y,r,to_x,K\n0,1,1,2,1,north,a\n0,2,3,4,1,,b\n";
        QCOMPARE(read(text), "0: 0! 1!\n");
        VERIFY_CONTAINS(notesOf(text), R"(ignored columns: "k", "to_x", "K")");
        VERIFY_CONTAINS(notesOf(text), R"("k" could be the id)");
        QCOMPARE(listOf(suggestedRoles(readHead(text).value())), "frame,id,x,y,radius");
    }

    void anOwnerMustBeInTheSameFrame()
    {
        QCOMPARE(read("frame,id,query,x,y\n2,b,overlap,0,0\n1,a,,1,1\n2,c,,1,1\n2,a,overlap,0,0\n2,b,,1,1\n1,"
                      "b,overlap,0,0\n"),
                 "1: a; default: ball 0 0 in 0\n2: c b; default b: ball 0 0 in 0; default: ball 0 0 in 0\n");
        QCOMPARE(read("frame,id,query,x,y\n0,a,,1,1\n0,a,,2,2\n0,b,,1,1\n0,b,overlap,0,0\n",
                      {.skipBadRows = true}),
                 "0: a b; default b: ball 0 0 in 0\n");
    }

    void aFrameMayHaveOnlyQueries()
    {
        QCOMPARE(read("frame,query,x,y\n5,,1,1\n4,nearest,0,0\n6,self,1,1\n"),
                 "4:; default: 1 nearest 0 0 in inf\n5: 0\n6: 0!\n");
        const std::string alone = "query,x,y\nnearest,0,0\n";
        QCOMPARE(read(alone), "0:; default: 1 nearest 0 0 in inf\n");
        VERIFY_CONTAINS(notesOf(alone), "every row is a query");
    }

    void optionsForObjectsLeaveQueriesAlone()
    {
        const std::string text =
            "query,x,y,r\n,0,0,\n,8,8,\noverlap,9e6,9e6,\nnearest,-50,1,4\noverlap,1,1,2\n";
        const ImportOptions options{.radius = 1, .origin = Anchor::Corner};
        QCOMPARE(read(text, options), "0: 0 1; default: ball 9000000 9000000 in 0; default: 1 nearest -50 1 "
                                      "in 4; default: ball 3 3 in 2\n");
        QCOMPARE(sceneOfRows(text, options)->world, (Bounds{{0, 0}, {10, 10}}));
        QCOMPARE(notesOf(text, options), "");
    }

    void onOtherAxes()
    {
        const std::string text =
            "query,x,y,z,r,to_x,to_y,to_z\n,1,0,2,1,,,\nray,1,5,3,,4,6,7\nnearest,1,5,8,2,,,\n,1,0,9,1,,,\n";
        const std::string onXz = "0: 0 1; default: ray 1 3 to 4 7; default: 1 nearest 1 8 in 2\n";
        QCOMPARE(read(text), onXz);
        QCOMPARE(read(text, {.plane = Plane::Xz}), onXz);
        VERIFY_CONTAINS(read(text, {.plane = Plane::Xy}), "ray 1 5 to 4 6;");
        VERIFY_CONTAINS(read(text, {.is3d = true}), "ray 1 5 3 to 4 6 7;");
        VERIFY_CONTAINS(read("query,x,y,z,to_x,to_y\nray,1,2,3,4,5\n", {.is3d = true}),
                        "to_z: is missing, and a ray needs its end in to_x, to_y and to_z");
    }

    void onlyAnOverlapIsTurned()
    {
        QCOMPARE(
            read("query,x,y,w,h,angle,to_x,to_y\noverlap,0,0,2,2,3.141592653589793,,\nray,0,0,,,30,1,1\n"),
            "0:; default: turned 180; default: ray 0 0 to 1 1\n");
    }

    void aRayHasNoThickness()
    {
        VERIFY_CONTAINS(notesOf(std::string(header) + "0,,,ray,1,2,4,,,3,4,\n"),
                        R"(the radius in line 2, "4", is ignored)");
    }

    void queriesJoinTheFrameOfTheirClock_data()
    {
        QTest::addColumn<bool>("objectsShareATime");
        QTest::newRow("a clock for each row") << false;
        QTest::newRow("a clock for each query") << true;
    }

    void queriesJoinTheFrameOfTheirClock()
    {
        QFETCH(const bool, objectsShareATime);
        std::string text = "time,id,query,x,y\n";
        std::string wanted;
        for (int frame = 0; frame < 4; ++frame) {
            const int start = 16 * frame;
            text += fmt::format("{},b,overlap,{},0\n", start, frame);
            for (int i = 0; i < 3; ++i)
                text += fmt::format("{},{:c},,1,1\n", start + 1 + (objectsShareATime ? 0 : i), 'a' + i);
            wanted += fmt::format("{0}: a b c; default b: ball {0} 0 in 0", frame);
            // The last of these is nearer in time to the objects of the next frame.
            for (const int late : {5, 8, 11}) {
                text += fmt::format("{},a,overlap,{},1\n", start + late, frame);
                wanted += fmt::format("; default a: ball {} 1 in 0", frame);
            }
            wanted += '\n';
        }
        QCOMPARE(read(text), wanted);
        VERIFY_CONTAINS(notesOf(text), "the clock was read for each");
    }

    void badRows_data()
    {
        QTest::addColumn<QString>("message");
        QTest::newRow("0,,,sweep,1,1,,,,,,")
            << "query: \"sweep\" is neither empty nor one of: self, overlap, ray, first, nearest";
        QTest::newRow("0,,,ray,1,1,,,,,,") << "to_x: is missing, and a ray needs its end in to_x and to_y";
        QTest::newRow("0,,,first,1,1,,,,2") << "to_y: is missing";
        QTest::newRow("0,,,ray,1,1,,,,2,1e13,") << "to_y: ";
        QTest::newRow("0,,,nearest,1") << "y: is empty";
        QTest::newRow("0,,,nearest,1,1,,,,,,0")
            << "k: \"0\" is not a whole number from 1 to the limit of 10,000";
        QTest::newRow("0,,,nearest,1,1,,,,,,1.5") << "k: \"1.5\" is not a whole";
        QTest::newRow("0,,,nearest,1,1,,,,,,10001") << "the limit of 10,000";
        QTest::newRow("0,,,nearest,1,1,-1,,,,,") << "radius: -1 is negative";
        QTest::newRow("0,,,overlap,1,1,1,2,2,,,") << "both a radius and a size";
        QTest::newRow("0,,,self,1,1,,,,,,") << "id: is empty";
    }

    void badRows()
    {
        QFETCH(const QString, message);
        const std::string text = std::string(header) + "0,a,,,1,1,,,,,,\n" + QTest::currentDataTag() + '\n';
        Warnings ignored;
        QCOMPARE(recordingOf(text, {}, ignored).error().line, 3U);
        VERIFY_CONTAINS(read(text), message.toStdString());
        QCOMPARE(read(text, {.skipBadRows = true}), "0: a\n");
    }

    void tooManyQueriesInAFrame()
    {
        std::string text = "query,x,y\n";
        for (int i = 0; i <= 2'000'000; ++i)
            text += "nearest,1,1\n";
        VERIFY_CONTAINS(read(text), "over the limit of 2,000,000 queries in one frame");
    }

    void layersDecideWhoQueriesToo()
    {
        Scene scene = *sceneOfRows(
            "id,layer,query,x,y\na,ships,self,0,0\nb,ships,,0,0\nc,walls,self,0,0\nd,shots,,0,0\n");
        QCOMPARE(textOf(scene), "0: a! b c! d\n");
        scene.layers.setPassive(1, true);
        QCOMPARE(textOf(scene), "0: a! b c d\n");
        scene.layers.setPassive(2, true);
        scene.layers.setQuery(2, true);
        scene.layers.setPassive(2, false);
        QCOMPARE(textOf(scene), "0: a! b c d!?\n");
        scene.layers.clearCollisions();
        scene.layers.setCollide(0, 2, true);
        QCOMPARE(textOf(scene), "0: a b c d!?\n");
    }

    void inFixedNumbersQueriesAreRounded()
    {
        Scene scene = *sceneOfRows(std::string(header) +
                                   "0,,,ray,1.000001,2,,,,3,4.000001,\n0,,,nearest,1.000001,2,,,,,,\n"
                                   "0,,,overlap,1,2,3.000001,,,,,\n");
        scene.numbers = Numbers::Fixed;
        QCOMPARE(textOf(scene),
                 "0:; default: ray 1 2 to 3 4; default: 1 nearest 1 2 in inf; default: ball 1 2 in 3\n");
    }

    void convertingKeepsQueriesAndWhoQueries()
    {
        Scene scene = *sceneOfRows(everyKind);
        QCOMPARE(read(converted(scene)), everyKindRead);
        QCOMPARE(notesOf(converted(scene)), "");

        scene = *sceneOfRows("id,layer,x,y\na,ships,0,0\nb,walls,0,0\nc,\"the \"\"eye\"\" \\\",0,0\n");
        scene.layers.setPassive(1, true);
        scene.layers.setQuery(2, true);
        QCOMPARE(read(converted(scene)), "0: a! b c!?\n");

        const ImportOptions in3d{.is3d = true};
        const std::string solid = "query,x,y,z,w,h,d,to_x,to_y,to_z,k\n,1,2,3,1,1,1\nray,1,2,3,,,,4,5,6,"
                                  "\nnearest,1,2,3,,,,,,,2\noverlap,1,2,3,2,2,2\n";
        QCOMPARE(read(converted(*sceneOfRows(solid, in3d)), in3d), read(solid, in3d));
    }
};

GRIDTUNE_TEST(QueryRowsTest)

} // namespace gridtune::test::core_query_rows

#include "query_rows_test.moc"
