#include "core/formats/scene_writer.hpp"
#include "core/scene/editing/linking.hpp"
#include "core/scene/editing/paths.hpp"
#include "tests/support/editor.hpp"
#include "tests/support/played.hpp"
#include "ui/panels/inspector/property.hpp"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QStatusBar>

namespace gridtune::test::ui_motion_tools {
namespace {

constexpr auto still = R"("objects": [{"id": "hero", "shape": "circle", "at": [20, 20], "radius": 3},
    {"shape": "circle", "at": [70, 70], "radius": 1}, {"shape": "circle", "at": [80, 70], "radius": 1}])";
/// In frame 30 the hero is at (50, 20).
constexpr auto walking = R"("frames": 90, "objects": [
    {"id": "hero", "shape": "circle", "at": [20, 20], "radius": 3, "waypoints": [[60, 0], [60, 30]], "speed": 60},
    {"id": "drone", "shape": "circle", "at": [50, 50], "radius": 1},
    {"id": "bat", "shape": "circle", "at": [20, 90], "radius": 1, "chase": "hero", "speed": 20}])";

/// To within a few pixels.
bool isAbout(Point a, Point b)
{
    return isNear(a, b, 0.6);
}

bool hasRoute(const Object& object, const std::vector<Point>& corners)
{
    return std::ranges::equal(routeOf(object), corners, isAbout);
}

Point shownPlaceOf(const Editor& editor, std::size_t object)
{
    const Frame& frame = editor.shown().frame;
    return anchorOf(frame.bodies[bodyOfObject(frame, object).value()].geometry);
}

void pauseAt(Editor& editor, int frame)
{
    editor.workspace.transport.setPlaying(false);
    editor.workspace.transport.seek(frame);
    editor.shown();
}

void takeTool(Editor& editor, Qt::Key key)
{
    editor.canvas.setFocus();
    editor.key(key);
}

bool inspectorHas(const Editor& editor, const QString& label)
{
    return std::ranges::count(ui::propertiesOf(editor.workspace), label, &ui::Property::label) > 0;
}

} // namespace

class MotionToolsTest : public QObject {
    Q_OBJECT

private slots:
    void aPathIsClickedOutAndIsOneStep()
    {
        Editor editor(still);
        editor.key(Qt::Key_T);
        Editor::choose(editor.find<QComboBox>("Repeat"), "Back and forth");
        Editor::type(editor.find<QDoubleSpinBox>("Speed"), "30");
        editor.click({50, 50});
        VERIFY_CONTAINS(editor.window.statusBar()->currentMessage().toStdString(), "Click the object");
        for (const Point at : {Point{21, 21}, {50, 20}, {5, 5}})
            editor.click(at);
        editor.key(Qt::Key_Backspace);
        editor.click({50, 60});
        QCOMPARE(editor.undoSteps(), 0);
        editor.key(Qt::Key_Return);
        QVERIFY(hasRoute(*editor.scene().objects[0], {{20, 20}, {50, 20}, {50, 60}}));
        QCOMPARE(editor.undoSteps(), 1);
        QVERIFY(editor.workspace.transport.isPlaying());
        pauseAt(editor, 60);
        QVERIFY(isAbout(shownPlaceOf(editor, 0), {50, 20}));
    }

    void aHalfDrawnPathGoesWithEscapeOrWithItsObject()
    {
        Editor editor(still);
        editor.key(Qt::Key_T);
        for (const Qt::Key key : {Qt::Key_Escape, Qt::Key_Delete}) {
            editor.click({20, 20});
            editor.click({50, 20});
            editor.key(key);
            editor.key(Qt::Key_Return);
            QVERIFY(routeOf(*editor.scene().objects[0]).empty());
        }
        QCOMPARE(editor.undoSteps(), 1);
    }

    void waypointsAreDraggedAddedAndRemoved_data()
    {
        QTest::addColumn<Qt::Key>("tool");
        QTest::newRow("Select") << Qt::Key_S;
        QTest::newRow("Path") << Qt::Key_T;
    }

