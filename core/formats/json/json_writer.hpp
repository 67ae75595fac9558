#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gridtune {

// Each of these takes and gives JSON text. They leave the layout to the caller, which a JSON
// library does not, so that a scene can have one object a line.

std::string jsonString(std::string_view text);
/// On one line.
std::string jsonList(const std::vector<std::string>& items);
/// One item a line, as a member of the outermost object.
std::string jsonLines(const std::vector<std::string>& items);

class JsonObject {
public:
    JsonObject& add(std::string_view key, std::string_view json);
    /// On one line.
    std::string inlined() const;
    /// One member a line, as a whole file.
    std::string document() const;

private:
    std::vector<std::string> m_members;
};

} // namespace gridtune
