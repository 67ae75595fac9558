#pragma once

#include "core/scene/bulletml/actor.hpp"
#include "core/scene/bulletml/budget.hpp"
#include "core/scene/scene.hpp"
#include "core/scene/slot_pool.hpp"

namespace gridtune::bulletml {

class Interpreter;

/// All that the bullets of a scene's patterns depend on.
struct Stage {
    explicit Stage(const Scene& scene);

    Bounds world;
    int seed;
    std::vector<Emitter> emitters; ///< Those that play BulletML, in order and without their layers.

    bool operator==(const Stage&) const = default;
};

struct Bullet {
    Actor actor;
    std::uint64_t serial; ///< Among the bullets of its emitter.
    Id slot;              ///< Among the bullets of all emitters.
    int born;             ///< A frame.
    Point travel{};       ///< Since the frame before.
};

/// The state of a stage's patterns in one frame. A copy plays on just as the original does.
class Barrage {
public:
    /// Before frame 0. `stage` must outlive it.
    explicit Barrage(const Stage& stage, const Allowance& allowance = {});

    int frame() const { return m_frame; }
    /// Of the stage's emitter with this index, oldest first.
    const std::vector<Bullet>& bulletsOf(std::size_t emitter) const { return m_batteries[emitter].bullets; }
    /// Roughly what a copy takes.
    std::size_t bytes() const;

    /// Plays the next frame. After an error the barrage is of no more use.
    ///
    /// There is a muzzle for each of the stage's emitters, or none at all if they stand at their `at` and aim
    /// at no object. An emitter whose muzzle is empty does not fire.
    Result<> advance(std::span<const std::optional<Muzzle>> muzzles = {});
    /// Removes those bullets of the stage's emitter with this index, whose serial numbers are chosen.
    void removeIf(std::size_t emitter, const std::function<bool(std::uint64_t)>& isChosen);

private:
    /// One emitter's part.
    struct Battery {
        const Emitter* emitter;
        int nextRun;    ///< The first frame in which the top actions may start, while there is no gun.
        Point at{};     ///< Where the emitter last stood.
        Bounds reach{}; ///< Nothing lives outside it.
        int runs = 0;
        std::optional<Actor> gun{};
        std::vector<Bullet> bullets{};
        std::uint64_t fired = 0;
    };

    void advance(Battery& battery, const std::optional<Muzzle>& muzzle);
    void dropGun(Battery& battery);
    void advanceGun(Battery& battery, Interpreter& interpreter);
    void advanceBullets(Battery& battery, Interpreter& interpreter);
    bool advanceActor(Actor& actor, const Battery& battery, Interpreter& interpreter) const;
    bool advanceBullet(Bullet& bullet, const Battery& battery, Interpreter& interpreter) const;
    void retire(const Bullet& bullet);

    const Stage* m_stage;
    int m_frame = -1;
    Budget m_budget;
    std::vector<Battery> m_batteries;
    SlotPool m_slots;
};

/// The $rand of the gun that runs an emitter's top actions for the `run`th time, from 0. Each bullet has a
/// sequence of its own, seeded by a draw from that of the actor that fires it.
Random randomOfRun(const Emitter& emitter, int sceneSeed, int run);

} // namespace gridtune::bulletml
