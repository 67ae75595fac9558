#include "ui/theme/colors.hpp"

#include <QGuiApplication>

#include <algorithm>

namespace gridtune::ui {

const Colors& darkColors()
{
    static const Colors colors{
        .panel = 0x2A2E38,
        .field = 0x20242C,
        .border = 0x3E4452,
        .text = 0xE8EAEE,
        .quietText = 0xA0A7B5,
        .accent = 0x56B4E9,
        .onAccent = 0x10202B,
        .good = 0x3CCFA0,
        .caution = 0xFFD24A,
        .bad = 0xFF7A59,
        .canvas = 0x14171D,
        .cellLine = 0x7F8FAD,
        .fullCell = 0x27354D,
        .hit = 0xFFFFFF,
        .split = 0xF0E442,
        .merge = 0xCC79A7,
        .volume = 0xB9A7FF,
        .lit = 0xFFE37A,
        .shadow = 0x12151B,
        .layers = {0x56B4E9, 0xE69F00, 0x009E73, 0xCC79A7, 0xD55E00, 0x2F8FD0, 0xF0E442},
    };
    return colors;
}

const Colors& lightColors()
{
    static const Colors colors{
        .panel = 0xEEF0F4,
        .field = 0xFFFFFF,
        .border = 0xC9CED8,
        .text = 0x1C2028,
        .quietText = 0x5A6272,
        .accent = 0x0072B2,
        .onAccent = 0xFFFFFF,
        .good = 0x007A59,
        .caution = 0x8F6200,
        .bad = 0xC03D10,
        .canvas = 0xFFFFFF,
        .cellLine = 0x66748F,
        .fullCell = 0xD6E2F5,
        .hit = 0x10131A,
        .split = 0x857A00,
        .merge = 0xB8508C,
        .volume = 0x6A45D0,
        .lit = 0x9A6A00,
        .shadow = 0xC8CDD8,
        .layers = {0x2F8FD0, 0xE69F00, 0x009E73, 0xCC79A7, 0xD55E00, 0x005A8C, 0xA89C00},
    };
    return colors;
}

const Colors& currentColors()
{
    const QColor window = QGuiApplication::palette().color(QPalette::Window);
    return window.lightness() < 128 ? darkColors() : lightColors();
}

QColor viridis(double share)
{
    constexpr std::array<QRgb, 8> stops{0x440154, 0x46327E, 0x365C8D, 0x277F8E,
                                        0x1FA187, 0x4AC16D, 0xA0DA39, 0xFDE725};
    const double position = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(position), stops.size() - 2);
    return mixed(stops[below], stops[below + 1], position - static_cast<double>(below));
}

QColor withAlpha(QColor color, double alpha)
{
    color.setAlphaF(static_cast<float>(std::clamp(alpha, 0.0, 1.0)));
    return color;
}

QColor mixed(const QColor& a, const QColor& b, double share)
{
    const auto mix = [&](int from, int to) { return qRound(from + (to - from) * share); };
    return {mix(a.red(), b.red()), mix(a.green(), b.green()), mix(a.blue(), b.blue())};
}

} // namespace gridtune::ui
