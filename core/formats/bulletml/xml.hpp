#pragma once

#include "core/formats/text/text_file.hpp"
#include "core/scene/bulletml/expression.hpp"

#include <map>

namespace gridtune::bulletml {

inline constexpr std::string_view xmlSpaces = " \t\r\n";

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

/// The root of a document in UTF-8, whatever encoding it declares. Namespaces and their attributes are
/// dropped. A DOCTYPE is skipped, so nothing is fetched, and no entity that it declares is expanded.
Result<Element> parseXml(std::string_view text);

/// The rest of a file. One that does not decode is read again, in the encoding that it declares.
Result<std::string> takeXml(TextStream text, const std::filesystem::path& path);

} // namespace gridtune::bulletml
