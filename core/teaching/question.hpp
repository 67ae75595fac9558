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

/// Names one of a frame's own queries by its place among them.
struct QueryKey {
    std::size_t index = 0;

    bool operator==(const QueryKey&) const = default;
};

/// Names one of a scene's queries by its id. If a layer carries that, it means the frame's first.
struct SceneQueryKey {
    std::string name;

    bool operator==(const SceneQueryKey&) const = default;
};

/// About a cell, by its depth and index; one object or two; or a query.
using Question = std::variant<std::monostate, Region, std::vector<BodyKey>, QueryKey, SceneQueryKey>;

/// Among the queries of a frame of `scene`, the place of the one that the question is about.
std::optional<std::size_t> queryAskedAbout(const Question& question, const Scene& scene, const Frame& frame);

struct Answer {
    std::shared_ptr<const CellTree> cells;
    StructureTraits traits;
    /// Empty if an object or a query is not in this frame. A cell that has merged is answered for by its
    /// leaf.
    Report report{};
    /// If one was asked for, and the report is on one object or a query.
    std::optional<Result<Trace>> trace{};
};

/// `result` is what `choice` made of a frame, and must outlive the inspector.
std::unique_ptr<StructureInspector> makeInspector(const FrameResult& result, const TargetChoice& choice);

/// `result` is what `choice` made of a frame of `scene`.
Answer answerTo(const Question& question, std::optional<TracedOperation> operation, const Scene& scene,
                const TargetChoice& choice, const FrameResult& result);

} // namespace gridtune
