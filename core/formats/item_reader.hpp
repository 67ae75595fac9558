#pragma once

// Reads the objects, emitters and queries of a scene file. An absent id stays empty.

#include "core/formats/json/json_reader.hpp"
#include "core/scene/scene.hpp"

namespace gridtune {

struct ItemContext {
    Layers& layers; ///< A layer that an item names is added to these.
    int dimensions = 2;
    bool hasMotionKeys = true; ///< In a scene of version 1, `chase` and the like are the user's own keys.
};

/// Of an emitter or a layer. In a scene of version 1, a value that is not true or false is the user's own.
bool readSwept(const JsonValue& owner, const ItemContext& context);

Object readObject(const JsonValue& json, const ItemContext& context);
Emitter readEmitter(const JsonValue& json, const ItemContext& context);
SceneQuery readQuery(const JsonValue& json, const ItemContext& context);

} // namespace gridtune
