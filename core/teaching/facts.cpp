#include "core/teaching/facts.hpp"

#include "core/scene/bounding_volume.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

using Value = std::optional<FactValue>;

// A part is a function that picks a pointer out of a situation.

const Situation* whole(const Situation& now)
{
    return &now;
}

const FrameCounts* frameCounts(const Situation& now)
{
    return &now.result.counts;
}

template <class Kind>
const Kind* reportOn(const Situation& now)
{
    return std::get_if<Kind>(now.report);
}

const Search* search(const Situation& now)
{
    return searchIn(now.report);
}

const Query* askedQuery(const Situation& now)
{
    return reportOn<QueryReport>(now) ? &reportOn<QueryReport>(now)->query : nullptr;
}

template <class Form>
const Form* askedForm(const Situation& now)
{
    return askedQuery(now) ? std::get_if<Form>(&askedQuery(now)->form) : nullptr;
}

const SceneQuery* askedSceneQuery(const Situation& now)
{
    const Query* query = askedQuery(now);
    return query && query->source ? &now.scene.queries[*query->source] : nullptr;
}

const NearestQuery* askedNearestWithRange(const Situation& now)
{
    const auto* nearest = askedForm<NearestQuery>(now);
    return nearest && std::isfinite(nearest->range) ? nearest : nullptr;
}

const Outcome* cellOutcome(const Situation& now)
{
    const auto* report = reportOn<CellReport>(now);
    return report && report->outcome ? &*report->outcome : nullptr;
}

const Geometry* shape(const Situation& now)
{
    const auto* report = reportOn<BodyReport>(now);
    return report ? &now.result.frame.bodies[report->body].geometry : nullptr;
}

/// The fact that `read` gives of that part, where there is one.
template <class Part, class Read>
Fact number(std::string_view name, Part part, Read read)
{
    return {name, [=](const Situation& now) {
                const auto* found = std::invoke(part, now);
                return found ? Value(static_cast<double>(std::invoke(read, *found))) : std::nullopt;
            }};
}

template <class Part, class Read>
Fact text(std::string_view name, Part part, Read read, std::span<const std::string_view> choices = {})
{
    const auto readText = [=](const Situation& now) {
        const auto* found = std::invoke(part, now);
        return found ? Value(std::string(std::invoke(read, *found))) : std::nullopt;
    };
    return {name, readText, false, {choices.begin(), choices.end()}};
}

template <class Part, class Read, class Enum, std::size_t Count>
Fact choice(std::string_view name, Part part, Read read, const Names<Enum, Count>& names)
{
    return text(
        name, part, [read, &names](const auto& found) { return names.of(std::invoke(read, found)); },
        names.all);
}

template <class Owner, class List>
auto lengthOfList(List Owner::* list)
{
    return [list](const Owner& owner) { return (owner.*list).size(); };
}

Fact boxFact(std::string_view name, Point (*read)(const Bounds&))
{
    const auto readPoint = [read](const Situation& now) -> Value {
        if (!shape(now))
            return std::nullopt;
        const Point point = read(boundsOf(now.result.frame.bodies[reportOn<BodyReport>(now)->body]));
        const std::string flat = fmt::format("{:.6g}, {:.6g}", point.x, point.y);
        return now.scene.dimensions() == 3 ? fmt::format("({}, {:.6g})", flat, point.z) : '(' + flat + ')';
    };
    return {name, readPoint, false};
}

double radiusOf(const Geometry& geometry, SphereFit fit)
{
    return ballAround(geometry, fit).radius;
}

/// In percent of the minimal radius.
double excessOf(const Geometry& geometry, SphereFit fit)
{
    const double least = radiusOf(geometry, SphereFit::Minimal);
    return least > 0 ? std::max(0.0, 100 * (radiusOf(geometry, fit) / least - 1)) : 0;
}

const Tuning* workingTuning(const Situation& now)
{
    const Recommendation* best = now.tuning ? &now.tuning->recommendation : nullptr;
    return best && best->current.works() && best->current.totals && best->bestCost > 0 ? now.tuning : nullptr;
}

double costRatioOf(const Tuning& tuning)
{
    return tuning.recommendation.current.cost / tuning.recommendation.bestCost;
}

