#include "tests/replay/leftovers.hpp"
#include "tests/ui/timed_code.hpp"

#include <QDirIterator>
#include <QSettings>

namespace gridtune::test::ui_code_safety {

using State = ui::Tuner::State;

class CodeSafetyTest : public QObject {
    Q_OBJECT

private slots:
    void savingTheAdapterOffersToRunItAgain_data()
    {
        QTest::addColumn<bool>("renames");
        QTest::newRow("in place") << false;
        QTest::newRow("by a rename") << true;
    }

    void savingTheAdapterOffersToRunItAgain()
    {
        QFETCH(const bool, renames);
        CodeEditor editor;
        editor.timeAdapter(listAdapter("n: { value: 1 }, m: { value: 1 }", "true"));
        QVERIFY(editor.isChecked());
        const std::string runs = editor.folder.read("runs");
        editor.key(Qt::Key_Shift);
        auto& field = editor.find<QLineEdit>("n_number");
        const std::string saved = editor.folder.write(
            renames ? "saved" : "my tree.mjs", listAdapter("n: { value: 1 }, m: { value: 25 }", "true"));
        std::filesystem::rename(saved, editor.folder.path("my tree.mjs"));
        // Without a rename, this comes before the editor has had time to notice.
        if (renames)
            QVERIFY(editor.reaches(State::Outdated));
        Editor::type(field, "7");
        QCOMPARE(editor.label("codeNews"), "my tree.mjs has changed on disk.");
        QVERIFY(!editor.find<QPushButton>("applyButton").isEnabled());
        editor.chooseFromMenu("Check All Frames");
        QVERIFY(editor.runsNothing());
        QCOMPARE(editor.folder.read("runs"), runs);

        editor.clickButton("runAgain");
        QVERIFY(editor.isChecked());
        QCOMPARE(editor.workspace.code.current(), (Setting{{"n", 7}, {"m", 25}}));
    }

    void editingOrReloadingTheSceneRunsNothing()
    {
        CodeEditor editor;
        editor.open(editor.folder.write("a.gridtune", sceneJson(smallSwarm)));
        editor.timeAdapter(listAdapter("n: { value: 1 }", "true"));
        QVERIFY(editor.isChecked());
        const std::string runs = editor.folder.read("runs");
        editor.click({50, 50});
        QCOMPARE(editor.workspace.code.state(), State::Outdated);
        VERIFY_CONTAINS(editor.label("headline"), "The scene has changed");
        QCOMPARE(editor.label("verdictTitle"), "No verdict on your code");
        QVERIFY(editor.runsNothing());

        editor.command(Qt::Key_Z);
        QCOMPARE(editor.workspace.code.state(), State::Done);
        QCOMPARE(editor.label("verdictTitle"), "Your code misses nothing");

        editor.folder.write("a.gridtune", sceneJson(std::string(smallSwarm) + R"(, "seed": 12)"));
        QTRY_COMPARE_WITH_TIMEOUT(editor.workspace.code.state(), State::Outdated, patience);
        editor.enter("n", "2");
        QVERIFY(editor.runsNothing());
        QCOMPARE(editor.folder.read("runs"), runs);

        editor.command(Qt::Key_R);
        QVERIFY(editor.isChecked());
        QVERIFY(editor.folder.read("runs") != runs);
    }

    void noFileKeepsTheAdapterSoOpeningRunsNothing()
    {
        CodeEditor editor;
        editor.timeAdapter(listAdapter("max_depth: { value: 2 }", "true"));
        QVERIFY(editor.isChecked());
        editor.enter("max_depth", "3");
        QVERIFY(editor.isChecked());
        editor.willChooseFile(editor.folder.path("saved.gridtune"));
        editor.command(Qt::Key_S);
        editor.answered();
        VERIFY_CONTAINS(editor.folder.read("saved.gridtune"), "max_depth\": 3");
        QSettings().sync();
        for (QDirIterator files(QString::fromStdString(editor.folder.path()), QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const std::string path = files.next().toStdString();
            QVERIFY2(readFile(path).find("tree.mjs") == std::string::npos, path.c_str());
        }

        const std::string runs = editor.folder.read("runs");
        editor.open(editor.folder.write("again.gridtune", editor.folder.read("saved.gridtune")));
        QVERIFY(!editor.workspace.code.isActive());
        editor.command(Qt::Key_R);
        QCOMPARE(editor.tuning().sweep.target->name, "classic");
        QCOMPARE(editor.folder.read("runs"), runs);
    }

    void stoppingEndsTheProcessAndLeavesNoFolder_data()
    {
        QTest::addColumn<QString>("way");
        for (const char* way : {"cancel", "leave", "open", "close", "edit", "save"})
            QTest::newRow(way) << way;
    }

    void stoppingEndsTheProcessAndLeavesNoFolder()
    {
        QFETCH(const QString, way);
        CodeEditor editor;
        editor.timeAdapter(
            adapterThatRuns("if (n === 2) { " + std::string(startsAGrandchild) + " for (;;); }"));
        QTRY_COMPARE_WITH_TIMEOUT(countAlive(editor.folder.read("ids")), 2, patience);
        QVERIFY(!editor.temporary.names().empty());
        QVERIFY(editor.label("recommendationSource").starts_with("Your code · "));
        QVERIFY(!editor.workspace.stopwatch.try_lock());

        if (way == "cancel")
            editor.clickButton("sweepControl");
        else if (way == "leave")
            editor.clickButton("leaveCode");
        else if (way == "open")
            editor.open(editor.folder.write("other.gridtune", sceneJson(smallSwarm)));
        else if (way == "close")
            editor.window.close();
        else if (way == "edit")
            editor.click({50, 50});
        else
            editor.folder.write("my tree.mjs", "");
        // Well before the timeout would end it.
        QTRY_COMPARE_WITH_TIMEOUT(countAlive(editor.folder.read("ids")), 0, patience / 3);
        QTRY_COMPARE_WITH_TIMEOUT(editor.temporary.names(), QStringList(), patience / 3);
        QVERIFY(editor.workspace.code.state() != State::Working);
    }
};

GRIDTUNE_TEST(CodeSafetyTest)

} // namespace gridtune::test::ui_code_safety

#include "code_safety_test.moc"
