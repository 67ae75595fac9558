#pragma once

#include "ui/panels/property_form.hpp"

namespace gridtune::ui {

/// The numbers of the selection, and those of the world.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(Document& document);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    QString title() const;

    Document& m_document;
    QLabel* m_title;
    QLabel* m_note;
    PropertyForm* m_selection;
    PropertyForm* m_world;
};

} // namespace gridtune::ui
