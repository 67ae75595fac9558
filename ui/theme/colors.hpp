#pragma once

#include <QColor>
#include <QPalette>

#include <array>

namespace gridtune::ui {

struct Colors {
    // The window.
    QColor panel;
    QColor field;
    QColor border;
    QColor text;
    QColor quietText;
    QColor accent;
    QColor onAccent;
    QColor good;
    QColor caution;
    QColor bad;

    // The canvas.
    QColor canvas;
    QColor cellLine;
    QColor fullCell;
    QColor hit;
    QColor split;
    QColor merge;
    QColor volume;
    QColor lit; ///< What an explanation is about.
    QColor shadow;
    std::array<QColor, 7> layers; ///< After Okabe and Ito, for colour-blind viewers.

    QColor layer(unsigned index) const { return layers[index % layers.size()]; }
};

const Colors& darkColors();
const Colors& lightColors();
/// The set that goes with the application's palette.
const Colors& currentColors();

/// From dark purple at 0 to yellow at 1. It is even in lightness, also to colour-blind viewers.
QColor viridis(double share);
QColor withAlpha(QColor color, double alpha);
/// From `a` at 0 to `b` at 1.
QColor mixed(const QColor& a, const QColor& b, double share);

} // namespace gridtune::ui
