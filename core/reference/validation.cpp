#include "core/reference/validation.hpp"

#include "core/reference/boost_reference.hpp"
#include "core/scene/playback.hpp"

namespace gridtune {

Verdict validate(const Frame& frame, std::span<const BodyPair> hits, Touching touching,
                 const std::stop_token& stop)
{
    const BoostReference reference(frame);
    const std::vector<BodyPair> truth = reference.collisions(stop);
    if (stop.stop_requested())
        return {};
    Verdict verdict{.pairs = truth.size()};
    std::ranges::set_difference(truth, hits, std::back_inserter(verdict.missed));
    std::ranges::set_difference(hits, truth, std::back_inserter(verdict.extra));
    const auto isTie = [&](BodyPair pair) {
        return std::ranges::equal_range(hits, pair).size() < 2 && reference.isTie(pair);
    };
    verdict.ties = std::erase_if(verdict.missed, isTie) + std::erase_if(verdict.extra, isTie);
    if (touching == Touching::IsApart)
        verdict.ties +=
            std::erase_if(verdict.missed, [&](BodyPair pair) { return reference.boxesOnlyTouch(pair); });
    return verdict;
}

void Validation::add(const Scene& scene, const Frame& frame, const Verdict& verdict)
{
    ++frames;
    pairs += verdict.pairs;
    missed += verdict.missed.size();
    extra += verdict.extra.size();
    ties += verdict.ties;
    for (const auto* list : {&verdict.missed, &verdict.extra}) {
        for (const BodyPair pair : std::span(*list).first(std::min(list->size(), mostListed - first.size())))
            first.push_back({frame.index, frame.number, list == &verdict.missed,
                             nameOf(scene, frame.bodies[pair.a]), nameOf(scene, frame.bodies[pair.b])});
    }
}

} // namespace gridtune
