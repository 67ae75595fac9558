#pragma once

#include "ui/panels/tune/heat_map_layout.hpp"
#include "ui/simulation/workspace.hpp"

#include <QWidget>

namespace gridtune::ui {

/// The cost of each setting. Pointing at one shows its figures, and a click or Enter chooses it.
class HeatMap : public QWidget {
    Q_OBJECT

public:
    explicit HeatMap(const Workspace& workspace);

    /// Takes as much of `height` as suits it.
    void fitInto(int height);
    HeatMapLayout cells() const;

signals:
    void chosen(Setting setting);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void pointAt(std::optional<Setting> setting);
    QString figuresOf(Setting setting) const;

    const Workspace& m_workspace;
    std::optional<Setting> m_cursor;
};

} // namespace gridtune::ui
