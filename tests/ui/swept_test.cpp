#include "tests/support/editor.hpp"
#include "ui/teaching/explanation.hpp"
#include "ui/theme/colors.hpp"

#include <QLabel>
#include <QPushButton>

namespace gridtune::test::ui_swept {
namespace {

/// A shot passes the wall just before frames 2, 5 and 8.
constexpr auto stream = R"("frames": 10, "edge": "remove",
    "layers": [{"name": "walls"}, {"name": "R&D"}],
    "objects": [{"id": "wall", "shape": "box", "at": [50, 50], "size": [1, 80], "layer": "walls"}],
    "emitters": [{"id": "gun", "pattern": "stream", "at": [5, 30], "interval": 3, "speed": 1800, "size": 4,
                  "layer": "R&D"}])";

void settle(const Editor& editor)
{
    editor.verdict();
    QTRY_VERIFY_WITH_TIMEOUT(editor.workspace.tunnels.hasSearched(*editor.workspace.live.shown()), patience);
}

QString moodOf(Editor& editor)
{
    return editor.find<QFrame>("verdict").property("role").toString();
}

QColor colorAt(Editor& editor, Point place)
{
    return editor.canvas.grab().toImage().pixelColor(editor.pixelOf(place));
}

} // namespace

class SweptTest : public QObject {
    Q_OBJECT

private slots:
    void aStreamThroughAWallIsReportedAndCured()
    {
        Editor editor(stream);
        settle(editor);
        QCOMPARE(moodOf(editor), "good");
        editor.clickButton("checkAll");
        QTRY_VERIFY_WITH_TIMEOUT(!editor.workspace.validator.fullCheck()->running, patience);
        QCOMPARE(moodOf(editor), "caution");
        QCOMPARE(editor.find<QLabel>("tunnelCount").text(), "3 tunnelled");
        for (const int frame : {2, 5, 8, 2}) {
            editor.clickButton("showTunnel");
            QCOMPARE(editor.workspace.transport.frame(), frame);
        }
        settle(editor);
        QCOMPARE(colorAt(editor, {47.5, 30}), ui::currentColors().caution);

        QCOMPARE(editor.find<QPushButton>("sweepLayer").text(), "Sweep “R&&D”");
        editor.clickButton("sweepLayer");
        settle(editor);
        QCOMPARE(editor.undoSteps(), 1);
        QVERIFY(editor.scene().layers.isSwept(1) && !editor.scene().layers.isSwept(0));
        QCOMPARE(editor.shown().hits.size(), 1U);
        QCOMPARE(moodOf(editor), "good");
        QVERIFY(!editor.window.findChild<QWidget*>("tunnelCount")->isVisible());

        editor.key(Qt::Key_Z, Qt::ControlModifier);
        settle(editor);
        QCOMPARE(editor.find<QLabel>("tunnelCount").text(), "1 tunnelled");
    }

    void theCountOutlastsItsFrame()
    {
        Editor editor(stream);
        for (const Qt::Key key :
             {Qt::Key_Period, Qt::Key_Period, Qt::Key_Period, Qt::Key_Comma, Qt::Key_Comma}) {
            editor.key(key);
            settle(editor);
        }
        QCOMPARE(editor.workspace.transport.frame(), 1);
        QCOMPARE(moodOf(editor), "caution");
        QCOMPARE(editor.find<QLabel>("tunnelCount").text(), "1 tunnelled");
        QVERIFY(editor.canvas.snapshot().tunnels.empty());
    }

    void theCanvasShowsThePathAndNotItsBox_data()
    {
        QTest::addColumn<QString>("shape");
        QTest::newRow("circle") << R"("circle", "radius": 4)";
        QTest::newRow("box") << R"("box", "size": [8, 8])";
        QTest::newRow("capsule") << R"("capsule", "radius": 2, "points": [[-3, 0], [3, 0]])";
        QTest::newRow("polyline") << R"("polyline", "points": [[-4, 4], [4, -4]])";
    }

    void theCanvasShowsThePathAndNotItsBox()
    {
        QFETCH(const QString, shape);
        Editor editor(R"("frames": 2, "objects": [{"at": [10, 15], "velocity": [3600, 3600], "swept": true,
            "shape": )" +
                      shape.toStdString() + "}]");
        editor.key(Qt::Key_Period);
        settle(editor);
        const QColor outside = colorAt(editor, {90, 30});
        QVERIFY(colorAt(editor, {40, 45}) != outside);
        QCOMPARE(colorAt(editor, {65, 20}), outside);
    }

    void aSweptPairIsExplainedByItsPath()
    {
        Editor editor(R"("frames": 2, "objects": [
            {"id": "shot", "shape": "circle", "radius": 2, "at": [10, 50], "velocity": [4800, 0], "swept": true},
            {"id": "post", "shape": "circle", "radius": 2, "at": [54, 50]},
            {"id": "aside", "shape": "circle", "radius": 2, "at": [30, 60]}])");
        editor.key(Qt::Key_Period);
        settle(editor);
        const auto exactTestOf = [&](const char* other) {
            editor.workspace.inquiry.ask(
                std::vector<BodyKey>{{Origin::Object, "shot"}, {Origin::Object, other}});
            return ui::explanationOf(*editor.findings()).paragraphs.at(4).text.toStdString();
        };
        VERIFY_CONTAINS(exactTestOf("post"), "They first touch 50% of the way along.");
        VERIFY_CONTAINS(exactTestOf("aside"), "At their nearest they are 6 apart.");
    }
};

GRIDTUNE_TEST(SweptTest)

} // namespace gridtune::test::ui_swept

#include "swept_test.moc"
