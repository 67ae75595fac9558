#include "core/teaching/question.hpp"

namespace gridtune {
namespace {

Report reportOnBodies(const Examiner& examiner, const Scene& scene, std::span<const BodyKey> keys)
{
    const std::vector<Body>& bodies = examiner.frame().bodies;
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
        return reportOnPair(examiner, found[0], found[1], scene.volume);
    return found.size() == 1 ? reportOnBody(examiner, found[0]) : Report();
}

} // namespace

Answer answerTo(const Question& question, std::optional<Operation> operation, const Scene& scene,
                const GridChoice& choice, const FrameResult& result)
{
    const auto* probe = std::get_if<Probe>(&question);
    const Examiner examiner(result, choice, probe ? *probe : Probe());
    const Rules& rules = examiner.rules();
    Answer answer{examiner.sharedTree(), examiner.setting(), rules.keepsMisfits(), rules.countsAll(),
                  rules.growth()};
    if (const auto* cell = std::get_if<TreeCell>(&question))
        answer.report = reportOnCell(examiner, examiner.tree().pathTo(*cell).back());
    else if (const auto* keys = std::get_if<std::vector<BodyKey>>(&question))
        answer.report = reportOnBodies(examiner, scene, *keys);
    else if (probe)
        answer.report = reportOnProbe(examiner);

    if (const auto* body = std::get_if<BodyReport>(&answer.report); operation && (body || probe))
        answer.trace = traceOf(examiner, *operation, body ? body->body : examiner.guest());
    return answer;
}

} // namespace gridtune
