#include "core/formats/scene_writer.hpp"
#include "tests/support/drop.hpp"
#include "tests/support/editor.hpp"
#include "ui/files/recent_files.hpp"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableWidget>

namespace gridtune::test::ui_import {
namespace {

/// With the keyboard, through the open list.
void choose(QComboBox& box, const QString& text)
{
    QTest::mouseClick(&box, Qt::LeftButton);
    QWidget* list = QApplication::activePopupWidget()->focusWidget();
    QTest::keyClick(list, Qt::Key_Home);
    for (int step = 0; step < box.findText(text); ++step)
        QTest::keyClick(list, Qt::Key_Down);
    QTest::keyClick(list, Qt::Key_Return);
}

/// The import dialog, as a user works it.
class Import {
public:
    Import(Editor& editor, QDialog& dialog) : m_editor(editor), m_dialog(dialog) { settle(); }

    template <class Widget>
    Widget& find(const QString& name)
    {
        settle();
        return m_editor.find<Widget>(name, &m_dialog);
    }
    QComboBox& role(const QString& column) { return find<QComboBox>("Role of " + column); }
    bool canImport() { return find<QPushButton>("import").isEnabled(); }
    std::string textOf(const QString& label) { return find<QLabel>(label).text().toStdString(); }
    void tick(const QString& name) { QTest::keyClick(&find<QCheckBox>(name), Qt::Key_Space); }
    void accept() { QTest::mouseClick(&find<QPushButton>("import"), Qt::LeftButton); }

private:
    void settle() const
    {
        const auto* status = m_dialog.findChild<QLabel*>("status");
        QTRY_VERIFY_WITH_TIMEOUT(status->text().isEmpty(), patience);
    }

    Editor& m_editor;
    QDialog& m_dialog;
};

void willImport(Editor& editor, const std::function<void(Import&)>& work)
{
    editor.willAnswer([&editor, work](QDialog& dialog) {
        Import import(editor, dialog);
        work(import);
        // A failed check returns early, and would leave it open.
        if (dialog.isVisible())
            dialog.reject();
    });
}

void open(Editor& editor, const std::string& path, const std::function<void(Import&)>& work = {})
{
    editor.willChooseFile(path);
    if (work)
        willImport(editor, work);
    editor.key(Qt::Key_O, Qt::ControlModifier);
    editor.answered();
}

void waitForRecording(Editor& editor)
{
    if (!QTest::qWaitFor([&] { return editor.scene().recording.has_value(); }, patience))
        qFatal("no recording was opened");
    editor.workspace.transport.setPlaying(false);
    editor.workspace.transport.seek(0);
}

void paste(Editor& editor, const QString& text)
{
    QApplication::clipboard()->setText(text);
    editor.key(Qt::Key_V, Qt::ControlModifier);
}

constexpr const char* cleanRows = "frame,id,x,y,radius\n0,a,0,0,5\n0,b,90,90,5\n1,a,1,1,5\n";

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void aFileWithNoHeaderGetsRolesAndARadius()
    {
        Editor editor;
        open(editor, editor.folder.write("a.txt", "7 0 1.5 1\n7 1 2.5 1\n8 0 3 1\n"), [](Import& import) {
            QCOMPARE(import.role("Column 1").currentText(), "Frame");
            QCOMPARE(import.role("Column 3").currentText(), "X");
            VERIFY_CONTAINS(import.textOf("notes"), "read as points");
            choose(import.role("Column 1"), "Id");
            QCOMPARE(import.role("Column 2").currentText(), "Ignore");
            choose(import.role("Column 2"), "Frame");
            // Enter does not wait for the reading.
            Editor::type(import.find<QLineEdit>("Radius"), "0.75");
            QTRY_VERIFY_WITH_TIMEOUT(!QApplication::activeModalWidget(), patience);
        });
        waitForRecording(editor);
        QCOMPARE(editor.scene().recording->options, (ImportOptions{"id,frame,x,y", 0.75}));
        QCOMPARE(editor.shown().hits.size(), 1U);
    }

    void columnsAreGivenTheRolesOfQueries()
    {
        Editor editor;
        const std::string rows =
            "frame,who,kind,x,y,r,endx,endy\n0,a,,10,0,1,,\n0,b,,20,9,1,,\n0,c,first,0,0,,50,0\n";
        open(editor, editor.folder.write("a.csv", rows), [](Import& import) {
            choose(import.role("kind"), "Query");
            VERIFY_CONTAINS(import.find<QPlainTextEdit>("Bad rows").toPlainText().toStdString(),
                            "a ray needs its end");
            choose(import.role("endx"), "To x");
            choose(import.role("endy"), "To y");
            import.accept();
        });
        waitForRecording(editor);
        QCOMPARE(editor.scene().recording->options.columns, "frame,id,query,x,y,radius,to_x,to_y");
        QCOMPARE(editor.shown().queryResults.hitCount(), 1U);
        QCOMPARE(editor.shown().queryResults.of(0)[0], (QueryHit{0, 9}));
    }

