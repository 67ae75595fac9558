#include "core/formats/scene_writer.hpp"
#include "tests/support/editor.hpp"

#include <QLabel>
#include <QPushButton>
#include <QSlider>

namespace gridtune::test::ui_walkthrough {
namespace {

/// Where the middle of the handle is, at this share of the slider's range.
QPoint along(const QSlider& slider, double share)
{
    constexpr int handleWidth = 16;
    return {qRound(handleWidth / 2.0 + (slider.width() - handleWidth) * share), slider.height() / 2};
}

} // namespace

class WalkthroughTest : public QObject {
    Q_OBJECT

private slots:
    void fromTheFirstStrokeToTheConfig()
    {
        Editor editor;
        QCOMPARE(editor.shown().counts.cells, 1U);

        // Paint until a cell splits.
        editor.key(Qt::Key_B);
        editor.drag({200, 200}, {700, 300});
        const std::size_t painted = editor.scene().objects.size();
        const std::vector<Region> paintedCells = editor.shown().regions;
        QVERIFY(painted > 20);
        QVERIFY(paintedCells.size() > 5);
        QCOMPARE(editor.undoSteps(), 1);
        QVERIFY(editor.window.isWindowModified());
        QVERIFY(editor.verdict().agrees());
        QCOMPARE(editor.find<QLabel>("verdictTitle").text(), "Boost.Geometry agrees");
        QCOMPARE(editor.find<QLabel>("stage0").text(), QString::number(painted * (painted - 1) / 2));

        // Erase until the cells have merged.
        editor.key(Qt::Key_E);
        editor.press({100, 120});
        std::size_t merges = 0;
        for (int row = 0; row < 12 && editor.shown().counts.cells > 1; ++row) {
            const SceneSnapshot before = editor.workspace.document.snapshot();
            editor.moveTo({row % 2 == 0 ? 800.0 : 100.0, 120.0 + 25 * row});
            merges +=
                before == editor.workspace.document.snapshot() ? 0 : editor.shown().changes.merges.size();
        }
        editor.release();
        QCOMPARE(editor.shown().counts.cells, 1U);
        QCOMPARE(merges, (paintedCells.size() - 1) / 4);
        QCOMPARE(editor.undoSteps(), 2);

        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.scene().objects.size(), painted);
        QCOMPARE(editor.shown().regions, paintedCells);

        // The tree follows each slider while the button is still down.
        auto& depth = editor.find<QSlider>("Max depth");
        QTest::mousePress(&depth, Qt::LeftButton, {}, along(depth, 6.0 / 16));
        QTest::mouseMove(&depth, along(depth, 0));
        QCOMPARE(editor.shown().counts.cells, 1U);
        QTest::mouseMove(&depth, along(depth, 0.5));
        QCOMPARE(editor.scene().grid.setting.number(maxDepthName), 8);
        QTest::mouseRelease(&depth, Qt::LeftButton, {}, along(depth, 0.5));
        QCOMPARE(editor.undoSteps(), 2);

        auto& limit = editor.find<QSlider>("Cell limit");
        QTest::mousePress(&limit, Qt::LeftButton, {}, along(limit, 12.0 / 24));
        QTest::mouseMove(&limit, along(limit, 1));
        QCOMPARE(editor.shown().counts.cells, 1U);
        QTest::mouseMove(&limit, along(limit, 0));
        QVERIFY(editor.shown().counts.cells > paintedCells.size());
        QTest::mouseRelease(&limit, Qt::LeftButton, {}, along(limit, 0));
        QCOMPARE(editor.scene().grid.setting.number(cellLimitName), 1);
        QCOMPARE(editor.undoSteps(), 3);

        // Save, start afresh, and reopen.
        const std::string text = sceneText(editor.scene());
        const std::vector<Region> tunedCells = editor.shown().regions;
        editor.willChooseFile(editor.folder.path("mine"));
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(editor.folder.read("mine.gridtune"), text);
        QVERIFY(!editor.window.isWindowModified());
        QCOMPARE(editor.window.windowTitle(), "mine.gridtune[*] - gridtune");

        editor.key(Qt::Key_N, Qt::ControlModifier);
        QCOMPARE(editor.shown().counts.objects, 0U);
        editor.willChooseFile(editor.folder.path("mine.gridtune"));
        editor.key(Qt::Key_O, Qt::ControlModifier);
        QTRY_COMPARE_WITH_TIMEOUT(sceneText(editor.scene()), text, patience);
        QCOMPARE(editor.shown().regions, tunedCells);
        QCOMPARE(depth.value(), 8);

        editor.willAccept();
        editor.willChooseFile(editor.folder.path("config.json"));
        QTest::mouseClick(&editor.find<QPushButton>("exportButton"), Qt::LeftButton);
        VERIFY_CONTAINS(editor.folder.read("config.json"), "\"max_depth\": 8,\n  \"cell_limit\": 1,\n");
    }
};

GRIDTUNE_TEST(WalkthroughTest)

} // namespace gridtune::test::ui_walkthrough

#include "walkthrough_test.moc"
