#include "core/formats/layer_names.hpp"

#include <QString>

namespace gridtune {

std::string withoutSurroundingSpaces(std::string_view name)
{
    return QString::fromUtf8(name).trimmed().toStdString();
}

std::string layerKey(std::string_view name)
{
    return QString::fromUtf8(name).trimmed().toCaseFolded().toStdString();
}

std::string layerSpelling(const Layers& layers, std::string_view name)
{
    for (Layer layer = 0; layer < layers.count() && !layers.find(name); ++layer) {
        if (layerKey(layers.name(layer)) == layerKey(name))
            return layers.name(layer);
    }
    return std::string(name);
}

Result<> addCollisionByName(Layers& layers, std::string_view a, std::string_view b)
{
    return layers.addCollision(layerSpelling(layers, a), layerSpelling(layers, b));
}

Result<std::vector<LayerNamePair>> splitLayerPair(std::string_view text)
{
    std::vector<LayerNamePair> readings;
    // A name is short, so there is no need to try every colon of a long text.
    constexpr std::size_t mostReadings = 64;
    for (std::size_t colon = text.find(':');
         colon != std::string_view::npos && readings.size() < mostReadings; colon = text.find(':', colon + 1))
        readings.emplace_back(text.substr(0, colon), text.substr(colon + 1));
    if (readings.empty())
        return fail(inQuotes(text) + " is not two layers with a colon between, such as bullets:enemies");
    return readings;
}

} // namespace gridtune
