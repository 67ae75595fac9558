#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gridtune {

// Each of these takes and gives JSON text. They leave the layout to the caller, which a JSON
// library does not, so that a scene can have one object a line.

/// Bytes that are not UTF-8 become U+FFFD.
std::string jsonString(std::string_view text);
/// On one line.
std::string jsonList(const std::vector<std::string>& items);
/// One item a line, as a member of the outermost object.
std::string jsonLines(const std::vector<std::string>& items);

class JsonObject {
public:
    /// `key` must need no escaping.
    JsonObject& add(std::string_view key, std::string_view json);
    /// For a key of any text.
    JsonObject& addEscaped(std::string_view key, std::string_view json);
    bool has(std::string_view key) const;
    /// On one line.
    std::string inlined() const;
    /// One member a line, as a whole file.
    std::string document() const;

private:
    std::vector<std::string> m_members;
};

} // namespace gridtune
