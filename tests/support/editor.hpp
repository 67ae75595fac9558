#pragma once

#include "core/targets/new_scene.hpp"
#include "core/targets/trees/tree_setting.hpp"
#include "tests/support/support.hpp"
#include "ui/shell/main_window.hpp"

#include <QDialog>

#include <deque>

class QComboBox;
class QTableView;

namespace gridtune::test {

/// The real window, worked through mouse and key events. Places are in world units.
class Editor {
public:
    /// With a new scene, or else the one that `sceneOf(members)` gives, paused.
    explicit Editor(const std::string& members = {});
    ~Editor();

    const Scene& scene() const { return workspace.document.scene(); }
    const Selection& selection() const { return workspace.document.selection(); }
    int undoSteps() const { return workspace.document.history().index(); }
    /// Waits until the canvas has caught up.
    const FrameResult& shown() const;
    /// Waits for the verdict on the frame shown.
    const Verdict& verdict() const;

    /// Waits for the recommendation.
    const Tuning& tuning() const;
    /// Waits until the question has been answered for the frame shown. Null if there is none.
    const ui::Findings* findings() const;

    /// By object name, or by accessible name.
    template <class Widget>
    Widget& find(const QString& name, QWidget* parent = nullptr)
    {
        QCoreApplication::processEvents();
        for (Widget* widget : (parent ? parent : &window)->findChildren<Widget*>()) {
            if (widget->isVisible() && (widget->objectName() == name || widget->accessibleName() == name))
                return *widget;
        }
        qFatal("no visible widget is called %s", qPrintable(name));
    }

    QPoint pixelOf(Point point) const
    {
        return (canvas.view().toScreen(point) * canvas.magnification()).toPoint();
    }
    void press(Point at, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});
    void moveTo(Point at);
    void release();
    void click(Point at, Qt::KeyboardModifiers modifiers = {});
    void drag(Point from, Point to, Qt::MouseButton button = Qt::LeftButton);
    /// Goes to whatever has the focus, and to the shortcuts.
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// Replaces a field's text, and presses Enter.
    static void type(QWidget& field, const QString& text);
    /// From its open list, by the start of the item's text.
    static void choose(QComboBox& box, const QString& text);
    /// The check box in that cell.
    static void clickBox(QTableView& table, int row, int column);
    void clickButton(const QString& name);
    void showTab(const QString& title);
    void chooseFromMenu(const QString& text);

    /// Through the Open dialog. Waits until the window has its name.
    void open(const std::string& path);

    // Answers for the next modal dialogs, in order.
    void willAnswer(std::function<void(QDialog&)> answer) { m_answers.push_back(std::move(answer)); }
    void willAccept();
    void willChooseFile(const std::string& path);
    void willClick(const QString& button);
    /// For every dialog that has no answer of its own. Otherwise such a dialog ends the test.
    void answerTheRest(std::function<void(QDialog&)> answer) { m_usualAnswer = std::move(answer); }
    /// Waits for those dialogs, and gives the text of the last message box.
    std::string answered();

    Folder folder;
    ui::Workspace workspace;
    ui::MainWindow window;
    ui::Canvas& canvas;

private:
    static ui::Workspace& withSettingsIn(const Folder& settings, ui::Workspace& workspace);
    void answerDialog();

    Qt::MouseButton m_button = Qt::NoButton;
    QPoint m_pointer;
    QTimer m_dialogWatch;
    std::deque<std::function<void(QDialog&)>> m_answers;
    std::function<void(QDialog&)> m_usualAnswer;
    QString m_message;
};

} // namespace gridtune::test
