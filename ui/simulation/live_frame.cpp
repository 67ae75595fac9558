#include "ui/simulation/live_frame.hpp"

namespace gridtune::ui {
namespace {

Point typicalSizeIn(const Frame& frame)
{
    // An even sample is plenty for a median that is shown to three digits.
    const std::size_t stride = frame.bodies.size() / 1000 + 1;
    std::vector<Point> sizes;
    for (std::size_t i = 0; i < frame.bodies.size(); i += stride)
        sizes.push_back(sizeOf(boundsOf(frame.bodies[i].geometry)));
    if (sizes.empty())
        return {};
    const auto middle = sizes.begin() + std::ssize(sizes) / 2;
    const Point axes = diagonal(1, frame.dimensions());
    std::ranges::nth_element(sizes, middle, {}, [&](Point size) { return dot(size, axes); });
    return *middle;
}

} // namespace

/// What lasts from frame to frame. Only the job's thread touches it.
class LiveFrame::Worker {
public:
    ShownFrame compute(const SceneSnapshot& scene, int requested, bool playing,
                       const std::optional<GridChoice>& pin)
    {
        if (!m_playback || &m_playback->scene() != scene.get())
            m_playback = m_playback ? Playback(scene, *m_playback) : Playback(scene);
        const int index = std::min(requested, m_playback->frameCount() - 1);
        // After a jump, the splits and merges should still be this frame's own.
        if (!playing && index != m_lastIndex && index != m_lastIndex + 1)
            rewindTo(index);
        m_lastIndex = index;

        ShownFrame shown{scene};
        if (auto result = m_pipeline.run(*m_playback, index)) {
            shown.result = std::move(*result);
            if (kindOf(scene->grid).canLose())
                shown.verdict = validate(shown.result.frame, shown.result.hits, shown.result.touching);
        } else {
            shown.problem = result.error();
            shown.result.frame =
                m_playback->frame(index).value_or(Frame{index, static_cast<double>(index), scene->world});
        }
        if (pin)
            m_pinned.run(*m_playback, index, *pin).map([&](const FrameResult& result) {
                shown.pinned = result.counts;
            });
        shown.typicalSize = typicalSizeIn(shown.result.frame);
        return shown;
    }

private:
    void rewindTo(int index)
    {
        if (index == 0 || !m_pipeline.run(*m_playback, index - 1))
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
    connect(&document, &Document::sceneChanged, this, &LiveFrame::request);
    connect(&transport, &Transport::frameChanged, this, &LiveFrame::request);
    connect(&document, &Document::replaced, this, [this] {
        m_job.cancel();
        m_worker = std::make_shared<Worker>();
        m_shown = std::make_shared<const ShownFrame>();
        m_pin.reset();
        emit pinChanged();
        emit changed();
    });
    request();
}

bool LiveFrame::isCurrent() const
{
    return m_shown->scene == m_document.snapshot() && m_shown->result.frame.index == m_transport.frame();
}

void LiveFrame::setPin(std::optional<GridChoice> pin)
{
    m_pin = std::move(pin);
    emit pinChanged();
    request();
}

void LiveFrame::request()
{
    if (!std::exchange(m_waiting, true))
        m_patience.start();
    m_job.follow([this, worker = m_worker, scene = m_document.snapshot(), index = m_transport.frame(),
                  playing = m_transport.isPlaying(), pin = m_pin](const Job::Link& link) {
        link.post(
            [this, shown = std::make_shared<const ShownFrame>(worker->compute(scene, index, playing, pin))] {
                m_shown = shown;
                m_waiting = !isCurrent();
                if (m_waiting)
                    m_patience.start();
                else
                    m_patience.stop();
                emit changed();
            });
    });
}

} // namespace gridtune::ui
