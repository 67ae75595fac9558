#include "core/tuning/wording.hpp"
#include "tests/support/editor.hpp"
#include "ui/panels/tune/heat_map.hpp"
#include "ui/theme/colors.hpp"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>

namespace gridtune::test::ui_tuning {

using ui::Tuner;

namespace {

/// The costs of a model are the same on every run.
std::string swarm(const std::string& target,
                  const std::string& setting = R"(, "max_depth": 1, "cell_limit": 3)")
{
    return R"("grid": {"target": )" + inQuotes(target) + setting + R"(}, "frames": 2,
        "emitters": [{"pattern": "scatter", "at": [50, 50], "area": [100, 100], "count": 400, "size": 2, "shots": 1}])";
}

TreeSetting treeOf(const Editor& editor)
{
    return TreeSetting::of(settingOf(editor.scene().grid));
}

std::string textOf(Editor& editor, const QString& label)
{
    return editor.find<QLabel>(label).text().toStdString();
}

void click(Editor& editor, const QString& button, QWidget* parent = nullptr)
{
    QTest::mouseClick(&editor.find<QPushButton>(button, parent), Qt::LeftButton);
}

QPoint pixelOf(const ui::HeatMap& map, const Setting& setting)
{
    return map.cells().rectOf(setting).center().toPoint();
}

QListWidget& optionsOf(Editor& editor)
{
    editor.tuning();
    return editor.find<QListWidget>("Recommendation");
}

void pick(Editor& editor, int row)
{
    QListWidget& list = optionsOf(editor);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(row)).center());
}

std::string rowText(Editor& editor, int row)
{
    return optionsOf(editor).item(row)->data(Qt::AccessibleTextRole).toString().toStdString();
}

const TargetChoice& shownChoice(const Editor& editor)
{
    editor.shown();
    return editor.workspace.live.shown()->choice;
}

} // namespace

