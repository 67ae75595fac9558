#pragma once

#include "ui/theme/colors.hpp"

class QTextDocument;

namespace gridtune::ui {

/// Gives a page that has just been read its spacing, its colours, and frames for its code and tables.
void stylePage(QTextDocument& page, const Colors& colors);

/// Shrinks the pictures to a page of this width, each drawn with one pixel for each of the screen's.
void fitPictures(QTextDocument& page, int width, double pixelRatio);

} // namespace gridtune::ui
