#pragma once

#include "core/teaching/trace.hpp"

namespace gridtune {

/// Names an object in a way that outlasts frames and edits.
struct BodyKey {
    Origin origin = Origin::Object;
    std::string name;

    static BodyKey of(const Scene& scene, const Body& body) { return {body.origin, nameOf(scene, body)}; }
    bool operator==(const BodyKey&) const = default;
};

/// About a cell, by its depth and index; one object or two; or a probe.
using Question = std::variant<std::monostate, Region, std::vector<BodyKey>, Probe>;

struct Answer {
    std::shared_ptr<const CellTree> tree;
    Setting setting; ///< As the target reads it.
    // These three are as in `Rules`.
    bool keepsMisfits = false;
    bool countsAll = true;
    double growth = 0;
    /// Empty if an object is not in this frame. A cell that has merged is answered for by its leaf.
    Report report{};
    /// If one was asked for, and the report is on one object or a probe.
    std::optional<Result<Trace>> trace{};
};

/// `result` is what `choice` made of a frame of `scene`.
Answer answerTo(const Question& question, std::optional<Operation> operation, const Scene& scene,
                const TargetChoice& choice, const FrameResult& result);

} // namespace gridtune
