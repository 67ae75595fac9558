#include "tests/support/editor.hpp"
#include "ui/canvas/query_painter.hpp"

#include <QLabel>
#include <QTableView>

namespace gridtune::test::ui_canvas {

using namespace ui;

namespace {

/// Two targets in a row, a shot that stops at the first of them, and one query of each other kind.
constexpr auto fourQueries = "id,layer,query,x,y,radius,w,h,to_x,to_y,k\n"
                             "near,things,,50,20,1,,,,,\n"
                             "far,things,,70,20,1,,,,,\n"
                             "lone,things,,30,70,1,,,,,\n"
                             ",shots,first,10,20,,,,90,20,\n"
                             ",senses,ray,10,40,,,,90,40,\n"
                             ",senses,overlap,75,70,,20,20,,,\n"
                             ",senses,nearest,20,70,15,,,,,1\n";

void openRows(Editor& editor, const std::string& rows, const std::string& members = R"("seed": 0)")
{
    editor.folder.write("rows.csv", rows);
    editor.open(
        editor.folder.write("a.gridtune", sceneJson(members + R"(, "recording": {"path": "rows.csv"})")));
    editor.workspace.transport.setPlaying(false);
}

QImage pictureOf(Editor& editor)
{
    editor.shown();
    return editor.canvas.grab().toImage();
}

/// The share of the way from one place to another that has about this colour, give or take a pixel.
double shareInColor(Editor& editor, Point from, Point to, const QColor& color)
{
    const QImage picture = pictureOf(editor);
    const auto distance = [](const QColor& a, const QColor& b) {
        return std::hypot(a.red() - b.red(), a.green() - b.green(), a.blue() - b.blue());
    };
    const QLineF way(editor.pixelOf(from), editor.pixelOf(to));
    const QPoint aside = (QLineF::fromPolar(1, way.angle() + 90).p2()).toPoint();
    const int steps = qRound(way.length());
    int inColor = 0;
    for (int step = 0; step < steps; ++step) {
        const QPoint at = way.pointAt(static_cast<double>(step) / steps).toPoint();
        inColor +=
            static_cast<int>(std::ranges::any_of(std::array{at - aside, at, at + aside}, [&](QPoint pixel) {
                return distance(picture.pixelColor(pixel), color) <
                       0.6 * distance(currentColors().canvas, color);
            }));
    }
    return static_cast<double>(inColor) / steps;
}

double shareOfQuery(Editor& editor, Point from, Point to)
{
    return shareInColor(editor, from, to, currentColors().good);
}

ViewTransform viewOfSquare()
{
    ViewTransform view;
    view.resize({400, 400});
    view.fit({{}, {100, 100}}, {});
    return view;
}

QImage paintedBy(const ViewTransform& view, const std::function<void(const PaintContext&)>& paint)
{
    QImage image(view.size().toSize(), QImage::Format_RGB32);
    image.fill(lightColors().canvas);
    QPainter painter(&image);
    paint({painter, view, lightColors()});
    return image;
}

int paintedPixels(const QImage& image)
{
    const std::span pixels(reinterpret_cast<const QRgb*>(image.constBits()),
                           image.sizeInBytes() / sizeof(QRgb));
    return static_cast<int>(std::ssize(pixels) - std::ranges::count(pixels, lightColors().canvas.rgb()));
}

} // namespace

/// How the canvas draws queries, and structures other than trees.
class CanvasTest : public QObject {
    Q_OBJECT

private slots:
    void eachKindOfQueryIsDrawnWithItsResults()
    {
        Editor editor;
        openRows(editor, fourQueries);
        QCOMPARE(shareOfQuery(editor, {12, 20}, {47, 20}), 1.0);
        QCOMPARE_LT(shareOfQuery(editor, {55, 20}, {88, 20}), 0.8);
        for (const auto& [from, to] : {std::pair(Point{12, 40}, Point{88, 40}), {{65, 62}, {65, 78}}}) {
            QCOMPARE_GT(shareOfQuery(editor, from, to), 0.4);
            QCOMPARE_LT(shareOfQuery(editor, from, to), 0.8);
        }
        QCOMPARE_GT(shareOfQuery(editor, {21, 70}, {28, 70}), 0.9);
        // Only the nearer target has a ring.
        QCOMPARE_GT(shareOfQuery(editor, {50, 21.2}, {50, 23}), 0.0);
        QCOMPARE(shareOfQuery(editor, {70, 21.2}, {70, 23}), 0.0);
        QVERIFY(editor.verdict().agrees());
        QCOMPARE(editor.verdict().queryHits, 2U);
        QVERIFY(std::ranges::any_of(editor.window.findChildren<QLabel*>(),
                                    [](const QLabel* label) { return label->text().contains("4 queries"); }));
    }

    void queriesHideWithTheirLayerAndWithTheSwitch()
    {
        Editor editor;
        openRows(editor, fourQueries);
        editor.showTab("Layers");
        const int shots = static_cast<int>(editor.scene().layers.find("shots").value());
        Editor::clickBox(editor.find<QTableView>("Layers"), shots, 1);
        QCOMPARE(shareOfQuery(editor, {12, 20}, {47, 20}), 0.0);
        QCOMPARE_GT(shareOfQuery(editor, {12, 40}, {88, 40}), 0.0);
        editor.chooseFromMenu("Queries");
        QCOMPARE(shareOfQuery(editor, {12, 40}, {88, 40}), 0.0);
        QVERIFY(!editor.canvas.snapshot().subject.showsQueries);
        QCOMPARE(editor.undoSteps(), 0);
    }

