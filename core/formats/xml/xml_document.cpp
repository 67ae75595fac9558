#include "core/formats/xml/xml_document.hpp"

#include "core/base/limits.hpp"
#include "core/formats/text/text_file.hpp"

#include <algorithm>
#include <utility>

namespace gridtune {

Result<> loadXml(pugi::xml_document& document, std::string_view text, unsigned options)
{
    const auto invalid = [&](const std::string& cause, std::size_t offset) {
        return fail("this is not valid XML: " + cause, {}, lineAt(text, offset));
    };
    if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos)
        return invalid("it holds a zero byte", zero);
    // Once parsed, each takes many times the room of its text.
    const auto marksPart = [](char character) { return character == '<' || character == '='; };
    if (std::cmp_greater(std::ranges::count_if(text, marksPart), limits::xmlParts))
        return fail(overLimit(limits::xmlParts, "tags and attributes in one file"));

    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), options, pugi::encoding_utf8);
    if (!parsed)
        return invalid(parsed.description(), parsed.offset);
    if (const pugi::xml_node extra = document.document_element().next_sibling())
        return invalid("it goes on after its root element", extra.offset_debug());
    return {};
}

} // namespace gridtune
