#include "core/formats/bulletml/xml.hpp"

#include "core/base/limits.hpp"
#include "core/formats/text/field.hpp"
#include "core/formats/xml/xml_document.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gridtune::bulletml {
namespace {

/// Turns pugixml's offsets into lines, without counting from the start each time.
class Lines {
public:
    explicit Lines(std::string_view text)
    {
        for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1))
            m_ends.push_back(static_cast<std::ptrdiff_t>(end));
    }

    std::size_t at(std::ptrdiff_t offset) const
    {
        return 1 + (std::ranges::lower_bound(m_ends, offset) - m_ends.begin());
    }

private:
    std::vector<std::ptrdiff_t> m_ends;
};

/// Without its prefix, and safe for a message.
std::string localName(std::string_view name)
{
    const std::string quoted = inQuotes(name.substr(name.find(':') + 1));
    return quoted.substr(1, quoted.size() - 2);
}

Result<> addAttributes(Element& element, pugi::xml_node node)
{
    for (const pugi::xml_attribute attribute : node.attributes()) {
        const std::string_view key = attribute.name();
        if (key == "xmlns" || key.starts_with("xmlns:") || key.starts_with("xml:") || key.starts_with("xsi:"))
            continue;
        if (const std::string_view value = attribute.value();
            key == "label" && findUndecoded(value) < value.size())
            return fail(element.location.error(
                "the label has bytes that do not decode; name the file's encoding in its XML declaration"));
        if (!element.attributes.emplace(key, attribute.value()).second)
            return fail(
                element.location.error(fmt::format("the attribute {} is given twice", inQuotes(key))));
    }
    return {};
}

Result<Element> elementOf(pugi::xml_node node, const Lines& lines, std::size_t depth)
{
    Element element{{localName(node.name()), lines.at(node.offset_debug())}};
    if (depth > limits::nesting)
        return fail(
            element.location.error(fmt::format("nested deeper than the limit of {}", limits::nesting)));
    if (const auto added = addAttributes(element, node); !added)
        return fail(added.error());
    for (const pugi::xml_node inner : node.children()) {
        if (inner.type() != pugi::node_element) {
            element.text += inner.value();
            continue;
        }
        auto child = elementOf(inner, lines, depth + 1);
        if (!child)
            return child;
        element.children.push_back(std::move(*child));
    }
    return element;
}

} // namespace

const std::string* Element::attribute(std::string_view key) const
{
    const auto found = attributes.find(key);
    return found == attributes.end() ? nullptr : &found->second;
}

const Element* Element::child(std::string_view childName) const
{
    const auto found = std::ranges::find(children, childName, &Element::name);
    return found == children.end() ? nullptr : &*found;
}

Result<Element> parseXml(std::string_view text)
{
    pugi::xml_document document;
    return loadXml(document, text, pugi::parse_default | pugi::parse_ws_pcdata).and_then([&] {
        return elementOf(document.document_element(), Lines(text), 1);
    });
}

} // namespace gridtune::bulletml
