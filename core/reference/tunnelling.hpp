#pragma once

#include "core/base/limits.hpp"
#include "core/scene/playback.hpp"

namespace gridtune {

/// Two bodies that touch between the frame before and this one, as both move straight, and collide in
/// neither.
struct Tunnel {
    BodyPair pair;
    std::array<Point, 2> travels{};  ///< Of each, as if it were swept.
    std::uint32_t layersToSweep = 0; ///< A bit for each. With those swept, the two collide in this frame.
};

struct FrameTunnels {
    std::vector<Tunnel> found{}; ///< Sorted by pair.
    bool isComplete = true;      ///< If not, too many paths crossed to test them all.
};

/// Finds the collisions that fall between a scene's frames, by Boost.Geometry. Frames are cheapest in order.
class TunnelFinder {
public:
    explicit TunnelFinder(Playback playback) : m_playback(std::move(playback)) {}

    const Playback& playback() const { return m_playback; }
    /// Those that lead up to `frame`, which is one of the playback's. `hits` are the pairs reported in it,
    /// sorted. A pair that the target misses in a frame is no tunnel, since sweeping would not cure that.
    Result<FrameTunnels> find(const Frame& frame, std::span<const BodyPair> hits,
                              const std::stop_token& stop = {});

private:
    Result<FrameTunnels> findSinceLast(const Frame& frame, std::span<const BodyPair> hits,
                                       const std::stop_token& stop);
    Result<> recall(int index, const std::stop_token& stop);
    const Body* startOf(const Body& moving) const;

    Playback m_playback;
    std::optional<Frame> m_last;
    std::vector<BodyIndex> m_bodyOfSlot; ///< In `m_last`, once it is recalled. Other entries are stale.
    std::uint64_t m_budget = limits::pathCandidates;
};

/// The tunnels of many frames, added up.
class Tunnelling {
public:
    static constexpr std::size_t mostListed = 20;

    struct NamedPair {
        double frameNumber = 0; ///< Of the later frame.
        std::string a;
        std::string b;
    };

    /// A frame that comes again counts once.
    void add(const Scene& scene, const Frame& frame, const FrameTunnels& tunnels);

    std::uint64_t pairs() const { return m_pairs; }
    /// If not, there may be more.
    bool isComplete() const { return m_isComplete; }
    /// Up to `mostListed`.
    const std::vector<NamedPair>& first() const { return m_first; }
    /// Sweeping all of these catches every pair. The one that catches most is first.
    std::vector<Layer> layersToSweep() const;
    /// The first frame after `index` that has a tunnel, or else the first of all. There must be one.
    int nextFrame(int index) const;

private:
    std::uint64_t m_pairs = 0;
    bool m_isComplete = true;
    std::vector<NamedPair> m_first;
    std::array<std::uint64_t, maxLayers> m_pairsOfLayer{};
    std::vector<int> m_frames; ///< Those that have any, sorted.
};

} // namespace gridtune
