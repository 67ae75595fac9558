#include "core/formats/xml/xml_text.hpp"

#include "core/base/text.hpp"

#include <pugixml.hpp>

namespace gridtune {

bool isXml(std::string_view text)
{
    const std::size_t start = text.find_first_not_of(xmlSpaces);
    return start != std::string_view::npos && text[start] == '<';
}

std::string xmlRootName(std::string_view start)
{
    // The document keeps what was parsed before an error.
    pugi::xml_document document;
    document.load_buffer(start.data(), start.size(), pugi::parse_minimal, pugi::encoding_utf8);
    return document.document_element().name();
}

Result<std::string> takeXml(TextStream text, const std::filesystem::path& path)
{
    auto whole = text.takeAll();
    if (!whole || !text.hasUndecodedBytes())
        return whole;
    const std::string_view start = trimmed(*whole);
    pugi::xml_document declaration;
    declaration.load_buffer(start.data(), start.size(), pugi::parse_declaration, pugi::encoding_utf8);
    const std::string encoding = declaration.first_child().attribute("encoding").value();
    return checkEncoding(encoding) ? readText(path, encoding) : whole;
}

} // namespace gridtune
