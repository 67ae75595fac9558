#include "ui/panels/property_text.hpp"

#include <QStringList>

namespace gridtune::ui {

QString toText(double value)
{
    return QString::fromStdString(numberText(value));
}

QString toText(int value)
{
    return QString::number(value);
}

QString toText(const Name& value)
{
    return QString::fromStdString(value.text);
}

QString toText(Point value)
{
    return toText(value.x) + ' ' + toText(value.y) + (value.z == 0 ? QString() : ' ' + toText(value.z));
}

QString toText(const std::vector<Point>& value)
{
    QStringList parts;
    for (const Point& point : value)
        parts.append(toText(point));
    return parts.join("; ");
}

Result<> fromText(const QString& text, double& value)
{
    return parseNumber(text.toStdString()).map([&](double number) { value = number; });
}

Result<> fromText(const QString& text, int& value)
{
    return parseWhole(text.toStdString()).map([&](int number) { value = number; });
}

Result<> fromText(const QString& text, Name& value)
{
    value = {text.toStdString(), QString::number(text.toLongLong()) == text};
    return {};
}

Result<> fromText(const QString& text, Point& value)
{
    const QStringList parts = QString(text).replace(", ", " ").simplified().split(' ');
    if (parts.size() != 2 && parts.size() != 3)
        return fail(inQuotes(text.trimmed().toStdString()) +
                    " is not a point: its numbers with a space between");
    return fromText(parts[0], value.x).and_then([&] { return fromText(parts[1], value.y); }).and_then([&] {
        return fromText(parts.value(2, "0"), value.z);
    });
}

Result<> fromText(const QString& text, std::vector<Point>& value)
{
    value.clear();
    for (const QString& part : text.split(';', Qt::SkipEmptyParts)) {
        if (auto read = fromText(part, value.emplace_back()); !read)
            return read;
    }
    return {};
}

} // namespace gridtune::ui
