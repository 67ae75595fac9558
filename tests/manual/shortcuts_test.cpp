#include "tests/manual/markdown.hpp"
#include "tests/support/editor.hpp"
#include "ui/manual/manual_window.hpp"

#include <QAction>
#include <QMenuBar>
#include <QRegularExpression>
#include <QShortcut>

namespace gridtune::test::manual_shortcuts {
namespace {

struct Binding {
    QKeySequence keys;
    QString action;
};

/// The rows of the page, for the manual's window or for the editor's.
QList<Binding> documented(bool forManual)
{
    static const QRegularExpression linkMarks(R"(\[|\]\([^)]*\))");
    const QString text = manualPage("shortcuts.md").text;
    QList<Binding> bindings;
    for (const QString& row :
         text.section("## In the manual", forManual ? 1 : 0, forManual ? 1 : 0).split('\n')) {
        for (QString& keys : spansIn(row))
            bindings.append({keys.replace("Page Up", "PgUp").replace("Page Down", "PgDown"),
                             row.section('|', 2, 2).remove(linkMarks).trimmed()});
    }
    return bindings;
}

QString nameOf(const QAction& action)
{
    return action.text().remove('&').remove("...");
}

bool leadsToItem(const QList<QAction*>& items, const QStringList& path)
{
    return path.empty() || std::ranges::any_of(items, [&](const QAction* item) {
               return nameOf(*item) == path.front() &&
                      leadsToItem(item->menu() ? item->menu()->actions() : QList<QAction*>(), path.mid(1));
           });
}

QList<Binding> boundIn(const QWidget& window)
{
    QList<QAction*> actions = window.findChildren<QAction*>();
    for (const QWidget* widget : window.findChildren<QWidget*>())
        actions += widget->actions();
    QList<Binding> bindings;
    for (const QAction* action : actions) {
        for (const QKeySequence& keys : action->shortcuts())
            bindings.append({keys, nameOf(*action)});
    }
    for (const QShortcut* shortcut : window.findChildren<QShortcut*>())
        bindings.append({shortcut->key(), shortcut->objectName()});
    return bindings;
}

/// A row must have the keys of an action, and start with its name.
QString disagreements(const QList<Binding>& rows, const QList<Binding>& bound)
{
    const auto agree = [](const Binding& row, const Binding& real) {
        return row.keys == real.keys && row.action.startsWith(real.action, Qt::CaseInsensitive);
    };
    QString found;
    for (const Binding& row : rows) {
        if (std::ranges::none_of(bound, [&](const Binding& real) { return agree(row, real); }))
            found += "only on the page: " + row.keys.toString() + ' ' + row.action + '\n';
    }
    for (const Binding& real : bound) {
        if (std::ranges::none_of(rows, [&](const Binding& row) { return agree(row, real); }))
            found += "only in the window: " + real.keys.toString() + ' ' + real.action + '\n';
    }
    return found;
}

} // namespace

class ManualShortcutsTest : public QObject {
    Q_OBJECT

private slots:
    void pageAgreesWithTheEditor()
    {
        Editor editor;
        QList<Binding> bound = boundIn(editor.window);
        // A lesson takes two keys over.
        editor.window.files().open(
            {QString::fromStdString(sourcePath("resources/lessons/01_every_pair.lesson"))});
        editor.workspace.transport.setPlaying(false);
        bound += boundIn(editor.window);
        const QString found = disagreements(documented(false), bound);
        QVERIFY2(found.isEmpty(), qPrintable(found));
    }

    void menuItemsThatThePagesNameExist()
    {
        const Editor editor;
        const QRegularExpression menuPath(R"(\*\*(\w+ > [^*\n]+)\*\*)");
        for (const Page& page : allPages()) {
            for (const QRegularExpressionMatch& match : menuPath.globalMatch(page.text))
                QVERIFY2(leadsToItem(editor.window.menuBar()->actions(), match.captured(1).split(" > ")),
                         qPrintable(page.path + ": " + match.captured(1)));
        }
    }

    void pageAgreesWithTheManual()
    {
        const QString found = disagreements(documented(true), boundIn(ui::ManualWindow()));
        QVERIFY2(found.isEmpty(), qPrintable(found));
    }
};

GRIDTUNE_TEST(ManualShortcutsTest)

} // namespace gridtune::test::manual_shortcuts

#include "shortcuts_test.moc"
