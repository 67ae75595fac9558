#include "tests/support/editor.hpp"

#include <QLineEdit>
#include <QMimeData>

using namespace gridtune;
using namespace gridtune::test;

namespace {

void open(Editor& editor, const std::string& path)
{
    editor.willChooseFile(path);
    editor.key(Qt::Key_O, Qt::ControlModifier);
    QTRY_COMPARE_WITH_TIMEOUT(editor.window.files().file().name,
                              QFileInfo(QString::fromStdString(path)).fileName(), patience);
}

} // namespace

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void everyExamplePlaysAndAgreesWithBoost()
    {
        Editor editor;
        for (const ui::Example& example : ui::examples()) {
            QCOMPARE(example.load().value().warnings, Warnings{});
            editor.chooseFromMenu(example.title);
            QVERIFY(editor.workspace.transport.isPlaying());
            editor.workspace.transport.setPlaying(false);
            editor.workspace.transport.seek(300);
            QVERIFY(editor.shown().counts.cells > 20);
            QVERIFY(editor.verdict().agrees());
            QCOMPARE(editor.find<ui::NoticeBar>("notices").text(), example.hint);
        }
    }

    void theClassicDemoGains51PointsAndLosesThemOldestFirst()
    {
        const Playback playback(std::make_shared<const Scene>(ui::examples().front().load()->scene));
        QCOMPARE(playback.frameCount(), 612);
        for (const auto& [frame, count] :
             {std::pair(0, 1U), {5, 1U}, {6, 2U}, {300, 51U}, {305, 51U}, {306, 50U}, {605, 1U}, {611, 0U}})
            QCOMPARE(playback.frame(frame)->bodies.size(), count);
        QCOMPARE(playback.frame(306)->bodies.front().serial, 1U);
    }

    void aBrokenFileLeavesTheDocumentAsItWas()
    {
        Editor editor;
        editor.click({100, 100});
        const SceneSnapshot before = editor.workspace.document.snapshot();
        editor.willChooseFile(editor.folder.write("bad.gridtune", sceneJson("\"seed\": true")));
        editor.willClick("Discard");
        editor.willClick("OK");
        editor.key(Qt::Key_O, Qt::ControlModifier);
        VERIFY_CONTAINS(editor.answered(), "bad.gridtune:2: seed: must be a number");
        QCOMPARE(editor.workspace.document.snapshot(), before);
        QCOMPARE(editor.undoSteps(), 1);
    }

    void changesAreNotLostWithoutAsking()
    {
        Editor editor;
        editor.click({100, 100});
        editor.willClick("Cancel");
        editor.key(Qt::Key_N, Qt::ControlModifier);
        editor.willClick("Cancel");
        QVERIFY(!editor.window.close());
        QCOMPARE(editor.scene().objects.size(), 6U);

        editor.willClick("Save");
        editor.willChooseFile(editor.folder.path("a.gridtune"));
        QVERIFY(editor.window.close());
        VERIFY_CONTAINS(editor.folder.read("a.gridtune"), "\"id\": 6");
    }

    void aFailedSaveKeepsTheOldFileAndOffersAnother()
    {
        Editor editor;
        const std::string path = editor.folder.write("a.gridtune", sceneJson());
        open(editor, path);
        std::filesystem::permissions(path, std::filesystem::perms::owner_read);
        editor.click({50, 50});
        editor.willClick("Cancel");
        editor.key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(editor.answered(), "a.gridtune: cannot be written");
        QVERIFY(editor.window.isWindowModified());

        editor.willClick("Save As...");
        editor.willChooseFile(editor.folder.path("b.gridtune"));
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!editor.window.isWindowModified());
        QCOMPARE(editor.folder.read("a.gridtune"), sceneJson());
    }

    void savingNeverOverwritesAnOpenedRecording()
    {
        Editor editor;
        const std::string table = "frame,x,y\n1,1,1\n2,5,5\n";
        open(editor, editor.folder.write("a.csv", table));
        QVERIFY(editor.workspace.transport.isPlaying());
        VERIFY_CONTAINS(editor.find<ui::NoticeBar>("notices").text().toStdString(), "read as points");
        editor.willChooseFile(editor.folder.path("a.gridtune"));
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(editor.folder.read("a.csv"), table);
        VERIFY_CONTAINS(editor.folder.read("a.gridtune"), R"("recording": {"path": "a.csv"})");
    }

    void savingTakesWhatIsStillBeingTyped()
    {
        Editor editor;
        editor.showTab("Inspector");
        auto& frames = editor.find<QLineEdit>("Frames");
        frames.setFocus();
        QTest::keyClicks(&frames, "77");
        editor.willChooseFile(editor.folder.path("a.gridtune"));
        editor.key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(editor.folder.read("a.gridtune"), "\"frames\": 77");
    }

    void aDroppedFileOpens()
    {
        Editor editor;
        QMimeData data;
        data.setUrls(
            {QUrl::fromLocalFile(QString::fromStdString(editor.folder.write("a.gridtune", sceneJson())))});
        QDragEnterEvent enter({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&editor.window, &enter);
        QCoreApplication::sendEvent(&editor.window, &drop);
        QTRY_COMPARE_WITH_TIMEOUT(editor.scene().world.max.x, 100, patience);
    }

    void exportingNeverOverwritesTheOpenScene()
    {
        Editor editor;
        const std::string path = editor.folder.write("a.gridtune", sceneJson());
        open(editor, path);
        editor.willAccept();
        editor.willChooseFile(path);
        editor.willClick("Yes");
        editor.willClick("Cancel");
        editor.key(Qt::Key_E, Qt::ControlModifier);
        VERIFY_CONTAINS(editor.answered(), "which writing would destroy");
        QCOMPARE(editor.folder.read("a.gridtune"), sceneJson());
    }

    void aRecentRecordingOpensAsItWasRead()
    {
        Editor editor;
        const QString path = QString::fromStdString(editor.folder.write("a.txt", "1 1\n2 1\n"));
        editor.window.files().open({path, {.import = {"x,y", 1}}});
        QTRY_VERIFY_WITH_TIMEOUT(editor.scene().recording, patience);
        editor.key(Qt::Key_N, Qt::ControlModifier);
        editor.window.files().popup({});
        editor.window.files().close();
        editor.chooseFromMenu(path);
        QTRY_VERIFY_WITH_TIMEOUT(editor.scene().recording, patience);
        QCOMPARE(editor.shown().hits.size(), 1U);
    }
};

QTEST_MAIN(FilesTest)
#include "files_test.moc"
