#pragma once

#include "ui/canvas/raster.hpp"

#include <array>
#include <vector>

namespace gridtune::ui {

/// A small see-through picture, laid out to be blended into a raster quickly.
class Stamp {
public:
    /// Of what is painted in `picture`, which is premultiplied. Printing puts its `origin` at the place
    /// given.
    Stamp(const QImage& picture, QPoint origin);

    /// What it covers when it is printed at (0, 0).
    const QRect& area() const { return m_area; }
    std::size_t bytes() const { return sizeof(Stamp) + m_blocks.size() * sizeof(Block); }
    /// Only into the rows from `top` up to `bottom`, which must be the raster's.
    void print(const Raster& raster, QPoint at, int top, int bottom) const;

private:
    static constexpr int blockWidth = 8;

    /// Neighbouring pixels. Most stamps of a large crowd are one block wide, which makes their loops
    /// predictable.
    struct Block {
        std::array<QRgb, blockWidth> colors{};
        /// For each half of a pixel: how much of what is under it shows, out of 256.
        std::array<std::uint16_t, std::size_t{2} * blockWidth> kept{};

        void blendInto(QRgb* pixels) const;
    };

    const Block* blocksOf(int row) const
    {
        return m_blocks.data() + static_cast<std::ptrdiff_t>(row) * m_blocksInRow;
    }
    void printCut(const Raster& raster, QPoint corner, int top, int bottom) const;

    QRect m_area;
    int m_blocksInRow = 0;
    std::vector<Block> m_blocks;
};

/// Prints stamps a band of rows at a time, so that the pixels in use stay in the processor's cache. Where
/// stamps overlap, the later is on top.
class StampQueue {
public:
    /// Only while it is empty.
    void setHeight(int rows);
    /// The stamp must last until `print`.
    void add(const Stamp& stamp, QPoint at);
    /// Leaves the queue empty.
    void print(const Raster& raster);

private:
    static constexpr int bandHeight = 32;

    struct Entry {
        const Stamp* stamp;
        QPoint at;
    };

    std::vector<std::vector<Entry>> m_bands;
    int m_height = 0;
};

} // namespace gridtune::ui
