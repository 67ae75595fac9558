#pragma once

#include <gridtune/geometry.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace gridtune {

/// The caller's own slot number for an object. Memory grows with the largest id, so keep them dense.
using Id = std::uint32_t;
using Layer = std::uint32_t;

inline constexpr Layer maxLayers = 32;
/// As the layer of a query: find objects whatever their layer.
inline constexpr Layer anyLayer = ~Layer{0};
inline constexpr int largestDepth = 16;
inline constexpr int largestCellLimit = 1'000'000;
inline constexpr Id largestMaxIds = Id{1} << 29;

/// Which layers collide. It is symmetric, and at first all do.
class LayerMatrix {
public:
    constexpr LayerMatrix() { m_rows.fill(~std::uint32_t{0}); }

    static constexpr LayerMatrix none()
    {
        LayerMatrix matrix;
        matrix.m_rows.fill(0);
        return matrix;
    }

    /// A layer that is not below `maxLayers` can hold no object, so setting it has no effect.
    constexpr LayerMatrix& set(Layer a, Layer b, bool collide = true)
    {
        if (a < maxLayers && b < maxLayers && collides(a, b) != collide) {
            m_rows[a] ^= 1U << b;
            if (a != b)
                m_rows[b] ^= 1U << a;
        }
        return *this;
    }

    constexpr bool collides(Layer a, Layer b) const { return b < maxLayers && (maskOf(a) >> b & 1U) != 0; }

    /// Bit n is set if `layer` collides with layer n.
    constexpr std::uint32_t maskOf(Layer layer) const
    {
        if (layer == anyLayer)
            return ~std::uint32_t{0};
        return layer < maxLayers ? m_rows[layer] : 0;
    }

    constexpr bool operator==(const LayerMatrix&) const = default;

private:
    std::array<std::uint32_t, maxLayers> m_rows{};
};

/// A cell splits while `count > cellLimit && depth < maxDepth`. The root has depth 0.
template <int Dim, class Scalar>
struct Settings {
    /// The root is the square or cube at `world.min` with the world's longest side. An object
    /// outside it belongs to the nearest cells on the border. Left empty, the root follows the objects.
    Box<Dim, Scalar> world{};
    int maxDepth = 10;   ///< 0 to `largestDepth`.
    int cellLimit = 128; ///< 1 to `largestCellLimit`.
    LayerMatrix layers{};

    // These bound the memory that a stray id or a pile of objects can take.
    Id maxIds = Id{1} << 24;           ///< Ids lie below this. At most `largestMaxIds`.
    std::size_t maxPairs = 50'000'000; ///< Also bounds the hits of `queryAll`.
    std::size_t maxCells = 4'000'000;
    std::size_t maxEntries = 100'000'000;

    constexpr bool operator==(const Settings&) const = default;
};

} // namespace gridtune
