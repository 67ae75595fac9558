#pragma once

// A target and its setting, as scenes, lessons and configs hold them.

#include "core/formats/json/json_writer.hpp"
#include "core/scene/scene.hpp"

namespace gridtune {

class JsonValue;

/// The "target" key of `json`, if it has one. A target that cannot run the scene is an error there. The scene
/// keeps its values for the parameters that the new target has too.
void readTarget(const JsonValue& json, Scene& scene);
/// The same, and then each parameter of the target that `json` has as a key.
void readTargetChoice(const JsonValue& json, Scene& scene);
/// A config has its setting in "parameters", and a tree's depth and limit at its top as well.
void readConfigChoice(const JsonValue& root, Scene& scene);

std::string valueJson(const ParameterValue& value);
/// A key for each value, in the setting's order.
JsonObject settingJson(const Setting& setting);
/// Adds "max_depth" and "cell_limit" if the setting has them, which is where released formats hold them.
void addTreeKeys(JsonObject& json, const Setting& setting);
/// Only what the user chose: the target if one is named, and the values that were given.
JsonObject choiceJson(const TargetChoice& choice);

} // namespace gridtune