    void pastedRowsKeepTheirQueries()
    {
        Editor editor;
        paste(editor, "query,x,y,r\n,10,10,1\nnearest,20,10,\n");
        waitForRecording(editor);
        QCOMPARE(editor.shown().queryResults.hitCount(), 1U);
    }

    void whatCannotBeReadCannotBeImported()
    {
        Editor editor;
        const SceneSnapshot before = editor.workspace.document.snapshot();
        open(editor, editor.folder.write("a.txt", "x\ty\n1,250\t7\n"), [](Import& import) {
            QCOMPARE(import.textOf("problem"),
                     R"(Line 2: the comma in "1,250" could mark decimals or thousands.)");
            QVERIFY(!import.canImport());
            choose(import.find<QComboBox>("Decimal mark"), "Point, as in 1,234.5");
            QVERIFY(import.canImport());
            QTest::keyClicks(&import.find<QLineEdit>("Radius"), "-1");
            QCOMPARE(import.textOf("problem"), "Radius: -1 is negative.");
            QVERIFY(!import.canImport());
        });
        QCOMPARE(editor.workspace.document.snapshot(), before);
    }

    void theEncodingIsChosenAndRemembered()
    {
        Editor editor;
        open(editor, editor.folder.write("a.csv", "id,x,y,r\n\xEF\xF3\xEB\xFF,1,1,1\nb,2,1,1\n"),
             [](Import& import) {
                 QVERIFY(!import.canImport());
                 choose(import.find<QComboBox>("Encoding"), "Cyrillic (windows-1251)");
                 QCOMPARE(import.find<QTableWidget>("firstRows").item(1, 0)->text(), "пуля");
                 import.accept();
             });
        waitForRecording(editor);
        QCOMPARE(editor.scene().recording->source->nameOf(0), "пуля");
        QCOMPARE(ui::recentFiles().front().import, ImportOptions{.encoding = "windows-1251"});
    }

    void thePlaneAndTheUnitOfAnglesAreChosen()
    {
        Editor editor;
        const std::string rows = "id,pos,w,h,angle\na,(0, 0, 0),100,2,1.57\nb,(0, 9, 40),2,2,0\n";
        open(editor, editor.folder.write("a.csv", rows), [](Import& import) {
            QCOMPARE(import.role("pos").currentText(), "Position");
            VERIFY_CONTAINS(import.textOf("notes"), "The z column varies");
            choose(import.find<QComboBox>("Plane"), "x and z, for a game with y up");
            choose(import.find<QComboBox>("Angles"), "Radians");
            QVERIFY(import.canImport());
            import.accept();
        });
        waitForRecording(editor);
        QCOMPARE(editor.scene().recording->options,
                 (ImportOptions{.plane = Plane::Xz, .angles = AngleUnit::Radians}));
        QCOMPARE(editor.shown().hits.size(), 1U);
    }

    void badRowsAreListedAndSkippedOnlyByChoice()
    {
        Editor editor;
        open(editor, editor.folder.write("a.csv", std::string(cleanRows) + "1,a,2,2,5\n1,c,NaN,2,5\n"),
             [](Import& import) {
                 QCOMPARE(import.find<QPlainTextEdit>("Bad rows").toPlainText(),
                          "Line 5: id: \"a\" is already in this frame, on line 4.\nLine 6: x: \"NaN\" is not "
                          "a number.");
                 QVERIFY(!import.canImport());
                 import.tick("skip");
                 import.accept();
             });
        waitForRecording(editor);
        QCOMPARE(editor.scene().recording->options, ImportOptions{.skipBadRows = true});
    }

    void aVaryingZIsAskedAboutAndShowsInThePicture()
    {
        Editor editor;
        open(editor, editor.folder.write("a.csv", "x,y,z,r\n0,0,0,1\n0,0,9,1\n"), [](Import& import) {
            const QImage flat = import.find<QWidget>("Picture of the recording").grab().toImage();
            import.tick("is3d");
            QVERIFY(import.find<QWidget>("Picture of the recording").grab().toImage() != flat);
            import.accept();
        });
        waitForRecording(editor);
        QCOMPARE(editor.scene().dimensions(), 3);
        QCOMPARE(editor.shown().hits.size(), 0U);
    }

