#pragma once

#include "core/scene/simulation/chasing.hpp"

namespace gridtune {

/// The rules that lead from the state of one frame to that of the next. Its states point into it, so it stays
/// where it is.
class Simulation {
public:
    explicit Simulation(std::shared_ptr<const PreparedScene> prepared);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    /// If not, formulas give every frame of the scene.
    static bool isNeededFor(const PreparedScene& prepared);
    /// Whether its states are those of `other` too, as they are after an edit of the setting or of a query.
    bool plays(const PreparedScene& other) const;

    /// Before frame 0.
    PlayState start() const;
    /// Plays the next frame. After an error the state is of no more use.
    Result<> advance(PlayState& state) const;

private:
    void removeVanished(PlayState& state) const;
    std::optional<Muzzle> muzzleOf(const Emitter& emitter, const PlayState& state) const;
    void retire(std::uint32_t index, PlayState& state) const;
    Result<> fire(PlayState& state) const;
    Result<> findVanishing(PlayState& state) const;

    std::shared_ptr<const PreparedScene> m_prepared;
    const Scene& m_scene;
    bulletml::Stage m_stage;
    bool m_hasInteractions;
    std::optional<Chasing> m_chasing;
};

} // namespace gridtune
