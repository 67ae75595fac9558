#pragma once

#include "core/formats/recording/name_table.hpp"
#include "core/scene/frame_source.hpp"

#include <deque>

namespace gridtune {

using RecordedShape = std::variant<Ball, Bounds>;

/// A recording's rows in the order of its file, packed into 48 bytes each, or 64 in 3D.
class PackedRows {
public:
    struct Label {
        std::uint32_t line = 0;
        std::uint32_t frame = 0; ///< Counted in the order of first appearance.
        Id slot = 0;
        std::uint16_t layer = 0;
        bool isBox = false;
    };

    explicit PackedRows(bool is3d) : m_is3d(is3d) {}

    std::uint32_t size() const { return static_cast<std::uint32_t>(m_rows.size()); }
    /// Sets `isBox` itself.
    void add(const RecordedShape& shape, Label label);
    const Label& labelOf(std::uint32_t row) const { return m_rows[row].label; }
    Geometry geometryOf(std::uint32_t row) const;

private:
    /// A box's minimum and maximum along one axis; or a ball's centre along it, and its radius.
    using Span = std::array<double, 2>;
    struct Row {
        Span x;
        Span y;
        Label label;
    };

    // A vector would need twice the memory for a moment each time that it grew.
    std::deque<Row> m_rows;
    std::deque<Span> m_z;
    bool m_is3d;
};

/// A recording held in memory.
class Recording final : public FrameSource {
public:
    struct Contents {
        PackedRows rows;
        std::vector<std::uint32_t> order{};  ///< The rows of each frame in turn. It is not empty.
        std::vector<std::uint32_t> starts{}; ///< Of each frame in `order`, and then its end.
        std::vector<double> numbers{};       ///< Of each frame. Without them, frames count from 0.
        /// By slot. Without ids, an object's slot and name are its place in its frame.
        NameTable ids{};
        std::vector<std::string> layers{};
        RecordedTree tree{};
    };

    explicit Recording(Contents contents);

    RecordedTree tree() const override { return m_contents.tree; }
    int frameCount() const override { return static_cast<int>(m_contents.starts.size()) - 1; }
    double numberOf(int frame) const override;
    Bounds bounds() const override { return m_bounds; }
    const std::vector<std::string>& layerNames() const override { return m_contents.layers; }
    Id slotCount() const override { return m_slotCount; }
    std::string nameOf(Id slot) const override;
    std::vector<Body> bodiesIn(int frame) const override;

private:
    Contents m_contents;
    Bounds m_bounds;
    Id m_slotCount;
};

} // namespace gridtune