    void aClearFileIsAskedAboutOnlyOnRequest()
    {
        Editor editor;
        const std::string path = editor.folder.write("a.csv", cleanRows);
        open(editor, path);
        waitForRecording(editor);

        editor.willChooseFile(path);
        willImport(editor, [](Import& import) {
            choose(import.find<QComboBox>("Origin"), "The minimum corner");
            import.accept();
        });
        editor.key(Qt::Key_I, Qt::ControlModifier);
        QTRY_COMPARE_WITH_TIMEOUT(editor.scene().world, (Bounds{{0, 0}, {100, 100}}), patience);
    }

    void theOptionsCanBeChangedLaterAndUndone()
    {
        Editor editor;
        open(editor, editor.folder.write("a.csv", "x,y\n0,0\n3,1\n"));
        waitForRecording(editor);
        willImport(editor, [](Import& import) {
            QTest::keyClicks(&import.find<QLineEdit>("Radius"), "2");
            import.accept();
        });
        QTest::mouseClick(&editor.find<QPushButton>("remedy"), Qt::LeftButton);
        QCOMPARE(editor.shown().hits.size(), 1U);
        QCOMPARE(editor.scene().world, (Bounds{{-2, -2}, {5, 3}}));
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.shown().hits.size(), 0U);
    }

    void goingTo3dKeepsTheSettingButNotTheScenesFile()
    {
        Editor editor;
        editor.folder.write("a.csv", "x,y,z,r\n0,0,0,1\n0,0,9,1\n");
        open(editor, editor.folder.write("b.gridtune",
                                         sceneJson(R"("grid": {"target": "quadtree-js", "max_depth": 9}, )"
                                                   R"("recording": {"path": "a.csv"})")));
        waitForRecording(editor);
        willImport(editor, [](Import& import) { import.accept(); });
        editor.chooseFromMenu("Import Options...");
        QVERIFY(!editor.window.isWindowModified());

        willImport(editor, [](Import& import) {
            import.tick("is3d");
            import.accept();
        });
        editor.chooseFromMenu("Import Options...");
        QCOMPARE(editor.scene().dimensions(), 3);
        QCOMPARE(editor.scene().grid, (TargetChoice{.setting = treeSetting(9, 10)}));
        QCOMPARE(editor.window.files().file().name, "a.csv");
    }

