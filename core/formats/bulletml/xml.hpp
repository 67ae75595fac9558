#pragma once

#include "core/formats/xml/xml_text.hpp"
#include "core/scene/bulletml/expression.hpp"

#include <map>

namespace gridtune::bulletml {

struct Element {
    Location location{};
    std::map<std::string, std::string, std::less<>> attributes{};
    std::string text{}; ///< All that stands between its children.
    std::vector<Element> children{};

    const std::string& name() const { return location.element; }
    /// Null if it has none.
    const std::string* attribute(std::string_view key) const;
    /// The first of that name, or null.
    const Element* child(std::string_view childName) const;
};

/// The root of a document, as `loadXml` reads it. Namespaces and their attributes are dropped.
Result<Element> parseXml(std::string_view text);

} // namespace gridtune::bulletml
