#pragma once

#include "ui/theme/colors.hpp"

#include <QIcon>

namespace gridtune::ui {

/// Styles the whole application.
void applyTheme(const Colors& colors);
/// The same, in the colours that go with the desktop's palette as it is now.
void applySystemTheme();

inline constexpr double largeTextScale = 1.4;
/// For a presentation.
void setLargeText(bool large);

/// An icon from resources/icons, in whichever theme is current when it is drawn.
QIcon themedIcon(const QString& name, QColor Colors::* color = &Colors::text);

} // namespace gridtune::ui
