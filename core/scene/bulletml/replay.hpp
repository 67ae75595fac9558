#pragma once

#include "core/scene/bulletml/barrage.hpp"

#include <map>
#include <mutex>
#include <stop_token>

namespace gridtune::bulletml {

/// Gives a barrage as it is in any frame. It plays on from the frame last asked for, or from a copy that
/// it kept on the way, whichever is nearer. Any thread may ask.
class Replay {
public:
    using Visit = std::function<Result<>(const Barrage&)>;

    /// The copies take about `checkpointBytes` at most.
    explicit Replay(Stage stage, std::size_t checkpointBytes = std::size_t{128} << 20);

    const Stage& stage() const { return m_stage; }
    /// Calls `visit`, unless a pattern fails in `frame` or before it. Other threads wait meanwhile.
    /// What it has played before a stop is not lost.
    Result<> visitFrame(int frame, const Visit& visit, const std::stop_token& stop = {});
    /// How many frames it has played, those played again included.
    std::uint64_t framesPlayed() const;

private:
    struct Failure {
        int frame;
        Error error;
    };

    Result<> seek(int frame, const std::stop_token& stop);
    void rewindFor(int frame);
    void keepCheckpoint();

    const Stage m_stage;
    const std::size_t m_mostBytes;

    mutable std::mutex m_mutex;
    Barrage m_current;
    std::map<int, Barrage> m_checkpoints; ///< By frame.
    std::size_t m_bytes = 0;              ///< Of the checkpoints.
    int m_spacing = 16;                   ///< Their frames are multiples of this.
    std::optional<Failure> m_failure;
    std::uint64_t m_framesPlayed = 0;
};

} // namespace gridtune::bulletml
