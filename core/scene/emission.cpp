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

double directionOf(const Emitter& emitter, std::uint64_t serial, Random& random)
{
    const std::uint64_t shot = serial / emitter.count;
    const double roundTheRing = 360.0 * static_cast<double>(serial % emitter.count) / emitter.count;
    switch (emitter.pattern) {
    case Pattern::Stream:
    case Pattern::BulletMl:
        break;
    case Pattern::Ring:
        return emitter.direction + roundTheRing;
    case Pattern::Spiral:
        return emitter.direction + roundTheRing + emitter.spin * static_cast<double>(shot);
    case Pattern::Scatter:
        return random.between(0, 360);
    }
    return emitter.direction;
}

int longestLife(const Emitter& emitter, const Arena& arena)
{
    const int life = emitter.life.value_or(limits::frames);
    if (arena.edge != Edge::Remove || emitter.toward || emitter.speed.min == 0)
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

std::optional<Geometry> Emission::objectIn(int frame, std::uint64_t serial) const
{
    const Emitter& emitter = m_emitter;
    // Saved scenes depend on the order of these draws.
    Random random = m_random.branch(serial);
    const int dimensions = dimensionsOf(m_arena.world);
    Point offset{random.between(-0.5, 0.5) * emitter.area.x, random.between(-0.5, 0.5) * emitter.area.y};
    const Geometry shape = geometryOf(stockShape(emitter.shape, random.within(emitter.size), dimensions));
    const double speed = random.within(emitter.speed);
    const double deviation = random.between(-0.5, 0.5) * emitter.spread;
    double direction = directionOf(emitter, serial, random);
    double pitch = 0;
    double pitchDeviation = 0;
    if (dimensions == 3) {
        offset.z = random.between(-0.5, 0.5) * emitter.area.z;
        pitchDeviation = random.between(-0.5, 0.5) * emitter.spread;
        pitch = emitter.pattern == Pattern::Scatter ? pitchAt(random.between(0, 1)) : emitter.pitch;
    }

    const Point origin = emitter.at + offset;
    const int born = emitter.start + static_cast<int>(serial / emitter.count) * emitter.interval;
    double age = frame - born;
    if (emitter.toward && speed > 0) {
        direction = degreesOf(*emitter.toward - origin);
        pitch = pitchOf(*emitter.toward - origin);
        age = std::min(age, lengthOf(*emitter.toward - origin) / speed * framesPerSecond);
    }

    const Bounds extent = boundsOf(shape);
    const Point velocity = heading(direction + deviation, pitch + pitchDeviation) * speed;
    const Motion now = advanced({origin, velocity}, age, extent, m_arena);
    if (age > 0 && hasLeft(now, extent, m_arena))
        return std::nullopt;
    return translated(shape, now.at);
}

} // namespace gridtune
