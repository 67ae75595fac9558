#include "tests/ui/timed_code.hpp"

#include <QAbstractItemView>
#include <QApplication>
#include <QButtonGroup>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QMenu>
#include <QMenuBar>
#include <QPushButton>
#include <QRadioButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QToolBar>
#include <QToolButton>

namespace gridtune::test::ui_access {
namespace {

constexpr auto flat =
    R"("grid": {"target": "quadtree-js", "cell_limit": 1}, "volume": "obb", "frames": 9, "objects": [
    {"shape": "circle", "at": [20, 20], "radius": 5}, {"shape": "box", "at": [70, 70], "size": [9, 9]}],
    "emitters": [{"pattern": "stream", "at": [50, 20]}], "layers": [{"name": "default", "vanishes": ["default"]}],
    "queries": [{"type": "ray", "at": [10, 90], "to": [40, 0]}])";

/// What is wrong with the things that a window or a dialog shows now.
using Check = std::function<QStringList(QWidget&)>;

/// In every tool, tab, mode and dialog.
QString faultsEverywhere(const Check& check, bool presenting = false)
{
    Editor editor(flat);
    QStringList faults;
    const auto look = [&](QWidget& window) {
        editor.findings();
        QCoreApplication::processEvents();
        // A change of size climbs one layout for each round.
        for (int round = 0; round < 10; ++round)
            QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        faults += check(window);
    };
    if (presenting)
        editor.key(Qt::Key_F9);
    for (QAction* tool : editor.find<QToolBar>("tools").actions()) {
        tool->trigger();
        look(editor.window);
    }
    // A check may leave the focus in a field, which would take the key.
    editor.canvas.setFocus();
    editor.key(Qt::Key_S);
    for (const Point selected : {Point{50, 20}, Point{30, 90}, Point{20, 20}}) {
        editor.click(selected);
        for (const char* tab : {"Layers", "Inspector", "Lessons", "Explain"}) {
            editor.showTab(tab);
            look(editor.window);
        }
    }
    editor.clickButton("Step through Insert");
    look(editor.window);
    editor.showTab("Tune");
    editor.tuning();
    look(editor.window);
    editor.canvas.setFocus();
    editor.key(Qt::Key_K);
    look(editor.window);
    // Saved, so that importing asks nothing, and the comparison stays in view.
    editor.willChooseFile(editor.folder.path("compared.gridtune"));
    editor.key(Qt::Key_S, Qt::ControlModifier);

    const auto lookAtDialog = [&](QDialog& dialog) {
        look(dialog);
        dialog.reject();
    };
    for (const char* command : {"Export to Your Game...", "Record from Your Game...", "Time My Code..."}) {
        editor.willAnswer(lookAtDialog);
        editor.chooseFromMenu(command);
    }
    editor.willChooseFile(editor.folder.write("rows.csv", "frame,x,y\n0,1,2\n0,bad,2\n1,3,4\n"));
    editor.willAnswer(lookAtDialog);
    editor.chooseFromMenu("Import Recording...");
    editor.answered();

    const std::string adapter = editor.folder.write("tree.mjs", listAdapter(depthAndLimit, "true"));
    editor.workspace.code.start({adapter, editor.folder.path()});
    const auto lookAtCode = [&](const std::function<bool()>& isReady) {
        if (!QTest::qWaitFor(isReady, patience))
            faults << "the code did not end";
        look(editor.window);
    };
    lookAtCode([&] { return editor.workspace.code.check().state() == ui::CodeCheck::State::Done; });
    editor.folder.write("tree.mjs", "not JavaScript");
    editor.workspace.code.restart();
    lookAtCode([&] { return editor.workspace.code.failure() != nullptr; });
    editor.clickButton("leaveCode");

    for (const char* implementation : {"Spatial hash", "quadtree-ts"}) {
        Editor::choose(editor.find<QComboBox>("Implementation"), implementation);
        look(editor.window);
    }
    editor.key(Qt::Key_S, Qt::ControlModifier);
    editor.open(editor.folder.write("game.csv", "frame,x,y,r\n0,1,2,1\n1,3,4,1\n"));
    look(editor.window);

    editor.chooseFromMenu("11. The octree, and fixed point");
    look(editor.window);
    if (presenting)
        editor.key(Qt::Key_F9);
    faults.removeDuplicates();
    return faults.join("; ");
}

