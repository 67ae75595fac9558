#include "core/formats/tiled/solid_layers.hpp"

#include "core/formats/layer_names.hpp"

#include <fmt/format.h>

#include <set>

namespace gridtune::tiled {
namespace {

/// The indices of the layers that `name` means.
std::vector<std::size_t> layersCalled(const Map& map, const std::string& name)
{
    const std::string key = layerKey(name);
    std::vector<std::size_t> found;
    for (const bool isExact : {true, false}) {
        for (const bool isGroup : {false, true}) {
            for (std::size_t i = 0; i < map.layers.size(); ++i) {
                const MapLayer& layer = map.layers[i];
                if (layer.isGroup == isGroup && (isExact ? layer.name == name : layerKey(layer.name) == key))
                    found.push_back(i);
            }
            if (!found.empty())
                return found;
        }
    }
    return found;
}

} // namespace

Result<std::vector<bool>> findSolidLayers(const Map& map, const std::vector<std::string>& names)
{
    std::vector<bool> isSolid(map.layers.size());
    for (const std::string& name : names) {
        const std::vector<std::size_t> found = layersCalled(map, name);
        if (found.empty())
            return fail(
                fmt::format("the map has no layer {}; its layers are {}", inQuotes(name), listOfLayers(map)),
                "--solid");
        for (const std::size_t index : found)
            isSolid[index] = true;
    }
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        if (const auto group = map.layers[i].group; group && isSolid[*group])
            isSolid[i] = true;
    }
    return isSolid;
}

std::string listOfNames(const std::vector<std::string_view>& names)
{
    constexpr std::size_t mostShown = 50;
    std::set<std::string_view> seen;
    std::string list;
    for (const std::string_view name : names) {
        if (seen.insert(name).second && seen.size() <= mostShown)
            list += (list.empty() ? "" : ", ") + inQuotes(name);
    }
    if (seen.size() > mostShown)
        list += fmt::format(" and {} more", withCommas(seen.size() - mostShown));
    return list.empty() ? "none" : list;
}

std::string listOfLayers(const Map& map)
{
    std::vector<std::string_view> names;
    names.reserve(map.layers.size());
    for (const MapLayer& layer : map.layers)
        names.emplace_back(layer.name);
    return listOfNames(names);
}

} // namespace gridtune::tiled
