#include "core/tuning/wording.hpp"
#include "tests/ui/timed_code.hpp"

#include <QScrollArea>
#include <QScrollBar>
#include <QTableWidget>

namespace gridtune::test::ui_other_scenes {
namespace {

std::string scatter(int count, int size)
{
    return R"("grid": {"target": "quadtree-js", "max_depth": 8, "cell_limit": 1}, "frames": 1, "emitters": [{"pattern": "scatter",
        "at": [50, 50], "area": [90, 90], "shots": 1, "count": )" +
           std::to_string(count) + R"(, "size": )" + std::to_string(size) + "}]";
}

void addScene(Editor& editor, const std::string& name, const std::string& text)
{
    editor.willChooseFile(editor.folder.write(name, text));
    editor.clickButton("addScenes");
    editor.answered();
    editor.key(Qt::Key_Shift);
}

QTableWidget& tableOf(Editor& editor)
{
    return *editor.window.findChild<QTableWidget*>("sceneTable");
}

std::string cellOf(Editor& editor, int row, int column)
{
    return tableOf(editor).item(row, column)->text().toStdString();
}

void clickCell(Editor& editor, int row, int column)
{
    QTableWidget& table = tableOf(editor);
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                      table.visualItemRect(table.item(row, column)).center());
}

} // namespace

class OtherScenesTest : public QObject {
    Q_OBJECT

private slots:
    void anAddedSceneSharesTheRecommendation()
    {
        Editor editor(scatter(40, 2));
        QVERIFY(!tableOf(editor).isVisible());
        addScene(editor, "boss.gridtune", sceneJson(scatter(4, 20)));
        QCOMPARE(editor.undoSteps(), 1);

        const TunedScenes scenes{TunedScene{sceneOf(scatter(40, 2)), "a"},
                                 TunedScene{sceneOf(scatter(4, 20)), "b"}};
        const Tuning expected = tune(scenes, {}).value();
        const TuningOption& option = expected.recommendation.options.at(0);
        QCOMPARE(editor.tuning().recommendation.recommended.setting, option.choice.setting);
        QVERIFY(tableOf(editor).isVisible());
        QCOMPARE(cellOf(editor, 1, 0), "boss.gridtune");
        QCOMPARE(cellOf(editor, 1, 2), sceneCostText(expected.sweep, option, 1));

        editor.clickButton("applyButton");
        QCOMPARE(editor.tuning().recommendation.current.setting, option.choice.setting);
        QVERIFY(editor.tuning().recommendation.keep);
        QCOMPARE(cellOf(editor, 1, 1), sceneCostText(expected.sweep, option, 1));

        clickCell(editor, 1, 3);
        QVERIFY(!tableOf(editor).isVisible());
        QVERIFY(!editor.tuning().sweep.isJoint());
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(editor.tuning().sweep.isJoint());
    }

    void aFileThatCannotBeUsedIsLeftOutUntilItChanges()
    {
        Editor editor(scatter(3, 2));
        addScene(editor, "calm.csv", "x,y\n1,1\n2,oops\n");
        QVERIFY(!editor.tuning().sweep.isJoint());
        QCOMPARE(cellOf(editor, 1, 1), "Unusable");
        VERIFY_CONTAINS(tableOf(editor).item(1, 1)->toolTip().toStdString(), "Line 3");

        editor.folder.write("calm.csv", "x,y\n1,1\n2,2\n");
        QTRY_VERIFY_WITH_TIMEOUT(editor.tuning().sweep.isJoint(), patience);
        std::filesystem::remove(editor.folder.path("calm.csv"));
        QTRY_COMPARE_WITH_TIMEOUT(cellOf(editor, 1, 1), "Missing", patience);
        QCOMPARE(editor.scene().otherScenes.size(), 1U);
        QCOMPARE(editor.undoSteps(), 1);
    }

    void deleteRemovesASceneAndManyDoNotMakeTheTabScroll()
    {
        Editor editor(scatter(3, 2));
        editor.window.resize(1366, 768);
        for (const char* name : {"a.csv", "b.csv", "c.csv", "d.csv", "e.csv"})
            addScene(editor, name, "x,y\n1,1\n2,2\n");
        QCOMPARE(editor.tuning().sweep.scenes.size(), 6U);
        const QScrollArea& page = *editor.window.findChild<QWidget*>("tuningPage")->findChild<QScrollArea*>();
        QTRY_COMPARE(page.verticalScrollBar()->maximum(), 0);

        editor.key(Qt::Key_A, Qt::ControlModifier);
        clickCell(editor, 0, 0);
        editor.key(Qt::Key_Down);
        editor.key(Qt::Key_Delete);
        QCOMPARE(cellOf(editor, 1, 0), "b.csv");
        QCOMPARE(editor.scene().emitters.size(), 1U);
    }

    void codeIsTimedInEverySceneButNeverUnasked()
    {
        CodeEditor editor;
        addScene(editor, "calm.csv", "x,y\n1,1\n2,2\n");
        editor.timeAdapter(listAdapter("n: { value: 1, sweep: [1, 2] }", "setting.n === 2"));
        QVERIFY(editor.isChecked());
        QCOMPARE(editor.workspace.code.tuning()->sweep.scenes.size(), 2U);
        QCOMPARE(editor.workspace.code.tuning()->recommendation.recommended.setting.number("n"), 2);
        VERIFY_CONTAINS(cellOf(editor, 1, 1), " ms");

        editor.folder.write("calm.csv", "x,y\n1,1\n2,2\n3,3\n");
        QVERIFY(editor.reaches(ui::Tuner::State::Outdated));
        QVERIFY(editor.runsNothing());
    }
};

GRIDTUNE_TEST(OtherScenesTest)

} // namespace gridtune::test::ui_other_scenes

#include "other_scenes_test.moc"