    void waypointsAreDraggedAddedAndRemoved()
    {
        QFETCH(const Qt::Key, tool);
        Editor editor(walking);
        editor.key(tool);
        editor.click({20, 20});
        editor.drag({80, 50}, {80, 80});
        editor.drag({50, 20}, {50, 5});
        QVERIFY(hasRoute(*editor.scene().objects[0], {{20, 20}, {50, 5}, {80, 20}, {80, 80}, {20, 20}}));
        QTest::mouseDClick(&editor.canvas, Qt::LeftButton, {}, editor.pixelOf({80, 20}));
        QVERIFY(hasRoute(*editor.scene().objects[0], {{20, 20}, {50, 5}, {80, 80}, {20, 20}}));
        QCOMPARE(editor.undoSteps(), 3);
    }

    void theLinkToolAttachesWithoutAJump()
    {
        Editor editor(walking);
        pauseAt(editor, 30);
        editor.key(Qt::Key_L);
        editor.drag({50, 50}, {50, 20});
        QCOMPARE(shownPlaceOf(editor, 1), (Point{50, 50}));
        editor.drag({50, 20}, {50, 50});
        VERIFY_CONTAINS(editor.window.statusBar()->currentMessage().toStdString(), "already rides on");
        QCOMPARE(editor.undoSteps(), 1);

        pauseAt(editor, 40);
        editor.key(Qt::Key_S);
        editor.click({60, 20});
        editor.key(Qt::Key_Delete);
        QCOMPARE(shownPlaceOf(editor, 0), (Point{60, 50}));
    }

    void aSelectionIsDraggedOntoWhatItIsToChase()
    {
        Editor editor(still);
        editor.key(Qt::Key_S);
        editor.drag({60, 60}, {90, 80});
        editor.key(Qt::Key_L);
        Editor::choose(editor.find<QComboBox>("Type"), "Chase");
        Editor::type(editor.find<QDoubleSpinBox>("Speed"), "12");
        editor.drag({80, 70}, {20, 20});
        for (const std::size_t index : {1, 2})
            QCOMPARE(editor.scene().objects[index]->guidance, Guidance(Chase{{"hero"}, 12}));
        QCOMPARE(editor.undoSteps(), 1);
    }

    void aChaserIsSelectedWhereItIsDrawn()
    {
        Editor editor(walking);
        pauseAt(editor, 60);
        editor.key(Qt::Key_S);
        editor.click({20, 90});
        QVERIFY(editor.selection().empty());
        editor.click(shownPlaceOf(editor, 2));
        QCOMPARE(editor.selection(), Selection{.objects = {2}});
    }

    void aHordeIsOneStrokeOrOneDrag()
    {
        Editor editor(walking);
        editor.key(Qt::Key_F5);
        Editor::choose(editor.find<QComboBox>("Chase"), "hero");
        editor.drag({10, 70}, {90, 70});
        QCOMPARE_GT(editor.scene().objects.size(), 10U);
        for (const auto& object : std::span(editor.scene().objects).subspan(3))
            QVERIFY(linkOf(*object, LinkKind::Chase)->text == "hero" && object->start == 0);

        takeTool(editor, Qt::Key_M);
        Editor::choose(editor.find<QComboBox>("Chase"), "hero");
        editor.drag({2, 2}, {12, 98});
        const Emitter& gate = editor.scene().emitters.at(0);
        QVERIFY(gate.chased == Name{"hero"} && isAbout(gate.at, {7, 50}) && isAbout(gate.area, {10, 96}));
        QCOMPARE(editor.undoSteps(), 2);
    }

    void anEmitterRidesOnWhatItIsDroppedOnAndAimsAtWhereItIsDragged()
    {
        Editor editor(walking);
        pauseAt(editor, 30);
        editor.key(Qt::Key_M);
        Editor::choose(editor.find<QComboBox>("Pattern"), "Stream");
        editor.drag({50, 20}, {50, 50});
        const Emitter gun = editor.scene().emitters.at(0);
        QVERIFY(gun.carrier == Name{"hero"} && gun.aimAt == Name{"drone"} && gun.at == Point{});
        pauseAt(editor, 30);
        editor.click({50, 20}, Qt::ControlModifier);
        QVERIFY(!editor.scene().emitters.at(1).carrier);
    }

