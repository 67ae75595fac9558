#include "core/formats/tiled/json_node.hpp"

#include "core/base/limits.hpp"
#include "core/formats/json/json_reader.hpp"
#include "core/formats/text/field.hpp"

namespace gridtune::tiled {
namespace {

constexpr auto listLimits = std::to_array<JsonListLimit>(
    {{.key = "data", .most = limits::mapTiles, .what = "tiles in a map", .holdsNumbers = true}});

class JsonNode final : public Node {
public:
    JsonNode(const JsonDocument& document, JsonValue value, std::optional<double> id = {})
        : m_document(document), m_value(std::move(value)), m_id(id)
    {
    }

    std::string kind() const override { return m_value["type"].text(); }

    std::optional<std::string> text(const char* key) const override
    {
        const JsonValue member = m_value[key];
        return member ? std::optional(member.text()) : std::nullopt;
    }

    std::optional<double> number(const char* key) const override
    {
        if (m_id && std::string_view(key) == "id")
            return m_id;
        const JsonValue member = m_value[key];
        return member ? std::optional(member.number()) : std::nullopt;
    }

    bool has(const char* key) const override
    {
        const JsonValue member = m_value[key];
        return member.isList() || member.isObject() || member.flag();
    }

    std::vector<Point> points(const char* key) const override
    {
        std::vector<Point> points;
        for (const JsonValue& point : m_value[key].items())
            points.push_back({point.required("x").number(), point.required("y").number()});
        return points;
    }

    Point imageSize() const override { return point("imagewidth", "imageheight"); }

    TileData tileData() const override
    {
        const JsonValue data = m_value["data"];
        return data.isText() || !data ? TileData(data.text()) : TileData(data.unsignedItems());
    }

    void forEach(Part part, const Visit& visit) const override
    {
        switch (part) {
        case Part::Tilesets:
            visitOne("tileset", visit); // A template's.
            visitList("tilesets", visit);
            break;
        case Part::Objects:
            visitOne("object", visit); // Likewise.
            visitList("objects", visit);
            break;
        case Part::Layers:
            visitList("layers", visit);
            break;
        case Part::Data:
            visit(*this);
            break;
        case Part::Chunks:
            visitList("chunks", visit);
            break;
        case Part::Tiles:
            if (m_value["tiles"].isObject())
                visitTilesById(visit);
            else
                visitList("tiles", visit);
            break;
        case Part::TileOffset:
            visitOne("tileoffset", visit);
            break;
        case Part::Grid:
            visitOne("grid", visit);
            break;
        case Part::Collision:
            visitOne("objectgroup", visit);
            break;
        }
    }

    void reject(const char* key, std::string cause) const override
    {
        (key ? m_value[key] : m_value).reject(std::move(cause));
    }

    bool hasFailed() const override { return m_document.error().has_value(); }

private:
    void visitOne(const char* key, const Visit& visit) const
    {
        if (const JsonValue member = m_value[key]; member && !hasFailed())
            visit(JsonNode(m_document, member));
    }

    void visitList(const char* key, const Visit& visit) const
    {
        for (const JsonValue& item : m_value[key].items()) {
            if (!hasFailed())
                visit(JsonNode(m_document, item));
        }
    }

    /// Before Tiled 1.2, "tiles" was an object with each tile's id as its key.
    void visitTilesById(const Visit& visit) const
    {
        const JsonValue tiles = m_value["tiles"];
        for (const auto& [key, source] : tiles.unknownMembers()) {
            const double id = tiles.take(parseAmount(key));
            if (!hasFailed())
                visit(JsonNode(m_document, tiles[key.c_str()], id));
        }
    }

    const JsonDocument& m_document;
    JsonValue m_value;
    std::optional<double> m_id; ///< If the object is listed under it.
};

} // namespace

Result<> readJsonRoot(std::string_view text, const Node::Visit& read)
{
    JsonDocument document(text, listLimits);
    if (!document.error())
        read(JsonNode(document, document.root()));
    return document.error() ? fail(*document.error()) : Result<>();
}

} // namespace gridtune::tiled
