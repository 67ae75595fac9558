#include "core/formats/scene_writer.hpp"
#include "tests/support/editor.hpp"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QSlider>
#include <QTabBar>

namespace gridtune::test::ui_monkey {
namespace {

/// Works an editor at random, and never waits for its jobs. The seed fixes what it tries, but not how far
/// the jobs have got by then.
class Monkey {
public:
    Monkey(Editor& editor, Random& random) : m_editor(editor), m_random(random)
    {
        editor.answerTheRest([this](QDialog& dialog) { answer(dialog); });
        // A button may run its menu in an event loop of its own.
        QObject::connect(&m_popupWatch, &QTimer::timeout, [this] { leavePopup(); });
        m_popupWatch.start(50);
    }

    void act()
    {
        // The more often a deed is listed, the likelier it is.
        constexpr std::array deeds{
            &Monkey::chooseTool, &Monkey::drag,         &Monkey::drag,        &Monkey::drag,
            &Monkey::drag,       &Monkey::pressKey,     &Monkey::pressKey,    &Monkey::undoOrRedo,
            &Monkey::dragSlider, &Monkey::chooseInList, &Monkey::clickButton, &Monkey::typeInField,
            &Monkey::showTab,    &Monkey::dragInPanel,  &Monkey::turnWheel,   &Monkey::linger};
        (this->*anyOf(deeds))();
        leavePopup();
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

    /// Drops the scene for another, whatever is running.
    void openAnything()
    {
        const std::string name = std::to_string(m_random.next());
        switch (m_random.below(7)) {
        case 0:
            m_editor.key(Qt::Key_N, oneIn(2) ? Qt::ControlModifier : Qt::ControlModifier | Qt::ShiftModifier);
            break;
        case 1:
            m_editor.open(m_editor.folder.write(name + ".csv", "frame,x,y,r\n1,1,1,9\n1,9,5,3\n2,90,70,4\n"));
            break;
        case 2:
            m_editor.open(m_editor.folder.write(name + ".gridtune", sceneText(m_editor.scene())));
            break;
        case 3:
            m_editor.open(m_editor.folder.write(name + ".gridtune",
                                                readFile(sourcePath("tests/samples/motion_v2.gridtune"))));
            break;
        default:
            m_editor.chooseFromMenu(anyOf(ui::examples()).title);
        }
    }

private:
    bool oneIn(std::uint32_t chances) { return m_random.below(chances) == 0; }

    template <class List>
    std::ranges::range_value_t<List> anyOf(const List& list)
    {
        return list[m_random.below(static_cast<std::uint32_t>(list.size()))];
    }

    /// Null if none can be used.
    template <class Widget>
    Widget* any(const QWidget& parent)
    {
        QList<Widget*> widgets = parent.findChildren<Widget*>();
        widgets.removeIf([](const Widget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
        return widgets.empty() ? nullptr : anyOf(widgets);
    }

    QPoint pointIn(const QWidget& widget)
    {
        return {static_cast<int>(m_random.below(widget.width())),
                static_cast<int>(m_random.below(widget.height()))};
    }

    /// Paths and links start and end on objects, which a point at random seldom meets.
    QPoint pointOnAnObject()
    {
        const Scene& scene = m_editor.scene();
        if (scene.objects.empty())
            return pointIn(m_editor.canvas);
        const std::size_t object = m_random.below(static_cast<std::uint32_t>(scene.objects.size()));
        const Point place = m_editor.workspace.sight().locatorIn(scene).placeOrStartOf(object);
        return m_editor.canvas.view().shows({place, place}) ? m_editor.pixelOf(place)
                                                            : pointIn(m_editor.canvas);
    }

    /// Now and then with a key in the middle of it.
    void dragIn(QWidget* target, Qt::MouseButton button)
    {
        const QPointer<QWidget> widget(target);
        if (!widget)
            return;
        const Qt::KeyboardModifiers modifiers = oneIn(8) ? Qt::ShiftModifier : Qt::NoModifier;
        const bool isAimed = target == &m_editor.canvas && oneIn(2);
        QPoint at = isAimed ? pointOnAnObject() : pointIn(*widget);
        QTest::mousePress(widget, button, modifiers, at);
        for (auto moves = m_random.below(4); moves > 0 && widget; --moves) {
            at = isAimed && oneIn(2) ? pointOnAnObject() : (3 * at + pointIn(*widget)) / 4;
            QTest::mouseMove(widget, at);
            if (oneIn(12))
                pressKey();
        }
        // Even if the widget has gone, Qt Test must hear that the button is up.
        QTest::mouseRelease(widget ? widget.data() : &m_editor.window, button, modifiers, at);
    }

    void drag()
    {
        dragIn(&m_editor.canvas,
               oneIn(8) ? anyOf(std::array{Qt::RightButton, Qt::MiddleButton}) : Qt::LeftButton);
    }
    void dragSlider() { dragIn(any<QSlider>(m_editor.window), Qt::LeftButton); }
    /// This reaches the heat map, the timeline, the tables and the lessons.
    void dragInPanel() { dragIn(m_editor.window.childAt(pointIn(m_editor.window)), Qt::LeftButton); }
    void showTab() { dragIn(any<QTabBar>(m_editor.window), Qt::LeftButton); }
    /// Long enough that some sweeps start.
    void linger() { QTest::qWait(oneIn(8) ? 350 : 5); }

    void chooseTool()
    {
        m_editor.window.setFocus();
        m_editor.key(static_cast<Qt::Key>(anyOf(std::string_view("SSSBDCRUPMEXQOTTLL"))));
    }

    void pressKey()
    {
        constexpr std::array plain{Qt::Key_BracketLeft, Qt::Key_BracketRight,
                                   Qt::Key_Minus,       Qt::Key_Equal,
                                   Qt::Key_Comma,       Qt::Key_Period,
                                   Qt::Key_F5,          Qt::Key_F7,
                                   Qt::Key_F8,          Qt::Key_K,
                                   Qt::Key_V,           Qt::Key_W,
                                   Qt::Key_Escape,      Qt::Key_Return,
                                   Qt::Key_Delete,      Qt::Key_Insert,
                                   Qt::Key_Tab,         Qt::Key_Left,
                                   Qt::Key_Down,        Qt::Key_PageUp,
                                   Qt::Key_PageDown,    Qt::Key_B};
        constexpr std::array withControl{Qt::Key_A, Qt::Key_C, Qt::Key_X, Qt::Key_V, Qt::Key_D,
                                         Qt::Key_Z, Qt::Key_Y, Qt::Key_0, Qt::Key_S, Qt::Key_E};
        leavePopup();
        if (oneIn(3))
            m_editor.key(anyOf(withControl), Qt::ControlModifier);
        else
            m_editor.key(anyOf(plain));
    }

    void undoOrRedo()
    {
        m_editor.window.setFocus();
        m_editor.key(oneIn(3) ? Qt::Key_Y : Qt::Key_Z, Qt::ControlModifier);
    }

    /// The target is one of them.
    void chooseInList()
    {
        if (auto* box = any<QComboBox>(m_editor.window))
            QTest::keyClick(
                box, anyOf(std::array{Qt::Key_Up, Qt::Key_Down, Qt::Key_Down, Qt::Key_Home, Qt::Key_F4}));
    }

    void clickButton()
    {
        if (auto* button = any<QAbstractButton>(*m_editor.window.centralWidget()))
            QTest::keyClick(button, Qt::Key_Space);
    }

    void typeInField()
    {
        constexpr std::array texts{"0",   "1", "2.5", "7",       "40",     "-3",       "1e30",
                                   "nan", "",  "<b>", "bullets", "player", "9 9; 0 30"};
        if (auto* field = any<QLineEdit>(m_editor.window)) {
            QWidget* spinBox = qobject_cast<QAbstractSpinBox*>(field->parentWidget());
            Editor::type(spinBox ? *spinBox : *field, anyOf(texts));
        }
    }

    void turnWheel()
    {
        const QPoint at = pointIn(m_editor.canvas);
        QWheelEvent event(at, m_editor.canvas.mapToGlobal(at), {}, {0, oneIn(2) ? 240 : -240}, Qt::NoButton,
                          oneIn(4) ? Qt::NoModifier : Qt::ControlModifier, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(&m_editor.canvas, &event);
    }

    void leavePopup()
    {
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Return, Qt::Key_Escape, Qt::Key_Escape}) {
            QWidget* popup = QApplication::activePopupWidget();
            // The menu bar could quit, or open a scene that nothing here knows of.
            const bool isSafe = key == Qt::Key_Escape || !qobject_cast<QMenu*>(popup);
            if (popup && isSafe)
                QTest::keyClick(popup->focusWidget() ? popup->focusWidget() : popup, key);
        }
    }

    /// It writes only in the editor's own folder, and never keeps a scene from being dropped.
    void answer(QDialog& dialog)
    {
        const auto* box = qobject_cast<QMessageBox*>(&dialog);
        const auto* files = qobject_cast<QFileDialog*>(&dialog);
        if (box && box->button(QMessageBox::Discard)) {
            QTest::mouseClick(box->button(QMessageBox::Discard), Qt::LeftButton);
        } else if (files && files->acceptMode() == QFileDialog::AcceptSave) {
            auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
            name->setText(QString::fromStdString(m_editor.folder.path(std::to_string(m_random.next()))));
            QTest::keyClick(name, Qt::Key_Return);
        } else if (box || files || oneIn(2)) {
            QTest::keyClick(&dialog, Qt::Key_Escape);
        } else {
            QTest::keyClick(&dialog, Qt::Key_Return);
            dialog.close();
        }
    }

    Editor& m_editor;
    Random& m_random;
    QTimer m_popupWatch;
};

/// Presses Ctrl and `key` for as long as `canGoOn`, and gives the scene that is then shown.
std::string sceneAfterAll(Editor& editor, Qt::Key key, bool (QUndoStack::*canGoOn)() const)
{
    const QUndoStack& history = editor.workspace.document.history();
    for (int step = 0; step <= history.count() && (history.*canGoOn)(); ++step)
        editor.key(key, Qt::ControlModifier);
    return sceneText(editor.scene());
}

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private slots:
    void undoingEverythingGivesBackTheFirstScene_data()
    {
        QTest::addColumn<int>("seed");
        const int first = qEnvironmentVariableIntValue("GRIDTUNE_MONKEY_SEED");
        for (int seed = first; seed < first + 6; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void undoingEverythingGivesBackTheFirstScene()
    {
        constexpr int scenes = 5;
        constexpr int actionsInEach = 100;
        QFETCH(const int, seed);
        Random random(seed);
        Editor editor;
        Monkey monkey(editor, random);
        ui::Workspace& workspace = editor.workspace;
        int edits = 0;
        for (int round = 0; round < scenes; ++round) {
            monkey.openAnything();
            const std::string first = sceneText(editor.scene());
            for (int action = 0; action < actionsInEach; ++action)
                monkey.act();

            editor.window.findChild<ui::Course*>()->leave();
            editor.window.setFocus();
            editor.key(Qt::Key_Escape);
            const std::string last = sceneAfterAll(editor, Qt::Key_Y, &QUndoStack::canRedo);
            edits += editor.undoSteps();
            QCOMPARE(sceneAfterAll(editor, Qt::Key_Z, &QUndoStack::canUndo), first);
            QCOMPARE(sceneAfterAll(editor, Qt::Key_Y, &QUndoStack::canRedo), last);

            // The next scene, or the end, comes during a sweep and a check of every frame.
            workspace.validator.checkAll();
            workspace.tuner.restart();
            QTest::qWait(320);
        }
        editor.window.close();
        QCOMPARE_GT(edits, 5 * scenes);
    }
};

GRIDTUNE_TEST(MonkeyTest)

} // namespace gridtune::test::ui_monkey

#include "monkey_test.moc"
