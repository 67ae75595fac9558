#pragma once

#include "ui/document/document.hpp"

#include <QElapsedTimer>
#include <QTimer>

namespace gridtune::ui {

/// Which frame is current, and the clock that moves it on. Playback loops.
class Transport : public QObject {
    Q_OBJECT

public:
    explicit Transport(const Document& document);

    int frame() const { return m_frame; }
    int frameCount() const { return m_frameCount; }
    bool isPlaying() const { return m_timer.isActive(); }

    void seek(int frame);
    /// Pauses, and goes round at either end.
    void step(int frames);
    /// A scene of one frame does not play.
    void setPlaying(bool playing);
    /// At 1, 60 frames a second.
    void setSpeed(double speed) { m_speed = speed; }

signals:
    void frameChanged();
    /// Playing or pausing, or a new frame count.
    void stateChanged();

private:
    void followScene(const Scene& scene);
    void tick();
    void awaitNextFrame();

    int m_frame = 0;
    int m_frameCount = 1;
    double m_speed = 1;
    double m_framesOwed = 0;
    QTimer m_timer;
    QElapsedTimer m_sinceTick;
};

} // namespace gridtune::ui
