#include "core/formats/recording/json_nesting.hpp"

#include "core/formats/text/columns.hpp"

namespace gridtune {
namespace {

bool isClock(const JsonCell& cell)
{
    const auto role = roleOf(cell.key);
    return role == ColumnRole::Frame || role == ColumnRole::Time;
}

} // namespace

bool hasPosition(const JsonCells& cells)
{
    std::vector<std::string> keys;
    std::ranges::transform(cells, std::back_inserter(keys), &JsonCell::key);
    return Columns::isHeader(keys);
}

bool holdsPositions(const JsonObjectList& list)
{
    return hasPosition(list.items.front());
}

bool isPlacedObject(const JsonCells& cells)
{
    return hasPosition(cells) && std::ranges::any_of(cells, [](const JsonCell& cell) {
               return roleOf(cell.key) == ColumnRole::Id;
           });
}

std::optional<JsonNesting> nestingOf(const JsonRow& row)
{
    const auto has = [&](std::string_view key) {
        return std::ranges::count(row.cells, key, &JsonCell::key) > 0;
    };
    // A scene has lists of objects too.
    if (row.lists.empty() || has("format") || has("world.min.x"))
        return std::nullopt;
    const auto placed = std::ranges::find_if(row.lists, holdsPositions);
    if (isPlacedObject(row.cells) || (hasPosition(row.cells) && placed == row.lists.end()))
        return std::nullopt;

    const JsonObjectList& list = placed == row.lists.end() ? row.lists.front() : *placed;
    using enum JsonNesting::Clock;
    if (std::ranges::any_of(row.cells, isClock))
        return JsonNesting{list.key, Outer};
    return JsonNesting{list.key, std::ranges::any_of(list.items.front(), isClock) ? Inner : Neither};
}

Result<std::vector<JsonCells>> innerRowsOf(JsonRow row, const JsonNesting& nesting, std::size_t index)
{
    std::vector<JsonCells> items;
    for (JsonObjectList& list : row.lists) {
        if (list.key == nesting.key)
            items = std::move(list.items);
        else if (holdsPositions(list))
            return fail(
                "both " + inQuotes(nesting.key) + " and " + inQuotes(list.key) +
                " list objects with positions; put those that collide in one list, with a key for the layer");
    }
    const bool isTrack = nesting.clock == JsonNesting::Clock::Inner;
    std::erase_if(row.cells, [&](const JsonCell& cell) { return cell.key == nesting.key; });
    if (nesting.clock == JsonNesting::Clock::Neither)
        row.cells.push_back({"frame", std::to_string(index)});
    // A frame's own id or size is not that of its objects, but a track's is that of its samples. What is
    // not passed on becomes an ignored column, after the others.
    const auto ignored = std::ranges::stable_partition(row.cells, [&](const JsonCell& cell) {
        return isTrack ? roleOf(cell.key).has_value()
                       : isClock(cell) || roleOf(cell.key) == ColumnRole::Layer;
    });
    for (JsonCell& cell : ignored)
        cell.key.insert(0, roleOf(cell.key) ? "outer." : "");

    for (JsonCells& item : items) {
        // An object's own "frame" is that of its animation.
        for (JsonCell& cell : item)
            cell.key.insert(0, !isTrack && isClock(cell) ? nesting.key + '.' : "");
        const auto isLacking = [&](const JsonCell& cell) {
            return std::ranges::count(item, cell.key, &JsonCell::key) == 0;
        };
        JsonCells whole;
        std::copy_if(row.cells.begin(), ignored.begin(), std::back_inserter(whole), isLacking);
        whole.insert(whole.end(), item.begin(), item.end());
        // Once is enough for the note, and a frame may have thousands of both.
        if (&item == &items.front())
            std::ranges::copy_if(ignored, std::back_inserter(whole), isLacking);
        item = std::move(whole);
    }
    return items;
}

} // namespace gridtune
