#include "core/formats/scene_writer.hpp"
#include "tests/support/editor.hpp"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QPushButton>
#include <QStatusBar>

namespace gridtune::test::ui_tools {
namespace {

/// The world of these scenes is 100 wide, so this is about two pixels.
bool isNear(Point a, Point b)
{
    return lengthOf(Projection().flat(a - b)) < 0.5;
}

Bounds boundsOfLast(const Editor& editor)
{
    return boundsOf(editor.shown().frame.bodies.back().geometry);
}

constexpr const char* empty = R"("frames": 1)";
constexpr const char* three = R"("objects": [{"shape": "box", "at": [20, 20], "size": [20, 20]},
    {"shape": "circle", "at": [60, 20], "radius": 5}, {"shape": "point", "at": [60, 60]}])";

} // namespace

class ToolsTest : public QObject {
    Q_OBJECT

private slots:
    void eachShapeToolDrawsWhatIsDragged_data()
    {
        QTest::addColumn<Qt::Key>("key");
        QTest::addColumn<ShapeKind>("kind");
        QTest::addColumn<Bounds>("bounds");
        QTest::newRow("point") << Qt::Key_D << ShapeKind::Point << Bounds{{66, 62}, {66, 62}};
        QTest::newRow("circle") << Qt::Key_C << ShapeKind::Circle << Bounds{{30, 30}, {70, 70}};
        QTest::newRow("box") << Qt::Key_R << ShapeKind::Box << Bounds{{50, 50}, {66, 62}};
        QTest::newRow("capsule") << Qt::Key_U << ShapeKind::Capsule << Bounds{{49.4, 49.4}, {66.6, 62.6}};
    }

    void eachShapeToolDrawsWhatIsDragged()
    {
        QFETCH(const Qt::Key, key);
        QFETCH(const ShapeKind, kind);
        QFETCH(const Bounds, bounds);
        Editor editor(empty);
        editor.key(key);
        editor.drag({50, 50}, {66, 62});
        QCOMPARE(editor.scene().objects.size(), 1U);
        QCOMPARE(editor.scene().objects[0]->shape.kind, kind);
        QVERIFY(isNear(boundsOfLast(editor).min, bounds.min) && isNear(boundsOfLast(editor).max, bounds.max));
        QCOMPARE(editor.undoSteps(), 1);
    }

    void aPolygonClosesOnItsFirstCorner()
    {
        Editor editor(empty);
        editor.key(Qt::Key_P);
        for (const Point corner : {Point{10, 10}, {50, 10}, {90, 90}})
            editor.click(corner);
        editor.key(Qt::Key_Backspace);
        editor.key(Qt::Key_Return);
        QVERIFY(editor.scene().objects.empty());
        editor.click({30, 40});
        editor.click({10, 10});
        QCOMPARE(editor.scene().objects.at(0)->shape.points.size(), 3U);
        QVERIFY(isNear(boundsOfLast(editor).max, {50, 40}));

        QTest::mouseClick(editor.window.findChild<QCheckBox*>(), Qt::LeftButton, {}, {8, 8});
        editor.click({70, 70});
        editor.click({90, 70});
        editor.key(Qt::Key_Return);
        QCOMPARE(editor.scene().objects.at(1)->shape.kind, ShapeKind::Polyline);
    }

    void anEmitterIsAimedAndStartsPlaying()
    {
        Editor editor(R"("seed": 0)");
        editor.key(Qt::Key_M);
        editor.drag({50, 50}, {50, 80});
        QCOMPARE(editor.scene().emitters.at(0).direction, 90);
        QVERIFY(editor.workspace.transport.isPlaying());
        QTRY_VERIFY_WITH_TIMEOUT(editor.workspace.live.shown()->result.counts.objects > 8, patience);
    }

    void movingObjectsArePaintedUnderThePointerInAnyFrame()
    {
        Editor editor(R"("frames": 600)");
        editor.workspace.transport.seek(250);
        Editor::type(editor.find<QDoubleSpinBox>("Speed"), "70");
        editor.click({50, 50});
        QCOMPARE(editor.shown().counts.objects, 6U);
        for (const Body& body : editor.shown().frame.bodies)
            QVERIFY(lengthOf(centerOf(boundsOf(body.geometry)) - Point{50, 50}) <
                    editor.canvas.view().toWorld(42));
        QVERIFY(qFuzzyCompare(lengthOf(editor.scene().objects[0]->velocity), 70));
    }

    void theRightButtonErasesWithTheBrush()
    {
        Editor editor(three);
        editor.drag({60, 5}, {60, 70}, Qt::RightButton);
        QCOMPARE(editor.scene().objects.size(), 1U);
    }

