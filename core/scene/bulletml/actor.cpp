#include "core/scene/bulletml/actor.hpp"

#include <cmath>

namespace gridtune::bulletml {

double normalized(double degrees)
{
    const double turn = std::fmod(degrees, 360);
    return turn < 0 ? turn + 360 : turn;
}

void PolarVelocity::set(Quantity quantity, double value)
{
    m_values[static_cast<std::size_t>(quantity)] =
        quantity == Quantity::Direction ? normalized(value) : value;
}

Point PolarVelocity::velocity() const
{
    const PolarVelocity& course = *this;
    return heading(course[Quantity::Direction] - directionOfX) * course[Quantity::Speed] +
           Point{course[Quantity::Horizontal], course[Quantity::Vertical]};
}

Actor::Actor(Point place, const PolarVelocity& initial, Random numbers)
    : at(place), course(initial), velocity(initial.velocity()), random(numbers)
{
}

std::size_t Actor::weight() const
{
    std::size_t sum = 0;
    for (const Task& task : tasks) {
        for (const Call& call : task.calls)
            sum += call.weight();
    }
    return sum;
}

void Actor::begin(const Change& change)
{
    std::erase_if(changes, [&](const Change& other) { return other.quantity == change.quantity; });
    changes.push_back(change);
}

void Actor::applyChanges(int frame)
{
    if (changes.empty())
        return;
    const auto isOver = [&](const Change& change) { return frame - change.start >= change.term; };
    for (const Change& change : changes) {
        const double share = (frame - change.start) / std::max(change.term, 1.0);
        course.set(change.quantity, isOver(change) ? change.to : std::lerp(change.from, change.to, share));
    }
    std::erase_if(changes, isOver);
    velocity = course.velocity();
}

} // namespace gridtune::bulletml
