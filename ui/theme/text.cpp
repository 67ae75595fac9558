#include "ui/theme/text.hpp"

#include <QKeySequence>
#include <QLocale>
#include <QTextDocument>
#include <algorithm>
#include <cmath>

namespace gridtune::ui {

QString toText(std::string_view text)
{
    return QString::fromUtf8(text);
}

QString withShortcut(const QString& text, const QKeySequence& key)
{
    return QStringLiteral("%1 (%2)").arg(text, key.toString(QKeySequence::NativeText));
}

QString plainTooltip(const QString& text)
{
    return Qt::mightBeRichText(text) ? Qt::convertFromPlainText(text) : text;
}

QString countText(quint64 count)
{
    QLocale locale;
    locale.setNumberOptions(QLocale::DefaultNumberOptions);
    return locale.toString(count);
}

QString differenceText(quint64 count, quint64 from)
{
    if (count == from)
        return QStringLiteral("±0");
    return count > from ? u'+' + countText(count - from) : u'−' + countText(from - count);
}

QString roughText(double value)
{
    const bool whole = std::abs(value) >= 100 && std::abs(value) < 1e9;
    return whole ? QString::number(value, 'f', 0) : QString::number(value, 'g', 3);
}

QString coordinateText(double value, double precision)
{
    const double decimals = precision > 0 ? std::clamp(std::ceil(-std::log10(precision)), 0.0, 15.0) : 6;
    const double steps = std::pow(10, decimals);
    // Adding 0 turns -0 into 0.
    return QString::number(std::round(value * steps) / steps + 0.0, 'f', QLocale::FloatingPointShortest);
}

} // namespace gridtune::ui
