#pragma once

// How each type of value reads in a field, and back. Numbers keep every digit, so that showing a
// value never changes it.

#include "core/formats/text/field.hpp"
#include "core/scene/object.hpp"

#include <QString>

namespace gridtune::ui {

QString toText(double value);
QString toText(int value);
QString toText(const Name& value);
/// "x y", or "x y z" where z is not 0.
QString toText(Point value);
/// "x y; x y".
QString toText(const std::vector<Point>& value);

Result<> fromText(const QString& text, double& value);
Result<> fromText(const QString& text, int& value);
Result<> fromText(const QString& text, Name& value);
Result<> fromText(const QString& text, Point& value);
Result<> fromText(const QString& text, std::vector<Point>& value);

template <class T>
QString toText(const std::optional<T>& value)
{
    return value ? toText(*value) : QString();
}

template <class T>
Result<> fromText(const QString& text, std::optional<T>& value)
{
    value.reset();
    return text.isEmpty() ? Result<>() : fromText(text, value.emplace());
}

} // namespace gridtune::ui
