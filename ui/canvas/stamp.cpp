#include "ui/canvas/stamp.hpp"

#include <bit>
#include <cstring>
#include <span>

namespace gridtune::ui {
namespace {

const QRgb* rowOf(const QImage& picture, int y)
{
    return reinterpret_cast<const QRgb*>(picture.constScanLine(y));
}

QRect paintedAreaOf(const QImage& picture)
{
    const auto isPainted = [](QRgb pixel) { return pixel != 0; };
    QRect area;
    for (int y = 0; y < picture.height(); ++y) {
        const std::span row(rowOf(picture, y), picture.width());
        const auto before = std::ranges::find_if(row, isPainted) - row.begin();
        const auto after = std::ranges::find_if(row.rbegin(), row.rend(), isPainted) - row.rbegin();
        if (before < std::ssize(row))
            area |= QRect(static_cast<int>(before), y, static_cast<int>(std::ssize(row) - before - after), 1);
    }
    return area;
}

/// In order, they come into the cache several times faster than when scattered stamps ask for them.
GRIDTUNE_ALWAYS_INLINE void fetchRows(const Raster& raster, int top, int bottom)
{
    constexpr int pixelsInLine = 16;
    const std::span pixels(raster.row(top), raster.row(bottom));
    for (std::size_t i = 0; i < pixels.size(); i += pixelsInLine)
        prefetchLine(&pixels[i]);
}

} // namespace

Stamp::Stamp(const QImage& picture, QPoint origin)
{
    const QRect painted = paintedAreaOf(picture);
    m_area = painted.translated(-origin);
    m_blocksInRow = (painted.width() + blockWidth - 1) / blockWidth;
    m_blocks.reserve(static_cast<std::size_t>(m_blocksInRow) * painted.height());
    for (int y = painted.top(); y <= painted.bottom(); ++y) {
        const QRgb* row = rowOf(picture, y);
        for (int left = painted.left(); left <= painted.right(); left += blockWidth) {
            Block& block = m_blocks.emplace_back();
            std::copy(row + left, row + std::min(left + blockWidth, painted.right() + 1),
                      block.colors.begin());
            for (std::size_t half = 0; half < block.kept.size(); ++half)
                block.kept[half] = static_cast<std::uint16_t>(256 - qAlpha(block.colors[half / 2]));
        }
    }
}

/// `blended`, in numbers of 16 bits, which compilers turn into a few vector instructions.
inline void Stamp::Block::blendInto(QRgb* pixels) const
{
    using Halves = decltype(kept);
    const auto over = std::bit_cast<Halves>(colors);
    Halves under;
    std::memcpy(under.data(), pixels, sizeof(under));
    for (std::size_t i = 0; i < under.size(); ++i) {
        const auto low = static_cast<std::uint16_t>((under[i] & 0xFF) * kept[i]);
        const auto high = static_cast<std::uint16_t>((under[i] >> 8) * kept[i]);
        under[i] = static_cast<std::uint16_t>(over[i] + (low >> 8 | (high & 0xFF00)));
    }
    std::memcpy(pixels, under.data(), sizeof(under));
}

void Stamp::print(const Raster& raster, QPoint at, int top, int bottom) const
{
    const QPoint corner = at + m_area.topLeft();
    top = std::max(top, corner.y());
    bottom = std::min(bottom, corner.y() + m_area.height());
    const int width = m_blocksInRow * blockWidth;
    if (corner.x() < 0 || corner.x() + width > raster.width()) {
        printCut(raster, corner, top, bottom);
        return;
    }
    // Copies, since for all that the compiler knows, a write to a pixel changes any other number.
    const int stride = raster.width();
    const int blocksInRow = m_blocksInRow;
    for (int column = 0; column < blocksInRow && top < bottom; ++column) {
        const Block* blocks = blocksOf(top - corner.y()) + column;
        QRgb* pixels = raster.row(top) + (corner.x() + column * blockWidth);
        for (std::ptrdiff_t row = 0; row < bottom - top; ++row)
            blocks[row * blocksInRow].blendInto(pixels + row * stride);
    }
}

/// Pixel by pixel, where a block would reach past a side of the raster.
void Stamp::printCut(const Raster& raster, QPoint corner, int top, int bottom) const
{
    const int end = std::min(m_area.width(), raster.width() - corner.x());
    for (int y = top; y < bottom; ++y) {
        for (int x = std::max(0, -corner.x()); x < end; ++x) {
            QRgb& pixel = raster.row(y)[corner.x() + x];
            pixel = blended(pixel, blocksOf(y - corner.y())[x / blockWidth].colors[x % blockWidth]);
        }
    }
}

void StampQueue::setHeight(int rows)
{
    m_height = rows;
    m_bands.resize((rows + bandHeight - 1) / bandHeight);
}

void StampQueue::add(const Stamp& stamp, QPoint at)
{
    const int top = std::max(at.y() + stamp.area().top(), 0);
    const int bottom = std::min(at.y() + stamp.area().bottom() + 1, m_height);
    for (int band = top / bandHeight; band * bandHeight < bottom; ++band)
        m_bands[band].push_back({&stamp, at});
}

void StampQueue::print(const Raster& raster)
{
    int top = 0;
    for (std::vector<Entry>& band : m_bands) {
        const int bottom = std::min(top + bandHeight, m_height);
        if (std::ssize(band) > raster.width() / 8)
            fetchRows(raster, top, bottom);
        for (const auto& [stamp, at] : band)
            stamp->print(raster, at, top, bottom);
        band.clear();
        top = bottom;
    }
}

} // namespace gridtune::ui
