#include "tests/support/drop.hpp"
#include "tests/support/editor.hpp"

#include <QApplication>
#include <QPushButton>

namespace gridtune::test::ui_files {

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

    void aDroppedFileOpens()
    {
        Editor editor;
        QMimeData data;
        data.setUrls(
            {QUrl::fromLocalFile(QString::fromStdString(editor.folder.write("a.gridtune", sceneJson())))});
        drop(data, editor.window);
        QTRY_COMPARE_WITH_TIMEOUT(editor.scene().world.max.x, 100, patience);
    }

    void exportingNeverOverwritesTheOpenScene()
    {
        Editor editor;
        const std::string path = editor.folder.write("a.gridtune", sceneJson());
        editor.open(path);
        editor.willAccept();
        editor.willChooseFile(path);
        editor.willClick("Yes");
        editor.willClick("Cancel");
        editor.key(Qt::Key_E, Qt::ControlModifier);
        VERIFY_CONTAINS(editor.answered(), "which writing would destroy");
        QCOMPARE(editor.folder.read("a.gridtune"), sceneJson());
    }

    void anExportRefusesANameThatStandsForSomethingElse()
    {
        Editor editor;
        const std::string other = editor.folder.write("other.gridtune", sceneJson());
        editor.willAccept();
        editor.willChooseFile(other);
        editor.willClick("Yes");
        editor.willClick("Cancel");
        editor.key(Qt::Key_E, Qt::ControlModifier);
        VERIFY_CONTAINS(editor.answered(), "other.gridtune: a .gridtune file holds a scene");
        QCOMPARE(readFile(other), sceneJson());

        editor.willAccept();
        editor.willChooseFile(editor.folder.path("a.py"));
        editor.willClick("Save As...");
        editor.willChooseFile(editor.folder.path("a.lua"));
        editor.key(Qt::Key_E, Qt::ControlModifier);
        VERIFY_CONTAINS(editor.answered(), "a.py: a .py file holds Python");
        QVERIFY(!editor.folder.names().contains("a.py"));
        VERIFY_CONTAINS(editor.folder.read("a.lua"), "return {");
    }

    void anExportStartsInTheTargetsLanguageAndFollowsItsName()
    {
        Editor editor(R"("grid": {"target": "quadtree-js"})");
        editor.willAccept();
        editor.willChooseFile(editor.folder.path("a"));
        // With nothing to repeat, it asks.
        editor.key(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        VERIFY_CONTAINS(editor.folder.read("a.mjs"), "createQuadtree");

        editor.willAccept();
        editor.willChooseFile(editor.folder.path("a.hpp"));
        editor.key(Qt::Key_E, Qt::ControlModifier);
        VERIFY_CONTAINS(editor.folder.read("a.hpp"), "namespace gridtune_config");
    }

    void anExportOffersTheRecommendationThatWasNotApplied()
    {
        Editor editor(R"("grid": {"target": "loose", "max_depth": 0})");
        for (int y = 10; y < 100; y += 20)
            editor.drag({5, y + 0.0}, {95, y + 0.0});
        const int recommended = TreeSetting::of(editor.tuning().recommendation.recommended.setting).maxDepth;
        QVERIFY(recommended > 0);
        editor.willAnswer([&](QDialog& dialog) {
            QTest::mouseClick(&editor.find<QPushButton>("statusAction", &dialog), Qt::LeftButton);
        });
        editor.willAccept();
        editor.willChooseFile(editor.folder.path("a.json"));
        editor.key(Qt::Key_E, Qt::ControlModifier);
        VERIFY_CONTAINS(editor.folder.read("a.json"), "\"max_depth\": " + std::to_string(recommended));
    }

    void aRecentRecordingOpensAsItWasRead()
    {
        Editor editor;
        const QString path = QString::fromStdString(editor.folder.write("a.txt", "1 1\n2 1\n"));
        editor.window.files().open({path, {.import = {"x,y", 1}}});
        QTRY_VERIFY_WITH_TIMEOUT(editor.scene().recording, patience);
        editor.key(Qt::Key_N, Qt::ControlModifier);
        editor.key(Qt::Key_F, Qt::AltModifier);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Escape);
        editor.chooseFromMenu(path);
        QTRY_VERIFY_WITH_TIMEOUT(editor.scene().recording, patience);
        QCOMPARE(editor.shown().hits.size(), 1U);
    }
};

GRIDTUNE_TEST(FilesTest)

} // namespace gridtune::test::ui_files

#include "files_test.moc"
