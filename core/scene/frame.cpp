#include "core/scene/frame.hpp"

#include <array>

namespace gridtune {
namespace {

/// The role of an active body of this layer.
Role roleIn(const Layers& layers, Layer layer)
{
    if (layers.isQuery(layer))
        return Role::QueryOnly;
    bool hasQueryLayer = false;
    bool meetsStoredLayer = false;
    for (Layer other = 0; other < layers.count(); ++other) {
        hasQueryLayer = hasQueryLayer || layers.isQuery(other);
        meetsStoredLayer = meetsStoredLayer || (!layers.isQuery(other) && layers.collide(layer, other));
    }
    return layers.isPassive(layer) || (hasQueryLayer && !meetsStoredLayer) ? Role::Passive : Role::Active;
}

} // namespace

void assignRoles(Frame& frame)
{
    std::array<Role, maxLayers> roles{};
    for (Layer layer = 0; layer < frame.layers.count(); ++layer)
        roles[layer] = roleIn(frame.layers, layer);
    if (std::ranges::all_of(roles, [](Role role) { return role == Role::Active; }))
        return;
    for (Body& body : frame.bodies) {
        if (body.role == Role::Active || roles[body.layer] == Role::QueryOnly)
            body.role = roles[body.layer];
    }
}

std::optional<BodyIndex> bodyOfObject(const Frame& frame, std::size_t object)
{
    const auto found = std::ranges::partition_point(frame.bodies, [&](const Body& body) {
        return body.origin == Origin::Recording || (body.origin == Origin::Object && body.source < object);
    });
    if (found == frame.bodies.end() || found->origin != Origin::Object || found->source != object)
        return std::nullopt;
    return static_cast<BodyIndex>(found - frame.bodies.begin());
}

} // namespace gridtune
