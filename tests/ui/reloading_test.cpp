#include "tests/support/editor.hpp"

#include <QPushButton>

namespace gridtune::test::ui_reloading {
namespace {

ui::NoticeBar& barOf(const Editor& editor)
{
    return *editor.window.findChild<ui::NoticeBar*>("diskNotices");
}

/// Waits until there is one.
std::string noticeIn(const Editor& editor)
{
    std::ignore = QTest::qWaitFor([&] { return barOf(editor).isVisible(); }, patience);
    return barOf(editor).text().toStdString();
}

} // namespace

class ReloadingTest : public QObject {
    Q_OBJECT

private slots:
    void anUneditedSceneFollowsItsFile()
    {
        Editor editor;
        editor.open(editor.folder.write("a.gridtune", sceneJson()));
        editor.folder.write("a.gridtune", sceneJson("\"seed\": 5"));
        QTRY_COMPARE_WITH_TIMEOUT(editor.scene().seed, 5, patience);
        QVERIFY(!editor.window.isWindowModified());

        // As most text editors save.
        std::filesystem::rename(editor.folder.write("new", sceneJson("\"seed\": 66")),
                                editor.folder.path("a.gridtune"));
        QTRY_COMPARE_WITH_TIMEOUT(editor.scene().seed, 66, patience);

        editor.folder.write("a.gridtune", sceneJson(inCube("\"seed\": 7")));
        QTRY_COMPARE_WITH_TIMEOUT(editor.scene().dimensions(), 3, patience);
    }

    void editsStayUntilTheUserReloadsAndUndoBringsThemBack()
    {
        Editor editor;
        editor.open(editor.folder.write("a.gridtune", sceneJson()));
        editor.click({50, 50});
        const std::size_t painted = editor.scene().objects.size();
        editor.folder.write("a.gridtune", sceneJson("\"seed\": 5"));
        VERIFY_CONTAINS(noticeIn(editor), "a.gridtune has changed on disk");
        QCOMPARE(editor.scene().objects.size(), painted);

        QTest::mouseClick(&editor.find<QPushButton>("remedy", &barOf(editor)), Qt::LeftButton);
        QTRY_COMPARE_WITH_TIMEOUT(editor.scene().seed, 5, patience);
        QVERIFY(editor.scene().objects.empty() && !editor.window.isWindowModified());
        QVERIFY(barOf(editor).isHidden());
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.scene().objects.size(), painted);
        QVERIFY(editor.window.isWindowModified());
    }

    void aBrokenFileIsReportedUntilItIsMended()
    {
        Editor editor;
        editor.open(editor.folder.write("a.gridtune", sceneJson("\"seed\": 1")));
        editor.folder.write("a.gridtune", sceneJson("\"seed\": true"));
        VERIFY_CONTAINS(noticeIn(editor), "a.gridtune:2: seed: must be a number");
        QCOMPARE(editor.scene().seed, 1);
        editor.folder.write("a.gridtune", sceneJson("\"seed\": 22"));
        QTRY_COMPARE_WITH_TIMEOUT(editor.scene().seed, 22, patience);
        QVERIFY(barOf(editor).isHidden());
    }

    void aDeletedFileLeavesSomethingToSave()
    {
        Editor editor;
        const std::string path = editor.folder.write("a.gridtune", sceneJson("\"seed\": 5"));
        editor.open(path);
        std::filesystem::remove(path);
        VERIFY_CONTAINS(noticeIn(editor), "moved or deleted");
        QVERIFY(editor.window.isWindowModified());
        editor.key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(editor.folder.read("a.gridtune"), "\"seed\": 5");
        QVERIFY(barOf(editor).isHidden());
    }

    void aNewRecordingKeepsTheSettingsThatWereMade()
    {
        Editor editor;
        editor.open(editor.folder.write("a.csv", "frame,x,y,r\n1,1,1,1\n2,5,5,1\n"));
        editor.key(Qt::Key_BracketLeft);
        const TargetChoice chosen = editor.scene().grid;
        editor.folder.write("a.csv", "frame,x,y\n1,1,1\n2,5,5\n3,9,9\n");
        VERIFY_CONTAINS(noticeIn(editor), "read as points");
        QCOMPARE(editor.scene().frameCount(), 3);
        QCOMPARE(editor.scene().grid, chosen);
        QVERIFY(editor.window.isWindowModified());
    }

    void theImplementationThatWasChosenOutlastsAReload()
    {
        Editor editor;
        editor.folder.write("a.csv", "frame,x,y,r\n1,1,1,1\n2,5,5,1\n");
        const std::string link = R"("recording": {"path": "a.csv"})";
        editor.open(editor.folder.write("a.gridtune", sceneJson(link)));
        editor.clickButton("use_loose");
        editor.folder.write("a.csv", "frame,x,y,r\n1,1,1,1\n2,5,5,1\n3,9,9,1\n");
        QTRY_COMPARE_WITH_TIMEOUT(editor.scene().frameCount(), 3, patience);
        QCOMPARE(editor.scene().grid.target, "loose");

        editor.folder.write("a.gridtune", sceneJson(link + R"(, "seed": 5)"));
        VERIFY_CONTAINS(noticeIn(editor), "a.gridtune has changed on disk");
        editor.clickButton("remedy");
        QTRY_COMPARE_WITH_TIMEOUT(editor.scene().seed, 5, patience);
        QCOMPARE(editor.scene().grid.target, "loose");
        QVERIFY(editor.window.isWindowModified());
    }

    void aChangeDuringALessonWaitsForItsEnd()
    {
        Editor editor;
        editor.open(editor.folder.write("a.gridtune", sceneJson()));
        auto& course = *editor.window.findChild<ui::Course*>();
        course.open(course.files().front());
        const SceneSnapshot lesson = editor.workspace.document.snapshot();
        editor.folder.write("a.gridtune", sceneJson("\"seed\": 55"));
        QTest::qWait(1500);
        QCOMPARE(editor.workspace.document.snapshot(), lesson);
        course.leave();
        QTRY_COMPARE_WITH_TIMEOUT(editor.scene().seed, 55, patience);
    }
};

GRIDTUNE_TEST(ReloadingTest)

} // namespace gridtune::test::ui_reloading

#include "reloading_test.moc"
