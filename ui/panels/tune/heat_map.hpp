#pragma once

#include "ui/panels/tune/heat_map_layout.hpp"
#include "ui/simulation/workspace.hpp"

#include <QWidget>

namespace gridtune::ui {

/// The cost of each setting, as a heat map or a curve. Pointing at one shows its figures, and a click or
/// Enter chooses it.
class HeatMap : public QWidget {
    Q_OBJECT

public:
    explicit HeatMap(const Workspace& workspace);

    /// Takes as much of `height` as suits it.
    void fitInto(int height);
    /// Its values must be known, which those of a length are only after the first sweep.
    HeatMapLayout cells() const;

signals:
    /// The values of the swept parameters.
    void chosen(const Setting& values);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void followTuner();
    Setting current() const;
    std::optional<Setting> settingAt(QPointF point) const;
    /// Null unless the table is up to date.
    const SweepRow* rowAt(const Setting& cell) const;
    void choose(const Setting& cell);
    void pointAt(const std::optional<Setting>& cell);
    QString figuresOf(const Setting& cell) const;
    QStringList countsOf(const Totals& totals) const;

    const Workspace& m_workspace;
    std::vector<SweepAxis> m_axes; ///< Empty while any of their values are unknown.
    std::optional<Setting> m_cursor;
};

} // namespace gridtune::ui
