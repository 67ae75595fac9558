#pragma once

#include "core/scene/scene.hpp"

#include <stop_token>

namespace gridtune {

namespace bulletml {
class Barrage;
class Replay;
} // namespace bulletml

/// Turns a checked scene into frames. Any frame can be had directly, and is the same every time.
///
/// BulletML has to be played up to a frame, so it is cheapest in order. Any thread may ask for a frame.
class Playback {
public:
    explicit Playback(SceneSnapshot scene);
    /// Shares the outlines of `previous`, and the BulletML that it has played, as far as they still hold.
    Playback(SceneSnapshot scene, const Playback& previous);

    const Scene& scene() const { return *m_scene; }
    int frameCount() const { return m_frameCount; }
    /// Fails if the frame is over the limit on objects, or one has moved out of the numbers' range, or a
    /// BulletML pattern has failed by then, or `stop` comes while one is being played.
    Result<Frame> frame(int index, const std::stop_token& stop = {}) const;
    /// The same bodies in the same order, but each with its `travel`, as if every layer were swept.
    Result<Frame> frameWithAllSwept(int index, const std::stop_token& stop = {}) const;
    /// Null if the scene has no BulletML.
    const bulletml::Replay* replay() const { return m_replay.get(); }

private:
    Playback(SceneSnapshot scene, const Playback* previous);

    void addRecorded(Frame& frame) const;
    void addObjects(Frame& frame) const;
    Result<> addEmitted(Frame& frame, const std::stop_token& stop) const;
    Result<> addBullets(Frame& frame, const bulletml::Barrage& barrage, Id firstSlot) const;
    Result<> roundBodies(Frame& frame) const;

    SceneSnapshot m_scene;
    int m_frameCount;
    std::vector<Geometry> m_shapes; ///< Of each object, about its own origin.
    Id m_firstObjectSlot;
    std::shared_ptr<bulletml::Replay> m_replay;
};

/// The id as written. An emitter's objects are "ID.0", "ID.1" and so on.
std::string nameOf(const Scene& scene, const Body& body);

/// Where an error in a frame is, such as "frame 12".
std::string placeOf(const Frame& frame);

} // namespace gridtune
