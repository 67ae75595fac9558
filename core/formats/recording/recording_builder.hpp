#pragma once

#include "core/formats/recording/recording.hpp"

#include <functional>
#include <unordered_map>

namespace gridtune {

/// One row of a recording.
struct RowValues {
    RecordedShape shape;
    double frame = 0;
    std::string_view id; ///< Empty if the rows have none.
    std::string_view layer;
};

/// Gathers rows that come in any order into frames.
class RecordingBuilder {
public:
    /// Told of a row that cannot be kept. If it fails, so does the building.
    using BadRowHandler = std::function<Result<>(Error)>;

    /// `isNumbered` says that the frames are frame numbers, and not times.
    RecordingBuilder(bool is3d, bool isNumbered) : m_contents{PackedRows(is3d)}, m_isNumbered(isNumbered) {}

    bool isEmpty() const { return m_frames.empty(); }
    /// Fails at a limit.
    Result<> add(const RowValues& values, std::size_t line);
    /// Once, and not while it is empty. A row that repeats an id within its frame is bad.
    Result<std::shared_ptr<const FrameSource>> finish(RecordedTree tree, const BadRowHandler& onBadRow);

private:
    struct FrameTally {
        double value = 0;
        std::uint32_t rows = 0;
    };

    std::uint32_t frameOf(double value);
    void orderRows();
    Result<> dropRepeatedIds(const BadRowHandler& onBadRow);

    Recording::Contents m_contents;
    bool m_isNumbered;
    std::vector<FrameTally> m_frames; ///< In the order of first appearance.
    std::unordered_map<double, std::uint32_t> m_framesByValue;
    std::uint32_t m_latestFrame = 0;
    NameTable m_layerNames;
    Layers m_layers; ///< For its rules.
};

} // namespace gridtune
