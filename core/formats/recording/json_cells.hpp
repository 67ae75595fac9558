#pragma once

// One row of JSON as the cells of a table.

#include <string>
#include <string_view>
#include <vector>

namespace gridtune {

struct JsonCell {
    std::string key; ///< A nested value has one such as "pos.x". Those of a row that is a list have none.
    std::string value;
};
using JsonCells = std::vector<JsonCell>;

/// A member of a row that is a list of objects, or of lists. Its cell in the row is empty.
struct JsonObjectList {
    std::string key;
    std::vector<JsonCells> items{};
};

struct JsonRow {
    JsonCells cells{};
    std::vector<JsonObjectList> lists{};
    bool isList = false;
    bool isTooDeep = false;
    std::string problem{};
};

JsonRow parseJsonRow(std::string_view text);

} // namespace gridtune
