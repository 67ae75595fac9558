#include "core/formats/export/drop_in_export.hpp"
#include "core/tuning/wording.hpp"
#include "tests/ui/timed_code.hpp"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QPlainTextEdit>
#include <QRadioButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabBar>

namespace gridtune::test::ui_export_drop_in {
namespace {

constexpr const char* painted = R"("grid": {"max_depth": 7, "cell_limit": 3}, "frames": 3,
    "emitters": [{"pattern": "scatter", "at": [50, 50], "area": [100, 100], "count": 80, "size": 8, "shots": 1}])";

/// The open dialog. It is closed at the end, so that a failed check does not leave the test waiting.
class OpenExport {
public:
    OpenExport(Editor& editor, QDialog& dialog) : m_editor(editor), m_dialog(dialog) {}
    ~OpenExport()
    {
        if (m_dialog.isVisible())
            QTest::keyClick(&m_dialog, Qt::Key_Escape);
    }

    template <class Widget>
    Widget& find(const QString& name)
    {
        return m_editor.find<Widget>(name, &m_dialog);
    }

    void chooseLanguage(const QString& title) { Editor::choose(find<QComboBox>("Language"), title); }
    void click(const QString& name) { QTest::mouseClick(&find<QPushButton>(name), Qt::LeftButton); }
    void pressEnter() { QTest::keyClick(&find<QComboBox>("Language"), Qt::Key_Return); }
    bool isOpen() const { return m_dialog.isVisible(); }
    QRadioButton& row(const QString& name) { return find<QRadioButton>(name); }
    void pick(const QString& name)
    {
        QTest::mouseClick(&row(name), Qt::LeftButton, {}, {8, row(name).height() / 2});
    }
    std::string figuresOf(const QString& name) { return row(name).accessibleDescription().toStdString(); }
    std::string status() { return find<QLabel>("status").text().toStdString(); }
    std::string preview() { return find<QPlainTextEdit>("Preview").toPlainText().toStdString(); }
    QPushButton& save() { return find<QPushButton>("save"); }
    bool endsTiming()
    {
        return QTest::qWaitFor([&] { return save().isEnabled(); }, 4 * patience);
    }

    void showFile()
    {
        auto& pages = find<QTabBar>("What the preview shows");
        QTest::mouseClick(&pages, Qt::LeftButton, {}, pages.tabRect(1).center());
    }

private:
    Editor& m_editor;
    QDialog& m_dialog;
};

void willExport(Editor& editor, const std::function<void(OpenExport&)>& work)
{
    editor.willAnswer([&editor, work](QDialog& dialog) {
        OpenExport open(editor, dialog);
        work(open);
    });
}

/// The file that has the scene's own target and setting.
std::string dropInOf(const Scene& scene, std::string_view language, const std::string& name = {})
{
    return dropInSource(*findDropIn(language, kindOf(scene.grid).name, scene.dimensions()), scene,
                        settingOf(scene.grid), name);
}

std::string noticeOf(Editor& editor)
{
    return editor.window.findChild<ui::NoticeBar*>("notices")->text().toStdString();
}

double costIn(const std::string& figures)
{
    return QRegularExpression("([0-9.]+) ms/frame")
        .match(QString::fromStdString(figures))
        .captured(1)
        .toDouble();
}

/// Saves the quadtree in Lua, without waiting for its timing.
void willSaveUntimed(Editor& editor)
{
    willExport(editor, [](OpenExport& dialog) {
        dialog.chooseLanguage("Lua");
        dialog.click("statusAction");
        dialog.click("save");
    });
}

} // namespace

