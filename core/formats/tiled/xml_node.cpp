#include "core/formats/tiled/xml_node.hpp"

#include "core/base/limits.hpp"
#include "core/base/names.hpp"
#include "core/formats/text/field.hpp"
#include "core/formats/xml/xml_document.hpp"
#include "core/formats/xml/xml_text.hpp"

#include <fmt/format.h>

namespace gridtune::tiled {
namespace {

/// Layers have elements of several names, so every child is visited as one.
constexpr Names<Part, 9> elementNames{
    {"tileset", "", "data", "chunk", "object", "tile", "tileoffset", "grid", "objectgroup"}};

struct XmlFile {
    std::string_view text;
    std::optional<Error> error{};
};

/// From "x,y".
Result<Point> parsePair(std::string_view text)
{
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos || comma != text.rfind(','))
        return fail(inQuotes(text) + " is not a point such as 4,-2.5");
    return parseNumber(text.substr(0, comma)).and_then([&](double x) {
        return parseNumber(text.substr(comma + 1)).map([&](double y) { return Point{x, y}; });
    });
}

class XmlNode final : public Node {
public:
    XmlNode(XmlFile& file, pugi::xml_node element) : m_file(file), m_element(element) {}

    std::string kind() const override
    {
        const std::string name = m_element.name();
        return name == "layer" ? "tilelayer" : name;
    }

    std::optional<std::string> text(const char* key) const override
    {
        const pugi::xml_attribute attribute = m_element.attribute(key);
        return attribute ? std::optional(attribute.value()) : std::nullopt;
    }

    std::optional<double> number(const char* key) const override
    {
        const pugi::xml_attribute attribute = m_element.attribute(key);
        return attribute ? std::optional(take(key, parseAmount(attribute.value()))) : std::nullopt;
    }

    bool has(const char* key) const override
    {
        return !m_element.child(key).empty() || m_element.attribute(key).as_bool();
    }

    std::vector<Point> points(const char* key) const override
    {
        const std::string_view list = m_element.child(key).attribute("points").value();
        std::vector<Point> points;
        // The caller refuses a list that is over the limit, so the rest need not be read.
        for (std::size_t start = list.find_first_not_of(xmlSpaces);
             start < list.size() && points.size() <= limits::shapePoints;) {
            const std::size_t end = list.find_first_of(xmlSpaces, start);
            points.push_back(take(key, parsePair(list.substr(start, end - start))));
            start = list.find_first_not_of(xmlSpaces, end);
        }
        return points;
    }

    Point imageSize() const override
    {
        return XmlNode(m_file, m_element.child("image")).point("width", "height");
    }

    TileData tileData() const override
    {
        if (m_element.child("tile").empty()) {
            std::string encoded;
            for (const pugi::xml_node piece : m_element.children())
                encoded += piece.value();
            return encoded;
        }
        std::vector<Gid> gids;
        forEach(Part::Tiles, [&](const Node& tile) {
            gids.push_back(
                static_cast<Gid>(tile.whole("gid", 0, std::numeric_limits<Gid>::max()).value_or(0)));
        });
        return gids;
    }

    void forEach(Part part, const Visit& visit) const override
    {
        const std::string_view name = elementNames.of(part);
        for (pugi::xml_node child = m_element.first_child(); !child.empty() && !hasFailed();
             child = child.next_sibling()) {
            if (child.type() == pugi::node_element && (name.empty() || name == child.name()))
                visit(XmlNode(m_file, child));
        }
    }

    void reject(const char* key, std::string cause) const override
    {
        if (!hasFailed())
            m_file.error = Error{std::move(cause), key ? fmt::format("{} of {}", key, tag()) : tag(),
                                 lineAt(m_file.text, m_element.offset_debug())};
    }

    bool hasFailed() const override { return m_file.error.has_value(); }

private:
    /// With what tells it from its siblings, since a whole file may be on one line.
    std::string tag() const
    {
        const std::string quoted = inQuotes(m_element.name());
        const std::string name = quoted.substr(1, quoted.size() - 2);
        for (const char* key : {"name", "id"}) {
            if (const std::string_view value = m_element.attribute(key).value(); !value.empty())
                return fmt::format("<{} {}={}>", name, key, inQuotes(value));
        }
        return fmt::format("<{}>", name);
    }

    XmlFile& m_file;
    pugi::xml_node m_element;
};

} // namespace

Result<> readXmlRoot(std::string_view text, const Node::Visit& read)
{
    pugi::xml_document document;
    if (auto loaded = loadXml(document, text); !loaded)
        return loaded;
    XmlFile file{text};
    read(XmlNode(file, document.document_element()));
    return file.error ? fail(*file.error) : Result<>();
}

} // namespace gridtune::tiled
