#pragma once

#include "ui/theme/colors.hpp"

#include <QIcon>

namespace gridtune::ui {

/// Styles the whole application.
void applyTheme(const Colors& colors);

/// For a presentation.
void setLargeText(bool large);

/// The colours that go with the desktop's own palette.
const Colors& systemColors();

/// An icon from resources/icons, in whichever theme is current when it is drawn.
QIcon themedIcon(const QString& name, QColor Colors::* color = &Colors::text);

} // namespace gridtune::ui
