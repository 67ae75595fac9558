#include "ui/simulation/code_check.hpp"

#include "core/replay/replay.hpp"
#include "ui/simulation/live_frame.hpp"

namespace gridtune::ui {
namespace {

/// Of each of a verdict's four lists, over all frames. Each frame has an equal share, and one at least.
constexpr std::size_t mostFaultsKept = 1'000'000;

template <class Fault>
std::vector<Fault> evenSampleOf(const std::vector<Fault>& faults, std::size_t most)
{
    std::vector<Fault> sample(std::min(faults.size(), most));
    for (std::size_t index = 0; index < sample.size(); ++index)
        sample[index] = faults[index * faults.size() / sample.size()];
    return sample;
}

CodeCheck::FaultyFrame faultyFrameOf(const Frame& frame, const Verdict& verdict, int frameCount)
{
    const std::size_t most = mostFaultsKept / static_cast<std::size_t>(frameCount) + 1;
    return {frame.bodies.size(),
            verdict.missedCount(),
            verdict.extraCount(),
            {.missed = evenSampleOf(verdict.missed, most),
             .extra = evenSampleOf(verdict.extra, most),
             .missedHits = evenSampleOf(verdict.missedHits, most),
             .extraHits = evenSampleOf(verdict.extraHits, most)}};
}

} // namespace

const CodeCheck::FaultyFrame* CodeCheck::faultsIn(int index) const
{
    const auto found = m_faulty.find(index);
    return found == m_faulty.end() ? nullptr : &found->second;
}

int CodeCheck::nextFaultyFrame(int index) const
{
    const auto next = m_faulty.upper_bound(index);
    return (next == m_faulty.end() ? m_faulty.begin() : next)->first;
}

void CodeCheck::start(const Adapter& adapter, const Setting& setting, const SceneSnapshot& scene)
{
    clear();
    m_state = State::Running;
    m_job.replace(
        [this, adapter, setting, scene](const Job::Link& link) { replay(adapter, setting, scene, link); });
    emit changed();
}

void CodeCheck::replay(const Adapter& adapter, const Setting& setting, const SceneSnapshot& scene,
                       const Job::Link& link)
{
    Validation totals;
    FaultyFrames found;
    QDeadlineTimer nextReport;
    const auto report = [&] {
        nextReport.setRemainingTime(100);
        link.post([this, totals, news = std::exchange(found, {})] {
            m_totals = totals;
            m_faulty.insert(news.begin(), news.end());
            emit changed();
        });
    };
    const auto check = [&](const FrameResult& result) {
        const Verdict verdict = verdictOn(result, link.stopToken());
        totals.add(*scene, result.frame, verdict);
        if (!verdict.agrees())
            found.emplace(result.frame.index, faultyFrameOf(result.frame, verdict, scene->frameCount()));
        if (nextReport.hasExpired())
            report();
        return !link.isCancelled();
    };
    const Result<> played = replayEachFrame(adapter, setting, scene, check, link.stopToken());
    report();
    link.post([this, played] { finish(played); });
}

void CodeCheck::finish(const Result<>& played)
{
    m_state = played ? State::Done : State::Stopped;
    if (!played)
        m_problem = played.error();
    emit changed();
}

void CodeCheck::stop()
{
    if (m_state != State::Running)
        return;
    m_job.cancel();
    m_state = State::Stopped;
    emit changed();
}

void CodeCheck::clear()
{
    m_job.cancel();
    m_state = State::None;
    m_totals = {};
    m_faulty.clear();
    m_problem.reset();
    emit changed();
}

} // namespace gridtune::ui
