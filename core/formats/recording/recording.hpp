#pragma once

#include "core/formats/recording/query_rows.hpp"
#include "core/formats/recording/strays.hpp"
#include "core/scene/frame_source.hpp"

namespace gridtune {

/// A recording held in memory.
class Recording final : public FrameSource {
public:
    struct Contents {
        PackedRows rows; ///< Those of objects.
        QueryRows queries;
        std::vector<std::uint32_t> order{};  ///< The rows of each frame in turn.
        std::vector<std::uint32_t> starts{}; ///< Of each frame in `order`, and then its end.
        std::vector<double> numbers{};       ///< Of each frame. Without them, frames count from 0.
        /// By slot. Without ids, an object's slot and name are its place in its frame.
        NameTable ids{};
        std::vector<std::string> layers{};
        RecordedTree tree{};
        ImportOptions inferred{};
        bool hasQueryColumn = false;
    };

    explicit Recording(Contents contents);

    RecordedTree tree() const override { return m_contents.tree; }
    ImportOptions inferredOptions() const override { return m_contents.inferred; }
    int frameCount() const override { return static_cast<int>(m_contents.starts.size()) - 1; }
    double numberOf(int frame) const override;
    Bounds bounds() const override { return m_bounds; }
    Bounds boundsWithoutStrays() const override { return m_strays.boundsOfRest; }
    const Strays& strays() const { return m_strays; }
    const std::vector<std::string>& layerNames() const override { return m_contents.layers; }
    Id slotCount() const override { return m_slotCount; }
    std::string nameOf(Id slot) const override;
    std::vector<Body> bodiesIn(int frame) const override;
    bool hasQueryColumn() const override { return m_contents.hasQueryColumn; }
    std::vector<Query> queriesIn(int frame) const override { return m_contents.queries.queriesIn(frame); }

private:
    Contents m_contents;
    Bounds m_bounds;
    Id m_slotCount;
    Strays m_strays;
};

} // namespace gridtune
