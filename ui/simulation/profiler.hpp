#pragma once

#include "ui/document/document.hpp"
#include "ui/simulation/job.hpp"

#include <QTimer>

#include <mutex>

namespace gridtune::ui {

struct FrameCost {
    double cost = 0; ///< In milliseconds, timed or estimated.
    std::size_t splits = 0;
    std::size_t merges = 0;
};

/// The slowest frame. The first builds the tree from nothing, so it counts only when it is alone.
int worstFrame(const std::vector<FrameCost>& costs);

/// Times or estimates the broadphase in every frame, in the background, whenever the scene has settled.
class Profiler : public QObject {
    Q_OBJECT

public:
    /// It pauses while something else holds `stopwatch`.
    Profiler(const Document& document, std::mutex& stopwatch);

    /// From frame 0, as far as it has got.
    const std::vector<FrameCost>& costs() const { return m_costs; }
    /// Whether the costs are those of the scene before the last edit.
    bool isStale() const { return m_stale; }
    /// Whether the costs are estimated, and not timed.
    bool isEstimate() const { return m_isEstimate; }

signals:
    void changed();
    /// There are no costs until the next edit.
    void failed(const QString& message);

private:
    void measure(const SceneSnapshot& scene, const Job::Link& link);
    void giveUp(const Error& error);

    std::mutex& m_stopwatch;
    std::vector<FrameCost> m_costs;
    bool m_isEstimate = false;
    bool m_stale = true;
    QTimer m_settle;
    Job m_job{[this](const Error& error) { giveUp(error); }, Job::Urgency::Background};
};

} // namespace gridtune::ui