    void theInspectorLinksManyByKeyboardAndHidesWhatHasNoEffect()
    {
        Editor editor(still);
        editor.showTab("Inspector");
        takeTool(editor, Qt::Key_S);
        editor.drag({60, 60}, {90, 80});
        Editor::type(editor.find<QLineEdit>("Chase"), "nobody");
        QCOMPARE(editor.find<QLabel>("problem").text(), R"(Chase: no object has the id "nobody")");
        QVERIFY(inspectorHas(editor, "Velocity") && !inspectorHas(editor, "Speed"));

        auto& field = editor.find<QLineEdit>("Chase");
        field.setFocus();
        QTest::keyClick(&field, Qt::Key_Down);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Down);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        editor.window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&editor.window));
        Editor::type(editor.find<QLineEdit>("Speed"), "7");
        QVERIFY(!inspectorHas(editor, "Velocity"));
        QCOMPARE(editor.undoSteps(), 2);

        editor.click({20, 20});
        Editor::type(editor.find<QLineEdit>("Id"), "player");
        Editor::type(editor.find<QLineEdit>("Path"), "10 0; 10 10");
        Editor::choose(editor.find<QComboBox>("Repeat"), "Once");
        QVERIFY(hasRoute(*editor.scene().objects[0], {{20, 20}, {30, 20}, {30, 30}}));
        for (const std::size_t index : {1, 2})
            QCOMPARE(editor.scene().objects[index]->guidance, Guidance(Chase{{"player"}, 7}));
    }

    void aPastedChaserStillChasesAndAllIsUndone()
    {
        Editor editor(walking);
        const std::string first = sceneText(editor.scene());
        editor.key(Qt::Key_S);
        editor.click({20, 90});
        for (const Qt::Key key : {Qt::Key_X, Qt::Key_V, Qt::Key_D})
            editor.key(key, Qt::ControlModifier);
        QCOMPARE(editor.scene().objects.size(), 4U);
        for (const std::size_t index : {2, 3})
            QCOMPARE(editor.scene().objects[index]->guidance, Guidance(Chase{{"hero"}, 20}));
        for (int step = 0; step < 3; ++step)
            editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(sceneText(editor.scene()), first);
    }

    void aLayerIsSweptAndVanishesOnChosenLayers()
    {
        Editor editor(R"("frames": 9, "edge": "none", "objects": [
            {"shape": "circle", "at": [5, 50], "radius": 1, "velocity": [1200, 0], "layer": "shots"},
            {"shape": "box", "at": [15, 50], "size": [1, 9], "layer": "fog"},
            {"shape": "box", "at": [55, 50], "size": [1, 9], "layer": "walls"}])");
        const auto shotIsIn = [&](int frame) {
            pauseAt(editor, frame);
            return bodyOfObject(editor.shown().frame, 0).has_value();
        };
        editor.showTab("Layers");
        Editor::choose(editor.find<QComboBox>("Vanish"), "On any collision");
        QVERIFY(shotIsIn(4));
        QTest::keyClick(&editor.find<QCheckBox>("Swept"), Qt::Key_Space);
        QVERIFY(!shotIsIn(2));
        Editor::choose(editor.find<QComboBox>("Vanish"), "On chosen layers");
        QTest::keyClick(&editor.find<QCheckBox>("Vanish on fog"), Qt::Key_Space);
        QVERIFY(shotIsIn(3) && !shotIsIn(4));
        QCOMPARE(editor.undoSteps(), 4);
    }
};

GRIDTUNE_TEST(MotionToolsTest)

} // namespace gridtune::test::ui_motion_tools

#include "motion_tools_test.moc"
