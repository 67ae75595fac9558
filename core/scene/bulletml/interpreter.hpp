#pragma once

#include "core/scene/bulletml/actor.hpp"
#include "core/scene/bulletml/budget.hpp"
#include "core/scene/emitter.hpp"

namespace gridtune::bulletml {

/// Runs the actions of one emitter's actors in one frame. Errors go to the budget, and stop it.
class Interpreter {
public:
    Interpreter(const Emitter& emitter, const Muzzle& muzzle, int frame, Budget& budget);

    /// An actor at the emitter, with the top actions ahead of it.
    Actor newGun(Random random);
    /// Runs each of the actor's tasks until it waits or ends.
    void run(Actor& actor);
    /// The bullets that have been fired, in order.
    std::vector<Actor> takeFired() { return std::move(m_fired); }

private:
    void run(Task& task);
    void step();
    void execute(const Shoot& shoot);
    void execute(const Repeat& repeat);
    void execute(const Wait& wait);
    void execute(const Vanish& vanish);
    void execute(const Steer& steer);

    void enter(const Use& action);
    void leaveIfDone();
    Call newCall(const Use& action, const Parameters& around);
    void assign(Actor& actor, std::span<const Use> actions, const Parameters& around);

    double valueOf(const Expression& expression, const Parameters& parameters);
    double countOf(const Expression& expression);
    Parameters parametersOf(const Use& use, const Parameters& around);
    const Parameters& parameters() const { return m_task->calls.back().parameters; }

    double aim() const;
    double directionOf(const Amount& amount, const Parameters& parameters);
    double speedOf(const Amount& amount, const Parameters& parameters);
    double goalOf(Quantity quantity, const Amount& amount, double term);

    const Emitter& m_emitter;
    Muzzle m_muzzle;
    const Program& m_program;
    int m_frame;
    Budget& m_budget;
    std::vector<Actor> m_fired;
    // What is running.
    Actor* m_actor = nullptr;
    Task* m_task = nullptr;
};

} // namespace gridtune::bulletml