bool isControl(const QWidget& widget)
{
    const auto isA = [&](const char* type) { return widget.inherits(type); };
    const bool isPart = widget.parent()->inherits("QAbstractSpinBox") || isA("QScrollBar") ||
                        isA("QHeaderView") || isA("QTableCornerButton");
    const auto* table = qobject_cast<const QAbstractItemView*>(&widget);
    if (isPart || (table && table->selectionMode() == QAbstractItemView::NoSelection))
        return false;
    return table || std::ranges::any_of(std::array{"QAbstractButton", "QAbstractSlider", "QAbstractSpinBox",
                                                   "QComboBox", "QLineEdit", "QPlainTextEdit", "QTabBar",
                                                   "gridtune::ui::Canvas", "gridtune::ui::HeatMap",
                                                   "gridtune::ui::TreeDiagram"},
                                        isA);
}

QList<QWidget*> controlsIn(const QWidget& window)
{
    QList<QWidget*> controls = window.findChildren<QWidget*>();
    controls.removeIf([](const QWidget* widget) { return !widget->isVisible() || !isControl(*widget); });
    return controls;
}

QString nameOf(const QWidget& widget)
{
    return widget.accessibleName().isEmpty() && widget.inherits("QAbstractButton")
               ? widget.property("text").toString()
               : widget.accessibleName();
}

QString describe(const QWidget& widget)
{
    return QStringLiteral("%1 \"%2\" in %3")
        .arg(widget.metaObject()->className(), nameOf(widget), widget.parent()->metaObject()->className());
}

QKeySequence shortcutOf(const QWidget& widget)
{
    const auto* button = qobject_cast<const QToolButton*>(&widget);
    return button && button->defaultAction() ? button->defaultAction()->shortcut() : QKeySequence();
}

QSet<QWidget*> reachedByTab(QWidget& window)
{
    window.activateWindow();
    QSet<QWidget*> reached;
    for (int press = 0; press < 150 && QTest::qWaitForWindowActive(&window); ++press) {
        QTest::keyClick(window.focusWidget() ? window.focusWidget() : &window, Qt::Key_Tab);
        reached.insert(window.focusWidget());
    }
    // Tab stops at one radio button of a group, and the arrow keys go to the others.
    for (const QButtonGroup* group : window.findChildren<QButtonGroup*>()) {
        const QList<QAbstractButton*> buttons = group->buttons();
        if (qobject_cast<QRadioButton*>(group->checkedButton()) && reached.contains(group->checkedButton()))
            reached.unite({buttons.begin(), buttons.end()});
    }
    return reached;
}

/// The width that a label, a button or a choice needs to show the whole of its text.
int widthNeededBy(const QWidget& widget)
{
    constexpr int arrowAndPadding = 36;
    if (const auto* box = qobject_cast<const QComboBox*>(&widget))
        return box->fontMetrics().horizontalAdvance(box->currentText()) + arrowAndPadding;
    const bool isOneLine = widget.inherits("QLabel") && !widget.property("wordWrap").toBool();
    return isOneLine || widget.inherits("QAbstractButton") ? widget.sizeHint().width() : 0;
}

} // namespace

class AccessTest : public QObject {
    Q_OBJECT

private slots:
    void everyControlHasANameAndIsReachedByKeyboard()
    {
        QSet<QString> seen;
        const Check check = [&](QWidget& window) {
            const QSet<QWidget*> reached = reachedByTab(window);
            QStringList faults;
            for (QWidget* control : controlsIn(window)) {
                seen.insert(nameOf(*control));
                const QKeySequence key = shortcutOf(*control);
                if (nameOf(*control).isEmpty())
                    faults << describe(*control) + " has no name";
                if (control->isEnabled() && !reached.contains(control) && key.isEmpty())
                    faults << describe(*control) + " is out of reach";
                if (!control->toolTip().contains(key.toString(QKeySequence::NativeText)))
                    faults << describe(*control) + " does not show its key";
            }
            return faults;
        };
        const QString faults = faultsEverywhere(check);
        QVERIFY2(faults.isEmpty(), qPrintable(faults));
        for (const char* name : {"Density",        "Collisions",   "Spread",
                                 "Step",           "Pinned limit", "Preview",
                                 "Role of x",      "Slice axis",   "Next Step",
                                 "Cell size",      "Each frame",   "Recommendation",
                                 "Project folder", "Run again",    "Error from your code",
                                 "Chase",          "Aim at",       "On each of",
                                 "Repeat",         "Swept",        "Vanish on default"})
            QVERIFY2(seen.contains(name), name);
    }