class ExportDropInTest : public QObject {
    Q_OBJECT

private slots:
    void choosingCSharpTimesBothAndSavesTheFaster()
    {
        CodeEditor editor(std::string{});
        editor.drag({200, 300}, {900, 400});
        const TargetChoice before = editor.scene().grid;
        std::string usage;
        std::string file;
        std::string figures;
        willExport(editor, [&](OpenExport& dialog) {
            QVERIFY(dialog.row("configAlone").isChecked() && !dialog.row("dropIn_hash").isEnabled());
            QVERIFY(editor.temporary.names().empty());
            dialog.chooseLanguage("C#");
            QVERIFY(dialog.endsTiming());
            VERIFY_CONTAINS(dialog.status(), "Timed on your scene in");
            const bool isHash = dialog.row("dropIn_hash").isChecked();
            figures = dialog.figuresOf(isHash ? "dropIn_hash" : "dropIn_gridtune");
            QCOMPARE_GT(costIn(figures), 0);
            QCOMPARE_LE(costIn(figures),
                        costIn(dialog.figuresOf(isHash ? "dropIn_gridtune" : "dropIn_hash")));
            usage = dialog.preview();
            dialog.showFile();
            file = dialog.preview();
            dialog.pressEnter();
        });
        editor.willAnswer([&](QDialog& dialog) {
            auto& files = dynamic_cast<QFileDialog&>(dialog);
            const QString suggested = QFileInfo(files.selectedFiles().value(0)).fileName();
            Editor::type(editor.find<QLineEdit>("fileNameEdit", &files),
                         QString::fromStdString(editor.folder.path(suggested.toStdString())));
        });
        editor.clickButton("exportButton");
        editor.answered();

        const TargetChoice tuned = editor.scene().grid;
        QCOMPARE(editor.folder.read("Broadphase.cs"), file);
        QCOMPARE(file, dropInOf(editor.scene(), "csharp"));
        QCOMPARE(usage,
                 dropInUsage(*findDropIn("csharp", kindOf(tuned).name, 2), editor.scene(), settingOf(tuned)));
        VERIFY_CONTAINS(figures, settingText(kindOf(tuned).parameters, settingOf(tuned)).substr(1));
        QCOMPARE(editor.undoSteps(), 2);

        // The times are kept, until the scene changes.
        willExport(editor,
                   [&](OpenExport& dialog) { VERIFY_CONTAINS(dialog.status(), "Timed on your scene"); });
        editor.command(Qt::Key_E);
        editor.command(Qt::Key_Z);
        QCOMPARE(editor.scene().grid, before);
        editor.click({100, 100});
        willExport(editor, [&](OpenExport& dialog) { QVERIFY(!dialog.save().isEnabled()); });
        editor.command(Qt::Key_E);
        QTRY_VERIFY_WITH_TIMEOUT(editor.temporary.names().empty(), patience);
    }

    void anUntimedFileIsTakenOnlyOnPurpose()
    {
        CodeEditor editor(painted);
        willExport(editor, [&](OpenExport& dialog) {
            dialog.chooseLanguage("GDScript");
            QVERIFY(!dialog.save().isEnabled() && !dialog.find<QPushButton>("copy").isEnabled());
            dialog.pressEnter();
            QVERIFY(dialog.isOpen());
            dialog.click("statusAction");
            VERIFY_CONTAINS(dialog.status(), "the scene's setting, which was not timed in GDScript");
            QCOMPARE(dialog.save().text(), "&Save Untimed...");
            dialog.pressEnter();
            QVERIFY(dialog.isOpen());
            dialog.click("save");
        });
        editor.willChooseFile(editor.folder.path("broadphase"));
        editor.command(Qt::Key_E);
        editor.answered();
        QCOMPARE(editor.folder.read("broadphase.gd"), dropInOf(editor.scene(), "gdscript"));
        VERIFY_CONTAINS(noticeOf(editor), "quadtree at depth 7, limit 3. That setting was not timed");
        QCOMPARE(editor.undoSteps(), 0);
    }

