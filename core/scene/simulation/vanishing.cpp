#include "core/scene/simulation/vanishing.hpp"

#include "core/scene/contact.hpp"
#include "core/scene/simulation/box_index.hpp"

namespace gridtune {
namespace {

bool vanishesOn(const Layers& layers, Layer layer, Layer other)
{
    return (layers.vanishMask(layer) >> other & 1U) != 0;
}

/// The pairs of layers whose collisions make something vanish.
LayerMatrix fatalPairsOf(const Layers& layers)
{
    LayerMatrix matrix = LayerMatrix::none();
    for (const auto& [a, b] : layers.collisions())
        matrix.set(a, b, vanishesOn(layers, a, b) || vanishesOn(layers, b, a));
    return matrix;
}

} // namespace

Result<std::vector<BodyIdentity>> vanishingIn(const Frame& frame)
{
    const LayerMatrix matrix = fatalPairsOf(frame.layers);
    BoxIndex index(frame.dimensions(), matrix);
    for (Id i = 0; i < frame.bodies.size(); ++i) {
        if (const Body& body = frame.bodies[i]; matrix.maskOf(body.layer) != 0)
            index.insert(i, boundsOf(body), body.layer);
    }
    return index.findPairs().map([&](const std::vector<Pair>& pairs) {
        std::vector<BodyIdentity> keys;
        const auto addIfFatal = [&](const Body& body, const Body& other) {
            if (body.origin != Origin::Recording && vanishesOn(frame.layers, body.layer, other.layer))
                keys.push_back({body.origin, body.source, body.serial});
        };
        for (const Pair& pair : pairs) {
            const Body& a = frame.bodies[pair.a];
            const Body& b = frame.bodies[pair.b];
            if (frame.canPair(a, b) && touches(a, b, frame.numbers)) {
                addIfFatal(a, b);
                addIfFatal(b, a);
            }
        }
        std::ranges::sort(keys);
        keys.erase(std::ranges::unique(keys).begin(), keys.end());
        return keys;
    });
}

} // namespace gridtune
