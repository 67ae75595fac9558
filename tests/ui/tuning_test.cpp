#include "tests/support/editor.hpp"
#include "ui/files/code_offers.hpp"
#include "ui/panels/tune/heat_map.hpp"
#include "ui/theme/colors.hpp"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>

namespace gridtune::test::ui_tuning {

using ui::Tuner;

namespace {

/// The costs of a model are the same on every run.
std::string swarm(const std::string& target)
{
    return R"("grid": {"target": )" + inQuotes(target) + R"(, "max_depth": 1, "cell_limit": 3}, "frames": 2,
        "emitters": [{"pattern": "scatter", "at": [50, 50], "area": [100, 100], "count": 400, "size": 2, "shots": 1}])";
}

const Tuning& tuningOf(const Editor& editor)
{
    const Tuner& tuner = editor.workspace.tuner;
    if (!QTest::qWaitFor([&] { return tuner.state() == Tuner::State::Done; }, patience))
        qFatal("gave up waiting for the advice");
    return *tuner.tuning();
}

std::string textOf(Editor& editor, const QString& label)
{
    return editor.find<QLabel>(label).text().toStdString();
}

void click(Editor& editor, const QString& button, QWidget* parent = nullptr)
{
    QTest::mouseClick(&editor.find<QPushButton>(button, parent), Qt::LeftButton);
}

QPoint pixelOf(const ui::HeatMap& map, Setting setting)
{
    return map.cells().rectOf(setting).center().toPoint();
}

} // namespace

