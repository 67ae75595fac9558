#include "tests/support/editor.hpp"
#include "ui/panels/inspector/volume_tile.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QStatusBar>
#include <QToolButton>

namespace gridtune::test::ui_space {
namespace {

/// One above the other, so that the view from the top shows them on one spot.
constexpr const char* twoSolids = R"("grid": {"max_depth": 3, "cell_limit": 1}, "objects": [
    {"shape": "sphere", "at": [20, 30, 90], "radius": 4}, {"shape": "box", "at": [20, 30, 10], "size": [9, 9, 9]}])";

void click(QWidget& widget)
{
    QTest::mouseClick(&widget, Qt::LeftButton, {}, {6, widget.height() / 2});
}

QImage pictureOf(Editor& editor)
{
    editor.shown();
    return editor.canvas.grab().toImage();
}

} // namespace

/// The editor in 3D, with bounding volumes, and in fixed numbers.
class SpaceTest : public QObject {
    Q_OBJECT

private slots:
    void theViewOrbitsAndHasPresets()
    {
        Editor editor(inCube(twoSolids));
        const auto wayOf = [&](Point direction) {
            const QPoint way = editor.pixelOf(direction * 100.0) - editor.pixelOf({});
            return QPoint(std::clamp(way.x(), -1, 1), std::clamp(way.y(), -1, 1));
        };
        const auto waysOfAxes = [&] { return QList{wayOf({1, 0, 0}), wayOf({0, 1, 0}), wayOf({0, 0, 1})}; };
        const Projection start = editor.canvas.view().projection();
        editor.drag({50, 50, 50}, {80, 50, 50});
        const Projection dragged = editor.canvas.view().projection();
        QVERIFY(dragged != start);
        editor.key(Qt::Key_Up);
        QVERIFY(editor.canvas.view().projection() != dragged);

        click(editor.find<QToolButton>("Top"));
        QCOMPARE(waysOfAxes(), (QList<QPoint>{{1, 0}, {0, -1}, {0, 0}}));
        editor.key(Qt::Key_3, Qt::ControlModifier);
        QCOMPARE(waysOfAxes(), (QList<QPoint>{{1, 0}, {0, 0}, {0, -1}}));
        click(editor.find<QToolButton>("Side"));
        QCOMPARE(waysOfAxes(), (QList<QPoint>{{0, 0}, {1, 0}, {0, -1}}));
        editor.chooseFromMenu("Y Points Up");
        QCOMPARE(waysOfAxes(), (QList<QPoint>{{0, 0}, {0, -1}, {-1, 0}}));

        editor.key(Qt::Key_B);
        editor.drag({50, 50, 50}, {50, 50, 80}, Qt::RightButton);
        QVERIFY(editor.find<QToolButton>("Orbit").isChecked());
        QCOMPARE(editor.undoSteps(), 0);
    }

    /// From there, the projection is the same as a 2D scene's.
    void theViewTurnsBackFromStraightBelow()
    {
        Editor editor(inCube(twoSolids));
        editor.key(Qt::Key_3, Qt::ControlModifier);
        for (int i = 0; i < 4; ++i)
            editor.key(Qt::Key_Up, Qt::ShiftModifier);
        QVERIFY(editor.canvas.view().projection() == Projection());
        editor.key(Qt::Key_E);
        editor.drag({20, 30, 50}, {60, 60, 50}, Qt::RightButton);
        QVERIFY(editor.canvas.view().projection() != Projection());
        QCOMPARE(editor.undoSteps(), 0);
    }

