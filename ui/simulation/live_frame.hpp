#pragma once

#include "core/reference/validation.hpp"
#include "core/targets/pipeline.hpp"
#include "ui/simulation/job.hpp"
#include "ui/simulation/transport.hpp"

#include <QDeadlineTimer>

namespace gridtune::ui {

struct ShownFrame {
    SceneSnapshot scene;
    TargetChoice choice{};
    FrameResult result{};
    /// The frame is over a limit, or memory ran out. The result then has no regions, but the bodies if there
    /// is room for them.
    std::optional<Error> problem{};
    Point typicalSize{}; ///< The size of the median body.
    /// For a target that can miss collisions, so that they show in every frame as it plays. A crowd
    /// would wait too long for it, and has none.
    std::optional<Verdict> verdict{};
    /// The same frame under the scene's pinned choice, if there is one.
    std::shared_ptr<const ShownFrame> pinned{};

    /// Whether it ran under another choice than the scene's. This is not for a pinned twin.
    bool isPreview() const { return scene && choice != scene->grid; }
    /// Null unless both frames have counts to compare.
    const FrameCounts* pinnedCounts() const
    {
        return pinned && !pinned->problem && !problem ? &pinned->result.counts : nullptr;
    }
};

/// Empty until a first frame has been shown, and for one that has a problem.
PlayedFrame playedIn(const std::shared_ptr<const ShownFrame>& shown);
/// Boost.Geometry's, on its collisions and its query results. Once `stop` is set, it means nothing.
Verdict verdictOn(const FrameResult& result, const std::stop_token& stop = {});
/// What the time of a verdict grows with: the frame's bodies and queries.
std::size_t itemsToValidate(const Frame& frame);

/// Keeps the current frame of the current scene worked out, without making the window wait.
/// A slow frame is dropped as soon as the user asks for another.
class LiveFrame : public QObject {
    Q_OBJECT

public:
    LiveFrame(const Document& document, const Transport& transport);

    /// The latest result, which may be a moment behind. Never null.
    const std::shared_ptr<const ShownFrame>& shown() const { return m_shown; }
    /// Whether it has caught up with the document and the transport.
    bool isCurrent() const;
    /// Whether a result has been awaited for long enough that the user should be told.
    bool isLate() const { return m_isWorking && !m_patience.isActive(); }

    /// Runs the frames under that choice in place of the scene's, until the scene next changes.
    void setPreview(std::optional<TargetChoice> choice);

signals:
    void changed();
    void fellBehind();

private:
    class Worker;

    /// What becomes of the frame in hand, which a new request has made stale.
    enum class Stale { Finish, DropIfSlow };

    const TargetChoice& choice() const { return m_preview ? *m_preview : m_document.scene().grid; }
    void request(Stale stale);
    void start();
    void take(std::shared_ptr<const ShownFrame> shown);
    void takeFailure(const Error& error);
    void startAfresh();

    const Document& m_document;
    const Transport& m_transport;
    std::shared_ptr<const ShownFrame> m_shown;
    std::shared_ptr<Worker> m_worker;
    std::optional<TargetChoice> m_preview;
    bool m_isWorking = false;
    bool m_isStale = false;     ///< Of the frame in hand.
    QDeadlineTimer m_allowance; ///< Of the frame in hand.
    QTimer m_drop;
    QTimer m_patience;
    Job m_job{[this](const Error& error) { takeFailure(error); }};
};

} // namespace gridtune::ui
