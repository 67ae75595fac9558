#include "core/formats/json/json_writer.hpp"
#include "tests/support/editor.hpp"

#include <QDialog>
#include <QLabel>
#include <QPushButton>

namespace gridtune::test::ui_export_dialog {
namespace {

/// Two circles that touch across the middle of the world, where `classic` splits it.
std::string straddlingPairIn(const std::string& target)
{
    const std::string rest = R"(, "max_depth": 1, "cell_limit": 1}, "objects": [
        {"shape": "circle", "at": [48, 20], "radius": 3}, {"shape": "circle", "at": [52, 20], "radius": 3}])";
    return R"("grid": {"target": )" + jsonString(target) + rest;
}

/// Opens the dialog, waits for its check, and closes it.
QString warningOfDialog(Editor& editor)
{
    QString warning = "the dialog did not open";
    editor.willAnswer([&](QDialog& dialog) {
        const auto* label = dialog.findChild<QLabel*>("warning");
        const bool isChecked =
            QTest::qWaitFor([&] { return !label->text().startsWith("Checking"); }, patience);
        warning = isChecked ? label->text() : "the check did not end";
        QTest::keyClick(&dialog, Qt::Key_Escape);
    });
    editor.key(Qt::Key_E, Qt::ControlModifier);
    return warning;
}

} // namespace

class ExportDialogTest : public QObject {
    Q_OBJECT

private slots:
    void itSaysWhenTheSettingMissesCollisions()
    {
        Editor editor(straddlingPairIn("classic"));
        VERIFY_CONTAINS(warningOfDialog(editor).toStdString(), "misses 1 of 1 collision");
    }

    void itSaysNothingOfATargetThatMissesNone()
    {
        Editor editor(straddlingPairIn("points"));
        QCOMPARE(warningOfDialog(editor), "");
    }

    void itRefusesWhatTheTargetWouldMisread()
    {
        Editor editor(R"("grid": {"target": "quadtree-js", "max_depth": 0})");
        editor.willAnswer([&](QDialog& dialog) {
            const auto close = qScopeGuard([&] { dialog.reject(); });
            VERIFY_CONTAINS(editor.find<QLabel>("status", &dialog).text().toStdString(), "depth of 0");
            QVERIFY(!editor.find<QPushButton>("save", &dialog).isEnabled());
        });
        editor.key(Qt::Key_E, Qt::ControlModifier);
        editor.answered();
    }

    void anExportThatDidNotWaitForTheCheckIsFollowedByANotice()
    {
        Editor editor(straddlingPairIn("classic"));
        editor.willAccept();
        editor.willChooseFile(editor.folder.path("a.json"));
        editor.key(Qt::Key_E, Qt::ControlModifier);
        VERIFY_CONTAINS(editor.folder.read("a.json"), "classic");
        const auto isNotice = [](const QLabel* label) {
            return label->isVisible() &&
                   label->text().startsWith("The config was exported. With this setting");
        };
        QTRY_VERIFY_WITH_TIMEOUT(std::ranges::any_of(editor.window.findChildren<QLabel*>(), isNotice),
                                 patience);
    }
};

GRIDTUNE_TEST(ExportDialogTest)

} // namespace gridtune::test::ui_export_dialog

#include "export_dialog_test.moc"
