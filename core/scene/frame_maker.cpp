#include "core/scene/frame_maker.hpp"

#include "core/base/large_pages.hpp"
#include "core/base/limits.hpp"
#include "core/base/prefetch.hpp"
#include "core/scene/playback.hpp"
#include "core/scene/recorded_travel.hpp"

#include <gridtune/fixed.hpp>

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

/// Most of a crowd is balls that are far from any edge. For them, this does the work of `placementOf`
/// without the copies that take most of their time. Returns whether the object is one of them.
bool addFreeBall(std::vector<Body>& bodies, const Object& object, const Geometry& shape, const Bounds& world,
                 int frame)
{
    const auto* ball = std::get_if<Ball>(&shape);
    const int age = frame - object.start;
    if (!ball || age < 0 || object.life || !std::holds_alternative<std::monostate>(object.guidance))
        return false;
    const auto x = freelyMoved<0>(object, *ball, world, age);
    const auto y = freelyMoved<1>(object, *ball, world, age);
    const auto z = freelyMoved<2>(object, *ball, world, age);
    if (!x || !y || !z)
        return false;
    bodies.emplace_back(Ball{{*x, *y, *z}, ball->radius});
    return true;
}

class FrameMaker {
public:
    FrameMaker(const PreparedScene& prepared, const PlayState& state, int index, Sweeping sweeping)
        : m_prepared(prepared),
          m_scene(*prepared.scene),
          m_state(state),
          m_frame{index, static_cast<double>(index), m_scene.world, m_scene.layers, {}, m_scene.numbers},
          m_sweptLayers(sweeping == Sweeping::All ? everyLayer : 0)
    {
        for (Layer layer = 0; layer < m_scene.layers.count(); ++layer)
            m_sweptLayers |= m_scene.layers.isSwept(layer) ? 1U << layer : 0;
    }

    Result<Frame> make()
    {
        if (m_scene.recording)
            addRecorded(*m_scene.recording);
        addObjects();
        addEmitted();
        if (isOverfull())
            return fail(overLimit(limits::objects, "objects in one frame"), placeOf(m_frame));
        return roundBodies().map([&] {
            assignRoles(m_frame);
            return std::move(m_frame);
        });
    }

private:
    bool isOverfull() const { return m_frame.bodies.size() > limits::objects; }

    template <class Item>
    Travel travelOf(const Item& item) const
    {
        return item.swept || (m_sweptLayers >> item.layer & 1U) != 0 ? Travel::Wanted : Travel::Ignored;
    }

    void addRecorded(const RecordingLink& recording)
    {
        const FrameSource& source = *recording.source;
        std::vector<Layer> layers;
        layers.reserve(recording.layers.size());
        for (const std::string& name : recording.layers)
            layers.push_back(m_scene.layers.find(name).value());
        m_frame.number = source.numberOf(m_frame.index);
        m_frame.bodies = source.bodiesIn(m_frame.index);
        for (Body& body : m_frame.bodies)
            body.layer = layers[body.layer];
        if (m_sweptLayers != 0)
            addRecordedTravel(m_frame, source, m_sweptLayers);
        m_frame.queries = source.queriesIn(m_frame.index);
        for (Query& query : m_frame.queries) {
            query.layer = layers[query.layer];
            if (m_frame.numbers == Numbers::Fixed)
                query = roundedToFixed(std::move(query));
        }
    }

    void addObjects()
    {
        const std::vector<Geometry>& shapes = m_prepared.shapes;
        std::vector<Body>& bodies = m_frame.bodies;
        reserveForFrame(bodies, bodies.size() + shapes.size() + m_state.slotPool.inUse());
        for (std::uint32_t i = 0; i < shapes.size(); ++i) {
            // Each object has a block of memory to itself, so the processor cannot guess where the next is.
            constexpr std::size_t ahead = 8;
            prefetch(*m_scene.objects[std::min(i + ahead, shapes.size() - 1)]);
            const Object& object = *m_scene.objects[i];
            const Travel travel = travelOf(object);
            const bool isPlain = travel == Travel::Ignored && !m_scene.layers.vanishes(object.layer);
            if (!isPlain || !addFreeBall(bodies, object, shapes[i], m_scene.world, m_frame.index)) {
                const auto placement = placementOf(m_prepared, m_state, i, m_frame.index, travel);
                if (!placement)
                    continue;
                bodies.emplace_back(translated(shapes[i], placement->at)).travel = placement->travel;
            }
            Body& body = bodies.back();
            body.slot = m_prepared.firstObjectSlot + i;
            body.layer = object.layer;
            body.source = i;
        }
    }