double testsRatioOf(const Tuning& tuning)
{
    const auto testsOf = [](const SweepRow& row) {
        return std::max(static_cast<double>(row.totals->tests), 1.0);
    };
    const double current = testsOf(tuning.recommendation.current);
    double fewest = current;
    for (const SweepRow& row : tuning.sweep.range())
        fewest = row.works() && row.totals ? std::min(fewest, testsOf(row)) : fewest;
    return current / fewest;
}

/// The diagonal of its box. A nearest query's is that of the box in which it found its results.
double querySizeOf(const QueryReport& report)
{
    const auto* line = std::get_if<RayQuery>(&report.query.form);
    return lengthOf(line ? line->ray.to - line->ray.from : sizeOf(report.area.box));
}

/// It has no value while the scene's target has no parameter of that name.
Fact parameterFact(const Parameter& parameter)
{
    const auto read = [name = parameter.name](const Situation& now) -> Value {
        const auto own = findParameter(kindOf(now.scene.grid).parameters, name, {});
        if (!own)
            return std::nullopt;
        const ParameterValue& value = valueOf(**own, now.scene.grid.setting);
        return value.isNumber() ? FactValue(value.number()) : FactValue(value.text());
    };
    Fact fact{parameter.name, read, parameter.initial.isNumber()};
    for (const Parameter::Word& word : parameter.words)
        fact.choices.emplace_back(word.name);
    return fact;
}

std::vector<Fact> parameterFacts()
{
    std::vector<Fact> list;
    for (const TargetKind& kind : targetKinds()) {
        for (const Parameter& parameter : kind.parameters) {
            if (std::ranges::count(list, parameter.name, &Fact::name) == 0)
                list.push_back(parameterFact(parameter));
        }
    }
    return list;
}

double testsPercentOf(const FrameCounts& counts)
{
    return counts.allPairs == 0
               ? 100
               : 100 * static_cast<double>(counts.tests) / static_cast<double>(counts.allPairs);
}

std::string axesApartIn(const PairReport& pair)
{
    std::string axes;
    for (int axis = 0; axis < axisCount; ++axis)
        axes += pair.overlapsAlong(axis) ? "" : axisNames.substr(axis, 1);
    return axes.empty() ? "none" : axes;
}

std::vector<Fact> sceneFacts()
{
    const auto scene = [](const Situation& now) { return &now.scene; };
    std::vector<std::string_view> targets;
    std::ranges::transform(targetKinds(), std::back_inserter(targets), &TargetKind::name);
    return {
        text(
            "target", scene, [](const Scene& in) { return kindOf(in.grid).name; }, targets),
        choice("volume", scene, &Scene::volume, volumeNames),
        choice("numbers", scene, &Scene::numbers, numbersNames),
        number("cost_ratio", workingTuning, costRatioOf),
        number("tests_ratio", workingTuning, testsRatioOf),
    };
}

std::vector<Fact> frameFacts()
{
    return {
        number("frame", whole, [](const Situation& now) { return now.result.frame.number; }),
        number("objects", frameCounts, &FrameCounts::objects),
        number("cells", frameCounts, &FrameCounts::cells),
        number("depth", frameCounts, &FrameCounts::depth),
        number("entries", frameCounts, &FrameCounts::entries),
        number("too_large", frameCounts, &FrameCounts::tooLarge),
        number("all_pairs", frameCounts, &FrameCounts::allPairs),
        number("tests", frameCounts, &FrameCounts::tests),
        number("tests_percent", frameCounts, testsPercentOf),
        number("box_pairs", frameCounts, &FrameCounts::boxPairs),
        number("volume_pairs", frameCounts, &FrameCounts::volumePairs),
        number("hits", frameCounts, &FrameCounts::hits),
        number("false_alarms", frameCounts, [](const FrameCounts& in) { return in.volumePairs - in.hits; }),
        number("queries", whole, [](const Situation& now) { return now.result.frame.queries.size(); }),
        number("all_query_tests", frameCounts, &FrameCounts::queryTests),
        number("all_query_hits", frameCounts, &FrameCounts::queryHits),
        number("missed", &Situation::verdict, &Verdict::missedCount),
        number("pinned_cells", &Situation::pinned, &FrameCounts::cells),
        number("pinned_depth", &Situation::pinned, &FrameCounts::depth),
        number("pinned_tests", &Situation::pinned, &FrameCounts::tests),
        number("pinned_query_tests", &Situation::pinned, &FrameCounts::queryTests),
    };
}

