#include "core/scene/emission.hpp"

#include "core/base/limits.hpp"

#include <limits>

namespace gridtune {
namespace {

std::uint64_t shotsFiredBy(const Emitter& emitter, int frame)
{
    if (frame < emitter.start)
        return 0;
    const int fired = (frame - emitter.start) / emitter.interval + 1;
    return std::min(fired, emitter.shots.value_or(std::numeric_limits<int>::max()));
}

double directionOf(const Emitter& emitter, double facing, std::uint64_t serial, Random& random)
{
    const std::uint64_t shot = serial / emitter.count;
    const double roundTheRing = 360.0 * static_cast<double>(serial % emitter.count) / emitter.count;
    switch (emitter.pattern) {
    case Pattern::Stream:
    case Pattern::BulletMl:
        break;
    case Pattern::Ring:
        return facing + roundTheRing;
    case Pattern::Spiral:
        return facing + roundTheRing + emitter.spin * static_cast<double>(shot);
    case Pattern::Scatter:
        return random.between(0, 360);
    }
    return facing;
}

int longestLife(const Emitter& emitter, const Arena& arena)
{
    const int life = emitter.life.value_or(limits::frames);
    if (arena.edge != Edge::Remove || emitter.toward || emitter.carrier || emitter.chased ||
        emitter.speed.min == 0)
        return life;
    // Along some axis, an object has more than half its speed.
    const double room = longestSideOf(united(arena.world, centered(emitter.at, emitter.area)));
    const double seconds = (room + emitter.size.max) / (emitter.speed.min / 2);
    return static_cast<int>(std::min<double>(life, seconds * framesPerSecond + 2));
}

} // namespace

Random randomOf(const Emitter& emitter, int sceneSeed)
{
    Random random = Random(sceneSeed).branch(emitter.seed);
    for (const char character : emitter.id.text)
        random = random.branch(static_cast<unsigned char>(character));
    return random;
}

bool isSimulated(const Emitter& emitter, const Layers& layers)
{
    return emitter.pattern == Pattern::BulletMl || emitter.namesAnObject() || layers.vanishes(emitter.layer);
}

Emission::Emission(const Emitter& emitter, const Arena& arena, int sceneSeed)
    : m_emitter(emitter),
      m_arena{arena.world, emitter.edge.value_or(arena.edge)},
      m_life(longestLife(emitter, m_arena)),
      m_random(randomOf(emitter, sceneSeed))
{
}

std::uint64_t Emission::firstAlive(int frame) const
{
    return endFired(frame - m_life);
}

std::uint64_t Emission::endFired(int frame) const
{
    return shotsFiredBy(m_emitter, frame) * m_emitter.count;
}

std::uint64_t Emission::mostAlive(int frames) const
{
    const std::uint64_t shotsInALife = (m_life + m_emitter.interval - 1) / m_emitter.interval;
    return std::min(endFired(frames - 1), shotsInALife * m_emitter.count);
}

Flight Emission::flightOf(std::uint64_t serial, const Muzzle& muzzle) const
{
    const Emitter& emitter = m_emitter;
    const auto aim = muzzle.aim != muzzle.at ? muzzle.aim : std::nullopt;
    // Saved scenes depend on the order of these draws.
    Random random = m_random.branch(serial);
    Point offset{random.between(-0.5, 0.5) * emitter.area.x, random.between(-0.5, 0.5) * emitter.area.y};
    Flight flight{.size = random.within(emitter.size)};
    const double speed = random.within(emitter.speed);
    const double deviation = random.between(-0.5, 0.5) * emitter.spread;
    double direction =
        directionOf(emitter, aim ? degreesOf(*aim - muzzle.at - offset) : emitter.direction, serial, random);
    double pitch = 0;
    double pitchDeviation = 0;
    if (dimensionsOf(m_arena.world) == 3) {
        offset.z = random.between(-0.5, 0.5) * emitter.area.z;
        pitchDeviation = random.between(-0.5, 0.5) * emitter.spread;
        pitch = aim ? pitchOf(*aim - muzzle.at - offset) : emitter.pitch;
        if (emitter.pattern == Pattern::Scatter)
            pitch = pitchAt(random.between(0, 1));
    }

    const Point origin = muzzle.at + offset;
    if (emitter.toward && speed > 0) {
        direction = degreesOf(*emitter.toward - origin);
        pitch = pitchOf(*emitter.toward - origin);
        flight.longest = lengthOf(*emitter.toward - origin) / speed * framesPerSecond;
    }
    flight.start = {origin, heading(direction + deviation, pitch + pitchDeviation) * speed};
    return flight;
}

Geometry Emission::shapeOf(double size) const
{
    return geometryOf(stockShape(m_emitter.shape, size, dimensionsOf(m_arena.world)));
}

std::optional<Placement> Emission::placementIn(int frame, std::uint64_t serial, const Flight& flight,
                                               Travel travel) const
{
    const double width = m_emitter.shape == ShapeKind::Point ? 0 : flight.size;
    return placementAfter(flight.start, frame - birthOf(serial), flight.longest,
                          centered({}, diagonal(width, dimensionsOf(m_arena.world))), m_arena, travel);
}

int Emission::birthOf(std::uint64_t serial) const
{
    return m_emitter.start + static_cast<int>(serial / m_emitter.count) * m_emitter.interval;
}

} // namespace gridtune
