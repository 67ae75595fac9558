#pragma once

#include "ui/simulation/validation_runner.hpp"

namespace gridtune::ui {

/// Where two bodies touched between frames.
struct TunnelMark {
    Body faster;   ///< With its path, as if it were swept.
    Body slower;   ///< Likewise.
    double time{}; ///< The share of the frame after which they first touched.
};

/// Looks for tunnelled pairs in each frame that has had its verdict. A pair tunnels in a single frame, which
/// playback soon leaves, so it keeps count until the scene changes.
class TunnelWatch : public QObject {
    Q_OBJECT

public:
    TunnelWatch(const Document& document, const Transport& transport, const ValidationRunner& validator);

    /// In the frames shown so far, or by the check of all frames if that has found more.
    const Tunnelling& totals() const;
    /// Whether that very frame has been searched.
    bool hasSearched(const ShownFrame& shown) const { return m_searched.lock().get() == &shown; }
    /// Of that very frame, or an even sample if they are very many.
    std::span<const TunnelMark> marksIn(const ShownFrame& shown) const;

signals:
    void changed();

private:
    void search(const std::shared_ptr<const ShownFrame>& shown);
    void take(const std::shared_ptr<const ShownFrame>& shown, const FrameTunnels& tunnels,
              std::vector<TunnelMark> marks);
    void forget();

    const Document& m_document;
    const ValidationRunner& m_validator;
    Tunnelling m_seen;
    std::weak_ptr<const ShownFrame> m_requested;
    std::weak_ptr<const ShownFrame> m_searched;
    std::vector<TunnelMark> m_marks;
    std::optional<TunnelFinder> m_finder; ///< Only the job's thread touches it.
    // The validator has just handled the same frame, so there is nothing more to tell the user.
    Job m_job{[this](const Error& /*error*/) { forget(); }, Job::Urgency::Background};
};

} // namespace gridtune::ui