class TuningPanelTest : public QObject {
    Q_OBJECT

private slots:
    void fromAPoorSettingThroughTheHeatMapToAnExportedFile()
    {
        Editor editor(swarm("quadtree-js"));
        const Setting recommended = editor.tuning().recommendation.recommended.setting;
        VERIFY_CONTAINS(rowText(editor, 1), "× as fast as the current setting");
        QTRY_COMPARE_WITH_TIMEOUT(textOf(editor, "costUnit"), "≈ ms/frame", patience);

        auto& map = editor.find<ui::HeatMap>("Heat map");
        QTest::mouseMove(&map, pixelOf(map, treeSetting(1, 1)));
        QTest::mouseMove(&map, pixelOf(map, recommended));
        VERIFY_CONTAINS(map.accessibleDescription().toStdString(), "× the best\nCells/frame: ");
        QTest::mouseClick(&map, Qt::LeftButton, {}, pixelOf(map, recommended));
        QCOMPARE(settingOf(editor.scene().grid), recommended);
        QCOMPARE(editor.undoSteps(), 1);
        QVERIFY(!editor.workspace.tuner.isStale());
        QVERIFY(editor.tuning().recommendation.keep);

        std::string preview;
        editor.willAnswer([&](QDialog& dialog) {
            QTest::keyClick(&editor.find<QComboBox>("Language", &dialog), Qt::Key_L);
            QTest::keyClick(&editor.find<QAbstractButton>("configAlone", &dialog), Qt::Key_Space);
            preview = editor.find<QPlainTextEdit>("Preview", &dialog).toPlainText().toStdString();
            click(editor, "copy", &dialog);
            click(editor, "save", &dialog);
        });
        editor.willChooseFile(editor.folder.path("tuned"));
        click(editor, "exportButton");
        VERIFY_CONTAINS(preview,
                        "max_depth = " + std::to_string(TreeSetting::of(recommended).maxDepth) + ",");
        QCOMPARE(editor.folder.read("tuned.lua"), preview);
        QCOMPARE(QApplication::clipboard()->text().toStdString(), preview);

        editor.key(Qt::Key_Z, Qt::ControlModifier);
        editor.key(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        VERIFY_CONTAINS(editor.folder.read("tuned.lua"), "max_depth = 1,\n  cell_limit = 3,");
    }

    void theListHasTheCurrentSettingAndEachOption()
    {
        Editor editor(swarm("quadtree-js"));
        const Tuning& tuning = editor.tuning();
        const std::vector<TuningOption>& options = tuning.recommendation.options;
        QVERIFY(!options.empty());
        QCOMPARE(optionsOf(editor).count(), 1 + std::ssize(options));
        QCOMPARE(optionsOf(editor).currentRow(), 1);
        VERIFY_CONTAINS(rowText(editor, 0), costText(tuning.sweep, tuning.recommendation.current.cost));
        for (int row = 1; row <= std::ssize(options); ++row) {
            const TuningOption& option = options[row - 1];
            for (const std::string& part : {titleOf(tuning, option), costText(tuning.sweep, option.cost),
                                            gainText(tuning, option.cost)})
                VERIFY_CONTAINS(rowText(editor, row), part);
        }
        QCOMPARE(textOf(editor, "recommendationSource"), "For quadtree-js · Estimated for Node.js");
    }

    void pickingAnOptionPreviewsItAndChangesNothing()
    {
        Editor editor(swarm("quadtree-js"));
        const TargetChoice own = editor.scene().grid;
        const TargetChoice first = editor.tuning().recommendation.options.at(0).choice;
        QCOMPARE(shownChoice(editor), own);
        const std::size_t cells = editor.shown().counts.cells;
        const std::initializer_list<std::function<void()>> endings{
            [&] { pick(editor, 0); }, [&] { editor.key(Qt::Key_Escape); },
            [&] { click(editor, "endPreview"); }, [&] { editor.showTab("Layers"); }};
        for (const auto& end : endings) {
            pick(editor, 1);
            QCOMPARE(shownChoice(editor), first);
            QVERIFY(editor.shown().counts.cells > cells);
            VERIFY_CONTAINS(textOf(editor, "previewText"), "Preview of quadtree-js at depth ");
            VERIFY_CONTAINS(textOf(editor, "frameCost"), "Preview: ≈ ");
            end();
            QCOMPARE(shownChoice(editor), own);
        }
        QCOMPARE(editor.scene().grid, own);
        QCOMPARE(editor.undoSteps(), 0);
        QVERIFY(!editor.window.isWindowModified());
    }

    void anEditEndsAPreview()
    {
        Editor editor(swarm("quadtree-js"));
        optionsOf(editor).setFocus();
        editor.key(Qt::Key_Space);
        QVERIFY(shownChoice(editor) != editor.scene().grid);
        editor.key(Qt::Key_BracketRight);
        QCOMPARE(treeOf(editor), (TreeSetting{2, 3}));
        QCOMPARE(shownChoice(editor), editor.scene().grid);
    }

    void applyTakesTheSelectedOptionAndNeverMoves()
    {
        Editor editor(swarm("quadtree-ts", R"(, "max_depth": 1, "cell_limit": 3, "upkeep": "update")"));
        editor.window.resize(1366, 728);
        const TargetChoice last = editor.tuning().recommendation.options.back().choice;
        const auto& apply = editor.find<QPushButton>("applyButton");
        const auto place = [&] {
            QTest::qWait(20);
            return apply.mapTo(&editor.window, QPoint());
        };
        const QPoint first = place();
        pick(editor, 0);
        QVERIFY(!apply.isEnabled());
        pick(editor, optionsOf(editor).count() - 1);
        click(editor, "applyButton");
        QCOMPARE(editor.scene().grid, last);
        QCOMPARE(editor.undoSteps(), 1);

        const QScrollBar& bar =
            *editor.window.findChild<QWidget*>("tuningPage")->findChild<QScrollArea*>()->verticalScrollBar();
        for (const TargetKind& kind : targetKinds()) {
            Editor::choose(editor.find<QComboBox>("Implementation"), QString::fromUtf8(kind.title));
            QCOMPARE(place(), first);
            QCOMPARE(editor.tuning().sweep.target, &kind);
            QCOMPARE(place(), first);
            QTRY_COMPARE(bar.maximum(), 0);
        }
    }

    void aSettingThatIsToBeKeptSaysSo()
    {
        Editor editor(swarm("hash", R"(, "cell_size": 1000)"));
        QVERIFY(!editor.tuning().recommendation.keep);
        while (!editor.tuning().recommendation.options.empty() && editor.undoSteps() < 4)
            click(editor, "applyButton");
        QCOMPARE(optionsOf(editor).count(), 1);
        VERIFY_CONTAINS(textOf(editor, "headline"), "Keep");
        QVERIFY(!editor.find<QPushButton>("applyButton").isEnabled());
    }

    void theLibraryIsTimed()
    {
        Editor editor(swarm("gridtune", R"(, "max_depth": 12, "cell_limit": 1)"));
        const Setting recommended = editor.tuning().recommendation.options.at(0).choice.setting;
        QCOMPARE(textOf(editor, "recommendationSource"), "For gridtune · Timed on this machine");
        QVERIFY(rowText(editor, 1).find("≈") == std::string::npos);
        pick(editor, 1);
        QTRY_VERIFY_WITH_TIMEOUT(textOf(editor, "frameCost").starts_with("Preview: 0."), patience);
        click(editor, "applyButton");
        QCOMPARE(settingOf(editor.scene().grid), recommended);
        QVERIFY(editor.tuning().recommendation.keep);
    }

    void theHeatMapWorksByKeyboard()
    {
        Editor editor(swarm("loose"));
        auto& map = editor.find<ui::HeatMap>("Heat map");
        map.setFocus();
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Right, Qt::Key_Return})
            editor.key(key);
        QCOMPARE(treeOf(editor), (TreeSetting{3, 8}));
        for (int column = 0; column < 12; ++column)
            editor.key(Qt::Key_Right);
        VERIFY_CONTAINS(map.accessibleDescription().toStdString(), "(never splits)");
    }

    void aHashHasACurveAndAScanASentence()
    {
        Editor editor(swarm("hash", ""));
        const Setting best = editor.tuning().recommendation.recommended.setting;
        auto& map = editor.find<ui::HeatMap>("Heat map");
        QVERIFY(!map.cells().rows());
        QTest::mouseClick(&map, Qt::LeftButton, {}, pixelOf(map, best));
        QCOMPARE(settingOf(editor.scene().grid), best);
        QVERIFY(!editor.workspace.tuner.isStale());

        Editor::choose(editor.find<QComboBox>("Each frame"), "Update");
        QVERIFY(editor.workspace.tuner.isStale());
        QVERIFY(updatesInPlace(editor.tuning().sweep.range().front().setting));

        Editor::choose(editor.find<QComboBox>("Implementation"), QString::fromUtf8(kindOf({"scan"}).title));
        QVERIFY(editor.tuning().sweep.axes.empty());
        VERIFY_CONTAINS(textOf(editor, "noAxes"), "no setting");
        QVERIFY(!map.isVisible());
    }

    void anEditSweepsAgainAndASweepCanBeCancelled()
    {
        Editor editor(R"("grid": {"target": "enclosing"})");
        VERIFY_CONTAINS(textOf(editor, "headline"), "Nothing to tune yet.");
        editor.key(Qt::Key_D);
        editor.click({10, 10});
        QCOMPARE(editor.tuning().recommendation.current.totals->entries, 1U);

        auto& control = editor.find<QPushButton>("sweepControl");
        editor.click({20, 20});
        QVERIFY(editor.workspace.tuner.isStale());
        QTest::mouseClick(&control, Qt::LeftButton);
        VERIFY_CONTAINS(textOf(editor, "headline"), "Tuning is stopped.");
        QTest::mouseClick(&control, Qt::LeftButton);
        QCOMPARE(editor.tuning().recommendation.current.totals->entries, 2U);

        QTest::mouseClick(&control, Qt::LeftButton);
        QTest::mouseClick(&control, Qt::LeftButton);
        editor.key(Qt::Key_BracketRight);
        QCOMPARE(TreeSetting::of(editor.tuning().recommendation.current.setting), (TreeSetting{9, 16}));
    }

    void missedCollisionsAreShownAsValidateCountsThem()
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
        Editor::choose(editor.find<QComboBox>("Implementation"),
                       QString::fromUtf8(kindOf({"classic"}).title));
        QVERIFY(!editor.verdict().missed.empty());
        QVERIFY(redPixels() > 0);
        QCOMPARE(textOf(editor, "verdictTitle"), "Boost.Geometry disagrees");
        QCOMPARE(editor.tuning().recommendation.options.at(0).misses.missed, 0U);

        click(editor, "checkAll");
        const auto& check = editor.workspace.validator.fullCheck();
        QTRY_VERIFY_WITH_TIMEOUT(!check->running, patience);
        VERIFY_CONTAINS(rowText(editor, 0),
                        "Misses " + missesText({check->totals.missed, check->totals.pairs}));

        QMenu* options = editor.find<QPushButton>("Tuning options").menu();
        options->popup({});
        QTest::mouseClick(options, Qt::LeftButton, {},
                          options->actionGeometry(options->actions().back()).center());
        QVERIFY(editor.tuning().recommendation.recommended.misses().missed > 0);
    }

    void aRecordingThatNamesNoImplementationGetsAQuestionAndNoRecommendation()
    {
        Editor editor;
        editor.showTab("Layers");
        editor.open(editor.folder.write("a.csv", "frame,x,y,r\n1,1,1,1\n1,2,1,1\n2,5,5,1\n"));
        const QWidget& question = editor.find<QWidget>("targetQuestion");
        QCOMPARE(editor.workspace.tuner.state(), Tuner::State::Unnamed);
        QVERIFY(!editor.window.findChild<QWidget*>("applyButton")->isVisible());
        QVERIFY(editor.verdict().agrees());
        for (const TargetKind& kind : targetKinds())
            QCOMPARE(editor.find<QPushButton>("use_" + QString::fromUtf8(kind.name)).accessibleDescription(),
                     QString::fromUtf8(kind.description));

        click(editor, "use_gridtune");
        QCOMPARE(editor.tuning().sweep.target->name, "gridtune");
        QVERIFY(!question.isVisible());
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(question.isVisible() && !editor.workspace.tuner.tuning());
    }

    void aConfigLoadsIntoTheOpenScene()
    {
        Editor editor(swarm("loose"));
        editor.willChooseFile(sourcePath("tests/samples/config_v1.json"));
        editor.chooseFromMenu("Load Config...");
        QCOMPARE(editor.scene().grid.target, "gridtune");
        QCOMPARE(treeOf(editor), (TreeSetting{5, 3}));
        QCOMPARE(editor.scene().emitters.size(), 1U);
        QCOMPARE(editor.undoSteps(), 1);

        editor.willChooseFile(sourcePath("tests/samples/scene_v1.gridtune"));
        editor.willClick("OK");
        editor.chooseFromMenu("Load Config...");
        VERIFY_CONTAINS(editor.answered(), "this is no config");
    }
};

GRIDTUNE_TEST(TuningPanelTest)

} // namespace gridtune::test::ui_tuning

#include "tuning_test.moc"