    /// Simulated objects take the last slots, as nobody knows beforehand how many they need. Where there
    /// are both, BulletML's bullets have the even ones of those, and the others the odd ones.
    void addEmitted()
    {
        const auto& emitters = m_scene.emitters;
        Id firstSlot = m_prepared.firstObjectSlot + static_cast<Id>(m_prepared.shapes.size());
        for (std::uint32_t i = 0; i < emitters.size(); ++i) {
            if (!isSimulated(emitters[i], m_scene.layers))
                firstSlot += addByFormula(i, firstSlot);
        }
        const Id stride = m_state.barrage && !m_state.emitters.empty() ? 2 : 1;
        for (std::uint32_t i = 0; i < m_state.emitters.size(); ++i)
            addSimulated(i, firstSlot + stride - 1, stride);
        std::size_t indexOnStage = 0;
        for (std::uint32_t i = 0; i < emitters.size(); ++i) {
            if (emitters[i].pattern == Pattern::BulletMl)
                addBullets(i, m_state.barrage->bulletsOf(indexOnStage++), firstSlot, stride);
        }
    }

    void add(std::uint32_t emitter, std::uint64_t serial, Id slot, const Geometry& shape,
             const Placement& placement)
    {
        const Emitter& own = m_scene.emitters[emitter];
        m_frame.bodies.push_back({translated(shape, placement.at), slot, own.layer, Origin::Emitter,
                                  Role::Active, emitter, serial,
                                  travelOf(own) == Travel::Wanted ? placement.travel : Point{}});
    }

    /// Returns the number of slots that the emitter takes.
    Id addByFormula(std::uint32_t index, Id firstSlot)
    {
        const Emitter& emitter = m_scene.emitters[index];
        const Emission emission(emitter, m_scene.arena(), m_scene.seed);
        const std::uint64_t slots = emission.mostAlive(m_prepared.frameCount);
        const std::uint64_t end = emission.endFired(m_frame.index);
        for (auto serial = emission.firstAlive(m_frame.index); serial < end && !isOverfull(); ++serial) {
            const Flight flight = emission.flightOf(serial, {emitter.at});
            if (const auto placement = emission.placementIn(m_frame.index, serial, flight, travelOf(emitter)))
                add(index, serial, static_cast<Id>(firstSlot + serial % slots), emission.shapeOf(flight.size),
                    *placement);
        }
        return static_cast<Id>(slots);
    }

    void addSimulated(std::uint32_t index, Id firstSlot, Id stride)
    {
        const Emitter& emitter = m_scene.emitters[index];
        const Emission emission(emitter, m_scene.arena(), m_scene.seed);
        for (const auto& [serial, slot, flight] : m_state.emitters[index].shots)
            add(index, serial, firstSlot + slot * stride, emission.shapeOf(flight.size),
                emission.placementIn(m_frame.index, serial, flight, travelOf(emitter)).value());
        for (const EmittedChaser& chaser : m_state.emitters[index].chasers)
            add(index, chaser.serial, firstSlot + chaser.slot * stride, emission.shapeOf(chaser.size),
                chaser.placement);
    }

    void addBullets(std::uint32_t index, const std::vector<bulletml::Bullet>& bullets, Id firstSlot,
                    Id stride)
    {
        const Emitter& emitter = m_scene.emitters[index];
        const Random random = randomOf(emitter, m_scene.seed);
        for (const bulletml::Bullet& bullet : bullets) {
            const Shape shape = stockShape(emitter.shape, random.branch(bullet.serial).within(emitter.size));
            add(index, bullet.serial, firstSlot + bullet.slot * stride, geometryOf(shape),
                {bullet.actor.at, bullet.travel});
        }
    }

    Result<> roundBodies()
    {
        if (m_frame.numbers != Numbers::Fixed)
            return {};
        const Bounds range = grown({}, static_cast<double>(fixedLimit));
        for (Body& body : m_frame.bodies) {
            if (united(range, boundsOf(body)) != range)
                return fail(inQuotes(nameOf(m_scene, body)) +
                                " reaches beyond 1e13, the limit of fixed numbers",
                            placeOf(m_frame));
            if (body.isSwept()) {
                const Point at = anchorOf(body.geometry);
                body.travel = roundedToFixed(at) - roundedToFixed(at - body.travel);
            }
            body.geometry = roundedToFixed(body.geometry);
        }
        return {};
    }

    const PreparedScene& m_prepared;
    const Scene& m_scene;
    const PlayState& m_state;
    Frame m_frame;
    std::uint32_t m_sweptLayers;
};

} // namespace

Result<Frame> makeFrame(const PreparedScene& prepared, const PlayState& state, int index, Sweeping sweeping)
{
    return FrameMaker(prepared, state, index, sweeping).make();
}

} // namespace gridtune