    void withNoRuntimeItSaysWhatToInstallAndTheFileCanBeCopied()
    {
        CodeEditor editor(painted);
        const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
        qputenv("PATH", QByteArray::fromStdString(editor.folder.path()));
        willExport(editor, [&](OpenExport& dialog) {
            dialog.chooseLanguage("C#");
            QVERIFY(dialog.endsTiming());
            VERIFY_CONTAINS(dialog.status(), "install the .NET SDK or Mono");
            VERIFY_CONTAINS(dialog.status(), "was not timed in C#");
            dialog.pick("dropIn_hash");
            VERIFY_CONTAINS(dialog.figuresOf("dropIn_hash"), "Not timed");
            dialog.showFile();
            dialog.click("copy");
        });
        editor.command(Qt::Key_E);
        editor.answered();
        QCOMPARE(editor.scene().grid.target, "hash");
        QCOMPARE(QApplication::clipboard()->text().toStdString(), dropInOf(editor.scene(), "csharp"));
    }

    void exportAgainDoesNotPutACopiedDropInsSettingInAConfig()
    {
        CodeEditor editor(R"("grid": {"target": "quadtree-ts"})");
        editor.willAccept();
        editor.willChooseFile(editor.folder.path("config.mjs"));
        editor.command(Qt::Key_E);
        const std::string config = editor.folder.read("config.mjs");
        VERIFY_CONTAINS(config, "quadtree-ts");
        willExport(editor, [](OpenExport& dialog) {
            dialog.pick("dropIn_hash");
            dialog.showFile();
            dialog.click("copy");
        });
        editor.command(Qt::Key_E);
        editor.answered();
        QCOMPARE(editor.scene().grid.target, "hash");

        willExport(editor, [](OpenExport&) {});
        editor.key(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        editor.answered();
        QCOMPARE(editor.folder.read("config.mjs"), config);
    }

    void aFlatLanguageRefusesA3dSceneAndOffersCSharp()
    {
        CodeEditor editor;
        editor.workspace.document.reset(newScene(3));
        willExport(editor, [&](OpenExport& dialog) {
            dialog.chooseLanguage("GDScript");
            VERIFY_CONTAINS(dialog.status(), "3D, but the GDScript drop-ins are 2D only");
            QVERIFY(!dialog.save().isEnabled());
            dialog.click("statusAction");
            QCOMPARE(dialog.find<QComboBox>("Language").currentText(), "C#");
            QVERIFY(dialog.row("dropIn_gridtune").isChecked());
            QCOMPARE(dialog.row("dropIn_gridtune").text(), "Octree drop-in");
            dialog.showFile();
            const Setting setting = settingOf(editor.scene().grid);
            QCOMPARE(dialog.preview(),
                     dropInSource(*findDropIn("csharp", "gridtune", 3), editor.scene(), setting));
        });
        editor.command(Qt::Key_E);
        editor.answered();
    }

    void aUserWhoPicksTheConfigAloneGetsItNextTime()
    {
        CodeEditor editor(painted);
        willExport(editor, [&](OpenExport& dialog) {
            dialog.chooseLanguage("Lua");
            dialog.row("dropIn_gridtune").setFocus();
            QTest::keyClick(&dialog.row("dropIn_gridtune"), Qt::Key_Down);
            QVERIFY(dialog.row("configAlone").isChecked());
            QVERIFY(dialog.save().isEnabled());
        });
        editor.command(Qt::Key_E);
        editor.willAccept();
        editor.willChooseFile(editor.folder.path("a"));
        editor.command(Qt::Key_E);
        QCOMPARE(editor.folder.read("a.lua"), *exportConfig(editor.scene(), **findExportFormat("lua")));
    }

    void aGameThatHasABroadphaseGetsTheConfigFirst()
    {
        CodeEditor editor(R"("grid": {"target": "quadtree-ts"})");
        willExport(editor, [&](OpenExport& dialog) {
            QVERIFY(dialog.row("configAlone").isChecked());
            dialog.chooseLanguage("C#");
            QVERIFY(dialog.row("dropIn_gridtune").isChecked());
        });
        editor.command(Qt::Key_E);
        editor.folder.write("rows.csv", "frame,x,y,radius\n0,1,2,1\n");
        editor.open(editor.folder.write(
            "game.gridtune", sceneJson(R"("grid": {"target": "loose"}, "recording": {"path": "rows.csv"})")));
        willExport(editor, [&](OpenExport& dialog) {
            dialog.chooseLanguage("C#");
            QVERIFY(dialog.row("configAlone").isChecked() && dialog.save().isEnabled());
        });
        editor.command(Qt::Key_E);
        editor.answered();
    }

    void aDropInKeepsItsLanguageWhateverTheName()
    {
        CodeEditor editor(painted);
        willSaveUntimed(editor);
        editor.willChooseFile(editor.folder.path("a.cs"));
        editor.willClick("Cancel");
        editor.command(Qt::Key_E);
        VERIFY_CONTAINS(editor.answered(), "a .cs file holds C#, but the drop-in is in Lua");
        QVERIFY(!editor.folder.names().contains("a.cs"));
    }

    void exportAgainFollowsTheSlidersAndAsksBeforeItReplacesEdits()
    {
        CodeEditor editor(painted);
        willSaveUntimed(editor);
        editor.willChooseFile(editor.folder.path("a.lua"));
        editor.command(Qt::Key_E);
        editor.key(Qt::Key_BracketLeft);
        const auto exportAgain = [&] { editor.key(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier); };
        exportAgain();
        QCOMPARE(editor.folder.read("a.lua"), dropInOf(editor.scene(), "lua", "a.lua"));
        VERIFY_CONTAINS(noticeOf(editor), "depth 6, limit 3. That setting was not timed");

        editor.folder.write("a.lua", "-- my own changes\n");
        editor.willClick("Cancel");
        exportAgain();
        VERIFY_CONTAINS(editor.answered(), "a.lua has changed since it was exported");
        QCOMPARE(editor.folder.read("a.lua"), "-- my own changes\n");
        editor.willClick("Replace");
        exportAgain();
        QCOMPARE(editor.folder.read("a.lua"), dropInOf(editor.scene(), "lua", "a.lua"));
    }

    void aDropInBesideTheUsersCodeIsPreviewedAndExportedAsItWasTimed()
    {
        CodeEditor editor;
        editor.window.resize(1366, 768);
        editor.timeAdapter(listAdapter(depthAndLimit, "false"));
        QVERIFY(editor.isChecked());
        const std::vector<TuningOption> options = editor.workspace.code.tuning()->recommendation.options;
        QVERIFY(!options.empty() && options.back().kind == OptionKind::DropIn);
        const TargetChoice choice = options.back().choice;
        const int row = static_cast<int>(options.size());
        QVERIFY(editor.find<QListWidget>("Recommendation").item(row)->text().endsWith(" drop-in"));
        editor.pick(row);
        editor.shown();
        QCOMPARE(editor.workspace.live.shown()->choice, choice);
        QVERIFY(!editor.find<QPushButton>("applyButton").isEnabled());
        QTRY_COMPARE(
            editor.find<QWidget>("tuningPage").findChild<QScrollArea*>()->verticalScrollBar()->maximum(), 0);

        willExport(editor, [&](OpenExport& dialog) {
            VERIFY_CONTAINS(dialog.status(), "Timed on your scene in Node.js");
            dialog.pressEnter();
        });
        editor.willChooseFile(editor.folder.path("broadphase"));
        editor.clickButton("exportButton");
        editor.answered();
        QCOMPARE(editor.scene().grid, choice);
        QCOMPARE(editor.undoSteps(), 1);
        QCOMPARE(editor.folder.read("broadphase.mjs"), dropInOf(editor.scene(), "javascript"));
        QVERIFY(editor.runsNothing());
    }
};

GRIDTUNE_TEST(ExportDropInTest)

} // namespace gridtune::test::ui_export_drop_in

#include "export_drop_in_test.moc"
