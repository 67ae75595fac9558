#pragma once

#include "core/scene/scene.hpp"

#include <stop_token>

namespace gridtune {

class Replay;
struct PreparedScene;
enum class Sweeping;

/// Turns a checked scene into frames. Any frame can be had directly, and is the same every time.
///
/// BulletML, chasers and whatever else depends on earlier frames have to be played up to a frame, so they are
/// cheapest in order. Any thread may ask for a frame.
class Playback {
public:
    explicit Playback(SceneSnapshot scene);
    /// Shares the outlines of `previous`, and the frames that it has played, as far as they still hold.
    Playback(SceneSnapshot scene, const Playback& previous);

    const Scene& scene() const;
    int frameCount() const;
    /// Fails if the frame or one that leads to it is over a limit, or an object has moved out of the numbers'
    /// range, or a BulletML pattern has failed by then, or `stop` comes while frames are being played.
    Result<Frame> frame(int index, const std::stop_token& stop = {}) const;
    /// The same bodies in the same order, but each with its `travel`, as if every layer were swept.
    Result<Frame> frameWithAllSwept(int index, const std::stop_token& stop = {}) const;
    /// Null if formulas give every frame.
    const Replay* replay() const { return m_replay.get(); }

private:
    Playback(SceneSnapshot scene, const Playback* previous);

    Result<Frame> frame(int index, Sweeping sweeping, const std::stop_token& stop) const;

    std::shared_ptr<const PreparedScene> m_prepared;
    std::shared_ptr<Replay> m_replay;
};

/// The id as written. An emitter's objects are "ID.0", "ID.1" and so on.
std::string nameOf(const Scene& scene, const Body& body);

/// Where an error in a frame is, such as "frame 12".
std::string placeOf(const Frame& frame);

} // namespace gridtune
