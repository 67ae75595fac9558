#pragma once

// Reads the values of a scene file. Errors go to their document.

#include "core/formats/json/json_reader.hpp"
#include "core/formats/scene_keys.hpp"
#include "core/formats/text/field.hpp"

#include <fmt/format.h>

namespace gridtune {

template <class Enum, std::size_t Count>
Enum readName(const JsonValue& json, const Names<Enum, Count>& names)
{
    return json.take(names.parse(json.text()));
}

inline void read(const JsonValue& json, double& value)
{
    value = json.number();
}
inline void read(const JsonValue& json, int& value)
{
    value = json.take(toWhole(json.number()));
}
inline void read(const JsonValue& json, bool& value)
{
    value = json.flag();
}
inline void read(const JsonValue& json, std::string& value)
{
    value = json.text();
}
template <NamedEnum Enum>
void read(const JsonValue& json, Enum& value)
{
    value = readName(json, namesOf(value));
}

inline Point readNumbers(const JsonValue& json, int count, std::string_view reason = {})
{
    const std::vector<JsonValue> items = json.items();
    Point numbers;
    if (std::ssize(items) != count)
        json.reject(fmt::format("must be a list of {} numbers{}, not of {}", count, reason, items.size()));
    for (int axis = 0; axis < count && std::ssize(items) == count; ++axis)
        numbers[axis] = items[axis].number();
    return numbers;
}

/// One number, or the least and the most.
inline void read(const JsonValue& json, Range& value)
{
    const Point ends = json.isNumber() ? diagonal(json.number(), 2) : readNumbers(json, 2);
    value = {ends.x, ends.y};
}

/// Only a point needs to know the scene's dimension.
template <class T>
void read(const JsonValue& json, T& value, int /*dimensions*/)
{
    read(json, value);
}

inline void read(const JsonValue& json, Point& value, int dimensions)
{
    value = readNumbers(json, dimensions, dimensions == 3 ? " in a 3D world" : " in a 2D world");
}

template <class T>
void read(const JsonValue& json, std::optional<T>& value, int dimensions)
{
    read(json, value.emplace(), dimensions);
}

template <class Owner>
void readKeys(const JsonValue& json, Owner& owner, int dimensions)
{
    visitKeys(owner, [&](const char* key, auto member) {
        if (const JsonValue value = json[key])
            read(value, owner.*member, dimensions);
    });
}

} // namespace gridtune
