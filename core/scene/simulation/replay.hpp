#pragma once

#include "core/scene/simulation/simulation.hpp"

#include <map>
#include <mutex>
#include <stop_token>

namespace gridtune {

/// Gives the state of a simulation in any frame. It plays on from the frame last asked for, or from a copy
/// that it kept on the way, whichever is nearer. Any thread may ask.
class Replay {
public:
    using MakeFrame = std::function<Result<Frame>(const PlayState&)>;

    /// The copies take about `checkpointBytes` at most.
    explicit Replay(std::shared_ptr<const PreparedScene> prepared,
                    std::size_t checkpointBytes = std::size_t{128} << 20);

    const Simulation& simulation() const { return m_simulation; }
    /// Calls `make`, unless the simulation fails in `frame` or before it. Other threads wait meanwhile.
    /// What it has played before a stop is not lost.
    Result<Frame> frameAt(int frame, const MakeFrame& make, const std::stop_token& stop = {});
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

    const Simulation m_simulation;
    const std::size_t m_mostBytes;

    mutable std::mutex m_mutex;
    PlayState m_current;
    std::map<int, PlayState> m_checkpoints; ///< By frame.
    std::size_t m_bytes = 0;                ///< Of the checkpoints.
    int m_spacing = 16;                     ///< Their frames are multiples of this.
    std::optional<Failure> m_failure;
    std::uint64_t m_framesPlayed = 0;
};

} // namespace gridtune
