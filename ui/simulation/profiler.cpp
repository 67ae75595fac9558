#include "ui/simulation/profiler.hpp"

#include "core/targets/pipeline.hpp"

#include <QElapsedTimer>

namespace gridtune::ui {

int worstFrame(const std::vector<FrameCost>& costs)
{
    if (costs.size() < 2)
        return 0;
    return static_cast<int>(std::ranges::max_element(costs.begin() + 1, costs.end(), {}, &FrameCost::cost) -
                            costs.begin());
}

Profiler::Profiler(const Document& document, std::mutex& stopwatch) : m_stopwatch(stopwatch)
{
    m_settle.setSingleShot(true);
    m_settle.setInterval(120);
    connect(&m_settle, &QTimer::timeout, this, [this, &document] {
        m_job.replace([this, scene = document.snapshot()](const Job::Link& link) { measure(scene, link); });
    });
    connect(&document, &Document::replaced, this, [this] { m_costs.clear(); });
    connect(&document, &Document::simulationChanged, this, [this] {
        m_job.cancel();
        m_settle.start();
        m_stale = true;
        emit changed();
    });
}

void Profiler::measure(const SceneSnapshot& scene, const Job::Link& link)
{
    const bool isEstimate = !kindOf(scene->grid).isTimed();
    std::vector<FrameCost> costs;
    QElapsedTimer sinceReport;
    const auto report = [&] {
        sinceReport.start();
        link.post([this, costs, isEstimate] {
            m_isEstimate = isEstimate;
            m_costs = costs;
            m_stale = false;
            emit changed();
        });
    };
    const auto record = [&](const FrameResult& result) {
        if (result.frame.index == std::ssize(costs))
            costs.push_back({result.cost, result.changes.splits.size(), result.changes.merges.size()});
        double& least = costs[result.frame.index].cost;
        least = std::min(least, result.cost);
        if (sinceReport.hasExpired(400))
            report();
        const std::scoped_lock wait(m_stopwatch);
        return !link.isCancelled();
    };

    // Other programs only ever add time, so each frame keeps its best of several passes.
    const int mostPasses = isEstimate ? 1 : 12;
    constexpr int patience = 3000;
    QElapsedTimer total;
    total.start();
    sinceReport.start();
    for (int pass = 0; pass < mostPasses && !total.hasExpired(patience) && !link.isCancelled(); ++pass) {
        const bool whole = forEachFrame(scene, record, {link.stopToken()}).has_value();
        report();
        if (!whole)
            break;
    }
}

void Profiler::giveUp(const Error& error)
{
    m_costs.clear();
    m_stale = false;
    emit changed();
    emit failed(tr("The cost of each frame was not measured: %1.").arg(messageOf(error)));
}

} // namespace gridtune::ui
