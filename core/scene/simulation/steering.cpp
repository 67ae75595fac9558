#include "core/scene/simulation/steering.hpp"

#include "core/base/random.hpp"

namespace gridtune {
namespace {

/// The room that an agent wants, in radii. A crowd at rest is pressed until its members about touch.
constexpr double personalSpace = 1.18;
/// An agent stops when one straight ahead has taken this share of the room that the two want.
constexpr double stoppingDepth = 0.13;
/// The share of an overlap by which each of two equal agents moves away in a frame.
constexpr double pushShare = 0.3;
/// The share of its last step that a pressed agent keeps. Without it, a crowd trembles.
constexpr double inertia = 0.6;
/// A wall lets an agent in a little, so that the two collide and it is not left to rounding.
constexpr double radiusAtWalls = 0.98;

/// What its neighbours do to an agent.
struct Pressure {
    Point push{};
    double blocked = 0; ///< From 1 on, it stands still.
};

/// A point has to keep its distance too, and a walk must not carry an agent past a neighbour.
double roomOf(const Agent& agent)
{
    return personalSpace * std::max(agent.ball.radius, agent.stride / 2);
}

Point walkOf(const Agent& agent)
{
    const Point toGoal = agent.goal.value_or(agent.ball.center) - agent.ball.center;
    return dot(toGoal, toGoal) > agent.stride * agent.stride ? withLength(toGoal, agent.stride) : toGoal;
}

/// For two agents on one spot. It differs from pair to pair, so that a pile spreads evenly.
Point partingDirection(const Pair& pair, int dimensions)
{
    Random random = Random(pair.a).branch(pair.b);
    Point direction;
    for (int axis = 0; axis < dimensions; ++axis)
        direction[axis] = random.between(-1, 1);
    return withLength(direction, 1);
}

Result<std::vector<Pair>> neighborsAmong(std::span<const Agent> agents, int dimensions, const Layers& layers)
{
    LayerMatrix matrix = layers.matrix();
    for (Layer layer = 0; layer < layers.count(); ++layer)
        matrix.set(layer, layer);
    BoxIndex index(dimensions, matrix);
    for (Id i = 0; i < agents.size(); ++i) {
        const Point center = agents[i].ball.center;
        // One with no size and no speed has no room to keep.
        if (roomOf(agents[i]) > 0)
            index.insert(i, grown({center, center}, roomOf(agents[i])), agents[i].layer);
    }
    return index.findPairs();
}

std::vector<Pressure> pressuresOn(std::span<const Agent> agents, std::span<const Pair> neighbors,
                                  int dimensions)
{
    std::vector<Point> headings(agents.size());
    std::ranges::transform(agents, headings.begin(),
                           [](const Agent& agent) { return withLength(walkOf(agent), 1); });
    std::vector<Pressure> pressures(agents.size());
    for (const Pair& pair : neighbors) {
        const Point offset = agents[pair.b].ball.center - agents[pair.a].ball.center;
        const double room = roomOf(agents[pair.a]) + roomOf(agents[pair.b]);
        if (dot(offset, offset) >= room * room)
            continue;
        const double distance = lengthOf(offset);
        const double overlap = room - distance;
        const auto press = [&](Id agent, Id other, Point toOther) {
            // The smaller of the two gives way.
            const double taken = overlap * 2 * roomOf(agents[other]) / room;
            const double depth = taken / (2 * roomOf(agents[agent]) * stoppingDepth);
            Pressure& pressure = pressures[agent];
            pressure.push = pressure.push - toOther * (pushShare * taken);
            pressure.blocked = std::max(pressure.blocked, depth * dot(headings[agent], toOther));
        };
        const Point direction = distance > 0 ? offset * (1 / distance) : partingDirection(pair, dimensions);
        press(pair.a, pair.b, direction);
        press(pair.b, pair.a, direction * -1.0);
    }
    return pressures;
}

/// Before any wall has its say.
Point stepOf(const Agent& agent, const Pressure& pressure)
{
    if (pressure.push == Point{} && pressure.blocked == 0)
        return walkOf(agent);
    const double room = roomOf(agent);
    const Point push =
        dot(pressure.push, pressure.push) > room * room ? withLength(pressure.push, room) : pressure.push;
    const Point wanted = walkOf(agent) * std::max(0.0, 1 - pressure.blocked) + push;
    return wanted + (agent.lastStep - wanted) * inertia;
}

} // namespace

Result<std::vector<Point>> steer(std::span<const Agent> agents, int dimensions, const Layers& layers,
                                 std::span<const Walls* const> walls)
{
    const auto neighbors = neighborsAmong(agents, dimensions, layers);
    if (!neighbors)
        return fail(neighbors.error());
    const std::vector<Pressure> pressures = pressuresOn(agents, *neighbors, dimensions);

    std::vector<Point> steps(agents.size());
    std::vector<const Geometry*> near;
    std::vector<Id> scratch;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        const Agent& agent = agents[i];
        const Point step = stepOf(agent, pressures[i]);
        const Ball ball{agent.ball.center, std::max(radiusAtWalls * agent.ball.radius, agent.stride / 8)};
        near.clear();
        for (const Walls* some : walls)
            some->findNear(grown({ball.center, ball.center}, 2 * ball.radius + lengthOf(step)), agent.layer,
                           near, scratch);
        steps[i] = near.empty() || ball.radius == 0 ? step : slide(ball, step, near) - ball.center;
    }
    return steps;
}

} // namespace gridtune