std::vector<Fact> objectFacts()
{
    const auto withBody = [](const Situation& now) { return shape(now) ? &now : nullptr; };
    const auto radius = [](SphereFit fit) { return [fit](const Geometry& in) { return radiusOf(in, fit); }; };
    const auto excess = [](SphereFit fit) { return [fit](const Geometry& in) { return excessOf(in, fit); }; };
    return {
        text("object", withBody,
             [](const Situation& now) {
                 return nameOf(now.scene, now.result.frame.bodies[reportOn<BodyReport>(now)->body]);
             }),
        number("object_cells", reportOn<BodyReport>, lengthOfList(&BodyReport::holding)),
        boxFact("box_min", [](const Bounds& box) { return box.min; }),
        boxFact("box_max", [](const Bounds& box) { return box.max; }),
        boxFact("box_size", sizeOf),
        boxFact("box_center", centerOf),
        boxFact("box_half_size", [](const Bounds& box) { return sizeOf(box) * 0.5; }),
        number("box_sphere_radius", shape, radius(SphereFit::BoxCenter)),
        number("ritter_radius", shape, radius(SphereFit::Ritter)),
        number("minimal_radius", shape, radius(SphereFit::Minimal)),
        number("box_sphere_excess", shape, excess(SphereFit::BoxCenter)),
        number("ritter_excess", shape, excess(SphereFit::Ritter)),
    };
}

std::vector<Fact> questionFacts()
{
    static constexpr auto axes =
        std::to_array<std::string_view>({"none", "x", "y", "z", "xy", "xz", "yz", "xyz"});
    const auto stepped = [](const Situation& now) {
        return now.steppedThrough ? &*now.steppedThrough : nullptr;
    };
    return {
        choice("cell_outcome", cellOutcome, std::identity(), outcomeNames),
        number("cell_count", reportOn<CellReport>, lengthOfList(&CellReport::counted)),
        number("cell_too_large", reportOn<CellReport>, lengthOfList(&CellReport::tooLarge)),
        choice("pair_stage", reportOn<PairReport>, &PairReport::stage, pairStageNames),
        text("pair_axes_apart", reportOn<PairReport>, axesApartIn, axes),
        number("pair_gap", reportOn<PairReport>, &PairReport::gap),
        number("pair_missed", reportOn<PairReport>,
               [](const PairReport& pair) { return pair.verdict.missed.size(); }),
        number("query_cells", search, [](const Search& in) { return in.cellCount(); }),
        number("query_candidates", search, lengthOfList(&Search::candidates)),
        number("query_hits", search, lengthOfList(&Search::hits)),
        choice("stepped_through", stepped, std::identity(), operationNames),
    };
}

std::vector<Fact> queryFacts()
{
    // In the order of SceneQuery::Carrier.
    static constexpr auto carriers = std::to_array<std::string_view>({"none", "object", "layer"});
    return {
        choice("query_type", askedQuery, queryKindOf, queryKindNames),
        number("query_size", reportOn<QueryReport>, querySizeOf),
        text(
            "query_carrier", askedSceneQuery,
            [](const SceneQuery& in) { return carriers[in.carrier.index()]; }, carriers),
        number("ray_angle", askedForm<RayQuery>,
               [](const RayQuery& in) { return degreesOf(in.ray.to - in.ray.from); }),
        number("nearest_count", askedForm<NearestQuery>, &NearestQuery::count),
        number("nearest_range", askedNearestWithRange, &NearestQuery::range),
        // The names that lessons for version 0.1 have for the first two.
        choice("probe", askedQuery, queryKindOf, queryKindNames),
        number("probe_size", reportOn<QueryReport>, querySizeOf),
    };
}

} // namespace

std::span<const Fact> facts()
{
    static const std::vector<Fact> all = [] {
        std::vector<Fact> list;
        for (const auto& group :
             {sceneFacts, parameterFacts, frameFacts, objectFacts, questionFacts, queryFacts})
            std::ranges::move(group(), std::back_inserter(list));
        return list;
    }();
    return all;
}

} // namespace gridtune