    void escapeOrUndoDropsAStrokeHalfWay()
    {
        Editor editor(empty);
        editor.click({10, 10});
        for (const QKeyCombination key : {QKeyCombination(Qt::Key_Escape), Qt::CTRL | Qt::Key_Z}) {
            editor.press({50, 50});
            QCOMPARE(editor.scene().objects.size(), 12U);
            editor.key(key.key(), key.keyboardModifiers());
            editor.moveTo({90, 90});
            editor.release();
            QCOMPARE(editor.scene().objects.size(), 6U);
            QCOMPARE(editor.undoSteps(), 1);
        }
    }

    void selectingAndMoving()
    {
        Editor editor(three);
        editor.key(Qt::Key_S);
        editor.click({20, 20});
        editor.click({60, 60}, Qt::ShiftModifier);
        QCOMPARE(editor.selection(), (Selection{.objects = {0, 2}}));
        editor.drag({45, 5}, {80, 80});
        QCOMPARE(editor.selection(), (Selection{.objects = {1, 2}}));
        QVERIFY(!editor.window.isWindowModified());

        editor.drag({60, 20}, {70, 30});
        QVERIFY(isNear(editor.scene().objects[2]->at, {70, 70}));
        QCOMPARE(editor.undoSteps(), 1);
        const double x = editor.scene().objects[2]->at.x;
        editor.key(Qt::Key_Right);
        QVERIFY(editor.scene().objects[2]->at.x > x);
        editor.key(Qt::Key_Escape);
        QVERIFY(editor.selection().empty());
    }

    void clicksTakeAnEmitterAndWhatIsUnderItInTurn()
    {
        Editor editor(R"("objects": [{"shape": "circle", "at": [50, 50], "radius": 1}],
            "emitters": [{"pattern": "stream", "at": [50, 50]}])");
        editor.key(Qt::Key_S);
        for (const Selection& expected : {Selection{.emitters = {0}}, Selection{.objects = {0}},
                                          Selection{.emitters = {0}}, Selection{.objects = {0}}}) {
            editor.click({50, 50});
            QCOMPARE(editor.selection(), expected);
        }
        editor.drag({50, 50}, {70, 50});
        QVERIFY(isNear(editor.scene().objects[0]->at, {70, 50}));
        QCOMPARE(editor.scene().emitters[0].at, (Point{50, 50}));

        editor.key(Qt::Key_B);
        editor.click({20, 20});
        QVERIFY(editor.selection().empty());
    }

    void aHandleResizes()
    {
        Editor editor(three);
        editor.key(Qt::Key_S);
        editor.click({20, 20});
        editor.drag({30, 30}, {50, 40});
        QVERIFY(isNear(editor.scene().objects[0]->shape.size, {40, 30}));
    }

    void deletingWhatIsPressedEndsThePress()
    {
        Editor editor(three);
        editor.key(Qt::Key_S);
        editor.click({20, 20});
        editor.press({30, 30});
        editor.key(Qt::Key_Delete);
        editor.moveTo({50, 50});
        editor.release();
        QCOMPARE(editor.scene().objects.size(), 2U);
        QCOMPARE(editor.undoSteps(), 1);
    }