class TuningPanelTest : public QObject {
    Q_OBJECT

private slots:
    void fromAPoorSettingThroughTheHeatMapToAnExportedFile()
    {
        Editor editor(swarm("loose"));
        const Setting advised = tuningOf(editor).advice.recommended.setting;
        VERIFY_CONTAINS(textOf(editor, "advice"), "× faster than now");
        QCOMPARE(textOf(editor, "costUnit"), "estimated cost");

        auto& map = editor.find<ui::HeatMap>("Heat map");
        QTest::mouseMove(&map, pixelOf(map, {0, 1}));
        VERIFY_CONTAINS(map.accessibleDescription().toStdString(), "Depth 0, limit 1\nEstimated at");
        VERIFY_CONTAINS(map.accessibleDescription().toStdString(), "Tests a frame: 79,800");
        QTest::mouseClick(&map, Qt::LeftButton, {}, pixelOf(map, advised));
        QCOMPARE(settingOf(editor.scene().grid), advised);
        QCOMPARE(editor.undoSteps(), 1);
        QVERIFY(!editor.workspace.tuner.isStale());
        QVERIFY(tuningOf(editor).advice.keep);
        VERIFY_CONTAINS(textOf(editor, "advice"), "Keep your setting");
        QVERIFY(!editor.find<QPushButton>("applyButton").isEnabled());

        std::string preview;
        editor.willAnswer([&](QDialog& dialog) {
            QTest::keyClick(&editor.find<QComboBox>("Format", &dialog), Qt::Key_L);
            preview = editor.find<QPlainTextEdit>("Preview", &dialog).toPlainText().toStdString();
            click(editor, "copy", &dialog);
            click(editor, "save", &dialog);
        });
        editor.willChooseFile(editor.folder.path("tuned"));
        click(editor, "exportButton");
        VERIFY_CONTAINS(preview, "max_depth = " + std::to_string(advised.maxDepth) + ",");
        QCOMPARE(editor.folder.read("tuned.lua"), preview);
        QCOMPARE(QApplication::clipboard()->text().toStdString(), preview);

        editor.key(Qt::Key_Z, Qt::ControlModifier);
        editor.key(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        VERIFY_CONTAINS(editor.folder.read("tuned.lua"), "max_depth = 1,\n  cell_limit = 3,");
    }

    void applyTakesTheAdviceForTheGridToo()
    {
        Editor editor(swarm("gridtune"));
        auto& map = editor.find<ui::HeatMap>("Heat map");
        QTest::mouseClick(&map, Qt::LeftButton, {}, pixelOf(map, {12, 1}));
        const Advice advice = tuningOf(editor).advice;
        QCOMPARE(advice.current.setting, (Setting{12, 1}));
        QTest::mouseMove(&map, pixelOf(map, advice.recommended.setting));
        VERIFY_CONTAINS(map.accessibleDescription().toStdString(), " ms, ");
        click(editor, "applyButton");
        QCOMPARE(settingOf(editor.scene().grid), advice.recommended.setting);
        QVERIFY(tuningOf(editor).advice.keep);
    }

    void theHeatMapWorksByKeyboard()
    {
        Editor editor(swarm("loose"));
        editor.find<ui::HeatMap>("Heat map").setFocus();
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Right, Qt::Key_Return})
            editor.key(key);
        QCOMPARE(settingOf(editor.scene().grid), (Setting{3, 8}));
    }

    void anEditSweepsAgainAndASweepCanBeCancelled()
    {
        Editor editor(R"("grid": {"target": "enclosing"})");
        QCOMPARE(textOf(editor, "advice"), "Nothing to tune yet.");
        editor.key(Qt::Key_D);
        editor.click({10, 10});
        QCOMPARE(tuningOf(editor).advice.current.total.entries, 1.0);

        auto& control = editor.find<QPushButton>("sweepControl");
        editor.click({20, 20});
        QVERIFY(editor.workspace.tuner.isStale());
        QTest::mouseClick(&control, Qt::LeftButton);
        QCOMPARE(textOf(editor, "advice"), "Tuning is stopped.");
        QTest::mouseClick(&control, Qt::LeftButton);
        QCOMPARE(tuningOf(editor).advice.current.total.entries, 2.0);

        QTest::mouseClick(&control, Qt::LeftButton);
        QTest::mouseClick(&control, Qt::LeftButton);
        editor.key(Qt::Key_BracketRight);
        QCOMPARE(tuningOf(editor).advice.current.setting, (Setting{9, 16}));
    }

    void aTargetThatLosesCollisionsShowsThem()
    {
        Editor editor(swarm("gridtune"));
        QVERIFY(editor.verdict().agrees());
        const auto redPixels = [&] {
            const QImage image = editor.canvas.grab().toImage();
            const QRgb red = ui::currentColors().bad.rgb();
            int count = 0;
            for (int i = 0; i < image.width() * (image.height() - 50); ++i)
                count += static_cast<int>(image.pixel(i % image.width(), i / image.width()) == red);
            return count;
        };
        QCOMPARE(redPixels(), 0);
        QTest::keyClick(&editor.find<QComboBox>("Target"), Qt::Key_Down);
        QCOMPARE(editor.scene().grid.target, "classic");
        QVERIFY(!editor.verdict().missed.empty());
        QVERIFY(redPixels() > 0);
        QCOMPARE(textOf(editor, "verdictTitle"), "Boost.Geometry disagrees");
        QCOMPARE(tuningOf(editor).advice.recommended.loss.missed, 0U);
        VERIFY_CONTAINS(textOf(editor, "adviceNotes"), "The target loose loses none");

        QMenu* options = editor.find<QPushButton>("Tuning options").menu();
        options->popup({});
        QTest::mouseClick(options, Qt::LeftButton, {},
                          options->actionGeometry(options->actions().back()).center());
        QVERIFY(tuningOf(editor).advice.recommended.loss.missed > 0);
    }

    void aPinnedSettingShowsEachCountsDifference()
    {
        Editor editor(
            R"("grid": {"max_depth": 0, "cell_limit": 3}, "objects": [{"shape": "point", "at": [1, 1]},
            {"shape": "point", "at": [1, 99]}, {"shape": "point", "at": [99, 1]}])");
        click(editor, "pin");
        editor.key(Qt::Key_BracketRight);
        editor.key(Qt::Key_Minus);
        QCOMPARE(editor.shown().counts.cells, 5U);
        QCOMPARE(textOf(editor, "difference0"), "±0");
        QCOMPARE(textOf(editor, "difference1"), "−3");
        VERIFY_CONTAINS(textOf(editor, "treeCounts"), "5 cells (+4) with 3 entries (±0)");
        auto& map = editor.find<ui::HeatMap>("Heat map");
        QVERIFY(tuningOf(editor).sweep.find({0, 3}));
        QTest::mouseMove(&map, pixelOf(map, {1, 1}));
        VERIFY_CONTAINS(map.accessibleDescription().toStdString(), "Cells a frame: 5 (+4)");
        click(editor, "pin");
        QTRY_VERIFY_WITH_TIMEOUT(textOf(editor, "treeCounts").starts_with("5 cells with 3 entries"),
                                 patience);
    }

    void aConfigLoadsIntoTheOpenScene()
    {
        Editor editor(swarm("loose"));
        editor.willChooseFile(sourcePath("tests/samples/config_v1.json"));
        editor.chooseFromMenu("Load Config...");
        QCOMPARE(editor.scene().grid, (TargetChoice{"gridtune", 5, 3}));
        QCOMPARE(editor.scene().emitters.size(), 1U);
        QCOMPARE(editor.undoSteps(), 1);

        editor.willChooseFile(sourcePath("tests/samples/scene_v1.gridtune"));
        editor.willClick("OK");
        editor.chooseFromMenu("Load Config...");
        VERIFY_CONTAINS(editor.answered(), "this is no config");
    }

    void theExportDialogRefusesWhatTheTargetWouldMisread()
    {
        Editor editor(R"("grid": {"target": "quadtree-js", "max_depth": 0})");
        ui::CodeDialog dialog(ui::CodeOffers::configsOf(editor.scene()), &editor.window);
        dialog.show();
        VERIFY_CONTAINS(editor.find<QLabel>("problem", &dialog).text().toStdString(),
                        "reads a max depth of 0");
        QVERIFY(!editor.find<QPushButton>("save", &dialog).isEnabled());
    }

    void theLayoutMapsSettingsBothWays()
    {
        const TuneOptions range;
        const ui::HeatMapLayout layout(range, {30, 5, 220, 130});
        for (const Setting setting : range.settings())
            QCOMPARE(layout.settingAt(layout.rectOf(setting).center()), setting);
        QCOMPARE(layout.rectOf({1, 6}), QRectF(80, 15, 20, 10));
        QCOMPARE(layout.rectOf({16, 5000}).center(), QPointF(250, 135));
        QVERIFY(!layout.settingAt({29, 20}) && !layout.settingAt({100, 135}));
        QCOMPARE(layout.stepped({16, 5000}, 1, 0), (Setting{12, 1024}));
    }
};

GRIDTUNE_TEST(TuningPanelTest)

} // namespace gridtune::test::ui_tuning

#include "tuning_test.moc"
