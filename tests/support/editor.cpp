#include "tests/support/editor.hpp"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QProgressDialog>
#include <QSettings>
#include <QTabBar>
#include <QTableView>

namespace gridtune::test {
namespace {

void waitFor(const char* what, const std::function<bool()>& done)
{
    if (!QTest::qWaitFor(done, patience))
        qFatal("gave up waiting for %s", what);
}

/// With no window manager, nothing hands the focus back after a dialog or a list.
void activate(QWidget& window)
{
    QCoreApplication::processEvents();
    window.activateWindow();
    waitFor("the window", [&] { return window.isActiveWindow(); });
}

} // namespace

ui::Workspace& Editor::withSettingsIn(const Folder& settings, ui::Workspace& workspace)
{
    QCoreApplication::setOrganizationName("gridtune-tests");
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope,
                       QString::fromStdString(settings.path("settings")));
    qputenv("XDG_DATA_HOME", QByteArray::fromStdString(settings.path("data")));
    return workspace;
}

Editor::Editor(const std::string& members)
    : window(withSettingsIn(folder, workspace)), canvas(*window.findChild<ui::Canvas*>("canvas"))
{
    workspace.document.reset(members.empty() ? newScene() : *sceneOf(members));
    window.resize(1280, 720);
    window.show();
    activate(window);
    QObject::connect(&m_dialogWatch, &QTimer::timeout, [this] { answerDialog(); });
    m_dialogWatch.start(10);
}

Editor::~Editor()
{
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

const FrameResult& Editor::shown() const
{
    waitFor("the frame", [this] { return workspace.live.isCurrent(); });
    return workspace.live.shown()->result;
}

const Verdict& Editor::verdict() const
{
    const auto& check = workspace.validator.frameCheck();
    waitFor("the verdict",
            [&] { return workspace.live.isCurrent() && check && check->frame == workspace.live.shown(); });
    return check->verdict;
}

const Tuning& Editor::tuning() const
{
    waitFor("the recommendation", [this] { return workspace.tuner.state() == ui::Tuner::State::Done; });
    // The recommendation moves the heat map, and each layout may ask for that of its parent.
    for (int level = 0; level < 8; ++level)
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    return *workspace.tuner.tuning();
}

const ui::Findings* Editor::findings() const
{
    const auto& findings = workspace.inquiry.findings();
    waitFor("the answer", [&] {
        return workspace.live.isCurrent() && workspace.inquiry.isAnswered() &&
               (!findings || findings->shown == workspace.live.shown());
    });
    return findings.get();
}

void Editor::press(Point at, Qt::MouseButton button, Qt::KeyboardModifiers modifiers)
{
    m_button = button;
    m_pointer = pixelOf(at);
    QTest::mousePress(&canvas, button, modifiers, m_pointer);
}

void Editor::moveTo(Point at)
{
    m_pointer = pixelOf(at);
    QTest::mouseMove(&canvas, m_pointer);
}

void Editor::release()
{
    QTest::mouseRelease(&canvas, std::exchange(m_button, Qt::NoButton), {}, m_pointer);
}

void Editor::click(Point at, Qt::KeyboardModifiers modifiers)
{
    press(at, Qt::LeftButton, modifiers);
    release();
}

void Editor::drag(Point from, Point to, Qt::MouseButton button)
{
    press(from, button);
    for (int step = 1; step <= 5; ++step)
        moveTo(from + (to - from) * (step / 5.0));
    release();
}

void Editor::key(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    activate(window);
    QTest::keyClick(window.focusWidget() ? window.focusWidget() : &window, key, modifiers);
}

void Editor::type(QWidget& field, const QString& text)
{
    field.setFocus();
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(&field, Qt::Key_Backspace);
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
}

void Editor::clickBox(QTableView& table, int row, int column)
{
    const QRect cell = table.visualRect(table.model()->index(row, column));
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, {cell.left() + 13, cell.center().y()});
}

void Editor::choose(QComboBox& box, const QString& text)
{
    const int wanted = box.findText(text, Qt::MatchStartsWith);
    if (wanted < 0)
        qFatal("no item is called %s", qPrintable(text));
    QTest::keyClick(&box, Qt::Key_F4);
    QTest::keyClick(box.view(), Qt::Key_Home);
    for (int row = 0; row < wanted && box.view()->currentIndex().row() != wanted; ++row)
        QTest::keyClick(box.view(), Qt::Key_Down);
    QTest::keyClick(box.view(), Qt::Key_Return);
    activate(*box.window());
}

void Editor::clickButton(const QString& name)
{
    QTest::mouseClick(&find<QAbstractButton>(name), Qt::LeftButton);
}

void Editor::showTab(const QString& title)
{
    auto* tabs = window.findChild<QTabBar*>();
    for (int tab = 0; tab < tabs->count(); ++tab) {
        if (tabs->tabText(tab) == title)
            QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(tab).center());
    }
    if (tabs->tabText(tabs->currentIndex()) != title)
        qFatal("no tab is called %s", qPrintable(title));
}

void Editor::chooseFromMenu(const QString& text)
{
    for (QAction* action : window.findChildren<QAction*>()) {
        if (action->text().remove('&') == text) {
            action->trigger();
            return;
        }
    }
    qFatal("no menu has %s", qPrintable(text));
}

void Editor::open(const std::string& path)
{
    willChooseFile(path);
    key(Qt::Key_O, Qt::ControlModifier);
    const QString name = QFileInfo(QString::fromStdString(path)).fileName();
    waitFor("the file", [&] { return window.files().file().name == name; });
}

void Editor::willAccept()
{
    willAnswer([](QDialog& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
}

void Editor::willChooseFile(const std::string& path)
{
    willAnswer([path](QDialog& dialog) {
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        if (!name)
            qFatal("expected a file dialog");
        dialog.findChild<QAbstractItemView*>("listView")->clearSelection();
        name->setText(QString::fromStdString(path));
        QTest::keyClick(name, Qt::Key_Return);
    });
}

void Editor::willClick(const QString& button)
{
    willAnswer([this, button](QDialog& dialog) {
        auto& box = dynamic_cast<QMessageBox&>(dialog);
        m_message = box.text();
        for (QAbstractButton* candidate : box.buttons()) {
            if (candidate->text().remove('&') == button) {
                QTest::mouseClick(candidate, Qt::LeftButton);
                return;
            }
        }
        qFatal("no button is called %s", qPrintable(button));
    });
}

void Editor::answerDialog()
{
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (!dialog || qobject_cast<QProgressDialog*>(dialog) || dialog->property("answered").toBool())
        return;
    dialog->setProperty("answered", true);
    if (m_answers.empty() && m_usualAnswer)
        m_answers.push_back(m_usualAnswer);
    if (m_answers.empty())
        qFatal("unexpected dialog: %s %s", qPrintable(dialog->windowTitle()),
               qPrintable(dialog->property("text").toString()));
    const auto answer = m_answers.front();
    m_answers.pop_front();
    // Not from this timer, which must stay free to see a dialog that the answer opens.
    QTimer::singleShot(0, dialog, [answer, dialog] { answer(*dialog); });
}

std::string Editor::answered()
{
    waitFor("a dialog", [this] { return m_answers.empty() && !QApplication::activeModalWidget(); });
    return m_message.toStdString();
}

} // namespace gridtune::test
