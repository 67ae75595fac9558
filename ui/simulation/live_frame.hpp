#pragma once

#include "core/targets/pipeline.hpp"
#include "ui/simulation/job.hpp"
#include "ui/simulation/transport.hpp"

namespace gridtune::ui {

struct ShownFrame {
    SceneSnapshot scene;
    FrameResult result{};
    /// The frame is over a limit. The result then has no tree, but the bodies if there is room for them.
    std::optional<Error> problem{};
    Point typicalSize{}; ///< The median width and height of the bodies.
};

/// Keeps the current frame of the current scene worked out, without making the window wait.
class LiveFrame : public QObject {
    Q_OBJECT

public:
    LiveFrame(const Document& document, const Transport& transport);

    /// The latest result, which may be a moment behind. Never null.
    const std::shared_ptr<const ShownFrame>& shown() const { return m_shown; }
    /// Whether it has caught up with the document and the transport.
    bool isCurrent() const;
    /// Whether a result has been awaited for long enough that the user should be told.
    bool isLate() const { return m_waiting && !m_patience.isActive(); }

signals:
    void changed();
    void fellBehind();

private:
    class Worker;

    void request();

    const Document& m_document;
    const Transport& m_transport;
    std::shared_ptr<const ShownFrame> m_shown;
    std::shared_ptr<Worker> m_worker;
    bool m_waiting = false;
    QTimer m_patience;
    Job m_job;
};

} // namespace gridtune::ui
