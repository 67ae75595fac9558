#pragma once

#include <QString>
#include <string_view>

class QKeySequence;

namespace gridtune::ui {

/// From UTF-8.
QString toText(std::string_view text);
/// "Brush (B)", for a tooltip.
QString withShortcut(const QString& text, const QKeySequence& key);
/// Qt guesses whether a tooltip is markup. This keeps text from a file as it is.
QString plainTooltip(const QString& text);
/// With the locale's thousands separators.
QString countText(quint64 count);
/// "+1,200", "−3" or "±0".
QString differenceText(quint64 count, quint64 from);
/// To three significant digits, with no exponent for everyday sizes.
QString roughText(double value);

/// A coordinate, to the power of ten that is no more than `precision`, and with no trailing zeros.
QString coordinateText(double value, double precision);

} // namespace gridtune::ui
