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

} // namespace gridtune
