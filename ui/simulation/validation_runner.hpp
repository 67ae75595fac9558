#pragma once

#include "core/reference/tunnelling.hpp"
#include "core/reference/validation.hpp"
#include "ui/simulation/live_frame.hpp"

namespace gridtune::ui {

/// Checks the frame shown against Boost.Geometry as it changes, and every frame on request.
class ValidationRunner : public QObject {
    Q_OBJECT

public:
    struct FrameCheck {
        std::shared_ptr<const ShownFrame> frame; ///< During playback, a little behind the one shown.
        Verdict verdict;
    };

    struct FullCheck {
        bool running = true;
        Validation totals{}; ///< So far, like the next.
        Tunnelling tunnelling{};
        std::optional<Error> problem{};
    };

    ValidationRunner(const Document& document, const LiveFrame& live);

    /// None while a slow verdict is awaited after an edit, or while the frame is over a limit.
    const std::optional<FrameCheck>& frameCheck() const { return m_frameCheck; }
    /// Why the last check of a frame gave no verdict, if it failed.
    const std::optional<Error>& frameProblem() const { return m_frameProblem; }
    /// On that very frame, or null if there is none yet.
    const Verdict* verdictFor(const ShownFrame& shown) const;
    /// An edit ends it, since it no longer speaks of this scene.
    const std::optional<FullCheck>& fullCheck() const { return m_fullCheck; }

    void checkAll();
    void cancelCheckAll();

signals:
    void changed();

private:
    void checkShown(const std::shared_ptr<const ShownFrame>& shown);
    void takeVerdict(FrameCheck check);
    void failFrameCheck(const Error& error);
    void failFullCheck(const Error& error);

    const Document& m_document;
    std::optional<FrameCheck> m_frameCheck;
    std::optional<Error> m_frameProblem;
    std::optional<FullCheck> m_fullCheck;
    QTimer m_grace;
    QTimer m_lull;
    Job m_frameJob{[this](const Error& error) { failFrameCheck(error); }, Job::Urgency::Background};
    Job m_fullJob{[this](const Error& error) { failFullCheck(error); }, Job::Urgency::Background};
};

} // namespace gridtune::ui
