#pragma once

#include "core/base/error.hpp"
#include "core/formats/tiled/map.hpp"

#include <functional>
#include <limits>
#include <variant>

namespace gridtune::tiled {

/// What a node may hold. XML and JSON name and nest these differently.
enum class Part { Tilesets, Layers, Data, Chunks, Objects, Tiles, TileOffset, Grid, Collision };

/// Encoded text, or the ids themselves.
using TileData = std::variant<std::string, std::vector<Gid>>;

/// An XML element or a JSON object in one of Tiled's files. The two formats give most values the same
/// names, so the readers are written once, over this. The file keeps the first error that its nodes meet,
/// and a value that caused one reads as absent or as zero.
class Node {
public:
    using Visit = std::function<void(const Node&)>;

    virtual ~Node() = default;

    /// The element's name, or the object's "type". A tile layer is a "tilelayer" in both formats.
    virtual std::string kind() const = 0;
    virtual std::optional<std::string> text(const char* key) const = 0;
    virtual std::optional<double> number(const char* key) const = 0;
    /// Whether a switch such as "infinite" is on, or a mark such as "ellipse" is there.
    virtual bool has(const char* key) const = 0;
    /// Those of "polygon" or "polyline".
    virtual std::vector<Point> points(const char* key) const = 0;
    /// Of a tile in a collection of images, as the file gives it. Zero if it does not.
    virtual Point imageSize() const = 0;
    /// Of a chunk or of a layer's data. Empty text if there is none.
    virtual TileData tileData() const = 0;
    /// Up to the file's first error.
    virtual void forEach(Part part, const Visit& visit) const = 0;
    /// `key` is that of the value at fault, or null for the node as a whole.
    virtual void reject(const char* key, std::string cause) const = 0;
    virtual bool hasFailed() const = 0;

    /// Within the limit on coordinates, and 0 if it is absent.
    double coordinate(const char* key) const;
    Point point(const char* xKey, const char* yKey) const { return {coordinate(xKey), coordinate(yKey)}; }
    std::optional<std::int64_t> whole(const char* key, std::int64_t min, std::int64_t max = mostInt) const;
    /// `min` after an error.
    std::int64_t requiredWhole(const char* key, std::int64_t min, std::int64_t max = mostInt) const;

    /// The result's value, or else an empty one and an error at `key`.
    template <class T>
    T take(const char* key, Result<T> result) const
    {
        if (result)
            return std::move(*result);
        reject(key, result.error().message());
        return {};
    }

    static constexpr std::int64_t mostInt = std::numeric_limits<int>::max();
};

/// Parses XML or JSON, and gives its root to `read`. `kind` is what the file must hold: "map", "tileset" or
/// "template". The error is the first that any node met.
Result<> readRoot(std::string_view text, std::string_view kind, const Node::Visit& read);

} // namespace gridtune::tiled
