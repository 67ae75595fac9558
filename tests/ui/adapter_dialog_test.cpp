#include "core/replay/language.hpp"
#include "tests/ui/timed_code.hpp"

#include <QMenu>
#include <QMessageBox>

namespace gridtune::test::ui_adapter_dialog {

class AdapterDialogTest : public QObject {
    Q_OBJECT

private slots:
    void itWritesAStartingAdapterAndAsksBeforeItReplacesAFile()
    {
        CodeEditor editor;
        const std::string own = editor.folder.write("own.lua", "-- mine");
        const auto write = [&](QDialog& dialog) {
            editor.find<QPushButton>("writeStarter", &dialog).menu()->actions().at(1)->trigger();
        };
        editor.willAnswer([&](QDialog& dialog) {
            editor.willChooseFile(own);
            editor.willAnswer([](QDialog& question) {
                auto* files = qobject_cast<QDialog*>(question.parentWidget());
                QTest::mouseClick(dynamic_cast<QMessageBox&>(question).button(QMessageBox::No),
                                  Qt::LeftButton);
                files->reject();
            });
            write(dialog);
            editor.willChooseFile(editor.folder.path("new"));
            write(dialog);
            const QString path = editor.find<QLineEdit>("Adapter", &dialog).text();
            editor.find<QPushButton>("openAdapter", &dialog);
            dialog.reject();
            QCOMPARE(path.toStdString(), editor.folder.path("new.lua"));
        });
        editor.command(Qt::Key_T);
        editor.answered();
        QCOMPARE(editor.folder.read("own.lua"), "-- mine");
        QCOMPARE(editor.folder.read("new.lua"), adapterFile("example.lua"));
        QVERIFY(!editor.workspace.code.isActive());
    }

    void itSaysWhatIsWrongAndRemembersTheRuntime()
    {
        CodeEditor editor;
        const QString adapter = QString::fromStdString(editor.folder.write("a.MJS", listAdapter("", "true")));
        const std::string node = editor.folder.path("my node");
        std::filesystem::create_symlink(findRuntime(*languageOf("a.mjs").value()).value(), node);
        std::vector<std::string> said;
        const auto enter = [&](QDialog& dialog, const char* field, const QString& text) {
            Editor::type(editor.find<QLineEdit>(field, &dialog), text);
            said.push_back(dialog.findChild<QLabel*>("status")->text().toStdString());
        };
        editor.willAnswer([&](QDialog& dialog) {
            enter(dialog, "Adapter", "tree.ts");
            enter(dialog, "Adapter", "none.mjs");
            enter(dialog, "Runtime", "no-such-node");
            enter(dialog, "Adapter", " '" + adapter + "' ");
            enter(dialog, "Runtime", QString::fromStdString(node));
        });
        editor.command(Qt::Key_T);
        editor.answered();
        VERIFY_CONTAINS(said[0], "TypeScript");
        VERIFY_CONTAINS(said[1], "There is no file");
        VERIFY_CONTAINS(said[3], "JavaScript needs Node.js");
        VERIFY_CONTAINS(said[4], node);
        QCOMPARE(editor.workspace.code.source()->runtime.string(), node);

        editor.clickButton("leaveCode");
        editor.timeFile(adapter.toStdString());
        QCOMPARE(editor.workspace.code.source()->runtime.string(), node);
    }

    void aRecordingThatNamesALibraryNeedsOnlyRun()
    {
        CodeEditor editor;
        std::filesystem::create_directory_symlink(sourcePath("tests/libraries/node_modules"),
                                                  editor.folder.path("node_modules"));
        std::filesystem::create_directories(editor.folder.path("logs/today"));
        editor.open(editor.folder.write("logs/today/game.csv",
                                        "# --target quadtree-ts --depth 3 --limit 7\n"
                                        "frame,x,y,radius\n0,1,2,1\n0,2,2,1\n1,30,40,1\n"));
        editor.willAccept();
        editor.clickButton("timeCode");
        editor.answered();
        QCOMPARE(editor.workspace.code.source()->name, "quadtree-ts");
        QVERIFY(std::filesystem::equivalent(editor.workspace.code.source()->project, editor.folder.path()));
        QVERIFY(editor.isChecked());
        QCOMPARE(editor.workspace.code.current().number("max_depth"), 3);
        QCOMPARE(editor.workspace.code.current().number("cell_limit"), 7);
        VERIFY_CONTAINS(editor.label("recommendationSource"), "Timed in Node.js");
    }
};

GRIDTUNE_TEST(AdapterDialogTest)

} // namespace gridtune::test::ui_adapter_dialog

#include "adapter_dialog_test.moc"
