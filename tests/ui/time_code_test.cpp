#include "tests/ui/timed_code.hpp"
#include "ui/panels/tune/heat_map.hpp"

#include <QComboBox>
#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QSlider>

namespace gridtune::test::ui_time_code {

using State = ui::Tuner::State;

namespace {

Setting tree(int depth, int limit)
{
    return {{"max_depth", depth}, {"cell_limit", limit}};
}

std::string figuresAt(ui::HeatMap& map, const Setting& cell)
{
    QTest::mouseMove(&map, QPoint(0, 0));
    QTest::mouseMove(&map, map.cells().rectOf(cell).center().toPoint());
    return map.accessibleDescription().toStdString();
}

void clickCell(ui::HeatMap& map, const Setting& cell)
{
    QTest::mouseClick(&map, Qt::LeftButton, {}, map.cells().rectOf(cell).center().toPoint());
}

int pixelsOfRings(Editor& editor)
{
    editor.shown();
    editor.workspace.viewpoint.setShowsLegend(false);
    const QImage picture = editor.canvas.grab().toImage();
    int count = 0;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x)
            count += static_cast<int>(picture.pixel(x, y) == ui::currentColors().bad.rgb());
    }
    return count;
}

} // namespace

class TimeCodeTest : public QObject {
    Q_OBJECT

private slots:
    void fromTimeMyCodeToAnAppliedSettingAndBack()
    {
        CodeEditor editor;
        const Setting before = settingOf(editor.scene().grid);
        editor.timeAdapter(listAdapter());
        QVERIFY(editor.isChecked());
        QCOMPARE(editor.label("codeName"), "my tree.mjs");
        VERIFY_CONTAINS(editor.label("recommendationSource"), "Timed in Node.js");
        QCOMPARE(editor.label("verdictTitle"), "Your code misses nothing");
        QCOMPARE(editor.find<QLineEdit>("max_depth_number").text(), "2");
        QCOMPARE(editor.workspace.tuner.state(), State::Empty);
        QCOMPARE(editor.undoSteps(), 0);

        editor.pick(1);
        editor.shown();
        QCOMPARE(settingOf(editor.workspace.live.shown()->choice), before.with(tree(5, 16)));
        QCOMPARE(settingOf(editor.scene().grid), before);

        editor.clickButton("applyButton");
        QCOMPARE(editor.undoSteps(), 1);
        QCOMPARE(editor.workspace.code.current(), tree(5, 16));
        QCOMPARE(settingOf(editor.scene().grid), before.with(tree(5, 16)));
        QCOMPARE(editor.label("codeNote"), "Change this in your game:\nmax_depth = 5, cell_limit = 16");
        QVERIFY(editor.isChecked());
        QVERIFY(editor.workspace.code.tuning()->recommendation.keep);
        editor.willAnswer([&](QDialog& dialog) {
            const QString config = editor.find<QPlainTextEdit>("Preview", &dialog).toPlainText();
            dialog.reject();
            QVERIFY2(
                config.contains(QRegularExpression("limit\\W+16", QRegularExpression::CaseInsensitiveOption)),
                qPrintable(config));
        });
        editor.pick(0);
        editor.clickButton("exportButton");
        editor.answered();
        QCOMPARE(editor.undoSteps(), 1);

        editor.command(Qt::Key_Z);
        QCOMPARE(editor.workspace.code.current(), tree(2, 4));
        QCOMPARE(settingOf(editor.scene().grid), before);
        QCOMPARE(editor.find<QLineEdit>("cell_limit_number").text(), "4");
        QCOMPARE(editor.label("codeNote"), "");

        editor.clickButton("leaveCode");
        QCOMPARE(editor.tuning().sweep.target->name, "classic");
        QVERIFY(editor.find<QComboBox>("Implementation").isVisible());
        editor.command(Qt::Key_Y);
        QVERIFY(!editor.workspace.code.isActive());
        QTRY_VERIFY_WITH_TIMEOUT(editor.temporary.names().empty(), patience);
    }

