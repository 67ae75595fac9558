#include "core/teaching/question.hpp"

namespace gridtune {
namespace {

Report reportOnBodies(const TreeInspector& inspector, const Scene& scene, std::span<const BodyKey> keys)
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

Answer answerTo(const Question& question, std::optional<Operation> operation, const Scene& scene,
                const TargetChoice& choice, const FrameResult& result)
{
    const auto* probe = std::get_if<Probe>(&question);
    const TreeInspector inspector(result, choice, probe ? *probe : Probe());
    const Rules& rules = inspector.rules();
    Answer answer{inspector.sharedTree(), inspector.setting(), rules.keepsMisfits(), rules.countsAll(),
                  rules.growth()};
    if (const auto* cell = std::get_if<Region>(&question))
        answer.report = reportOnCell(inspector, inspector.tree().pathTo(*cell).back());
    else if (const auto* keys = std::get_if<std::vector<BodyKey>>(&question))
        answer.report = reportOnBodies(inspector, scene, *keys);
    else if (probe)
        answer.report = reportOnProbe(inspector);

    if (const auto* body = std::get_if<BodyReport>(&answer.report); operation && (body || probe))
        answer.trace = traceOf(inspector, *operation, body ? body->body : inspector.guest());
    return answer;
}

} // namespace gridtune
