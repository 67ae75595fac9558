#include "core/replay/replay.hpp"

#include "core/replay/found_results.hpp"
#include "core/replay/step_writer.hpp"

#include <numeric>

namespace gridtune {
namespace {

/// As many frames as one job should hold, in one lap that wants every answer.
class AnswerJob {
public:
    AnswerJob(const Adapter& adapter, const Setting& setting, const Bounds& world)
        : m_adapter(adapter),
          m_writer(adapter.calls(), updatesInPlace(setting)),
          m_job{.world = world, .laps = {{.setting = setting}}}
    {
    }

    /// A harness holds the whole job, and gridtune all of its frames.
    bool isFull() const
    {
        constexpr std::size_t mostNumbers = 4'000'000;
        return m_numbers >= mostNumbers;
    }

    void add(PlannedFrame frame)
    {
        constexpr std::size_t numbersPerFrame = 200; // For what even an empty one takes.
        m_job.laps.front().plays.push_back({.step = m_job.steps.size(), .wantsAnswers = true});
        const ReplayStep& step = m_job.steps.emplace_back(m_writer.stepFor(frame));
        m_numbers += numbersPerFrame + std::max(step.size(), 4 * frame.frame.bodies.size());
        m_frames.push_back(std::move(frame));
    }

    /// Visits the frames that were played, even if the code fails in a later one. Tells whether to go on.
    Result<bool> run(const std::function<bool(const FrameResult&)>& visit, const std::stop_token& stop) const
    {
        const auto results = m_adapter.harness().run(m_job, [](double) {}, stop);
        if (!results)
            return fail(results.error());
        const LapResult& lap = results->front();
        for (std::size_t index = 0; index < lap.answers.size(); ++index) {
            const PlannedFrame& planned = m_frames[index];
            const auto result =
                resultOfSearches(planned, lap.answers[index], m_writer.bodyOfEachId(planned.frame),
                                 m_adapter.touching(), stop);
            if (!result)
                return fail(result.error());
            if (!visit(*result))
                return false;
        }
        if (!lap.failure)
            return true;
        Error error = errorOf(*lap.failure, m_adapter.name());
        error.place = placeOf(m_frames[std::min(lap.answers.size(), m_frames.size() - 1)].frame);
        return fail(std::move(error));
    }

private:
    const Adapter& m_adapter;
    StepWriter m_writer;
    ReplayJob m_job;
    std::vector<PlannedFrame> m_frames;
    std::size_t m_numbers = 0;
};

} // namespace

Result<> replayFrames(const Adapter& adapter, const Setting& setting, const Playback& playback,
                      std::span<const int> frames, const std::function<bool(const FrameResult&)>& visit,
                      const std::stop_token& stop)
{
    for (bool goesOn = true; goesOn && !frames.empty();) {
        AnswerJob job(adapter, setting, playback.scene().world);
        for (; !frames.empty() && !job.isFull(); frames = frames.subspan(1)) {
            auto planned = playback.frame(frames.front(), stop).and_then([&](Frame&& frame) {
                return PlannedFrame::of(std::move(frame), adapter.calls(), stop);
            });
            if (!planned || stop.stop_requested())
                return planned ? cancelled() : fail(planned.error());
            job.add(std::move(*planned));
        }
        const auto played = job.run(visit, stop);
        if (!played)
            return fail(played.error());
        goesOn = *played;
    }
    return {};
}

Result<> replayEachFrame(const Adapter& adapter, const Setting& setting, const SceneSnapshot& scene,
                         const std::function<bool(const FrameResult&)>& visit, const std::stop_token& stop)
{
    const Playback playback(scene);
    std::vector<int> frames(playback.frameCount());
    std::iota(frames.begin(), frames.end(), 0);
    return replayFrames(adapter, setting, playback, frames, visit, stop);
}

} // namespace gridtune
