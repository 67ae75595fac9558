#pragma once

#include "ui/panels/tune/setting_scale.hpp"
#include "ui/simulation/workspace.hpp"

#include <QWidget>

class QComboBox;
class QGridLayout;
class QLabel;

namespace gridtune::ui {

/// The target, the two sliders and the number type.
class GridSection : public QWidget {
    Q_OBJECT

public:
    explicit GridSection(Workspace& workspace);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeNumbersSwitch();
    void addTarget(QGridLayout& grid);
    void addSlider(QGridLayout& grid, const QString& name, const QString& help, const SettingScale& scale);

    void showSizes();

    Workspace& m_workspace;
    QLabel* m_problem;
    QLabel* m_sizes;
    std::optional<Gesture> m_drag;
};

} // namespace gridtune::ui
