#include "ui/simulation/validation_runner.hpp"

namespace gridtune::ui {
namespace {

/// With more bodies and queries than this, Boost.Geometry would take a core from the frame that an edit waits
/// for.
constexpr std::size_t mostValidatedWhileEditing = 50'000;

} // namespace

ValidationRunner::ValidationRunner(const Document& document, const LiveFrame& live) : m_document(document)
{
    connect(&live, &LiveFrame::changed, this, [this, &live] { checkShown(live.shown()); });
    connect(&document, &Document::simulationChanged, this, &ValidationRunner::cancelCheckAll);

    // A verdict may outlast an edit for a moment, so that the card does not flicker, but no longer.
    m_grace.setSingleShot(true);
    m_grace.setInterval(300);
    connect(&document, &Document::sceneChanged, this, [this] {
        if (!m_grace.isActive())
            m_grace.start();
    });
    connect(&m_grace, &QTimer::timeout, this, [this] {
        m_frameCheck.reset();
        emit changed();
    });

    m_lull.setSingleShot(true);
    m_lull.setInterval(200);
    connect(&document, &Document::sceneChanged, this, [this, &live] {
        if (itemsToValidate(live.shown()->result.frame) <= mostValidatedWhileEditing)
            return;
        m_frameJob.cancel();
        m_lull.start();
    });
    connect(&m_lull, &QTimer::timeout, this, [this, &live] {
        if (live.isCurrent())
            checkShown(live.shown());
    });
}

const Verdict* ValidationRunner::verdictFor(const ShownFrame& shown) const
{
    if (m_frameCheck && m_frameCheck->frame.get() == &shown)
        return &m_frameCheck->verdict;
    return shown.verdict ? &*shown.verdict : nullptr;
}

void ValidationRunner::checkShown(const std::shared_ptr<const ShownFrame>& shown)
{
    if (!shown->scene || shown->problem) {
        m_frameJob.cancel();
        m_frameCheck.reset();
        m_frameProblem.reset();
        emit changed();
        return;
    }
    if (shown->verdict) {
        m_frameJob.cancel();
        takeVerdict({shown, *shown->verdict});
        return;
    }
    if (m_lull.isActive())
        return;
    m_frameJob.follow([this, shown](const Job::Link& link) {
        link.post([this, check = FrameCheck{shown, verdictOn(shown->result, link.stopToken())}] {
            takeVerdict(check);
        });
    });
}

void ValidationRunner::takeVerdict(FrameCheck check)
{
    if (check.frame->scene == m_document.snapshot())
        m_grace.stop();
    else
        m_grace.start();
    m_frameCheck = std::move(check);
    m_frameProblem.reset();
    emit changed();
}

void ValidationRunner::failFrameCheck(const Error& error)
{
    m_frameCheck.reset();
    m_frameProblem = error;
    emit changed();
}

void ValidationRunner::failFullCheck(const Error& error)
{
    m_fullCheck->running = false;
    m_fullCheck->problem = error;
    emit changed();
}

void ValidationRunner::checkAll()
{
    m_fullCheck.emplace(FullCheck{});
    emit changed();
    m_fullJob.replace([this, scene = m_document.snapshot()](const Job::Link& link) {
        FullCheck check;
        const auto report = [&] {
            link.post([this, check] {
                m_fullCheck = check;
                emit changed();
            });
        };
        TunnelFinder finder{Playback(scene)};
        QElapsedTimer sinceReport;
        sinceReport.start();
        const auto addVerdict = [&](const FrameResult& result) {
            check.totals.add(*scene, result.frame, verdictOn(result, link.stopToken()));
            if (const auto tunnels = finder.find(result.frame, result.hits, link.stopToken()))
                check.tunnelling.add(*scene, result.frame, *tunnels);
            else
                check.problem = tunnels.error();
            if (sinceReport.hasExpired(50)) {
                sinceReport.restart();
                report();
            }
            return !link.isCancelled() && !check.problem;
        };
        const auto played = forEachFrame(scene, addVerdict, {.stop = link.stopToken(), .isTimed = false});
        check.running = false;
        if (!played)
            check.problem = played.error();
        report();
    });
}

void ValidationRunner::cancelCheckAll()
{
    if (!m_fullCheck)
        return;
    m_fullJob.cancel();
    m_fullCheck.reset();
    emit changed();
}

} // namespace gridtune::ui
