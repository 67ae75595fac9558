#include "tests/recorders/stage.hpp"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QScopeGuard>

#include <map>

#include <unistd.h>

namespace gridtune::test::recorder_quadtrees {
namespace {

Bounds boundsIn(const QJsonObject& shape)
{
    const auto point = [&](const char* x, const char* y) {
        return Point{shape[x].toDouble(), shape[y].toDouble()};
    };
    if (shape["kind"] == "Circle")
        return boundsOf(Geometry(Ball{point("x", "y"), shape["r"].toDouble()}));
    if (shape["kind"] == "Line")
        return spanning(point("x1", "y1"), point("x2", "y2"));
    return {point("x", "y"), point("x", "y") + point("width", "height")};
}

bool matches(const Body& body, const QJsonObject& shape)
{
    // The others are written as a corner and a size, which can round the last digit.
    const double tolerance = shape["kind"] == "Rectangle" ? 0 : 1e-13;
    const Bounds actual = boundsOf(body.geometry);
    const Bounds expected = boundsIn(shape);
    return std::holds_alternative<Ball>(body.geometry) == (shape["kind"] == "Circle") &&
           lengthOf(actual.min - expected.min) <= tolerance &&
           lengthOf(actual.max - expected.max) <= tolerance;
}

/// `shapes` is what quadtree_game.mjs says of the frame. The first of them only queries.
/// `slotsById` has what each of the game's ids was in earlier frames.
void verifyFrame(const Frame& frame, const QJsonArray& shapes, std::map<int, Id>& slotsById)
{
    QCOMPARE(std::ssize(frame.bodies), shapes.size());
    for (qsizetype i = 0; i < shapes.size(); ++i) {
        const QJsonObject shape = shapes[i].toObject();
        const auto body = std::ranges::find_if(
            frame.bodies, [&](const Body& candidate) { return matches(candidate, shape); });
        QVERIFY2(body != frame.bodies.end(), QJsonDocument(shape).toJson().constData());
        QCOMPARE(frame.layers.name(body->layer), i == 0 ? "queries" : shape["kind"].toString().toStdString());
        QCOMPARE(body->slot, slotsById.try_emplace(shape["id"].toInt(), body->slot).first->second);
    }
}

} // namespace

class QuadtreesTest : public QObject {
    Q_OBJECT

private slots:
    void recordsWhatTheTreeHolds_data()
    {
        QTest::addColumn<QString>("library");
        QTest::addColumn<QString>("style");
        QTest::newRow("quadtree-js") << "quadtree-js" << "clear";
        for (const char* style : {"clear", "update", "reinsert"})
            QTest::addRow("quadtree-ts, %s", style) << "quadtree-ts" << style;
    }

    void recordsWhatTheTreeHolds()
    {
        QFETCH(QString, library);
        QFETCH(QString, style);
        const Stage stage;
        const auto play = [&](const std::string& mode) {
            return stage.node({"quadtree_game.mjs", library.toStdString(), style.toStdString(), mode});
        };
        const Outcome recorded = play("record");
        QCOMPARE(recorded.err, "gridtune: recording.csv ends after frame 6\n");
        QVERIFY2(recorded.out == play("").out, "the tree answers differently while it is recorded");

        const std::string text = stage.read("recording.csv");
        QCOMPARE(text.substr(0, text.find('\n')),
                 "# --target " + library.toStdString() + " --world -20.5,10,379.5,310 --depth 5 --limit 3" +
                     (style == "clear" ? "" : " --set upkeep=update") +
                     (style == "reinsert" ? " --set update_form=plain" : "") + " --query-layer queries");
        const auto scene = stage.load({.queryLayers = {"queries"}});
        QCOMPARE(errorOf(scene), "no error");

        const Playback playback(std::make_shared<const Scene>(*scene));
        const QJsonArray frames = QJsonDocument::fromJson(recorded.out.c_str())["frames"].toArray();
        QCOMPARE(playback.frameCount(), frames.size());
        std::map<int, Id> slotsById;
        for (int index = 0; index < playback.frameCount(); ++index)
            verifyFrame(playback.frame(index).value(), frames[index].toArray(), slotsById);
    }

