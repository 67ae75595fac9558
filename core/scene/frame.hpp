#pragma once

#include "core/scene/layers.hpp"
#include "core/scene/numbers.hpp"
#include "core/scene/query.hpp"

namespace gridtune {

enum class Origin : std::uint8_t { Recording, Object, Emitter };

/// What a body does in the broadphase. Two bodies are a pair if their layers collide, one of them is stored,
/// and the other queries.
enum class Role : std::uint8_t {
    Active,   ///< It is stored, and queries with its own shape.
    Passive,  ///< It is stored, and never queries.
    QueryOnly ///< It queries with its own shape, and is not stored.
};

/// An object as it is in one frame.
struct Body {
    Geometry geometry;
    /// Its id in a grid: unique in the frame, and the same in the next.
    Id slot = 0;
    Layer layer = 0;
    Origin origin = Origin::Object;
    Role role = Role::Active;
    std::uint32_t source = 0; ///< The index of its object or emitter in the scene.
    std::uint64_t serial = 0; ///< Among the objects of its emitter.
    /// Of a swept body: how far it has come in a straight line since the frame before, to end at `geometry`.
    Point travel{};

    bool isStored() const { return role != Role::QueryOnly; }
    bool queries() const { return role != Role::Passive; }
    bool isSwept() const { return travel != Point{}; }
};

/// Its box in a broadphase, which for a swept body is the box around its path.
inline Bounds boundsOf(const Body& body)
{
    const Bounds now = boundsOf(body.geometry);
    return body.isSwept() ? united(now, translated(now, body.travel * -1.0)) : now;
}

/// All that a target or the reference needs to know of one moment.
struct Frame {
    int index = 0;
    double number = 0; ///< A recording's own frame number, and otherwise `index`.
    Bounds world;
    Layers layers;
    std::vector<Body> bodies; ///< Recorded ones, then the scene's objects in order, then emitted ones.
    Numbers numbers = Numbers::Float; ///< If they are fixed, the bodies are rounded to them.
    std::vector<Query> queries{};     ///< Apart from those that bodies make with their own shapes.

    int dimensions() const { return dimensionsOf(world); }
    /// Bit n is set if a query of this layer finds the bodies of layer n.
    std::uint32_t layersFoundBy(Layer layer) const { return layers.matrix().maskOf(layer); }
    /// Whether the query may find the body, wherever the two are.
    bool canFind(const Query& query, BodyIndex body) const
    {
        return bodies[body].isStored() && query.owner != body &&
               (layersFoundBy(query.layer) >> bodies[body].layer & 1U) != 0;
    }
    /// Whether the two would be a pair if they touched.
    bool canPair(const Body& a, const Body& b) const
    {
        return layers.collide(a.layer, b.layer) &&
               ((a.isStored() && b.queries()) || (b.isStored() && a.queries()));
    }
};

/// Decides who queries. A body of a query layer is query-only. One that was active becomes passive if its
/// layer is passive, or if the frame has a query layer and its own layer collides with no stored one.
void assignRoles(Frame& frame);

/// The body of the scene's object with this index, if that is in the frame.
std::optional<BodyIndex> bodyOfObject(const Frame& frame, std::size_t object);

/// With `a < b`.
struct BodyPair {
    BodyIndex a = 0;
    BodyIndex b = 0;

    static BodyPair of(BodyIndex one, BodyIndex other)
    {
        return {std::min(one, other), std::max(one, other)};
    }
    auto operator<=>(const BodyPair&) const = default;
};

} // namespace gridtune
