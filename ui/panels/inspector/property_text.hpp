#pragma once

// How each type of value reads in a field, and back. Numbers keep every digit, so that showing a
// value never changes it.

#include "core/formats/text/field.hpp"
#include "core/scene/object.hpp"

#include <QString>

namespace gridtune::ui {

QString fieldText(double value);
QString fieldText(int value);
QString fieldText(const Name& value);
/// "x y", or "x y z" where z is not 0.
QString fieldText(Point value);
/// "x y; x y".
QString fieldText(const std::vector<Point>& value);

Result<> readField(const QString& text, double& value);
Result<> readField(const QString& text, int& value);
Result<> readField(const QString& text, Name& value);
Result<> readField(const QString& text, Point& value);
Result<> readField(const QString& text, std::vector<Point>& value);

template <class T>
QString fieldText(const std::optional<T>& value)
{
    return value ? fieldText(*value) : QString();
}

template <class T>
Result<> readField(const QString& text, std::optional<T>& value)
{
    value.reset();
    return text.isEmpty() ? Result<>() : readField(text, value.emplace());
}

} // namespace gridtune::ui
