#pragma once

#include "core/base/prefetch.hpp"

#include <QImage>
#include <QPainter>

#include <algorithm>

namespace gridtune::ui {

/// `over`, which is premultiplied, on top of `under`.
inline QRgb blended(QRgb under, QRgb over)
{
    // Every other channel has 16 bits to itself, so one product serves two.
    constexpr QRgb everyOther = 0x00FF00FF;
    const QRgb kept = 256 - qAlpha(over);
    return over + (((under & everyOther) * kept >> 8 & everyOther) |
                   ((under >> 8 & everyOther) * kept & ~everyOther));
}

/// Whether a `Raster` can be had of it. If not, it is drawing vectors.
inline bool isOnImage(const QPainter& painter)
{
    return dynamic_cast<QImage*>(painter.device()) != nullptr;
}

/// The pixels of an opaque image, to be written directly. QPainter costs more for each call than a small
/// shape is worth. Places are in device pixels.
class Raster {
public:
    /// The painter must be on an image of 32 bits a pixel. The two can be used in turns.
    explicit Raster(QPainter& painter) : Raster(dynamic_cast<QImage&>(*painter.device())) {}
    explicit Raster(QImage& image)
        : m_pixels(reinterpret_cast<QRgb*>(image.bits())),
          m_size(image.size()),
          m_ratio(image.devicePixelRatio())
    {
    }

    int width() const { return m_size.width(); }
    int height() const { return m_size.height(); }
    /// Device pixels for each of the view's.
    double ratio() const { return m_ratio; }
    QRgb* row(int y) const { return m_pixels + static_cast<std::ptrdiff_t>(y) * width(); }

    /// With an opaque colour.
    void fill(const QRect& area, QRgb color) const
    {
        forEachPixel(area, [color](QRgb& pixel) { pixel = color; });
    }

    /// With a premultiplied colour.
    void blend(const QRect& area, QRgb color) const
    {
        forEachPixel(area, [color](QRgb& pixel) { pixel = blended(pixel, color); });
    }

    void blend(QPoint at, QRgb color) const
    {
        if (contains(at))
            row(at.y())[at.x()] = blended(row(at.y())[at.x()], color);
    }

    GRIDTUNE_ALWAYS_INLINE void prefetch(QPoint at) const
    {
        if (contains(at))
            prefetchLine(row(at.y()) + at.x());
    }

private:
    bool contains(QPoint at) const
    {
        return at.x() >= 0 && at.x() < width() && at.y() >= 0 && at.y() < height();
    }

    template <class Visit>
    void forEachPixel(const QRect& area, const Visit& visit) const
    {
        const int left = std::max(area.left(), 0);
        const int right = std::min(area.right() + 1, width());
        const int bottom = std::min(area.bottom() + 1, height());
        for (int y = std::max(area.top(), 0); y < bottom && left < right; ++y)
            std::for_each(row(y) + left, row(y) + right, visit);
    }

    QRgb* m_pixels;
    QSize m_size;
    double m_ratio;
};

} // namespace gridtune::ui