    void parametersThatNoTargetHasLeaveTheSceneAlone()
    {
        CodeEditor editor;
        const SceneSnapshot before = editor.workspace.document.snapshot();
        editor.timeAdapter(listAdapter(
            "slack: { value: 0.5, sweep: [0.5, 1.5] }, order: { value: 'x', sweep: ['x', '<b>y'] },"
            "sorted: { value: false, sweep: [false, true] }, seed: { value: 3 }",
            "setting.slack > 1 && setting.order !== 'x' && setting.sorted"));
        QVERIFY(editor.isChecked());
        VERIFY_CONTAINS(editor.label("cellsOwner"),
                        "not your code's, but those of the model of classic at depth 7");
        QVERIFY(editor.label("frameCost").starts_with("Built-in"));
        editor.willAnswer([&](QDialog& dialog) {
            const auto close = qScopeGuard([&] { dialog.reject(); });
            VERIFY_CONTAINS(editor.find<QLabel>("status", &dialog).text().toStdString(),
                            "cannot hold the setting of my tree.mjs");
            QVERIFY(!editor.find<QPushButton>("save", &dialog).isEnabled());
        });
        editor.command(Qt::Key_E);
        editor.answered();

        editor.pick(1);
        editor.clickButton("applyButton");
        QCOMPARE(editor.workspace.code.current(),
                 (Setting{{"slack", 1.5}, {"order", "<b>y"}, {"sorted", "true"}, {"seed", 3}}));
        QCOMPARE(editor.find<QComboBox>("order_choice").currentText(), "<b>y");
        QCOMPARE(editor.undoSteps(), 1);
        QVERIFY(editor.workspace.document.snapshot() == before);
        QVERIFY(!editor.workspace.document.isModified());

        editor.enter("slack", "wide");
        VERIFY_CONTAINS(editor.label("problem"), "must be a number");
        editor.enter("slack", " 2.25 ");
        QVERIFY(editor.isChecked());
        QVERIFY(editor.workspace.code.tuning()->recommendation.current.setting.has("slack", 2.25));
        editor.canvas.setFocus();
        editor.key(Qt::Key_BracketLeft);
        QVERIFY(editor.workspace.code.current().has("slack", 1.5));
    }

    void anAdapterWithNoParametersIsTimedAsItIs()
    {
        CodeEditor editor;
        editor.timeAdapter(listAdapter("", "true"));
        QVERIFY(editor.isChecked());
        VERIFY_CONTAINS(editor.label("codeNote"), "no parameters");
        QVERIFY(editor.find<QLabel>("noAxes").isVisible());
        VERIFY_CONTAINS(editor.find<QListWidget>("Recommendation").item(0)->toolTip().toStdString(),
                        "ms/frame");
    }

    void twoParametersAndUpkeepNeedNoScrollingAndADragIsOneStep()
    {
        CodeEditor editor;
        editor.window.resize(1366, 768);
        editor.timeAdapter(
            listAdapter("max_depth: { value: 2, sweep: [2, 3, 5] }, cell_limit: { value: 4, sweep: [4, 16] }",
                        "true", {}, "remove: (object) => all.delete(object),"));
        QVERIFY(editor.isChecked());
        auto& slider = editor.find<QSlider>("max_depth_slider");
        const int middle = slider.height() / 2;
        QTest::mousePress(&slider, Qt::LeftButton, {}, {5, middle});
        for (const int x : {slider.width() / 2, slider.width() - 1})
            QTest::mouseMove(&slider, {x, middle});
        QCOMPARE(editor.find<QLineEdit>("max_depth_number").text(), "5");
        QCOMPARE(editor.undoSteps(), 0);
        QTest::mouseRelease(&slider, Qt::LeftButton, {}, {slider.width() - 1, middle});
        QCOMPARE(editor.undoSteps(), 1);

        Editor::choose(editor.find<QComboBox>("upkeep_choice"), "Update");
        QVERIFY(editor.isChecked());
        QCOMPARE(editor.workspace.code.tuning()->sweep.rows.front().setting,
                 tree(2, 4).with("upkeep", "update"));
        VERIFY_CONTAINS(editor.label("codeNote"), "update what moved");
        QTRY_COMPARE(
            editor.find<QWidget>("tuningPage").findChild<QScrollArea*>()->verticalScrollBar()->maximum(), 0);
    }