    void noTextIsCutShortAt1280By720_data()
    {
        QTest::addColumn<bool>("presenting");
        QTest::newRow("usual") << false;
        QTest::newRow("presenting") << true;
    }

    void noTextIsCutShortAt1280By720()
    {
        QFETCH(const bool, presenting);
        const Check check = [](QWidget& window) {
            QStringList faults;
            if (const QSize least = window.minimumSizeHint(); least.width() > 1280 || least.height() > 720)
                faults << window.windowTitle() + " is too large";
            for (const QWidget* widget : window.findChildren<QWidget*>()) {
                if (widget->isVisible() && widget->width() < widthNeededBy(*widget))
                    faults << describe(*widget) + ' ' + widget->property("text").toString();
            }
            for (const QScrollArea* area : window.findChildren<QScrollArea*>()) {
                if (area->isVisible() && area->horizontalScrollBar()->maximum() > 0)
                    faults << describe(*area->widget()) + " scrolls sideways";
            }
            return faults;
        };
        const QString faults = faultsEverywhere(check, presenting);
        QVERIFY2(faults.isEmpty(), qPrintable(faults));
    }

    void noTwoCommandsShareAKeyOrAMenuLetter()
    {
        Editor editor;
        // A lesson in 3D has both steps and a slice, which otherwise take turns with the page keys.
        editor.chooseFromMenu("11. The octree, and fixed point");
        QList<QWidget*> menus{editor.window.menuBar()};
        QHash<QKeySequence, QString> commands;
        for (qsizetype index = 0; index < menus.size(); ++index) {
            QHash<QKeySequence, QString> letters;
            for (const QAction* action : menus[index]->actions()) {
                if (auto* menu = action->menu<QMenu*>())
                    menus.append(menu);
                for (const QKeySequence& key : action->shortcuts())
                    QCOMPARE(std::exchange(commands[key], action->text()), "");
                if (const QKeySequence letter = QKeySequence::mnemonic(action->text()); !letter.isEmpty())
                    QCOMPARE(std::exchange(letters[letter], action->text()), "");
            }
        }
        QCOMPARE(commands.value(Qt::Key_B), "Brush");
    }

    void spacePressesAButtonThatWasTabbedToWhileTheMouseLiesOnTheCanvas()
    {
        Editor editor(flat);
        editor.click({80, 30});
        const auto& pin = editor.find<QPushButton>("pin");
        for (int press = 0; press < 100 && !pin.hasFocus(); ++press)
            editor.key(Qt::Key_Tab);
        editor.key(Qt::Key_Space);
        QVERIFY(editor.scene().pinned());
    }

    void namesFromAFileAreNeverMarkup()
    {
        Editor editor(
            R"("objects": [{"id": "<h1>a", "shape": "circle", "at": [20, 20], "radius": 5, "layer": "<h1>b"},
            {"shape": "circle", "at": [22, 20], "radius": 1, "layer": "<h1>b"}])");
        editor.key(Qt::Key_A, Qt::ControlModifier);
        int escaped = 0;
        for (const char* tab : {"Tune", "Layers", "Inspector", "Explain"}) {
            editor.showTab(tab);
            editor.findings();
            for (const QLabel* label : editor.window.findChildren<QLabel*>()) {
                QVERIFY2(label->textFormat() == Qt::PlainText || !label->text().contains("<h1>"),
                         qPrintable(label->text()));
                escaped += static_cast<int>(label->text().count("&lt;h1&gt;"));
            }
        }
        QCOMPARE(escaped, 2);
    }
};

GRIDTUNE_TEST(AccessTest)

} // namespace gridtune::test::ui_access

#include "access_test.moc"