    void anUprightSliceKeepsCopiesAndLeavesASpiralLevel()
    {
        Editor editor(inCube(twoSolids));
        editor.key(Qt::Key_4, Qt::ControlModifier);
        editor.key(Qt::Key_A, Qt::ControlModifier);
        editor.key(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(editor.scene().objects.at(2)->at.x, 20.0);
        QVERIFY(editor.scene().objects.at(2)->at.z != 90);

        editor.key(Qt::Key_M);
        editor.drag({50, 50, 20}, {50, 50, 60});
        QCOMPARE(editor.scene().emitters.at(0).pitch, 0.0);
        QTest::keyClick(&editor.find<QComboBox>("Pattern"), Qt::Key_Home);
        editor.drag({50, 80, 20}, {50, 80, 60});
        QCOMPARE(editor.scene().emitters.at(1).pitch, 90.0);
    }

    void theBrushPaintsOnTheSlice()
    {
        Editor editor;
        editor.key(Qt::Key_N, Qt::ControlModifier | Qt::ShiftModifier);
        QTest::keyClick(&editor.find<QSlider>("Slice position"), Qt::Key_Left);
        QCOMPARE(editor.find<QLabel>("sliceCoordinate").text(), "z = 245");
        editor.drag({300, 300, 245}, {700, 300, 245});
        QVERIFY(editor.scene().objects.size() > 6);
        for (const auto& object : editor.scene().objects) {
            QCOMPARE(object->at.z, 245.0);
            QVERIFY(overlaps(Bounds{object->at, object->at}, grown({{300, 300, 245}, {700, 300, 245}}, 150)));
        }
        QVERIFY(editor.shown().counts.cells > 8);
        QVERIFY(editor.verdict().agrees());

        click(editor.find<QToolButton>("Side"));
        editor.key(Qt::Key_R);
        editor.drag({500, 100, 100}, {500, 400, 200});
        const Object& box = *editor.scene().objects.back();
        QVERIFY(lengthOf(box.at - Point{500, 250, 150}) < 3 &&
                lengthOf(box.shape.size - Point{100, 300, 100}) < 5);

        QTest::keyClick(&editor.find<QComboBox>("Slice axis"), Qt::Key_Down);
        editor.click({500, 500, 250});
        QCOMPARE(editor.undoSteps(), 2);
        VERIFY_CONTAINS(editor.window.statusBar()->currentMessage().toStdString(), "edge-on");
    }

    void theSliceShowsTheCellsThatItCuts()
    {
        // Only the upper half of the world is split again.
        Editor editor(inCube(R"("grid": {"max_depth": 2, "cell_limit": 1},
            "objects": [{"shape": "point", "at": [5, 5, 90]}, {"shape": "point", "at": [5, 5, 95]}])"));
        click(editor.find<QToolButton>("Top"));
        const auto hasLine = [&] {
            const QImage picture = pictureOf(editor);
            const QPoint at = editor.pixelOf({25, 40});
            return picture.copy(QRect(at - QPoint(2, 0), QSize(5, 1))) !=
                   picture.copy(QRect(at + QPoint(9, 0), QSize(5, 1)));
        };
        QVERIFY(hasLine());
        editor.key(Qt::Key_PageDown);
        QVERIFY(!hasLine());
    }

    void selectingAndErasingGoByWhatIsSeen()
    {
        Editor editor(inCube(twoSolids));
        editor.key(Qt::Key_S);
        editor.click({20, 30, 10});
        QCOMPARE(editor.selection().objects, std::set<std::size_t>{1});
        editor.drag({20, 30, 90}, {60, 30, 90});
        QVERIFY(lengthOf(editor.scene().objects[0]->at - Point{60, 30, 90}) < 1);
        QCOMPARE(editor.scene().objects[0]->at.z, 90.0);

        editor.showTab("Inspector");
        Editor::type(editor.find<QLineEdit>("Position z"), "70");
        QCOMPARE(editor.scene().objects[0]->at.z, 70.0);
        Editor::type(editor.find<QLineEdit>("Maximum z"), "0");
        QCOMPARE(editor.scene().world.max.z, 100.0);

        editor.canvas.setFocus();
        editor.key(Qt::Key_E);
        editor.click({20, 30, 10});
        QCOMPARE(editor.scene().objects.size(), 1U);
        QVERIFY(editor.scene().objects[0]->shape.kind == ShapeKind::Circle);
    }

    void whatIs2dOnlyStaysOutOfA3dScene()
    {
        Editor editor(R"("objects": [{"shape": "point"}])");
        editor.key(Qt::Key_A, Qt::ControlModifier);
        editor.key(Qt::Key_C, Qt::ControlModifier);
        editor.key(Qt::Key_P);
        editor.chooseFromMenu("New 3D Scene");
        QVERIFY(editor.find<QComboBox>("Shape").count() == 3);
        editor.key(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(editor.scene().objects.empty());
        std::set<std::string> reached;
        for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Down}) {
            for (std::size_t i = 0; i < targetKinds().size(); ++i) {
                QTest::keyClick(&editor.find<QComboBox>("Implementation"), key);
                reached.insert(editor.scene().grid.target);
            }
        }
        QCOMPARE(reached, (std::set<std::string>{"classic", "enclosing", "gridtune", "hash", "loose",
                                                 "points", "scan"}));
        editor.showTab("Inspector");
        for (int i = 0; i < 6; ++i)
            QTest::keyClick(&editor.find<QComboBox>("Volume"), Qt::Key_Down);
        QVERIFY(editor.scene().volume == Volume::Kdop);
    }

    void theFunnelAndTheCanvasShowTheVolume()
    {
        Editor editor(R"("objects": [{"shape": "box", "at": [40, 40], "size": [10, 10], "angle": 45},
            {"shape": "circle", "at": [51, 51], "radius": 5}])");
        editor.showTab("Inspector");
        QTest::keyClick(&editor.find<QComboBox>("Volume"), Qt::Key_Down);
        const QImage plain = pictureOf(editor);
        QCOMPARE(editor.find<QLabel>("stage2").text(), "1");
        QCOMPARE(editor.find<QLabel>("stage3").text(), "0");

        editor.key(Qt::Key_V);
        QVERIFY(editor.find<QCheckBox>("Outline").isChecked());
        const QRect onTheSphere(editor.pixelOf({35, 35}) - QPoint(2, 2), QSize(5, 5));
        QVERIFY(pictureOf(editor).copy(onTheSphere) != plain.copy(onTheSphere));
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.find<QComboBox>("Volume").currentText(), "AABB");
    }

    void theSwitchRunsTheSceneInFixedNumbers()
    {
        Editor editor(
            R"("objects": [{"shape": "point", "at": [1, 1]}, {"shape": "point", "at": [1.000001, 1]}])");
        QCOMPARE(editor.shown().hits.size(), 0U);
        editor.showTab("Inspector");
        click(editor.find<QCheckBox>("Fixed point"));
        QCOMPARE(editor.shown().hits.size(), 1U);
        QVERIFY(editor.verdict().agrees());
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!editor.find<QCheckBox>("Fixed point").isChecked());
    }

    void theInspectorComparesTheVolumesAsTheShapeTurns()
    {
        Editor editor(R"("objects": [{"shape": "box", "at": [40, 50], "size": [8, 6]}])");
        editor.key(Qt::Key_A, Qt::ControlModifier);
        editor.showTab("Inspector");
        const auto figuresOf = [&](const char* tile) {
            return editor.find<ui::VolumeTile>(tile).accessibleDescription().toStdString();
        };
        VERIFY_CONTAINS(figuresOf("AABB"), "1× area, 16 bytes");
        VERIFY_CONTAINS(figuresOf("Circle"), "1.64× area, 12 bytes");
        QTRY_VERIFY_WITH_TIMEOUT(figuresOf("Convex hull").ends_with(" ns"), patience);
        QStringList forms;
        for (int row = 0; row < 6; ++row)
            forms.append(editor.find<QLabel>(QStringLiteral("boxNumbers%1").arg(row)).text());
        QCOMPARE(forms.join("; "), "36, 47; 44, 53; 36, 47; 8, 6; 40, 50; 4, 3");

        Editor::type(editor.find<QLineEdit>("Angle"), "45");
        VERIFY_CONTAINS(figuresOf("AABB"), "2.04× area");
        VERIFY_CONTAINS(figuresOf("Circle"), "1.64× area");
        VERIFY_CONTAINS(figuresOf("Oriented box"), "1× area");
        QCOMPARE(figuresOf("Minimal"), "radius 5");
    }
};

GRIDTUNE_TEST(SpaceTest)

} // namespace gridtune::test::ui_space

#include "space_test.moc"
