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
};

} // namespace gridtune::ui