    void queryLayersKeepTheirNamesUntilALimit()
    {
        const Stage stage;
        QCOMPARE(stage.node({"query_layers.mjs"}).err,
                 "gridtune: recording.csv ends after frame 1, at maxFrames\n");
        VERIFY_CONTAINS(stage.read("recording.csv"), " --query-layer bullets --query-layer \"the player\"\n");
        const Layers layers = stage.load().value().layers;
        QVERIFY(layers.isQuery(layers.find("the player").value()));
        QCOMPARE(stage.listing(), "0 <query 0> <bullets> (1 2 0) to (4 6 0)\n"
                                  "0 <query 1> <the player> (1 2 0) to (4 6 0)\n"
                                  "0 <0> <enemies> passive (1 2 0) to (4 6 0)\n"
                                  "0 <> <camera> overlap (1 2 0) to (4 6 0)\n");
    }

    void everyRetrieveIsARow()
    {
        const Stage stage;
        VERIFY_CONTAINS(stage.node({"retrieves.mjs"}).err, "queries of unknown shape are left out (1)");
        QCOMPARE(stage.listing(), "0 <0> <hero> (10 20 0) radius 4\n"
                                  "0 <1> <wall> passive (30 0 0) to (34 40 0)\n"
                                  "0 <0> <hero> overlap (10 20 0) radius 25\n"
                                  "0 <> <default> overlap (1 2 0) to (4 6 0)\n"
                                  "0 <> <default> overlap (31 2 0) to (34 6 0)\n"
                                  "0 <> <laser> ray (50 20 0) to (0 20 0)\n");
        QCOMPARE(stage.gridtune("queries"),
                 "frame,query,id,distance\n0,0,1,0\n0,2,1,0\n0,3,1,16\n0,3,0,36\n");
    }

    void anObjectOfTheGamesOwnNeedsAShape()
    {
        const Stage stage;
        const Outcome without = stage.node({"own_shape.mjs"});
        VERIFY_CONTAINS(without.err, "give recordQuadtree a shapeOf");
        QCOMPARE(without.out, "held 1, recorded false\n");

        QCOMPARE(stage.node({"own_shape.mjs", "shapeOf"}).out, "held 1, recorded true\n");
        QCOMPARE(stage.listing(), "0 <0> <default> (5 6 0) radius 2\n");
    }

    void aSpritesSizeDoesNotMakeABox()
    {
        const Stage stage;
        const std::string circleAndBox = "0 <0> <default> passive (20 30 0) radius 8\n"
                                         "0 <1> <default> passive (1 2 0) to (4 6 0)\n";
        stage.node({"sprites.mjs", "quadtree-js"});
        QCOMPARE(stage.listing(), circleAndBox);
        stage.node({"sprites.mjs", "quadtree-ts"});
        QCOMPARE(stage.listing(), circleAndBox + "0 <2> <default> passive (5 6 0) to (7 9 0)\n");
    }

    void aBrowserDownloadsTheRecording()
    {
        const Stage stage;
        stage.write(
            "quadtree.js",
            readFile(sourcePath("tests/libraries/node_modules/@timohausmann/quadtree-js/quadtree.js")));
        const QString home = QString::fromStdString(stage.path());
        QStringList arguments{"--headless",
                              "--disable-gpu",
                              "--no-first-run",
                              "--disable-background-networking",
                              "--disable-component-update",
                              "--host-resolver-rules=MAP * ~NOTFOUND",
                              "--allow-file-access-from-files",
                              "--user-data-dir=" + home + "/profile",
                              "file://" + home + "/page.html"};
        if (geteuid() == 0)
            arguments.prepend("--no-sandbox");

        QProcess browser;
        browser.setEnvironment({"PATH=" + qEnvironmentVariable("PATH"), "HOME=" + home});
        browser.start("chromium", arguments);
        QVERIFY2(browser.waitForStarted(), "chromium is not on the PATH");
        const auto quit = qScopeGuard([&] {
            browser.terminate();
            browser.waitForFinished();
        });
        QTRY_VERIFY_WITH_TIMEOUT(!stage.read("Downloads/recording.csv").empty(), patience);

        QCOMPARE(stage.listing({}, "Downloads/recording.csv"),
                 "0 <0> <default> passive (0.25 2 0) to (3.25 6 0)\n"
                 "1 <1> <default> passive (0.5 2 0) to (3.5 6 0)\n"
                 "2 <2> <default> passive (0.75 2 0) to (3.75 6 0)\n");
    }
};

GRIDTUNE_TEST(QuadtreesTest)

} // namespace gridtune::test::recorder_quadtrees

#include "recorder_quadtrees_test.moc"