    void aMissedResultIsRinged()
    {
        Editor editor;
        openRows(editor, "id,query,x,y,radius\nacross,,55,30,9\nother,,90,90,1\n,overlap,45,30,3\n",
                 R"("grid": {"target": "classic", "max_depth": 1, "cell_limit": 1})");
        QCOMPARE(editor.verdict().missedHits, (std::vector<QueryFault>{{0, 0}}));
        QCOMPARE_GT(shareInColor(editor, {55, 39.5}, {55, 45}, currentColors().bad), 0.0);
    }

    void aClickFindsTheQueryWhoseLineItIsNear()
    {
        const Frame frame{.queries = {{OverlapQuery{Bounds{{10, 10}, {40, 40}}}, 0},
                                      {RayQuery{{{0, 60}, {1e9, 60}}}, 1},
                                      {NearestQuery{{80, 20}, 1, 10}},
                                      {NearestQuery{{80, 80}}},
                                      {OverlapQuery{Ball{{50, 1e6 + 95}, 1e6}}}}};
        const ViewTransform view = viewOfSquare();
        const auto at = [&](Point point, const Sight& sight = {}) {
            return queryAt(frame, view, view.toScreen(point), sight).value_or(99);
        };
        QCOMPARE((QList{at({25, 41}), at({50, 59}), at({90, 20}), at({80, 20}), at({80, 80}), at({5, 95})}),
                 (QList<std::size_t>{0, 1, 2, 2, 3, 4}));
        QCOMPARE(at({25, 25}), 99U);
        QCOMPARE(at({50, 59}, {.hiddenLayers = 2}), 99U);
    }

    void thousandsOfQueriesAreThinnedOutButALoneOneStays()
    {
        Random random(1);
        const auto anywhere = [&] { return Point{random.between(0, 100), random.between(0, 100)}; };
        Frame frame;
        for (int i = 0; i < 50'000; ++i) {
            const Point from = anywhere();
            frame.queries.push_back({RayQuery{{from, from + Point{5, 1}}}});
        }
        frame.queries.insert(frame.queries.begin() + 7, {OverlapQuery{Bounds{{20, 20}, {80, 80}}}});
        const ViewTransform view = viewOfSquare();
        const int painted = paintedPixels(
            paintedBy(view, [&](const PaintContext& context) { paintQueries(context, frame, {}, {}); }));
        QCOMPARE_GT(painted, 400 * 400 / 100);
        QCOMPARE_LT(painted, 400 * 400 / 8);
        QCOMPARE(queryAt(frame, view, view.toScreen(Point{20, 50})), 7U);
    }

    void aHashShowsItsOccupiedCellsOnEverySideOfItsRoot()
    {
        const std::vector<Region> regions{{{-2, -1}, 0, true, 1, 1}, {{3, 2}, 0, true, 40, 40}};
        const RegionsInWorld cells{regions, {{50, 50}, {60, 60}}, {{}, {100, 100}}, true};
        const ViewTransform view = viewOfSquare();
        const QImage image =
            paintedBy(view, [&](const PaintContext& context) { paintCells(context, cells); });
        const auto grayAt = [&](Point point) { return qGray(image.pixel(view.toScreen(point).toPoint())); };
        QCOMPARE(grayAt({55, 55}), 255);
        QCOMPARE_LT(grayAt({35, 45}), 255);
        QCOMPARE_LT(grayAt({85, 75}), grayAt({35, 45}));
        QCOMPARE_LT(grayAt({30, 45}), grayAt({85, 75}));
        QCOMPARE(paintedPixels(image), 2 * 41 * 41);
    }

    void theSliceShowsOnlyTheCellsOfAHashThatItCuts()
    {
        Editor editor(inCube(R"("grid": {"target": "hash", "cell_size": 20},
            "objects": [{"shape": "point", "at": [62, 62, 55]}, {"shape": "point", "at": [22, 22, 5]}])"));
        editor.key(Qt::Key_2, Qt::ControlModifier);
        const QImage picture = pictureOf(editor);
        const QRgb bare = picture.pixel(editor.pixelOf({70, 30, 50}));
        QVERIFY(picture.pixel(editor.pixelOf({70, 70, 50})) != bare);
        QCOMPARE(picture.pixel(editor.pixelOf({30, 30, 50})), bare);
    }

    void aLayerIsPassiveOrAQueryLayerButNotBoth()
    {
        Editor editor(R"("objects": [{"shape": "circle", "at": [20, 20], "radius": 2},
            {"shape": "circle", "at": [23, 20], "radius": 2}])");
        QCOMPARE(editor.shown().hits.size(), 1U);
        editor.showTab("Layers");
        auto& table = editor.find<QTableView>("Layers");
        Editor::clickBox(table, 0, 3);
        QVERIFY(editor.scene().layers.isPassive(0));
        QCOMPARE(editor.shown().hits.size(), 0U);
        Editor::clickBox(table, 0, 2);
        QVERIFY(editor.scene().layers.isQuery(0) && !editor.scene().layers.isPassive(0));
        QCOMPARE(editor.undoSteps(), 2);
    }
};

GRIDTUNE_TEST(CanvasTest)

} // namespace gridtune::test::ui_canvas

#include "canvas_test.moc"
