#pragma once

#include "ui/simulation/workspace.hpp"

#include <QMenu>

namespace gridtune::ui {

/// Undo, the clipboard and the selection. The clipboard holds the text of a scene file.
class EditMenu : public QMenu {
    Q_OBJECT

public:
    EditMenu(Workspace& workspace, QWidget* window);

    /// Adds a scene's objects, emitters and queries as one undo step, called `text`, and selects them.
    void insert(const QString& text, const Scene& things, Point offset = {});

signals:
    /// The clipboard holds text that is no scene.
    void textPasted(const QString& text);
    void failed(const QString& message);

private:
    void addHistory();
    void copy() const;
    void paste();
    void duplicate();
    void removeSelection(const QString& text);

    Workspace& m_workspace;
};

} // namespace gridtune::ui
