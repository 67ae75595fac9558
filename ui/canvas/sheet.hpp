#pragma once

#include <QImage>

#include <cmath>

namespace gridtune::ui {

/// Makes `sheet` an image that covers `device` pixel for pixel, of the kind that a `Raster` needs. Returns
/// whether it had to be replaced. What is painted on it comes out `magnification` times as large.
inline bool fitSheet(QImage& sheet, const QPaintDevice& device, double magnification = 1)
{
    const double ratio = device.devicePixelRatio();
    const QSize size(static_cast<int>(std::ceil(device.width() * ratio)),
                     static_cast<int>(std::ceil(device.height() * ratio)));
    if (sheet.size() == size && sheet.devicePixelRatio() == ratio * magnification)
        return false;
    sheet = QImage(size, QImage::Format_RGB32);
    sheet.setDevicePixelRatio(ratio * magnification);
    return true;
}

} // namespace gridtune::ui
