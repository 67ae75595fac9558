#pragma once

#include "core/base/error.hpp"
#include "core/scene/unknown_keys.hpp"

#include <gridtune/settings.hpp>

#include <optional>

namespace gridtune {

inline constexpr std::string_view defaultLayerName = "default";
/// A mask of layers that takes in those that are added later too.
inline constexpr std::uint32_t everyLayer = ~std::uint32_t{0};

/// A scene's layers, and which of them collide. A new layer collides with all.
class Layers {
public:
    Layer count() const { return static_cast<Layer>(m_layers.size()); }
    const std::string& name(Layer layer) const { return m_layers[layer].name; }
    /// Objects in a query layer are not stored. They only query.
    bool isQuery(Layer layer) const { return m_layers[layer].kind == Kind::Query; }
    /// Objects in a passive layer are stored, and never query.
    bool isPassive(Layer layer) const { return m_layers[layer].kind == Kind::Passive; }
    /// Objects in a swept layer collide along the straight path from their place in the frame before.
    bool isSwept(Layer layer) const { return m_layers[layer].isSwept; }
    /// Bit n is set if an object of this layer is gone in the frame after it collides with one of layer n.
    std::uint32_t vanishMask(Layer layer) const { return m_layers[layer].vanishMask; }
    bool vanishes(Layer layer) const { return vanishMask(layer) != 0; }
    /// Never for two query layers.
    bool collide(Layer a, Layer b) const { return m_matrix.collides(a, b) && !(isQuery(a) && isQuery(b)); }
    /// Whether every pair that can collide does.
    bool allCollide() const;
    /// The pairs that collide, each once.
    std::vector<std::pair<Layer, Layer>> collisions() const;
    const LayerMatrix& matrix() const { return m_matrix; }
    const UnknownKeys& unknownKeys(Layer layer) const { return m_layers[layer].unknownKeys; }

    /// The error lists the layers that there are.
    Result<Layer> find(std::string_view name) const;
    Result<Layer> findOrAdd(std::string_view name);
    Result<> rename(Layer layer, std::string name);
    /// The layers after it move down by one.
    Layers without(Layer layer) const;
    /// No layer is both a query layer and passive, so turning on one of these turns off the other.
    void setQuery(Layer layer, bool query) { setKind(layer, Kind::Query, query); }
    void setPassive(Layer layer, bool passive) { setKind(layer, Kind::Passive, passive); }
    void setSwept(Layer layer, bool swept) { m_layers[layer].isSwept = swept; }
    void setVanishMask(Layer layer, std::uint32_t mask) { m_layers[layer].vanishMask = mask; }
    /// Has `layer` vanish on what `theirs` does in `other`, with layers matched by name.
    void vanishLike(Layer layer, const Layers& other, Layer theirs);
    void setUnknownKeys(Layer layer, UnknownKeys keys) { m_layers[layer].unknownKeys = std::move(keys); }
    void setCollide(Layer a, Layer b, bool collide) { m_matrix.set(a, b, collide); }
    void clearCollisions();
    /// Refuses an unknown name, and two query layers.
    Result<> addCollision(std::string_view a, std::string_view b);

    bool operator==(const Layers&) const = default;

private:
    enum class Kind { Ordinary, Passive, Query };

    struct Entry {
        std::string name;
        Kind kind = Kind::Ordinary;
        bool isSwept = false;
        std::uint32_t vanishMask = 0;
        UnknownKeys unknownKeys{};

        bool operator==(const Entry&) const = default;
    };

    std::optional<Layer> indexOf(std::string_view name) const;
    void setKind(Layer layer, Kind kind, bool isOn);

    std::vector<Entry> m_layers;
    LayerMatrix m_matrix;
};

} // namespace gridtune