    void aRecentFileThatWasRecordedAgainIsAskedAbout()
    {
        Editor editor;
        const std::string path = editor.folder.write("a.csv", "1,2,3\n");
        editor.window.files().open(
            {QString::fromStdString(path), {.import = {.columns = "x,y,z", .is3d = true}}});
        waitForRecording(editor);
        editor.key(Qt::Key_N, Qt::ControlModifier);
        editor.folder.write("a.csv", "r,x,y\n1,50,60\n");
        std::filesystem::last_write_time(path,
                                         std::filesystem::last_write_time(path) + std::chrono::minutes(1));
        willImport(editor, [](Import& import) {
            VERIFY_CONTAINS(import.textOf("notes"), "but the header has it in column 2");
            choose(import.role("y"), "Y");
            choose(import.role("x"), "X");
            import.accept();
        });
        editor.key(Qt::Key_F, Qt::AltModifier);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Escape);
        editor.chooseFromMenu(QString::fromStdString(path));
        waitForRecording(editor);
        QCOMPARE(centerOf(editor.scene().world), (Point{50, 60}));
    }

    void aSmallerWorldGetsANoteOnWhatIsOutside()
    {
        Editor editor;
        open(editor, editor.folder.write("a.csv", cleanRows));
        waitForRecording(editor);
        editor.click(centerOf(editor.scene().world));
        QVERIFY(editor.scene().objects.empty());
        editor.key(Qt::Key_S);
        editor.showTab("Inspector");
        Editor::type(editor.find<QLineEdit>("Maximum x"), "40");
        const auto* notices = editor.window.findChild<ui::NoticeBar*>("notices");
        QTRY_VERIFY_WITH_TIMEOUT(notices->text().startsWith("Objects outside the world: 1 of 3"), patience);
        editor.key(Qt::Key_Z, Qt::ControlModifier);
        QTRY_VERIFY_WITH_TIMEOUT(notices->text().isEmpty(), patience);
    }

    void aSceneKeepsWhatWasPaintedAndAsksWhereItsRecordingWent()
    {
        Editor editor;
        open(editor, editor.folder.write("a.csv", cleanRows));
        waitForRecording(editor);
        editor.key(Qt::Key_C);
        editor.drag({10, 0}, {18, 0});
        QCOMPARE(editor.shown().hits.size(), 1U);
        const std::string scene = editor.folder.path("a.gridtune");
        editor.willChooseFile(scene);
        editor.key(Qt::Key_S, Qt::ControlModifier);
        editor.key(Qt::Key_N, Qt::ControlModifier);

        std::filesystem::remove(editor.folder.path("a.csv"));
        editor.willChooseFile(scene);
        editor.willClick("Locate...");
        editor.willChooseFile(editor.folder.write("takes/b.csv", cleanRows));
        editor.key(Qt::Key_O, Qt::ControlModifier);
        VERIFY_CONTAINS(editor.answered(), "a.csv");
        waitForRecording(editor);
        QCOMPARE(editor.shown().hits.size(), 1U);
        QVERIFY(editor.window.isWindowModified());
        editor.key(Qt::Key_S, Qt::ControlModifier);
        VERIFY_CONTAINS(editor.folder.read("a.gridtune"), R"({"path": "takes/b.csv"})");
    }

    void pastedRowsOfOneFrameBecomeObjects()
    {
        Editor editor;
        paste(editor, "id\tx\ty\tw\th\tlayer\r\n#1\t1\t1\t1\t1\t\r\ndoor\t10\t20\t4\t6\twalls\r\n");
        QTRY_COMPARE_WITH_TIMEOUT(editor.undoSteps(), 1, patience);
        VERIFY_CONTAINS(sceneText(editor.scene()),
                        R"("door", "shape": "box", "at": [10, 20], "size": [4, 6], "layer": "walls")");
        VERIFY_CONTAINS(editor.find<ui::NoticeBar>("notices").text().toStdString(), "skipped as comments");

        paste(editor, "Not a table");
        VERIFY_CONTAINS(editor.find<ui::NoticeBar>("notices").text().toStdString(),
                        "neither copied objects nor rows");
    }

    void droppedRowsOfSeveralFramesAreSavedInTheScene()
    {
        Editor editor;
        editor.click({100, 100});
        editor.willClick("Discard");
        QMimeData data;
        data.setText(cleanRows);
        drop(data, editor.window);
        waitForRecording(editor);
        QVERIFY(editor.window.isWindowModified());
        editor.willChooseFile(editor.folder.path("a.gridtune"));
        editor.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(loadScene(editor.folder.path("a.gridtune"))->scene.frameCount(), 2);
    }

    void everyRecorderIsOfferedAsItIs()
    {
        Editor editor;
        const QStringList names =
            QDir(QString::fromStdString(sourcePath("resources/recorders"))).entryList(QDir::Files);
        for (const QString& name : names) {
            editor.willAnswer([&](QDialog& dialog) {
                auto& language = editor.find<QComboBox>("Language", &dialog);
                choose(language, language.itemText(language.findData(name)));
                QTest::keyClick(&dialog, Qt::Key_Return);
            });
            editor.willChooseFile(editor.folder.path(name.toStdString()));
            editor.chooseFromMenu("Record from Your Game...");
            QCOMPARE(editor.folder.read(name.toStdString()),
                     readFile(sourcePath("resources/recorders/" + name.toStdString())));
        }
        QCOMPARE(names.size(), 5);
    }

    void aPatternIsPlacedAimedAndRanked()
    {
        Editor editor;
        editor.key(Qt::Key_M);
        editor.willChooseFile(editor.folder.write("bad.xml", "<bulletml>\n<shoot/></bulletml>"));
        choose(editor.find<QComboBox>("Pattern"), "BulletML file...");
        VERIFY_CONTAINS(editor.find<ui::NoticeBar>("notices").text().toStdString(), "bad.xml:2:");
        QCOMPARE(editor.find<QComboBox>("Pattern").currentText(), "Spiral");

        editor.willChooseFile(editor.folder.write(
            "aimed.xml",
            "<bulletml><action label='top'><repeat><times>10*$rank</times><action><fire><bullet/></fire>"
            "</action></repeat></action></bulletml>"));
        choose(editor.find<QComboBox>("Pattern"), "BulletML file...");
        editor.drag({600, 300}, {200, 300});
        editor.workspace.transport.setPlaying(false);
        editor.workspace.transport.seek(50);
        QCOMPARE(editor.shown().frame.bodies.size(), 5U);
        // The pattern is scaled from a height of 640 to the world's 750.
        const Point fired = centerOf(boundsOf(editor.shown().frame.bodies[0].geometry));
        QVERIFY(lengthOf(fired - editor.scene().emitters[0].at - Point{-50 * 1.17, 0}) < 1);

        editor.key(Qt::Key_S);
        editor.showTab("Inspector");
        Editor::type(editor.find<QLineEdit>("Rank"), "1");
        QCOMPARE(editor.shown().frame.bodies.size(), 10U);
    }
};

GRIDTUNE_TEST(ImportTest)

} // namespace gridtune::test::ui_import

#include "import_test.moc"
