#include "core/teaching/question.hpp"

#include "core/teaching/flat_inspectors.hpp"
#include "core/teaching/tree_inspector.hpp"

namespace gridtune {
namespace {

Report reportOnBodies(const std::vector<BodyKey>& keys, const StructureInspector& inspector,
                      const Scene& scene)
{
    const std::vector<Body>& bodies = inspector.frame().bodies;
    std::vector<BodyIndex> found;
    for (const BodyKey& key : keys) {
        const auto body = std::ranges::find_if(bodies, [&](const Body& one) {
            return one.origin == key.origin && nameOf(scene, one) == key.name;
        });
        if (body == bodies.end())
            return {};
        found.push_back(static_cast<BodyIndex>(body - bodies.begin()));
    }
    if (found.size() == 2)
        return reportOnPair(inspector, found[0], found[1], scene.volume);
    return found.size() == 1 ? reportOnBody(inspector, found[0]) : Report();
}

} // namespace

std::optional<std::size_t> queryAskedAbout(const Question& question, const Scene& scene, const Frame& frame)
{
    std::size_t index = frame.queries.size();
    if (const auto* key = std::get_if<QueryKey>(&question)) {
        index = key->index;
    } else if (const auto* named = std::get_if<SceneQueryKey>(&question)) {
        const auto found = std::ranges::find_if(frame.queries, [&](const Query& query) {
            return query.source && scene.queries[*query.source].id.text == named->name;
        });
        index = static_cast<std::size_t>(found - frame.queries.begin());
    }
    return index < frame.queries.size() ? std::optional(index) : std::nullopt;
}

std::unique_ptr<StructureInspector> makeInspector(const FrameResult& result, const TargetChoice& choice)
{
    const TargetKind& kind = kindOf(choice);
    const Setting setting = kind.asRead(settingOf(choice));
    if (kind.structure == Structure::Tree)
        return std::make_unique<TreeInspector>(result, TreeSetting::of(setting),
                                               kind.rules(result.frame, boxesOf(result.frame)));
    if (kind.structure == Structure::Hash)
        return std::make_unique<HashInspector>(result, setting.number(cellSizeName));
    return std::make_unique<ListInspector>(result);
}

Answer answerTo(const Question& question, std::optional<TracedOperation> operation, const Scene& scene,
                const TargetChoice& choice, const FrameResult& result)
{
    const std::unique_ptr<const StructureInspector> inspector = makeInspector(result, choice);
    Answer answer{inspector->sharedCells(), inspector->traits()};
    if (const auto* cell = std::get_if<Region>(&question))
        answer.report = reportOnCell(*inspector, *cell);
    else if (const auto* keys = std::get_if<std::vector<BodyKey>>(&question))
        answer.report = reportOnBodies(*keys, *inspector, scene);
    else if (const auto index = queryAskedAbout(question, scene, result.frame))
        answer.report = reportOnQuery(*inspector, *index, kindOf(choice).runtime);

    if (const auto* body = std::get_if<BodyReport>(&answer.report); body && operation)
        answer.trace = traceOf(*inspector, *operation, body->body);
    else if (const auto* query = std::get_if<QueryReport>(&answer.report); query && operation)
        answer.trace = traceOf(*inspector, *query);
    return answer;
}

} // namespace gridtune