    void theClipboardAndDuplicate()
    {
        Editor editor(three);
        editor.key(Qt::Key_A, Qt::ControlModifier);
        editor.key(Qt::Key_X, Qt::ControlModifier);
        QVERIFY(editor.scene().objects.empty());
        editor.key(Qt::Key_V, Qt::ControlModifier);
        editor.key(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(editor.scene().objects.size(), 6U);
        QCOMPARE(editor.selection(), (Selection{.objects = {3, 4, 5}}));
        QCOMPARE(editor.scene().objects[2]->at, (Point{60, 60}));
        QVERIFY(editor.scene().objects[5]->at.x > 60);
    }

    void zoomingKeepsThePointUnderThePointer()
    {
        Editor editor(empty);
        const double fitted = editor.canvas.view().scale();
        const QPoint pixel = editor.pixelOf({30, 70});
        QWheelEvent wheel(pixel, pixel, {}, {0, 240}, {}, Qt::ControlModifier, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&editor.canvas, &wheel);
        QVERIFY(editor.canvas.view().scale() > 1.5 * fitted);
        QVERIFY(isNear(editor.canvas.view().toWorld(QPointF(pixel)), {30, 70}));
        editor.key(Qt::Key_0, Qt::ControlModifier);
        QCOMPARE(editor.canvas.view().scale(), fitted);
    }

    void theMiddleButtonAndSpacePanWithoutPainting()
    {
        Editor editor(empty);
        const QPoint before = editor.pixelOf({0, 0});
        const auto dragRight = [&](Qt::MouseButton button) {
            QTest::mousePress(&editor.canvas, button, {}, {100, 100});
            QTest::mouseMove(&editor.canvas, {130, 100});
            QTest::mouseRelease(&editor.canvas, button, {}, {130, 100});
        };
        dragRight(Qt::MiddleButton);
        auto& elsewhere = editor.find<QPushButton>("exportButton");
        elsewhere.setFocus();
        QTest::keyPress(&elsewhere, Qt::Key_Space);
        dragRight(Qt::LeftButton);
        QTest::keyRelease(&elsewhere, Qt::Key_Space);
        QCOMPARE(editor.pixelOf({0, 0}), before + QPoint(60, 0));
        QVERIFY(editor.scene().objects.empty());
    }

    void undoingRandomWorkGivesBackTheFirstScene()
    {
        Editor editor(three);
        const std::string first = sceneText(editor.scene());
        const std::array keys{Qt::Key_S,    Qt::Key_S,           Qt::Key_B,      Qt::Key_D,
                              Qt::Key_C,    Qt::Key_R,           Qt::Key_U,      Qt::Key_P,
                              Qt::Key_E,    Qt::Key_Delete,      Qt::Key_Escape, Qt::Key_Return,
                              Qt::Key_Left, Qt::Key_BracketLeft, Qt::Key_Minus};
        Random random(4);
        const auto anywhere = [&] { return Point{random.between(0, 100), random.between(0, 100)}; };
        for (int step = 0; step < 150; ++step) {
            editor.press(anywhere());
            editor.moveTo(anywhere());
            if (random.below(3) == 0)
                editor.key(keys[random.below(keys.size())]);
            if (random.below(8) == 0)
                editor.key(std::array{Qt::Key_Z, Qt::Key_Y, Qt::Key_D}[random.below(3)], Qt::ControlModifier);
            editor.moveTo(anywhere());
            editor.release();
        }
        QVERIFY(editor.undoSteps() > 30);
        QVERIFY(editor.verdict().agrees());
        while (editor.undoSteps() > 0)
            editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(sceneText(editor.scene()), first);
    }

    void undoTakesBackACornerOfAnUnfinishedPolygon()
    {
        Editor editor(empty);
        editor.key(Qt::Key_BracketLeft);
        editor.key(Qt::Key_P);
        for (const Point corner : {Point{10, 10}, {50, 10}, {50, 50}, {10, 50}})
            editor.click(corner);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        editor.key(Qt::Key_Return);
        QCOMPARE(editor.scene().objects.at(0)->shape.points.size(), 3U);
        QCOMPARE(editor.undoSteps(), 2);
    }

    void aDialogEndsAStrokeAndKeepsIt()
    {
        Editor editor(empty);
        editor.press({20, 20});
        editor.willAccept();
        editor.willChooseFile(editor.folder.path("a.json"));
        editor.key(Qt::Key_E, Qt::ControlModifier);
        editor.moveTo({80, 80});
        editor.release();
        QCOMPARE(editor.scene().objects.size(), 6U);
        QCOMPARE(editor.undoSteps(), 1);
    }

    void emittedObjectsLeadToTheirEmitter()
    {
        Editor editor(R"("emitters": [{"pattern": "stream", "at": [10, 50], "speed": 60, "shots": 1}])");
        editor.workspace.transport.seek(50);
        editor.shown();
        editor.drag({60, 40}, {60, 60}, Qt::RightButton);
        QVERIFY(editor.window.statusBar()->currentMessage().contains("come from an emitter"));
        editor.key(Qt::Key_S);
        editor.click({60, 50});
        QCOMPARE(editor.selection(), Selection{.emitters = {0}});
    }

    void theKeyboardAloneCanPanAndPlace()
    {
        Editor editor(empty);
        editor.key(Qt::Key_D);
        editor.key(Qt::Key_Insert);
        editor.key(Qt::Key_Right, Qt::ShiftModifier);
        editor.key(Qt::Key_Insert);
        const Point apart = editor.scene().objects.at(1)->at - editor.scene().objects.at(0)->at;
        QVERIFY(isNear(apart, {editor.canvas.view().toWorld(100), 0}));
    }
};

GRIDTUNE_TEST(ToolsTest)

} // namespace gridtune::test::ui_tools

#include "tools_test.moc"
