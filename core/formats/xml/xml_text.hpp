#pragma once

// What can be told of XML without parsing all of it.

#include "core/formats/text/text_file.hpp"

namespace gridtune {

inline constexpr std::string_view xmlSpaces = " \t\r\n";

/// Whether a file's text is meant as XML, well-formed or not.
bool isXml(std::string_view text);

/// The name of the root element, from the start of a file. Empty if the text breaks off before it.
std::string xmlRootName(std::string_view start);

/// The rest of a file. One that does not decode is read again, in the encoding that it declares.
Result<std::string> takeXml(TextStream text, const std::filesystem::path& path);

} // namespace gridtune
