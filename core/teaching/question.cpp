#include "core/teaching/question.hpp"

#include "core/teaching/flat_inspectors.hpp"
#include "core/teaching/tree_inspector.hpp"

namespace gridtune {
namespace {

struct Reporter {
    const StructureInspector& inspector;
    const Scene& scene;
    const TargetChoice& choice;
    const std::stop_token& stop;

    Result<Report> operator()(std::monostate /*nothing*/) const { return Report(); }
    Result<Report> operator()(const Region& cell) const { return reportOnCell(inspector, cell); }

    Result<Report> operator()(const std::vector<BodyKey>& keys) const
    {
        const std::vector<Body>& bodies = inspector.frame().bodies;
        std::vector<BodyIndex> found;
        for (const BodyKey& key : keys) {
            const auto body = std::ranges::find_if(bodies, [&](const Body& one) {
                return one.origin == key.origin && nameOf(scene, one) == key.name;
            });
            if (body == bodies.end())
                return Report();
            found.push_back(static_cast<BodyIndex>(body - bodies.begin()));
        }
        if (found.size() == 2)
            return reportOnPair(inspector, found[0], found[1], scene.volume);
        return found.size() == 1 ? reportOnBody(inspector, found[0]) : Report();
    }

    Result<Report> operator()(QueryKey key) const
    {
        const FrameResult& result = inspector.result();
        if (key.index >= result.frame.queries.size())
            return Report();
        QueryReport report = reportOnQuery(inspector, result, key.index, kindOf(choice).runtime);
        report.index = key.index;
        return report;
    }

    /// The target answers a probe as it would the frame's only query. Queries change no cells.
    Result<Report> operator()(const Query& probe) const
    {
        const Frame& own = inspector.frame();
        Frame frame{own.index, own.number, own.world, own.layers, own.bodies, own.numbers, {probe}};
        return Pipeline()
            .run(std::move(frame), choice, Volume::Aabb,
                 {.stop = stop, .isTimed = false, .needsPairs = false})
            .map([&](const FrameResult& probed) {
                return Report(reportOnQuery(inspector, probed, 0, kindOf(choice).runtime));
            });
    }
};

} // namespace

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

Result<Answer> answerTo(const Question& question, std::optional<TracedOperation> operation,
                        const Scene& scene, const TargetChoice& choice, const FrameResult& result,
                        const std::stop_token& stop)
{
    const std::unique_ptr<const StructureInspector> inspector = makeInspector(result, choice);
    Result<Report> report = std::visit(Reporter{*inspector, scene, choice, stop}, question);
    if (!report)
        return fail(report.error());
    Answer answer{inspector->sharedCells(), inspector->traits(), std::move(*report)};
    if (const auto* body = std::get_if<BodyReport>(&answer.report); body && operation)
        answer.trace = traceOf(*inspector, *operation, body->body);
    else if (const auto* query = std::get_if<QueryReport>(&answer.report); query && operation)
        answer.trace = traceOf(*inspector, *query);
    return answer;
}

} // namespace gridtune
