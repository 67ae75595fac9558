#pragma once

#include "ui/canvas/crowd_painter.hpp"
#include "ui/simulation/transport.hpp"
#include "ui/simulation/viewpoint.hpp"

#include <QWidget>

namespace gridtune::ui {

/// Plays a recording by itself, with no tree.
class RecordingPicture : public QWidget {
    Q_OBJECT

public:
    RecordingPicture();

    /// Goes on from the frame that it has reached. A link with no source clears it.
    void play(const RecordingLink& link);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    const QImage& imageOf(const FrameResult& result, const ViewTransform& view);

    QImage m_image;
    CrowdPainter m_crowdPainter;
    Document m_document;
    Viewpoint m_viewpoint{m_document};
    Transport m_transport{m_document};
};

} // namespace gridtune::ui
