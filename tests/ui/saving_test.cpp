#include "core/formats/scene_writer.hpp"
#include "tests/support/editor.hpp"
#include "tests/support/faults.hpp"

#include <QComboBox>
#include <QLineEdit>
#include <QSpinBox>

namespace gridtune::test::ui_saving {

class SavingTest : public QObject {
    Q_OBJECT

private slots:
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
        editor.open(path);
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
        editor.open(editor.folder.write("a.csv", table));
        QVERIFY(editor.workspace.transport.isPlaying());
        VERIFY_CONTAINS(editor.find<ui::NoticeBar>("notices").text().toStdString(), "read as points");
        editor.key(Qt::Key_BracketLeft);
        editor.willClick("Save");
        editor.willChooseFile(editor.folder.path("a.gridtune"));
        editor.window.close();
        VERIFY_CONTAINS(editor.answered(), "a.csv itself stays as it is");
        QCOMPARE(editor.folder.read("a.csv"), table);
        VERIFY_CONTAINS(editor.folder.read("a.gridtune"), R"("recording": {"path": "a.csv"})");
    }

    void aSceneWhoseNameIsNotUtf8IsNotSavedUnderAnother()
    {
        Editor editor;
        const std::string path = editor.folder.write("caf\xe9.gridtune", sceneJson());
        // As from the command line.
        editor.window.files().resume({QString::fromStdString(path)}, attemptLoad(path));
        editor.click({50, 50});
        editor.willChooseFile(editor.folder.path("b.gridtune"));
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(editor.folder.read("b.gridtune"), sceneText(editor.scene()));
        QCOMPARE(readFile(path), sceneJson());
        // QTemporaryDir cannot name it.
        std::filesystem::remove(path);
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

    void aComparisonIsSavedAndComesBack()
    {
        Editor editor;
        const auto isCompared = [&] { return editor.window.findChild<QWidget*>("pinnedHalf")->isVisible(); };
        editor.key(Qt::Key_K);
        QVERIFY(editor.window.isWindowModified());
        Editor::choose(editor.find<QComboBox>("Pinned implementation"), "classic");
        Editor::type(editor.find<QDoubleSpinBox>("Pinned depth"), "2");
        editor.willChooseFile(editor.folder.path("a.gridtune"));
        editor.key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(editor.folder.read("a.gridtune"),
                        R"("compare": {"target": "classic", "max_depth": 2, "cell_limit": 4})");

        editor.key(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(!isCompared());
        editor.open(editor.folder.path("a.gridtune"));
        QVERIFY(isCompared() && !editor.window.isWindowModified());
        QCOMPARE(editor.find<QDoubleSpinBox>("Pinned depth").value(), 2);
        QCOMPARE(editor.find<QDoubleSpinBox>("Current depth").value(), 6);
        editor.shown();
        QCOMPARE(editor.workspace.live.shown()->pinned->choice, (TargetChoice{"classic", treeSetting(2, 4)}));
    }

    void unknownKeysOutlastEditsUndoAndPasting()
    {
        Editor editor;
        editor.open(editor.folder.write("a.gridtune", sceneJson(R"("author": "Ada", "objects": [
            {"id": 1, "shape": "circle", "radius": 5, "at": [20, 20], "hp": [1, 2]}])")));
        VERIFY_CONTAINS(editor.find<ui::NoticeBar>("notices").text().toStdString(), "saving keeps it");
        editor.key(Qt::Key_S);
        editor.drag({20, 20}, {60, 60});
        editor.key(Qt::Key_X, Qt::ControlModifier);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        editor.key(Qt::Key_V, Qt::ControlModifier);
        editor.key(Qt::Key_S, Qt::ControlModifier);
        const QString saved = QString::fromStdString(editor.folder.read("a.gridtune"));
        QCOMPARE(saved.count(R"("author": "Ada")"), 1);
        QCOMPARE(saved.count(R"("radius": 5, "hp": [1, 2]})"), 2);
        QCOMPARE(saved.count("[20, 20]"), 0);
    }

    void aFullDiskKeepsTheOldFileAndTheDocument()
    {
        Editor editor;
        editor.open(editor.folder.write("a.gridtune", sceneJson()));
        editor.drag({10, 10}, {90, 90});
        const SceneSnapshot painted = editor.workspace.document.snapshot();
        {
            const FullDisk full(200);
            editor.willClick("Cancel");
            editor.key(Qt::Key_S, Qt::ControlModifier);
            // Nor does the window close over a save that has failed.
            editor.willClick("Save");
            editor.willClick("Cancel");
            editor.window.close();
        }
        VERIFY_CONTAINS(editor.answered(), "a.gridtune: cannot be written: File too large");
        QVERIFY(editor.window.isVisible() && editor.window.isWindowModified());
        QCOMPARE(editor.workspace.document.snapshot(), painted);
        QCOMPARE(editor.folder.read("a.gridtune"), sceneJson());
        QCOMPARE(QDir(editor.folder.path().c_str()).entryList(QDir::Files | QDir::Hidden),
                 QStringList{"a.gridtune"});

        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(editor.folder.read("a.gridtune"), sceneText(*painted));
    }

    void aReadOnlyFolderOffersAnother()
    {
        Editor editor;
        const Folder locked;
        editor.open(locked.write("a.gridtune", sceneJson()));
        editor.click({50, 50});
        const ReadOnlyFolder readOnly(locked.path());
        editor.willClick("Save As...");
        editor.willChooseFile(editor.folder.path("b.gridtune"));
        editor.key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(editor.answered(), "a.gridtune: cannot be written: Permission denied");
        QCOMPARE(locked.read("a.gridtune"), sceneJson());
        QCOMPARE(editor.folder.read("b.gridtune"), sceneText(editor.scene()));
        QCOMPARE(editor.window.files().file().name, "b.gridtune");
    }

    void anotherProgramsChangesAreReplacedOnlyOnRequest()
    {
        Editor editor;
        editor.open(editor.folder.write("a.gridtune", sceneJson()));
        editor.click({50, 50});
        const std::string theirs = sceneJson("\"seed\": 5");
        editor.folder.write("a.gridtune", theirs);
        editor.willClick("Cancel");
        editor.key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(editor.answered(), "Another program has changed this file");
        QCOMPARE(editor.folder.read("a.gridtune"), theirs);

        editor.willClick("Replace");
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(editor.folder.read("a.gridtune"), sceneText(editor.scene()));
        // Its own save is no such change.
        editor.click({20, 20});
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(editor.folder.read("a.gridtune"), sceneText(editor.scene()));
    }
};

GRIDTUNE_TEST(SavingTest)

} // namespace gridtune::test::ui_saving

#include "saving_test.moc"
