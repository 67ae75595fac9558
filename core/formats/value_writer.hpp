#pragma once

// Writes the values of a scene file.

#include "core/formats/json/json_writer.hpp"
#include "core/formats/scene_keys.hpp"
#include "core/formats/text/field.hpp"

namespace gridtune {

inline std::string toJson(double value)
{
    return numberText(value);
}
inline std::string toJson(int value)
{
    return std::to_string(value);
}
inline std::string toJson(bool value)
{
    return value ? "true" : "false";
}
inline std::string toJson(const std::string& value)
{
    return jsonString(value);
}
template <NamedEnum Enum>
std::string toJson(Enum value)
{
    return jsonString(namesOf(value).of(value));
}
inline std::string toJson(Range value)
{
    return value.min == value.max ? toJson(value.min) : jsonList({toJson(value.min), toJson(value.max)});
}
inline std::string toJson(const Name& value)
{
    return value.isNumber ? value.text : jsonString(value.text);
}

/// Only a point needs to know the scene's dimension.
template <class T>
std::string toJson(const T& value, int /*dimensions*/)
{
    return toJson(value);
}

inline std::string toJson(Point value, int dimensions)
{
    std::vector<std::string> numbers(dimensions);
    for (int axis = 0; axis < dimensions; ++axis)
        numbers[axis] = toJson(value[axis]);
    return jsonList(numbers);
}

template <class T>
std::string toJson(const std::optional<T>& value, int dimensions)
{
    return toJson(*value, dimensions);
}

template <class Owner>
void addKeys(JsonObject& json, const Owner& owner, int dimensions)
{
    const Owner defaults{};
    visitKeys(owner, [&](const char* key, auto member) {
        if (owner.*member != defaults.*member)
            json.add(key, toJson(owner.*member, dimensions));
    });
}

/// An edit may have given a key a meaning, as `radius` has once a box is a circle. Such a key is left out:
/// one that `json` has by now, or that `isKnown`.
inline void addUnknownKeys(JsonObject& json, const UnknownKeys& keys,
                           const std::function<bool(std::string_view)>& isKnown = {})
{
    std::vector<const UnknownKeys::Member*> kept;
    for (const UnknownKeys::Member& member : keys.members()) {
        if (!json.has(member.first) && !(isKnown && isKnown(member.first)))
            kept.push_back(&member);
    }
    for (const UnknownKeys::Member* member : kept)
        json.addEscaped(member->first, member->second);
}

} // namespace gridtune
