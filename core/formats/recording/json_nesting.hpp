#pragma once

// JSON rows that each hold a list of the real rows, such as {"frame": 0, "entities": [...]}.

#include "core/base/error.hpp"
#include "core/formats/recording/json_cells.hpp"

#include <optional>

namespace gridtune {

struct JsonNesting {
    /// What has the frame or the time. With neither, the outer rows are the frames.
    enum class Clock { Outer, Inner, Neither };

    std::string key; ///< Of the list.
    Clock clock = Clock::Outer;
};

/// Whether the row has keys for x and y.
bool hasPosition(const JsonCells& cells);
bool holdsPositions(const JsonObjectList& list);
/// Whether the row has a position and an id. The lists of such a row are only its waypoints or its inventory.
bool isPlacedObject(const JsonCells& cells);

/// Nothing if the row is an object in its own right.
std::optional<JsonNesting> nestingOf(const JsonRow& row);

/// The items of the row's list, each with what it takes from the row. `index` counts the outer rows.
Result<std::vector<JsonCells>> innerRowsOf(JsonRow row, const JsonNesting& nesting, std::size_t index);

} // namespace gridtune
