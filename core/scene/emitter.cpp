#include "core/scene/emitter.hpp"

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

} // namespace

Serials serialsAlive(const Emitter& emitter, int frame)
{
    const std::uint64_t expired = emitter.life ? shotsFiredBy(emitter, frame - *emitter.life) : 0;
    return {expired * emitter.count, shotsFiredBy(emitter, frame) * emitter.count};
}

std::uint64_t mostAlive(const Emitter& emitter, int frames)
{
    std::uint64_t shots = shotsFiredBy(emitter, frames - 1);
    if (emitter.life)
        shots = std::min<std::uint64_t>(shots, (*emitter.life + emitter.interval - 1) / emitter.interval);
    return shots * emitter.count;
}

std::optional<Geometry> emitted(const Emitter& emitter, std::uint64_t serial, int frame, Arena arena,
                                const Random& sceneRandom)
{
    // Saved scenes depend on the order of these draws.
    Random random = sceneRandom.branch(emitter.seed).branch(serial);
    const Point offset{random.between(-0.5, 0.5) * emitter.area.x,
                       random.between(-0.5, 0.5) * emitter.area.y};
    const Geometry shape = geometryOf(stockShape(emitter.shape, random.within(emitter.size)));
    const double speed = random.within(emitter.speed);
    const double deviation = random.between(-0.5, 0.5) * emitter.spread;
    double direction = directionOf(emitter, serial, random);

    const Point origin = emitter.at + offset;
    const int born = emitter.start + static_cast<int>(serial / emitter.count) * emitter.interval;
    double age = frame - born;
    if (emitter.toward && speed > 0) {
        direction = degreesOf(*emitter.toward - origin);
        age = std::min(age, lengthOf(*emitter.toward - origin) / speed * framesPerSecond);
    }

    arena.edge = emitter.edge.value_or(arena.edge);
    const Bounds extent = boundsOf(shape);
    const Motion now = advanced({origin, heading(direction + deviation) * speed}, age, extent, arena);
    if (age > 0 && hasLeft(now, extent, arena))
        return std::nullopt;
    return shifted(shape, now.at);
}

} // namespace gridtune
