#include "core/scene/layers.hpp"

#include <fmt/format.h>

namespace gridtune {

bool Layers::allCollide() const
{
    Layers open = *this;
    open.m_matrix = {};
    return collisions() == open.collisions();
}

std::vector<std::pair<Layer, Layer>> Layers::collisions() const
{
    std::vector<std::pair<Layer, Layer>> pairs;
    for (Layer a = 0; a < count(); ++a) {
        for (Layer b = a; b < count(); ++b) {
            if (collide(a, b))
                pairs.emplace_back(a, b);
        }
    }
    return pairs;
}

std::optional<Layer> Layers::indexOf(std::string_view name) const
{
    for (Layer layer = 0; layer < count(); ++layer) {
        if (m_layers[layer].name == name)
            return layer;
    }
    return std::nullopt;
}

void Layers::setKind(Layer layer, Kind kind, bool isOn)
{
    if (isOn)
        m_layers[layer].kind = kind;
    else if (m_layers[layer].kind == kind)
        m_layers[layer].kind = Kind::Ordinary;
}

Result<Layer> Layers::find(std::string_view name) const
{
    if (const auto layer = indexOf(name))
        return *layer;
    std::string known;
    for (const Entry& layer : m_layers)
        known += (known.empty() ? "" : ", ") + inQuotes(layer.name);
    return fail(fmt::format("there is no layer {}; the layers are {}", inQuotes(name), known));
}

Result<Layer> Layers::findOrAdd(std::string_view name)
{
    if (const auto layer = indexOf(name))
        return *layer;
    if (name.empty())
        return fail("a layer needs a name");
    if (count() == maxLayers)
        return fail(fmt::format("{} is over the limit of {} layers", inQuotes(name), maxLayers));
    m_layers.push_back({std::string(name)});
    return count() - 1;
}

Result<> Layers::rename(Layer layer, std::string name)
{
    if (name.empty())
        return fail("a layer needs a name");
    if (indexOf(name).value_or(layer) != layer)
        return fail(fmt::format("there is already a layer {}", inQuotes(name)));
    m_layers[layer].name = std::move(name);
    return {};
}

Layers Layers::without(Layer layer) const
{
    Layers rest;
    rest.m_layers = m_layers;
    rest.m_layers.erase(rest.m_layers.begin() + layer);
    const auto before = [&](Layer after) { return after < layer ? after : after + 1; };
    for (Layer a = 0; a < rest.count(); ++a) {
        for (Layer b = a; b < rest.count(); ++b)
            rest.m_matrix.set(a, b, m_matrix.collides(before(a), before(b)));
        rest.vanishLike(a, *this, before(a));
    }
    return rest;
}

void Layers::vanishLike(Layer layer, const Layers& other, Layer theirs)
{
    const std::uint32_t theirMask = other.vanishMask(theirs);
    std::uint32_t mask = theirMask == everyLayer ? everyLayer : 0;
    for (Layer partner = 0; partner < other.count(); ++partner) {
        if (const auto own = indexOf(other.name(partner)); own && (theirMask >> partner & 1U) != 0)
            mask |= 1U << *own;
    }
    setVanishMask(layer, mask);
}

void Layers::clearCollisions()
{
    for (Layer a = 0; a < count(); ++a) {
        for (Layer b = a; b < count(); ++b)
            m_matrix.set(a, b, false);
    }
}

Result<> Layers::addCollision(std::string_view a, std::string_view b)
{
    const auto first = find(a);
    const auto second = find(b);
    if (!first || !second)
        return fail(first ? second.error() : first.error());
    if (isQuery(*first) && isQuery(*second))
        return fail(
            fmt::format("{} cannot collide with {}, because objects in query layers never meet each other",
                        inQuotes(a), inQuotes(b)));
    m_matrix.set(*first, *second);
    return {};
}

} // namespace gridtune
