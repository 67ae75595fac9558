#pragma once

#include "ui/panels/tune/tuning_actions.hpp"
#include "ui/simulation/workspace.hpp"

#include <QWidget>

class QScrollArea;

namespace gridtune::ui {

class HeatMap;

/// The Tune tab. The heat map gives way so that the rest need not scroll, and the verdict never does. Until a
/// recording's implementation is known or its code is timed, the tab asks for that instead.
class TuningPage : public QWidget {
    Q_OBJECT

public:
    TuningPage(Workspace& workspace, const TuningActions& actions);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    int roomForMap() const;

    QScrollArea* m_scroller;
    HeatMap* m_map;
};

} // namespace gridtune::ui
