#include "core/scene/simulation/replay.hpp"

namespace gridtune {

Replay::Replay(std::shared_ptr<const PreparedScene> prepared, std::size_t checkpointBytes)
    : m_simulation(std::move(prepared)), m_mostBytes(checkpointBytes), m_current(m_simulation.start())
{
}

Result<Frame> Replay::frameAt(int frame, const MakeFrame& make, const std::stop_token& stop)
{
    const std::scoped_lock lock(m_mutex);
    return seek(frame, stop).and_then([&] { return make(m_current); });
}

std::uint64_t Replay::framesPlayed() const
{
    const std::scoped_lock lock(m_mutex);
    return m_framesPlayed;
}

Result<> Replay::seek(int frame, const std::stop_token& stop)
{
    if (m_failure && frame >= m_failure->frame)
        return fail(m_failure->error);
    rewindFor(frame);
    while (m_current.frame < frame) {
        if (stop.stop_requested())
            return cancelled();
        ++m_framesPlayed;
        if (auto played = m_simulation.advance(m_current); !played) {
            m_failure = {m_current.frame, played.error()};
            m_current = m_simulation.start();
            return played;
        }
        keepCheckpoint();
    }
    return {};
}

/// Makes the current state the latest one known that is not past `frame`.
void Replay::rewindFor(int frame)
{
    if (m_current.frame > frame)
        m_current = m_simulation.start();
    const auto after = m_checkpoints.upper_bound(frame);
    if (after != m_checkpoints.begin() && std::prev(after)->first > m_current.frame)
        m_current = std::prev(after)->second;
}

/// When the memory is used up, every other checkpoint goes, so that they stay evenly spread.
void Replay::keepCheckpoint()
{
    const int frame = m_current.frame;
    if (frame % m_spacing != 0 || m_checkpoints.contains(frame) || m_current.bytes() > m_mostBytes / 2)
        return;
    m_checkpoints.emplace(frame, m_current);
    m_bytes += m_current.bytes();
    while (m_bytes > m_mostBytes) {
        m_spacing *= 2;
        std::erase_if(m_checkpoints, [&](const auto& kept) { return kept.first % m_spacing != 0; });
        m_bytes = 0;
        for (const auto& [keptFrame, state] : m_checkpoints)
            m_bytes += state.bytes();
    }
}

} // namespace gridtune
