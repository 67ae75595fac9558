#include "tests/support/editor.hpp"
#include "ui/canvas/tag.hpp"

#include <QComboBox>
#include <QLabel>
#include <QSpinBox>
#include <QToolTip>
#include <QXmlStreamReader>

namespace gridtune::test::ui_slides {
namespace {

/// Two of them touch across the root's midline.
constexpr auto border = R"("grid": {"target": "classic", "max_depth": 1, "cell_limit": 1}, "objects": [
    {"shape": "circle", "at": [47, 20], "radius": 4}, {"shape": "circle", "at": [53, 20], "radius": 4},
    {"shape": "circle", "at": [20, 80], "radius": 4}])";

/// Gives the command a file, and waits until it has been written.
std::string exported(Editor& editor, const QString& command, const std::string& name)
{
    editor.willChooseFile(editor.folder.path(name));
    editor.chooseFromMenu(command);
    return QTest::qWaitFor([&] { return !editor.folder.read(name).empty(); }, patience)
               ? editor.folder.read(name)
               : "";
}

/// In pixels, of the line that halves the root.
int midlineWidth(Editor& editor)
{
    const QImage image = editor.canvas.grab().toImage();
    const QPoint middle = editor.pixelOf({50, 60});
    const QRgb left = image.pixel(middle - QPoint(6, 0));
    const QRgb right = image.pixel(middle + QPoint(6, 0));
    int width = 0;
    for (int x = middle.x() - 5; x <= middle.x() + 5; ++x)
        width += static_cast<int>(image.pixel(x, middle.y()) != left && image.pixel(x, middle.y()) != right);
    return width;
}

} // namespace

class SlidesTest : public QObject {
    Q_OBJECT

private slots:
    void twoTargetsStandSideBySide()
    {
        Editor editor(border);
        editor.key(Qt::Key_K);
        Editor::choose(editor.find<QComboBox>("Current implementation"), "gridtune");
        QCOMPARE(editor.shown().counts.hits, 1U);
        const auto textIn = [&](const char* half, const char* name) {
            return editor.find<QLabel>(name, &editor.find<QWidget>(half)).text();
        };
        VERIFY_CONTAINS(textIn("pinnedHalf", "summary").toStdString(), " ms, 5 cells, 1 deep, 1 missed");
        QCOMPARE(textIn("pinnedHalf", "stage1"), "0");
        QCOMPARE(textIn("currentHalf", "stage1"), "2");
        QCOMPARE(textIn("currentHalf", "stage4"), "1");

        Editor::type(editor.find<QDoubleSpinBox>("Pinned depth"), "0");
        QTRY_COMPARE_WITH_TIMEOUT(textIn("pinnedHalf", "stage1"), "3", patience);
        QCOMPARE(editor.scene().grid, (TargetChoice{"gridtune", treeSetting(1, 1)}));
        QCOMPARE(editor.undoSteps(), 3);

        QTest::mouseClick(&editor.find<ui::Canvas>("pinnedCanvas"), Qt::LeftButton);
        QVERIFY(QToolTip::text().contains("Swap"));
        editor.clickButton("Swap sides");
        QCOMPARE(editor.scene().grid, (TargetChoice{"classic", treeSetting(0, 1)}));
        QCOMPARE(editor.scene().pinned(), (TargetChoice{"gridtune", treeSetting(1, 1)}));

        editor.clickButton("pin");
        QVERIFY(!editor.window.findChild<QWidget*>("pinnedHalf")->isVisible());
    }

    void eachSideHasTheFieldsOfItsImplementation()
    {
        Editor editor(border);
        editor.key(Qt::Key_K);
        Editor::choose(editor.find<QComboBox>("Pinned implementation"), "hash");
        Editor::type(editor.find<QDoubleSpinBox>("Pinned cell size"), "12.5");
        QCOMPARE(editor.scene().pinned(), (TargetChoice{"hash", {{"cell_size", 12.5}}}));
        editor.clickButton("Swap sides");
        QCOMPARE(editor.find<QDoubleSpinBox>("Current cell size").value(), 12.5);
        QCOMPARE(editor.find<QDoubleSpinBox>("Pinned limit").value(), 1);
    }

