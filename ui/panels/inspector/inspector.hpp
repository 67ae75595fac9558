#pragma once

#include "ui/panels/inspector/property_form.hpp"
#include "ui/simulation/workspace.hpp"

namespace gridtune::ui {

/// The numbers of the selection, its bounding volumes, and the properties of the scene and its world.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    QString title() const;

    const Workspace& m_workspace;
    Document& m_document;
    QLabel* m_title;
    QLabel* m_note;
    PropertyForm* m_selection;
    PropertyForm* m_world;
};

} // namespace gridtune::ui
