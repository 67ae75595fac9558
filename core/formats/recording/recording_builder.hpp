#pragma once

#include "core/formats/recording/import_report.hpp"
#include "core/formats/recording/passes.hpp"
#include "core/formats/recording/recording.hpp"

#include <functional>
#include <unordered_map>

namespace gridtune {

/// Gathers rows that come in any order into frames.
class RecordingBuilder {
public:
    /// Told of a row that repeats an id within its frame, and whether ids repeat so widely that the column
    /// cannot be the id. If it fails, so does the building.
    using RepeatHandler = std::function<Result<>(Error error, bool idsAlwaysRepeat)>;

    /// `isNumbered` says that the frames are frame numbers, and not times.
    RecordingBuilder(bool is3d, bool isNumbered)
        : m_contents{PackedRows(is3d), QueryRows(is3d)}, m_isNumbered(isNumbered)
    {
    }

    bool isEmpty() const { return rowCount() == 0; }
    std::size_t rowCount() const { return m_rowCount; }
    PackedRows& rows() { return m_contents.rows; }
    PackedRows& queryRows() { return m_contents.queries.rows(); }
    /// Fails at a limit.
    Result<> add(const RowValues& values, std::size_t line);

    // These follow the last row, in this order, and need at least one.
    Result<> formFrames(ImportReport& report);
    Result<> dropRepeatedIds(const RepeatHandler& onRepeat);
    std::shared_ptr<const Recording> finish(RecordedTree tree, ImportOptions inferred, bool hasQueryColumn);

private:
    std::uint32_t frameOf(double value);
    Result<std::uint16_t> layerOf(std::string_view name);
    /// Whether the times may yet turn out to be those of rows, of which there can be more than of frames.
    bool mayBeRowTimes() const
    {
        return !m_isNumbered && m_framesByValue.empty() && m_contents.ids.size() > 1;
    }
    /// The frame of each run of queries. `spans` has the times of each frame, if those are passes.
    std::vector<std::uint32_t> framesOfQueries(std::vector<TimeSpan> spans, ImportReport& report);
    /// Gives each frame's place in the order of their values.
    std::vector<std::uint32_t> orderRows();
    bool idsAlwaysRepeat() const;

    Recording::Contents m_contents;
    bool m_isNumbered;
    std::size_t m_rowCount = 0;      ///< Of objects and queries.
    std::deque<FrameTally> m_frames; ///< In the order of first appearance.
    /// Empty for as long as the values never decrease.
    std::unordered_map<double, std::uint32_t> m_framesByValue;
    std::uint32_t m_latestFrame = 0;
    NameTable m_layerSpellings;
    std::vector<std::uint16_t> m_layersBySpelling;
    NameTable m_layerKeys;
    Layers m_layers; ///< For its rules.
};

} // namespace gridtune
