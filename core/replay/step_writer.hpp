#pragma once

#include "core/replay/planned_frame.hpp"

#include <unordered_map>

namespace gridtune {

/// Turns a run of frames into the calls that a game would make on one structure.
class StepWriter {
public:
    /// It `updates` only what changed, which needs `remove`, or else rebuilds the structure in each frame.
    StepWriter(const OptionalCalls& calls, bool updates) : m_calls(calls), m_updates(updates) {}

    /// Brings the structure from the frame before to this one. The first step creates it.
    ReplayStep changesFor(const Frame& frame);
    /// The same, and then the frame's searches.
    ReplayStep stepFor(const PlannedFrame& planned);

    /// For each id, its body in a frame that has been written, if it is stored there.
    std::vector<std::optional<BodyIndex>> bodyOfEachId(const Frame& frame) const;

private:
    struct ObjectState {
        ShapeOperands shape{};
        Layer layer = 0;
        int lastStep = 0; ///< The last in which it was stored. They count from 1.
    };

    void writeDepartures(ReplayStep& step) const;
    void writeBody(ReplayStep& step, std::uint32_t id, const Body& body, int dimensions, bool isNew);

    OptionalCalls m_calls;
    bool m_updates;
    int m_steps = 0;
    std::unordered_map<Id, std::uint32_t> m_idOfSlot;
    std::vector<ObjectState> m_objects; ///< By id.
};

} // namespace gridtune
