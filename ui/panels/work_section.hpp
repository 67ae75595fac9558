#pragma once

#include "ui/simulation/live_frame.hpp"

#include <QWidget>

class QLabel;
class QProgressBar;

namespace gridtune::ui {

/// The funnel from all pairs down to hits, for the frame shown.
class WorkSection : public QWidget {
    Q_OBJECT

public:
    explicit WorkSection(const LiveFrame& live);

private:
    struct Stage {
        QProgressBar* bar = nullptr;
        QLabel* count = nullptr;
    };

    void showFrame(const ShownFrame& shown);

    std::array<Stage, 4> m_stages;
    QLabel* m_tree;
};

} // namespace gridtune::ui
