#include "ui/panels/inspector/property_text.hpp"
#include "ui/theme/text.hpp"

#include <QStringList>

namespace gridtune::ui {

QString fieldText(double value)
{
    return toText(numberText(value));
}

QString fieldText(int value)
{
    return QString::number(value);
}

QString fieldText(const Name& value)
{
    return toText(value.text);
}

QString fieldText(Point value)
{
    return fieldText(value.x) + ' ' + fieldText(value.y) +
           (value.z == 0 ? QString() : ' ' + fieldText(value.z));
}

QString fieldText(const std::vector<Point>& value)
{
    QStringList parts;
    for (const Point& point : value)
        parts.append(fieldText(point));
    return parts.join("; ");
}

Result<> readField(const QString& text, double& value)
{
    return parseNumber(text.toStdString()).map([&](double number) { value = number; });
}

Result<> readField(const QString& text, int& value)
{
    return parseWhole(text.toStdString()).map([&](int number) { value = number; });
}

Result<> readField(const QString& text, Name& value)
{
    value = {text.toStdString(), QString::number(text.toLongLong()) == text};
    return {};
}

Result<> readField(const QString& text, Point& value)
{
    const QStringList parts = QString(text).replace(", ", " ").simplified().split(' ');
    if (parts.size() != 2 && parts.size() != 3)
        return fail(inQuotes(text.trimmed().toStdString()) +
                    " is not a point: its numbers with a space between");
    return readField(parts[0], value.x).and_then([&] { return readField(parts[1], value.y); }).and_then([&] {
        return readField(parts.value(2, "0"), value.z);
    });
}

Result<> readField(const QString& text, std::vector<Point>& value)
{
    value.clear();
    for (const QString& part : text.split(';', Qt::SkipEmptyParts)) {
        if (auto read = readField(part, value.emplace_back()); !read)
            return read;
    }
    return {};
}

} // namespace gridtune::ui
