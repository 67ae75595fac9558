#pragma once

#include "ui/simulation/workspace.hpp"

#include <QWidget>

class QActionGroup;
class QComboBox;
class QHBoxLayout;
class QLabel;
class QSlider;

namespace gridtune::ui {

/// The preset views and the slice, under the canvas of a 3D scene. Its actions are for a menu too.
class SliceBar : public QWidget {
    Q_OBJECT

public:
    SliceBar(Workspace& workspace, QWidget* parent);

    /// While something else has Page Up and Page Down, the slice takes them with Shift.
    void setPageKeysTaken(bool taken);

private:
    void addPresets(QHBoxLayout& row);
    void addSlice(QHBoxLayout& row);
    void refresh();

    const Document& m_document;
    Viewpoint& m_viewpoint;
    QActionGroup* m_presets;
    QComboBox* m_axis;
    QSlider* m_position;
    QLabel* m_coordinate;
    QAction* m_raise = nullptr;
    QAction* m_lower = nullptr;
};

} // namespace gridtune::ui
