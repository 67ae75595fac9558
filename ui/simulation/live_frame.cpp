#include "ui/simulation/live_frame.hpp"

namespace gridtune::ui {
namespace {

/// Boost.Geometry takes about as long for this many bodies and queries as a frame lasts.
constexpr std::size_t mostValidatedAtOnce = 10'000;

/// The milliseconds that a frame may take before it counts as slow. Dropping every stale frame would leave
/// a drag with nothing to show, so this is well over what a fair setting needs.
qint64 allowanceFor(const Frame& frame)
{
    return 40 + static_cast<qint64>((frame.bodies.size() + frame.queries.size()) / 2000);
}

Point typicalSizeIn(const Frame& frame)
{
    // An even sample is plenty for a median that is shown to three digits.
    const std::size_t stride = frame.bodies.size() / 1000 + 1;
    std::vector<Point> sizes;
    for (std::size_t i = 0; i < frame.bodies.size(); i += stride)
        sizes.push_back(sizeOf(boundsOf(frame.bodies[i])));
    if (sizes.empty())
        return {};
    const auto middle = sizes.begin() + std::ssize(sizes) / 2;
    const Point axes = diagonal(1, frame.dimensions());
    std::ranges::nth_element(sizes, middle, {}, [&](Point size) { return dot(size, axes); });
    return *middle;
}

} // namespace

PlayedFrame playedIn(const std::shared_ptr<const ShownFrame>& shown)
{
    if (!shown->scene || shown->problem)
        return {};
    return {shown->scene, {shown, &shown->result.frame}};
}

Verdict verdictOn(const FrameResult& result, const std::stop_token& stop)
{
    return validate(result.frame, result.hits, result.queryResults, result.touching, stop);
}

std::size_t itemsToValidate(const Frame& frame)
{
    return frame.bodies.size() + frame.queries.size();
}

/// What lasts from frame to frame. Only the job's thread touches it.
class LiveFrame::Worker {
public:
    struct Request {
        SceneSnapshot scene;
        TargetChoice choice;
        int index = 0;
        bool playing = false;
    };

    /// Once `stop` is set, the result means nothing.
    ShownFrame compute(const Request& request, const std::stop_token& stop)
    {
        const auto& [scene, choice, requested, playing] = request;
        if (!m_playback || &m_playback->scene() != scene.get())
            m_playback = m_playback ? Playback(scene, *m_playback) : Playback(scene);
        const int index = std::min(requested, m_playback->frameCount() - 1);
        // After a jump, the splits and merges should still be this frame's own.
        if (!playing && index != m_lastIndex && index != m_lastIndex + 1)
            rewindTo(index, choice, stop);

        ShownFrame shown = run(m_pipeline, scene, index, choice, stop);
        if (stop.stop_requested())
            return {};
        m_lastIndex = index;
        if (const auto pin = scene->pinned())
            shown.pinned = std::make_shared<const ShownFrame>(run(m_pinned, scene, index, *pin, stop));
        shown.typicalSize = typicalSizeIn(shown.result.frame);
        return shown;
    }

private:
    ShownFrame run(Pipeline& pipeline, const SceneSnapshot& scene, int index, const TargetChoice& choice,
                   const std::stop_token& stop) const
    {
        auto result = pipeline.run(*m_playback, index, choice, {.stop = stop, .isTimed = false});
        ShownFrame shown{scene, choice};
        if (result) {
            shown.result = std::move(*result);
            if (kindOf(choice).canMiss && itemsToValidate(shown.result.frame) <= mostValidatedAtOnce)
                shown.verdict = verdictOn(shown.result, stop);
        } else if (!stop.stop_requested()) {
            shown.problem = result.error();
            shown.result.frame = m_playback->frame(index, stop)
                                     .value_or(Frame{index, static_cast<double>(index), scene->world});
        }
        return shown;
    }

    void rewindTo(int index, const TargetChoice& choice, const std::stop_token& stop)
    {
        const RunOptions options{.stop = stop, .isTimed = false, .needsPairs = false};
        m_lastIndex = index - 1;
        if (index == 0 || !m_pipeline.run(*m_playback, index - 1, choice, options))
            m_pipeline = {};
    }

    std::optional<Playback> m_playback;
    Pipeline m_pipeline;
    Pipeline m_pinned;
    int m_lastIndex = 0;
};

LiveFrame::LiveFrame(const Document& document, const Transport& transport)
    : m_document(document),
      m_transport(transport),
      m_shown(std::make_shared<const ShownFrame>()),
      m_worker(std::make_shared<Worker>())
{
    m_patience.setSingleShot(true);
    m_patience.setInterval(300);
    connect(&m_patience, &QTimer::timeout, this, &LiveFrame::fellBehind);
    m_drop.setSingleShot(true);
    connect(&m_drop, &QTimer::timeout, this, &LiveFrame::start);
    connect(&document, &Document::sceneChanged, this, [this] {
        m_preview.reset();
        request(Stale::DropIfSlow);
    });
    // Playback would otherwise never show a slow frame.
    connect(&transport, &Transport::frameChanged, this,
            [this] { request(m_transport.isPlaying() ? Stale::Finish : Stale::DropIfSlow); });
    connect(&document, &Document::replaced, this, &LiveFrame::startAfresh);
    request(Stale::Finish);
}

bool LiveFrame::isCurrent() const
{
    return m_shown->scene == m_document.snapshot() && m_shown->choice == choice() &&
           m_shown->result.frame.index == m_transport.frame();
}

void LiveFrame::setPreview(std::optional<TargetChoice> choice)
{
    if (std::exchange(m_preview, std::move(choice)) != m_preview)
        request(Stale::DropIfSlow);
}

void LiveFrame::request(Stale stale)
{
    if (!m_isWorking) {
        m_patience.start();
        start();
        return;
    }
    m_isStale = true;
    if (stale == Stale::DropIfSlow)
        m_drop.start(static_cast<int>(m_allowance.remainingTime()));
}

void LiveFrame::start()
{
    m_isWorking = true;
    m_isStale = false;
    m_allowance.setRemainingTime(allowanceFor(m_shown->result.frame));
    const Worker::Request request{m_document.snapshot(), choice(), m_transport.frame(),
                                  m_transport.isPlaying()};
    m_job.replace([this, worker = m_worker, request](const Job::Link& link) {
        link.post([this, shown = std::make_shared<const ShownFrame>(
                             worker->compute(request, link.stopToken()))] { take(shown); });
    });
}

void LiveFrame::take(std::shared_ptr<const ShownFrame> shown)
{
    m_shown = std::move(shown);
    m_isWorking = false;
    m_drop.stop();
    m_patience.stop();
    if (m_isStale)
        request(Stale::Finish);
    emit changed();
}

void LiveFrame::takeFailure(const Error& error)
{
    // Its trees may be half updated, and they hold much of the memory.
    m_worker = std::make_shared<Worker>();
    const SceneSnapshot scene = m_document.snapshot();
    const int index = std::min(m_transport.frame(), scene->frameCount() - 1);
    ShownFrame shown{scene, choice()};
    shown.result.frame = {index, scene->frameNumber(index), scene->world, scene->layers};
    shown.problem = Error{error.cause, placeOf(shown.result.frame)};
    take(std::make_shared<const ShownFrame>(std::move(shown)));
}

void LiveFrame::startAfresh()
{
    m_job.cancel();
    m_preview.reset();
    m_isWorking = m_isStale = false;
    m_worker = std::make_shared<Worker>();
    take(std::make_shared<const ShownFrame>());
}

} // namespace gridtune::ui
