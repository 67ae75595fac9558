#include "ui/simulation/transport.hpp"

#include <cmath>

namespace gridtune::ui {

Transport::Transport(const Document& document)
{
    m_timer.setTimerType(Qt::PreciseTimer);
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
        awaitNextFrame();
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
    constexpr double longestTick = 0.1;
    const double seconds = static_cast<double>(m_sinceTick.nsecsElapsed()) / 1e9;
    m_sinceTick.start();
    m_framesOwed += std::min(seconds, longestTick) * framesPerSecond * m_speed;
    const int frames = static_cast<int>(m_framesOwed);
    m_framesOwed -= frames;
    awaitNextFrame();
    seek((m_frame + frames) % m_frameCount);
}

/// Ticks at a steady pace of their own would make frames come unevenly.
void Transport::awaitNextFrame()
{
    const double milliseconds = 1000 * (1 - m_framesOwed) / (framesPerSecond * m_speed);
    m_timer.start(static_cast<int>(std::ceil(std::clamp(milliseconds, 4.0, 20.0))));
}

} // namespace gridtune::ui
