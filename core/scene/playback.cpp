#include "core/scene/playback.hpp"

#include "core/base/large_pages.hpp"
#include "core/base/limits.hpp"
#include "core/base/prefetch.hpp"
#include "core/scene/bulletml/replay.hpp"
#include "core/scene/emission.hpp"
#include "core/scene/object_motion.hpp"

#include <gridtune/fixed.hpp>

#include <fmt/format.h>

namespace gridtune {
namespace {

/// The coordinate that `advanced` gives, if the ball is inside the world before and after, and so meets no
/// edge.
template <int Axis>
std::optional<double> freelyMoved(const Object& object, const Ball& ball, const Bounds& world, int age)
{
    const double start = object.at[Axis];
    const double travel = object.velocity[Axis] * age / framesPerSecond;
    if (object.velocity[Axis] == 0)
        return ball.center[Axis] + start;
    const double end = start + travel;
    const bool isInside = std::min(start, end) > world.min[Axis] + ball.radius &&
                          std::max(start, end) < world.max[Axis] - ball.radius;
    return isInside ? std::optional(ball.center[Axis] + end) : std::nullopt;
}

/// Most of a crowd is balls that are far from any edge. For them, this does the work of `placedIn`
/// without the copies that take most of their time. Returns whether the object is one of them.
bool addFreeBall(std::vector<Body>& bodies, const Object& object, const Geometry& shape, const Bounds& world,
                 int frame)
{
    const auto* ball = std::get_if<Ball>(&shape);
    const int age = frame - object.start;
    if (!ball || age < 0 || object.life || object.swept)
        return false;
    const auto x = freelyMoved<0>(object, *ball, world, age);
    const auto y = freelyMoved<1>(object, *ball, world, age);
    const auto z = freelyMoved<2>(object, *ball, world, age);
    if (!x || !y || !z)
        return false;
    bodies.emplace_back(Ball{{*x, *y, *z}, ball->radius});
    return true;
}

Geometry shapeOf(const Object& object, Numbers numbers)
{
    return numbers == Numbers::Fixed ? geometryOf(roundedToFixed(object.shape)) : geometryOf(object.shape);
}

tl::unexpected<Error> tooManyObjects(const Frame& frame)
{
    return fail(overLimit(limits::objects, "objects in one frame"), placeOf(frame));
}

} // namespace

Playback::Playback(SceneSnapshot scene) : Playback(std::move(scene), nullptr) {}

Playback::Playback(SceneSnapshot scene, const Playback& previous) : Playback(std::move(scene), &previous) {}

Playback::Playback(SceneSnapshot scene, const Playback* previous)
    : m_scene(std::move(scene)),
      m_frameCount(m_scene->frameCount()),
      m_firstObjectSlot(m_scene->recording ? m_scene->recording->source->slotCount() : 0)
{
    const auto& objects = m_scene->objects;
    const std::size_t known =
        previous && previous->scene().numbers == m_scene->numbers ? previous->m_shapes.size() : 0;
    reserveForFrame(m_shapes, objects.size());
    for (std::size_t i = 0; i < objects.size(); ++i) {
        const bool isSame = i < known && previous->scene().objects[i] == objects[i];
        m_shapes.push_back(isSame ? previous->m_shapes[i] : shapeOf(*objects[i], m_scene->numbers));
    }
    bulletml::Stage stage(*m_scene);
    if (previous && previous->m_replay && previous->m_replay->stage() == stage)
        m_replay = previous->m_replay;
    else if (!stage.emitters.empty())
        m_replay = std::make_shared<bulletml::Replay>(std::move(stage));
}

Result<Frame> Playback::frame(int index, const std::stop_token& stop) const
{
    Frame frame{index, static_cast<double>(index), m_scene->world, m_scene->layers, {}, m_scene->numbers};
    if (m_scene->recording)
        addRecorded(frame);
    addObjects(frame);
    if (frame.bodies.size() > limits::objects)
        return tooManyObjects(frame);
    return addEmitted(frame, stop).and_then([&] { return roundBodies(frame); }).map([&] {
        assignRoles(frame);
        return std::move(frame);
    });
}

void Playback::addRecorded(Frame& frame) const
{
    const FrameSource& source = *m_scene->recording->source;
    std::vector<Layer> layers;
    for (const std::string& name : m_scene->recording->layers)
        layers.push_back(m_scene->layers.find(name).value());
    frame.number = source.numberOf(frame.index);
    frame.bodies = source.bodiesIn(frame.index);
    for (Body& body : frame.bodies)
        body.layer = layers[body.layer];
    frame.queries = source.queriesIn(frame.index);
    for (Query& query : frame.queries) {
        query.layer = layers[query.layer];
        if (frame.numbers == Numbers::Fixed)
            query = roundedToFixed(std::move(query));
    }
}

void Playback::addObjects(Frame& frame) const
{
    const Arena arena = m_scene->arena();
    reserveForFrame(frame.bodies, frame.bodies.size() + m_shapes.size());
    for (std::uint32_t i = 0; i < m_shapes.size(); ++i) {
        // Each object has a block of memory to itself, so the processor cannot guess where the next is.
        constexpr std::size_t ahead = 8;
        prefetch(*m_scene->objects[std::min(i + ahead, m_shapes.size() - 1)]);
        const Object& object = *m_scene->objects[i];
        if (!addFreeBall(frame.bodies, object, m_shapes[i], arena.world, frame.index)) {
            auto placed = placedIn(object, m_shapes[i], arena, frame.index);
            if (!placed)
                continue;
            frame.bodies.emplace_back(std::move(*placed));
        }
        Body& body = frame.bodies.back();
        body.slot = m_firstObjectSlot + i;
        body.layer = object.layer;
        body.source = i;
    }
}

Result<> Playback::addEmitted(Frame& frame, const std::stop_token& stop) const
{
    std::uint64_t firstSlot = m_firstObjectSlot + m_shapes.size();
    for (std::uint32_t i = 0; i < m_scene->emitters.size(); ++i) {
        const Emitter& emitter = m_scene->emitters[i];
        if (emitter.pattern == Pattern::BulletMl)
            continue;
        const Emission emission(emitter, m_scene->arena(), m_scene->seed);
        const std::uint64_t slots = emission.mostAlive(m_frameCount);
        const std::uint64_t end = emission.endFired(frame.index);
        for (std::uint64_t serial = emission.firstAlive(frame.index); serial < end; ++serial) {
            auto geometry = emission.objectIn(frame.index, serial);
            if (!geometry)
                continue;
            if (frame.bodies.size() == limits::objects)
                return tooManyObjects(frame);
            const auto slot = static_cast<Id>(firstSlot + serial % slots);
            frame.bodies.push_back(
                {std::move(*geometry), slot, emitter.layer, Origin::Emitter, Role::Active, i, serial});
        }
        firstSlot += slots;
    }
    if (!m_replay)
        return {};
    // Bullets take the last slots, as nobody knows beforehand how many they need.
    const auto add = [&](const bulletml::Barrage& barrage) {
        return addBullets(frame, barrage, static_cast<Id>(firstSlot));
    };
    return m_replay->visitFrame(frame.index, add, stop);
}

Result<> Playback::addBullets(Frame& frame, const bulletml::Barrage& barrage, Id firstSlot) const
{
    std::size_t indexOnStage = 0;
    for (std::uint32_t i = 0; i < m_scene->emitters.size(); ++i) {
        const Emitter& emitter = m_scene->emitters[i];
        if (emitter.pattern != Pattern::BulletMl)
            continue;
        const std::vector<bulletml::Bullet>& bullets = barrage.bulletsOf(indexOnStage++);
        if (frame.bodies.size() + bullets.size() > limits::objects)
            return tooManyObjects(frame);
        const Random random = randomOf(emitter, m_scene->seed);
        for (const bulletml::Bullet& bullet : bullets) {
            const Shape shape = stockShape(emitter.shape, random.branch(bullet.serial).within(emitter.size));
            frame.bodies.push_back({geometryOf(shape, bullet.actor.at), firstSlot + bullet.slot,
                                    emitter.layer, Origin::Emitter, Role::Active, i, bullet.serial});
        }
    }
    return {};
}

Result<> Playback::roundBodies(Frame& frame) const
{
    if (frame.numbers != Numbers::Fixed)
        return {};
    const Bounds range = grown({}, static_cast<double>(fixedLimit));
    for (Body& body : frame.bodies) {
        if (united(range, boundsOf(body.geometry)) != range)
            return fail(inQuotes(nameOf(*m_scene, body)) + " reaches beyond 1e13, the limit of fixed numbers",
                        placeOf(frame));
        body.geometry = roundedToFixed(body.geometry);
    }
    return {};
}

std::string nameOf(const Scene& scene, const Body& body)
{
    if (body.origin == Origin::Recording)
        return scene.recording->source->nameOf(body.slot);
    if (body.origin == Origin::Emitter)
        return fmt::format("{}.{}", scene.emitters[body.source].id.text, body.serial);
    return scene.objects[body.source]->id.text;
}

std::string placeOf(const Frame& frame)
{
    return fmt::format("frame {}", frame.number);
}

} // namespace gridtune