    void theCanvasRingsWhatTheBuggyExampleMisses()
    {
        // Eleven objects split the root, which then loses the second and the third. They meet only later.
        std::string rows = "frame,id,x,y,radius\n";
        for (int frame = 0; frame < 3; ++frame) {
            rows += QStringLiteral("%1,first,5,5,1\n%1,a,20,20,3\n%1,b,%2,20,3\n")
                        .arg(frame)
                        .arg(frame == 2 ? 24 : 35)
                        .toStdString();
            for (int other = 1; other <= 9; ++other)
                rows += QStringLiteral("%1,%2,80,%3,1\n").arg(frame).arg(other).arg(10 * other).toStdString();
        }
        CodeEditor editor;
        editor.folder.write("rows.csv", rows);
        editor.open(editor.folder.write("game.gridtune", sceneJson(R"("recording": {"path": "rows.csv"})")));
        editor.timeFile(sourcePath("resources/adapters/example_with_bug.mjs"));
        QVERIFY(editor.isChecked());
        editor.workspace.transport.seek(0);
        QCOMPARE(pixelsOfRings(editor), 0);
        QCOMPARE(editor.label("verdictTitle"), "Your code misses collisions");
        QCOMPARE(editor.label("frameVerdict"), "All 3 frames: 1 missed, 0 extra");

        editor.clickButton("checkAll");
        QCOMPARE(editor.workspace.transport.frame(), 2);
        QCOMPARE_GT(pixelsOfRings(editor), 50);
        QCOMPARE(editor.canvas.snapshot().verdict.missed, (std::vector<BodyPair>{{1, 2}}));
        QCOMPARE(editor.label("fullVerdict"), "1 missed and 0 extra in frame 2");

        editor.canvas.setFocus();
        editor.key(Qt::Key_X);
        editor.click({19, 20});
        editor.findings();
        editor.click({25, 20}, Qt::ShiftModifier);
        editor.findings();
        VERIFY_CONTAINS(editor.label("codeCaveat"), "Your code misses a collision here");

        // If the setting that misses nothing is slower, the list has only a drop-in.
        editor.showTab("Tune");
        clickCell(editor.find<ui::HeatMap>("Heat map"),
                  editor.workspace.code.tuning()->recommendation.recommended.setting);
        QVERIFY(editor.isChecked());
        QCOMPARE(editor.label("verdictTitle"), "Your code misses nothing");
        QCOMPARE(pixelsOfRings(editor), 0);
    }

    void anErrorIsShownAsItWasPrintedAndAnotherSettingCanBeChosen()
    {
        CodeEditor editor;
        editor.timeAdapter(listAdapter(depthAndLimit, "true", "throw new Error('<b>no</b> tree');"));
        QVERIFY(editor.reaches(State::Failed));
        const auto& error = editor.find<QPlainTextEdit>("codeError");
        VERIFY_CONTAINS(error.toPlainText().toStdString(), "Error: <b>no</b> tree\n");
        VERIFY_CONTAINS(error.toPlainText().toStdString(), "tree.mjs:3");
        QVERIFY(error.isReadOnly() && error.textInteractionFlags().testFlag(Qt::TextSelectableByMouse));
        QCOMPARE(error.font().family(), QFontDatabase::systemFont(QFontDatabase::FixedFont).family());

        editor.folder.write(
            "my tree.mjs",
            listAdapter(depthAndLimit, "true", "if (setting.max_depth > 4) throw new Error('too deep');"));
        editor.clickButton("runAgain");
        QVERIFY(editor.isChecked());
        QVERIFY(!error.isVisible());
        auto& map = editor.find<ui::HeatMap>("Heat map");
        VERIFY_CONTAINS(figuresAt(map, tree(5, 4)), "too deep");
        clickCell(map, tree(5, 4));
        QTRY_VERIFY_WITH_TIMEOUT(editor.workspace.code.failure(), patience);
        VERIFY_CONTAINS(editor.find<QPlainTextEdit>("codeError").toPlainText().toStdString(), "too deep");
        clickCell(map, tree(2, 16));
        QVERIFY(editor.isChecked());
        QVERIFY(!error.isVisible());
    }
};

GRIDTUNE_TEST(TimeCodeTest)

} // namespace gridtune::test::ui_time_code

#include "time_code_test.moc"
