#pragma once

#include "core/reference/validation.hpp"
#include "core/replay/adapter.hpp"
#include "ui/simulation/job.hpp"

#include <map>

namespace gridtune::ui {

/// Checks the answers of the user's code against Boost.Geometry, frame by frame, in the background. It keeps
/// only the verdicts that disagree.
class CodeCheck : public QObject {
    Q_OBJECT

public:
    enum class State { None, Running, Stopped, Done };

    struct FaultyFrame {
        std::size_t bodies = 0;
        std::size_t missed = 0;
        std::size_t extra = 0;
        Verdict verdict; ///< With an even sample of the faults, if they are too many to keep.
    };

    State state() const { return m_state; }
    /// Of the first frames, as far as it has got.
    const Validation& totals() const { return m_totals; }
    /// If it stopped because the code failed.
    const std::optional<Error>& problem() const { return m_problem; }
    /// Null if the frame at that index agrees, or has not been checked.
    const FaultyFrame* faultsIn(int index) const;
    /// The first after `index`, or else the first of all. There must be one.
    int nextFaultyFrame(int index) const;

    void start(const Adapter& adapter, const Setting& setting, const SceneSnapshot& scene);
    /// Keeps what it has found.
    void stop();
    void clear();

signals:
    void changed();

private:
    using FaultyFrames = std::map<int, FaultyFrame>;

    void replay(const Adapter& adapter, const Setting& setting, const SceneSnapshot& scene,
                const Job::Link& link);
    void finish(const Result<>& played);

    State m_state = State::None;
    Validation m_totals;
    FaultyFrames m_faulty;
    std::optional<Error> m_problem;
    Job m_job{[this](const Error& error) { finish(fail(error)); }, Job::Urgency::Background};
};

} // namespace gridtune::ui