    void eachStepOfAComparisonCanBeUndone()
    {
        Editor editor(border);
        const auto isCompared = [&] { return editor.window.findChild<QWidget*>("pinnedHalf")->isVisible(); };
        editor.key(Qt::Key_K);
        editor.key(Qt::Key_BracketRight);
        editor.clickButton("Swap sides");
        editor.key(Qt::Key_K);
        QVERIFY(!isCompared());
        QCOMPARE(editor.scene().pinned(), (TargetChoice{"classic", treeSetting(2, 1)}));

        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(isCompared());
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.find<QDoubleSpinBox>("Pinned depth").value(), 1);
        QCOMPARE(editor.find<QDoubleSpinBox>("Current depth").value(), 2);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!isCompared() && !editor.scene().comparison && !editor.window.isWindowModified());
    }

    void comparingThrowsNoMeasurementAway()
    {
        Editor editor(border);
        const ui::Workspace& workspace = editor.workspace;
        editor.chooseFromMenu("Check All Frames");
        QTRY_COMPARE_WITH_TIMEOUT(workspace.tuner.state(), ui::Tuner::State::Done, patience);
        editor.key(Qt::Key_K);
        QVERIFY(workspace.validator.fullCheck());
        QCOMPARE(workspace.tuner.state(), ui::Tuner::State::Done);
    }

    void theTwoViewsAreLinked()
    {
        Editor editor(border);
        editor.key(Qt::Key_K);
        auto& twin = editor.find<ui::Canvas>("pinnedCanvas");
        const auto gap = [&] {
            return (twin.view().toScreen(Point{10, 10}) - editor.pixelOf({10, 10})).manhattanLength();
        };
        QTRY_VERIFY(gap() < 2);
        editor.key(Qt::Key_Plus, Qt::ControlModifier);
        QCOMPARE(twin.view().zoomFactor(), 1.5);
        const QPoint before = editor.pixelOf({10, 10});
        QTest::mousePress(&twin, Qt::LeftButton, {}, {100, 100});
        QTest::mouseMove(&twin, {140, 100});
        QTest::mouseRelease(&twin, Qt::LeftButton, {}, {140, 100});
        QCOMPARE(editor.pixelOf({10, 10}), before + QPoint(40, 0));
        QVERIFY(gap() < 2);
    }

    void aPresentationHasLargeTextAndThickLines()
    {
        Editor editor(border);
        editor.shown();
        QTRY_COMPARE_WITH_TIMEOUT(midlineWidth(editor), 1, patience);
        const auto& label = editor.find<QLabel>("stage0");
        const int usual = label.fontMetrics().height();
        editor.key(Qt::Key_F9);
        QTRY_VERIFY(label.fontMetrics().height() > 1.25 * usual);
        QCOMPARE(midlineWidth(editor), 2);

        editor.key(Qt::Key_S);
        editor.click({20, 80});
        QCOMPARE(editor.selection(), Selection{.objects = {2}});
        editor.key(Qt::Key_F9);
        QTRY_COMPARE(label.fontMetrics().height(), usual);
    }

    void aPresentationFitsAProjector()
    {
        Editor editor;
        editor.key(Qt::Key_F9);
        for (const char* lesson : {"5. Split and merge", "11. The octree, and fixed point"}) {
            editor.chooseFromMenu(lesson);
            editor.key(Qt::Key_K);
            editor.shown();
            QCoreApplication::processEvents();
            const QSize least = editor.window.minimumSizeHint();
            QCOMPARE(least.boundedTo({1280, 720}), least);
        }
        editor.key(Qt::Key_F9);
    }

    void theImageIsWhatTheCanvasShows()
    {
        Editor editor(border);
        editor.shown();
        editor.key(Qt::Key_Plus, Qt::ControlModifier);
        const QImage image =
            QImage::fromData(QByteArray::fromStdString(exported(editor, "Export Image...", "a.png")));
        QCOMPARE(image.size(), 2 * editor.canvas.size());
        const QPoint inside = editor.pixelOf({20, 78});
        QCOMPARE(image.pixel(2 * inside), editor.canvas.grab().toImage().pixel(inside));
        QVERIFY(image.pixel(2 * inside) != image.pixel(2 * editor.pixelOf({30, 78})));

        editor.key(Qt::Key_K);
        QTRY_VERIFY_WITH_TIMEOUT(editor.workspace.live.shown()->pinned, patience);
        QXmlStreamReader svg(QByteArray::fromStdString(exported(editor, "Export Image...", "both.svg")));
        QStringList texts;
        while (svg.readNext() != QXmlStreamReader::Invalid && !svg.atEnd())
            texts.append(svg.text().toString());
        QVERIFY(!svg.hasError());
        QCOMPARE(texts.count("classic, depth 1, limit 1"), 2);
        QCOMPARE(texts.count("Candidates 0, collisions 0, missed 1"), 2);
        // The legend has only what is in the picture.
        QCOMPARE(texts.count("missed"), 2);
        QVERIFY(!texts.contains("collision") && !texts.contains("default"));

        editor.chooseFromMenu("Legend");
        QVERIFY(exported(editor, "Export Image...", "bare.svg").find(">missed<") == std::string::npos);
    }

    void theVolumesOfAnObjectAreExportedSideBySide()
    {
        Editor editor(R"("objects": [{"shape": "box", "at": [40, 50], "size": [8, 6]}])");
        editor.key(Qt::Key_A, Qt::ControlModifier);
        editor.showTab("Inspector");
        editor.willChooseFile(editor.folder.path("volumes.svg"));
        editor.clickButton("Export the volumes");
        QTRY_VERIFY_WITH_TIMEOUT(!editor.folder.read("volumes.svg").empty(), patience);
        for (const char* text : {">AABB<", ">Convex hull<", ">1.64× area<", ">area 48<"})
            VERIFY_CONTAINS(editor.folder.read("volumes.svg"), text);
    }

    void aTagKeepsClearOfWhatIsTaken()
    {
        QImage image(400, 400, QImage::Format_RGB32);
        QPainter painter(&image);
        ui::ViewTransform view;
        view.resize(image.size());
        const ui::PaintContext context{painter, view, ui::lightColors()};
        const QRectF subject(200, 200, 10, 10);
        std::vector taken{subject};
        for (int tag = 0; tag < 7; ++tag) {
            const QRectF box = ui::tagBox(context, ui::freeFoot(context, subject, "name", taken), "name");
            QVERIFY(std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(box); }));
            taken.push_back(box);
        }
    }

    void theHeatMapIsExportedAsAPictureOrATable()
    {
        Editor editor(border);
        QTRY_COMPARE_WITH_TIMEOUT(editor.workspace.tuner.state(), ui::Tuner::State::Done, patience);
        VERIFY_CONTAINS(exported(editor, "Export Heat Map...", "h.csv"), "missed,advised\n0,1,");
        QVERIFY(exported(editor, "Export Heat Map...", "h.png").starts_with("\x89PNG"));

        editor.willChooseFile(editor.folder.path("h.jpg"));
        editor.willClick("Cancel");
        editor.chooseFromMenu("Export Heat Map...");
        VERIFY_CONTAINS(editor.answered(), "name a file that ends in .png, .svg or .csv");
        QVERIFY(!editor.folder.names().contains("h.jpg"));
    }
};

GRIDTUNE_TEST(SlidesTest)

} // namespace gridtune::test::ui_slides

#include "slides_test.moc"
