#include "core/reference/tunnelling.hpp"

#include "core/reference/boost_reference.hpp"

namespace gridtune {
namespace {

/// Two still bodies cannot tunnel, so the still need not query, as long as all that move do.
void spareStillBodies(Frame& moving)
{
    if (std::ranges::any_of(moving.bodies,
                            [](const Body& body) { return body.isSwept() && !body.queries(); }))
        return;
    for (Body& body : moving.bodies) {
        if (!body.isSwept() && body.role == Role::Active)
            body.role = Role::Passive;
    }
}

/// The layer of the faster body, if sweeping that is enough. Otherwise those of both, unless one is swept.
std::uint32_t layersToSweepFor(const Frame& frame, const Frame& moving, BodyPair pair)
{
    const auto unsweptTravel = [&](BodyIndex body) {
        const Point travel = moving.bodies[body].travel;
        return frame.bodies[body].isSwept() ? 0 : dot(travel, travel);
    };
    const auto [slower, faster] = std::ranges::minmax({pair.a, pair.b}, {}, unsweptTravel);
    const bool isEnough =
        unsweptTravel(slower) == 0 ||
        BoostReference::touch(moving.bodies[faster], frame.bodies[slower], frame.dimensions());
    return 1U << frame.bodies[faster].layer | (isEnough ? 0 : 1U << frame.bodies[slower].layer);
}

} // namespace

Result<FrameTunnels> TunnelFinder::find(const Frame& frame, std::span<const BodyPair> hits,
                                        const std::stop_token& stop)
{
    auto tunnels = frame.index > 0 ? findSinceLast(frame, hits, stop) : FrameTunnels();
    if (frame.index + 1 < m_playback.frameCount())
        m_last = frame;
    return tunnels;
}

Result<FrameTunnels> TunnelFinder::findSinceLast(const Frame& frame, std::span<const BodyPair> hits,
                                                 const std::stop_token& stop)
{
    if (const auto recalled = recall(frame.index - 1, stop); !recalled)
        return fail(recalled.error());
    auto moving = m_playback.frameWithAllSwept(frame.index, stop);
    if (!moving)
        return fail(moving.error());
    if (std::ranges::equal(moving->bodies, frame.bodies, {}, &Body::travel, &Body::travel))
        return FrameTunnels();
    spareStillBodies(*moving);
    m_budget = std::min(m_budget, limits::pathCandidates) +
               limits::pathCandidatesPerItem * (frame.bodies.size() + hits.size());
    std::vector<BodyPair> unreported;
    std::ranges::set_difference(BoostReference(*moving).someCollisions(m_budget, stop), hits,
                                std::back_inserter(unreported));

    FrameTunnels tunnels{.isComplete = m_budget > 0};
    const int dimensions = frame.dimensions();
    for (std::size_t i = 0; i < unreported.size() && !stop.stop_requested(); ++i) {
        const auto [a, b] = unreported[i];
        const Body* startOfA = startOf(moving->bodies[a]);
        const Body* startOfB = startOf(moving->bodies[b]);
        if (startOfA && startOfB && !BoostReference::mayTouch(*startOfA, *startOfB, dimensions) &&
            !BoostReference::touch(frame.bodies[a], frame.bodies[b], dimensions))
            tunnels.found.push_back({{a, b},
                                     {moving->bodies[a].travel, moving->bodies[b].travel},
                                     layersToSweepFor(frame, *moving, {a, b})});
    }
    if (stop.stop_requested())
        return cancelled();
    return tunnels;
}

Result<> TunnelFinder::recall(int index, const std::stop_token& stop)
{
    if (!m_last || m_last->index != index) {
        auto frame = m_playback.frame(index, stop);
        if (!frame)
            return fail(frame.error());
        m_last = std::move(*frame);
    }
    for (BodyIndex body = 0; body < m_last->bodies.size(); ++body) {
        const std::size_t slot = m_last->bodies[body].slot;
        m_bodyOfSlot.resize(std::max(m_bodyOfSlot.size(), slot + 1));
        m_bodyOfSlot[slot] = body;
    }
    return {};
}

/// The same body in the frame before. Null if it has no path from there, since it is new or has wrapped.
const Body* TunnelFinder::startOf(const Body& moving) const
{
    if (moving.slot >= m_bodyOfSlot.size() || m_bodyOfSlot[moving.slot] >= m_last->bodies.size())
        return nullptr;
    const Body& before = m_last->bodies[m_bodyOfSlot[moving.slot]];
    // An emitter hands the slot of an object that has gone to a new one.
    const bool isSame =
        before.slot == moving.slot && before.source == moving.source && before.serial == moving.serial;
    const bool hasJumped = !moving.isSwept() && anchorOf(before.geometry) != anchorOf(moving.geometry);
    return isSame && !hasJumped ? &before : nullptr;
}

void Tunnelling::add(const Scene& scene, const Frame& frame, const FrameTunnels& tunnels)
{
    m_isComplete = m_isComplete && tunnels.isComplete;
    if (tunnels.found.empty() || std::ranges::binary_search(m_frames, frame.index))
        return;
    m_frames.insert(std::ranges::upper_bound(m_frames, frame.index), frame.index);
    m_pairs += tunnels.found.size();
    for (const Tunnel& tunnel : tunnels.found) {
        for (Layer layer = 0; layer < frame.layers.count(); ++layer)
            m_pairsOfLayer[layer] += tunnel.layersToSweep >> layer & 1U;
        if (m_first.size() < mostListed)
            m_first.push_back({frame.number, nameOf(scene, frame.bodies[tunnel.pair.a]),
                               nameOf(scene, frame.bodies[tunnel.pair.b])});
    }
}

std::vector<Layer> Tunnelling::layersToSweep() const
{
    std::vector<Layer> layers;
    for (Layer layer = 0; layer < maxLayers; ++layer) {
        if (m_pairsOfLayer[layer] > 0)
            layers.push_back(layer);
    }
    std::ranges::stable_sort(layers, std::greater(), [&](Layer layer) { return m_pairsOfLayer[layer]; });
    return layers;
}

int Tunnelling::nextFrame(int index) const
{
    const auto next = std::ranges::upper_bound(m_frames, index);
    return next == m_frames.end() ? m_frames.front() : *next;
}

} // namespace gridtune
