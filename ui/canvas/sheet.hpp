#pragma once

#include <QImage>

#include <cmath>

namespace gridtune::ui {

/// Makes `sheet` an image that covers `device` pixel for pixel, of the kind that a `Raster` needs. Returns
/// whether it had to be replaced.
inline bool fitSheet(QImage& sheet, const QPaintDevice& device)
{
    const double ratio = device.devicePixelRatio();
    const QSize size(static_cast<int>(std::ceil(device.width() * ratio)),
                     static_cast<int>(std::ceil(device.height() * ratio)));
    if (sheet.size() == size && sheet.devicePixelRatio() == ratio)
        return false;
    sheet = QImage(size, QImage::Format_RGB32);
    sheet.setDevicePixelRatio(ratio);
    return true;
}

} // namespace gridtune::ui
