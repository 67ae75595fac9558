#include "ui/shell/edit_menu.hpp"

#include "core/formats/file_kind.hpp"
#include "core/formats/scene_reader.hpp"
#include "core/formats/scene_writer.hpp"
#include "core/scene/editing/arranging.hpp"
#include "core/scene/editing/copying.hpp"
#include "ui/tools/tool.hpp"

#include <QClipboard>
#include <QGuiApplication>

namespace gridtune::ui {

EditMenu::EditMenu(Workspace& workspace, QWidget* window) : QMenu(tr("&Edit"), window), m_workspace(workspace)
{
    Document& document = workspace.document;
    addHistory();
    addSeparator();
    QList<QAction*> needSelection{addAction(tr("Cu&t"), QKeySequence::Cut, this,
                                            [this] {
                                                copy();
                                                removeSelection(tr("Cut"));
                                            }),
                                  addAction(tr("&Copy"), QKeySequence::Copy, this, &EditMenu::copy)};
    addAction(tr("&Paste"), QKeySequence::Paste, this, &EditMenu::paste);
    needSelection << addAction(tr("Dup&licate"), Qt::CTRL | Qt::Key_D, this, &EditMenu::duplicate)
                  << addAction(tr("&Delete"), Qt::Key_Delete, this,
                               [this] { removeSelection(tr("Delete")); });
    addSeparator();
    addAction(tr("Select &All"), QKeySequence::SelectAll, this,
              [&] { document.select(selectAll(document.scene(), workspace.sight())); });
    needSelection << addAction(tr("Select &None"), Qt::CTRL | Qt::SHIFT | Qt::Key_A, this,
                               [&document] { document.select({}); });

    const auto enable = [needSelection, &document] {
        for (QAction* action : needSelection)
            action->setEnabled(!document.selection().empty());
    };
    connect(&document, &Document::selectionChanged, this, enable);
    enable();
}

void EditMenu::addHistory()
{
    Document& document = m_workspace.document;
    QAction* undo = addAction(QString(), QKeySequence::Undo, &document, &Document::undo);
    QAction* redo = addAction(QString(), &document, &Document::redo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    const auto refresh = [undo, redo, &document] {
        const QUndoStack& history = document.history();
        undo->setText(tr("&Undo %1").arg(history.undoText()).trimmed());
        undo->setEnabled(history.canUndo());
        redo->setText(tr("&Redo %1").arg(history.redoText()).trimmed());
        redo->setEnabled(history.canRedo());
    };
    connect(&document, &Document::historyChanged, this, refresh);
    refresh();
}

void EditMenu::copy() const
{
    const Document& document = m_workspace.document;
    QGuiApplication::clipboard()->setText(QString::fromStdString(
        sceneText(extract(document.scene(), document.selection(), m_workspace.sight()))));
}

void EditMenu::paste()
{
    const QString text = QGuiApplication::clipboard()->text();
    const std::string bytes = text.toStdString();
    if (kindOfFile({}, bytes) != FileKind::Scene)
        emit textPasted(text);
    else if (const auto loaded = readScene(bytes))
        insert(tr("Paste"), loaded->scene);
    else
        emit failed(tr("The clipboard holds no objects to paste: %1").arg(messageOf(loaded.error())));
}

void EditMenu::duplicate()
{
    const Document& document = m_workspace.document;
    const double step = 2 * smallSizeIn(document.scene().world);
    insert(tr("Duplicate"), extract(document.scene(), document.selection(), m_workspace.sight()),
           m_workspace.viewpoint.slice().along({step, step}));
}

void EditMenu::insert(const QString& text, const Scene& things, Point offset)
{
    Draft draft = m_workspace.document.draft();
    const auto added = append(draft.scene, things);
    if (!added) {
        emit failed(messageOf(added.error()));
        return;
    }
    draft.selection = *added;
    gridtune::move(draft.scene, draft.selection, offset, m_workspace.transport.frame());
    m_workspace.document.applyOrReport(text, std::move(draft));
}

void EditMenu::removeSelection(const QString& text)
{
    Draft draft = m_workspace.document.draft();
    remove(draft.scene, std::exchange(draft.selection, {}), m_workspace.sight());
    m_workspace.document.applyOrReport(text, std::move(draft));
}

} // namespace gridtune::ui
