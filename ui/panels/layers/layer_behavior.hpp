#pragma once

#include "ui/simulation/workspace.hpp"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QGridLayout;
class QLabel;

namespace gridtune::ui {

/// Whether the objects of the active layer are swept, and on which collisions they vanish.
class LayerBehavior : public QWidget {
    Q_OBJECT

public:
    explicit LayerBehavior(Workspace& workspace);

private:
    /// In the order of the list.
    enum Vanishing { Never, OnAny, OnChosen };

    void change(const std::function<void(Layers&, Layer)>& edit);
    void chooseVanishing(int choice);
    void addPartnerBox();
    void refresh();

    Workspace& m_workspace;
    QLabel* m_title;
    QCheckBox* m_swept;
    QComboBox* m_vanishing;
    QGridLayout* m_grid;
    std::vector<QCheckBox*> m_partners; ///< For each layer that there has been so far.
};

} // namespace gridtune::ui
