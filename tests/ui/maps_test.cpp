#include "tests/support/drop.hpp"
#include "tests/support/editor.hpp"
#include "tests/support/maps.hpp"
#include "ui/files/recent_files.hpp"

#include <QPushButton>
#include <QTableView>

namespace gridtune::test::ui_maps {
namespace {

/// One tile with a shape, two without in Ground, and three without in Trees.
std::string levelXml()
{
    return mapXml(csvLayer("Ground", "1,2,2,0,0,0,0,0") + csvLayer("Trees", "0,0,0,0,2,2,2,0"));
}

void willTick(Editor& editor, int row)
{
    editor.willAnswer([&editor, row](QDialog& dialog) {
        Editor::clickBox(editor.find<QTableView>("Solid layers", &dialog), row, 0);
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
}

void addMap(Editor& editor, const std::string& text)
{
    editor.willChooseFile(editor.folder.write("added.tmx", text));
    editor.chooseFromMenu("Add Tiled Map...");
}

} // namespace

class MapsTest : public QObject {
    Q_OBJECT

private slots:
    void aMapOpensWithTheChosenLayersAndSavesAsAScene()
    {
        Editor editor;
        const std::string path = editor.folder.write("level.tmx", levelXml());
        editor.willChooseFile(path);
        willTick(editor, 1);
        editor.key(Qt::Key_O, Qt::ControlModifier);
        QTRY_COMPARE_WITH_TIMEOUT(editor.scene().objects.size(), 4U, patience);
        QCOMPARE(ui::recentFiles().front().solidLayers, std::vector<std::string>{"Trees"});

        editor.click({30, 10});
        QCOMPARE(editor.scene().layers.name(editor.scene().objects.back()->layer), "default");
        editor.willChooseFile(editor.folder.path("level.gridtune"));
        editor.key(Qt::Key_S, Qt::ControlModifier);
        editor.answered();
        QCOMPARE(loadScene(editor.folder.path("level.gridtune"))->scene.objects.size(),
                 editor.scene().objects.size());
        QCOMPARE(editor.folder.read("level.tmx"), levelXml());
    }

    void aMapWithNoShapesNeedsATickedLayer()
    {
        Editor editor;
        QMimeData data;
        const std::string path =
            editor.folder.write("level.tmx", mapXml(csvLayer("Ground", "2,2,0,0,0,0,0,0")));
        data.setUrls({QUrl::fromLocalFile(QString::fromStdString(path))});
        bool couldOpenEmpty = true;
        editor.willAnswer([&](QDialog& dialog) {
            couldOpenEmpty = editor.find<QPushButton>("accept", &dialog).isEnabled();
            QTest::keyClick(&editor.find<QTableView>("Solid layers", &dialog), Qt::Key_Space);
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        drop(data, editor.window);
        QTRY_COMPARE_WITH_TIMEOUT(editor.scene().objects.size(), 2U, patience);
        QVERIFY(!couldOpenEmpty);

        // The choice holds when Tiled saves the map again.
        editor.folder.write("level.tmx", levelXml());
        QTRY_COMPARE_WITH_TIMEOUT(editor.scene().objects.size(), 3U, patience);
        QCOMPARE(editor.scene().layers.count(), 2U);
    }

    void anAddedMapIsOneUndoStep()
    {
        Editor editor("\"world\": {\"min\": [10, 10], \"max\": [50, 90]}, \"objects\": [{\"id\": 1, "
                      "\"shape\": \"point\", \"at\": [20, 20]}]");
        const Scene before = editor.scene();
        editor.willChooseFile(editor.folder.write("level.tmx", levelXml()));
        willTick(editor, 0);
        editor.chooseFromMenu("Add Tiled Map...");
        QTRY_COMPARE_WITH_TIMEOUT(editor.scene().objects.size(), 4U, patience);
        QCOMPARE(editor.undoSteps(), 1);
        QCOMPARE(editor.selection().size(), 3U);
        QVERIFY(editor.scene().world == (Bounds{{0, 0}, {64, 90}}));
        QVERIFY(editor.scene().layers.isPassive(editor.scene().objects.back()->layer));
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(editor.scene() == before);
    }

    void anEmptySceneTakesTheWorldOfItsMap()
    {
        Editor editor;
        addMap(editor, mapXml(objectLayer("<object/>")));
        QTRY_COMPARE_WITH_TIMEOUT(editor.scene().objects.size(), 1U, patience);
        QVERIFY(editor.scene().world == (Bounds{{0, 0}, {64, 32}}));
    }

    void whatIsNoMapIsNotAdded()
    {
        Editor editor;
        addMap(editor, mapXml(objectLayer("<object template='gone.tx'/>")));
        editor.willClick("OK");
        VERIFY_CONTAINS(editor.answered(), "gone.tx: cannot be read");
        editor.willChooseFile(editor.folder.write("scene.json", sceneJson()));
        editor.willClick("OK");
        editor.chooseFromMenu("Add Tiled Map...");
        VERIFY_CONTAINS(editor.answered(), "this is not a Tiled map");
        QCOMPARE(editor.undoSteps(), 0);
    }
};

GRIDTUNE_TEST(MapsTest)

} // namespace gridtune::test::ui_maps

#include "maps_test.moc"
