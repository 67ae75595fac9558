#include "ui/simulation/transport.hpp"

namespace gridtune::ui {

Transport::Transport(const Document& document)
{
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.setInterval(8);
    connect(&m_timer, &QTimer::timeout, this, &Transport::tick);
    connect(&document, &Document::sceneChanged, this, [this, &document] { followScene(document.scene()); });
    connect(&document, &Document::replaced, this, [this] {
        setPlaying(false);
        seek(0);
    });
}

void Transport::seek(int frame)
{
    const int clamped = std::clamp(frame, 0, m_frameCount - 1);
    if (std::exchange(m_frame, clamped) != clamped)
        emit frameChanged();
}

void Transport::step(int frames)
{
    setPlaying(false);
    seek(((m_frame + frames) % m_frameCount + m_frameCount) % m_frameCount);
}

void Transport::setPlaying(bool playing)
{
    if (playing && m_frameCount > 1) {
        m_framesOwed = 0;
        m_sinceTick.start();
        m_timer.start();
    } else {
        m_timer.stop();
    }
    emit stateChanged();
}

void Transport::followScene(const Scene& scene)
{
    const int count = scene.frameCount();
    if (std::exchange(m_frameCount, count) == count)
        return;
    seek(m_frame);
    setPlaying(isPlaying());
}

void Transport::tick()
{
    // After a stall, carry on from here instead of leaping ahead.
    constexpr qint64 longestTick = 100;
    m_framesOwed +=
        static_cast<double>(std::min(m_sinceTick.restart(), longestTick)) / 1000 * framesPerSecond * m_speed;
    const int frames = static_cast<int>(m_framesOwed);
    m_framesOwed -= frames;
    seek((m_frame + frames) % m_frameCount);
}

} // namespace gridtune::ui
