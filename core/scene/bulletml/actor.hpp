#pragma once

#include "core/scene/bulletml/program.hpp"
#include "core/scene/space.hpp"

#include <array>
#include <memory>

namespace gridtune::bulletml {

/// BulletML's directions go clockwise from straight up, which is -y. A scene's go from +x toward +y.
inline constexpr double directionOfX = 90;
/// In pixels a frame: of a bullet that is given none, and of a gun that must move.
inline constexpr double defaultSpeed = 1;

/// From 0 up to 360.
double normalized(double degrees);

/// How a bullet moves, in degrees and pixels a frame.
class PolarVelocity {
public:
    PolarVelocity(double direction, double speed) : m_values{normalized(direction), speed} {}

    double operator[](Quantity quantity) const { return m_values[static_cast<std::size_t>(quantity)]; }
    void set(Quantity quantity, double value);
    Point velocity() const;

private:
    std::array<double, 4> m_values;
};

/// A quantity on its way to a goal, at an even rate.
struct Change {
    Quantity quantity;
    double from;
    double to;
    double term; ///< In frames.
    int start;
};

/// The values of $1, $2 and so on. Null if there are none.
using Parameters = std::shared_ptr<const std::vector<double>>;

/// An action under way.
struct Call {
    const Action* action;
    Parameters parameters;
    std::size_t next = 0;        ///< The index of a command.
    std::int64_t roundsLeft = 0; ///< Of the <repeat> before `next`.

    bool isDone() const { return next == action->commands.size() && roundsLeft == 0; }
    /// What it counts for toward `limits::patternCalls`.
    std::size_t weight() const { return 1 + (parameters ? parameters->size() : 0); }
};

/// A top action or one of a bullet's own, with all that it has called.
struct Task {
    std::vector<Call> calls{};
    std::int64_t wakesAt = 0; ///< A frame.
    // Of the last bullet that it fired.
    std::optional<double> lastDirection{};
    std::optional<double> lastSpeed{};
};

/// A bullet, or the unseen gun that runs the top actions.
struct Actor {
    Actor(Point place, const PolarVelocity& initial, Random numbers);

    /// Whether it will fly straight on for ever.
    bool isIdle() const { return tasks.empty() && changes.empty(); }
    /// Of all its calls.
    std::size_t weight() const;
    /// It takes the place of any other change of that quantity.
    void begin(const Change& change);
    /// Sets the course to what the changes make of it in `frame`.
    void applyChanges(int frame);

    Point at; ///< In the world.
    PolarVelocity course;
    Point velocity; ///< That of `course`, kept to spare a sine and a cosine in each frame.
    Random random;
    std::vector<Task> tasks;
    std::vector<Change> changes;
    std::int64_t wakesAt = 0; ///< The soonest of its tasks, so that a bullet that waits is quick to pass.
    bool hasVanished = false;
};

} // namespace gridtune::bulletml
