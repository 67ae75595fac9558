#include "ui/simulation/tunnel_watch.hpp"

#include "core/scene/swept_contact.hpp"

namespace gridtune::ui {
namespace {

/// With more bodies, the search would take the time and the memory that the picture needs.
constexpr std::size_t mostSearchedWhilePlaying = 10'000;

std::vector<TunnelMark> marksOf(const Frame& frame, std::span<const Tunnel> tunnels,
                                const std::stop_token& stop)
{
    // More would hide the scene.
    constexpr std::size_t mostMarks = 300;
    std::vector<TunnelMark> marks;
    const std::size_t count = std::min(tunnels.size(), mostMarks);
    for (std::size_t i = 0; i < count && !stop.stop_requested(); ++i) {
        const Tunnel& tunnel = tunnels[i * tunnels.size() / count];
        TunnelMark& mark =
            marks.emplace_back(TunnelMark{frame.bodies[tunnel.pair.a], frame.bodies[tunnel.pair.b]});
        mark.faster.travel = tunnel.travels[0];
        mark.slower.travel = tunnel.travels[1];
        if (lengthOf(mark.faster.travel) < lengthOf(mark.slower.travel))
            std::swap(mark.faster, mark.slower);
        mark.time = timeOfImpact(mark.faster, mark.slower);
    }
    return marks;
}

} // namespace

TunnelWatch::TunnelWatch(const Document& document, const Transport& transport,
                         const ValidationRunner& validator)
    : m_document(document), m_validator(validator)
{
    const auto searchChecked = [this, &transport] {
        const auto& check = m_validator.frameCheck();
        if (check && check->frame->scene == m_document.snapshot() &&
            (!transport.isPlaying() || check->frame->result.frame.bodies.size() <= mostSearchedWhilePlaying))
            search(check->frame);
    };
    connect(&document, &Document::simulationChanged, this, &TunnelWatch::forget);
    connect(&validator, &ValidationRunner::changed, this, searchChecked);
    connect(&transport, &Transport::stateChanged, this, searchChecked);
}

const Tunnelling& TunnelWatch::totals() const
{
    const auto& full = m_validator.fullCheck();
    return full && full->tunnelling.pairs() >= m_seen.pairs() ? full->tunnelling : m_seen;
}

std::span<const TunnelMark> TunnelWatch::marksIn(const ShownFrame& shown) const
{
    return hasSearched(shown) ? m_marks : std::span<const TunnelMark>();
}

void TunnelWatch::search(const std::shared_ptr<const ShownFrame>& shown)
{
    if (std::exchange(m_requested, shown).lock() == shown)
        return;
    m_job.follow([this, shown](const Job::Link& link) {
        // Its own playback, since going back a frame in the live one would hold up the canvas.
        if (!m_finder)
            m_finder.emplace(Playback(shown->scene));
        else if (&m_finder->playback().scene() != shown->scene.get())
            m_finder.emplace(Playback(shown->scene, m_finder->playback()));
        const Frame& frame = shown->result.frame;
        const FrameTunnels tunnels = m_finder->find(frame, shown->result.hits, link.stopToken())
                                         .value_or(FrameTunnels{.isComplete = false});
        link.post([this, shown, tunnels, marks = marksOf(frame, tunnels.found, link.stopToken())] {
            take(shown, tunnels, marks);
        });
    });
}

void TunnelWatch::take(const std::shared_ptr<const ShownFrame>& shown, const FrameTunnels& tunnels,
                       std::vector<TunnelMark> marks)
{
    m_seen.add(*shown->scene, shown->result.frame, tunnels);
    m_searched = shown;
    m_marks = std::move(marks);
    if (!tunnels.found.empty() || !tunnels.isComplete)
        emit changed();
}

void TunnelWatch::forget()
{
    m_job.cancel();
    m_seen = {};
    m_searched.reset();
    m_marks.clear();
    emit changed();
}

} // namespace gridtune::ui
