#pragma once

#include "core/teaching/question.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/support.hpp"

#include <deque>

namespace gridtune::test::explained {

/// A frame, and what its scene's target made of it.
struct Case {
    Case(SceneSnapshot given, Frame frame)
        : scene(std::move(given)),
          result(Pipeline().run(std::move(frame), scene->grid, scene->volume).value()),
          inspector(makeInspector(result, scene->grid))
    {
    }
    explicit Case(const SceneSnapshot& given) : Case(given, resultOf(given).frame) {}

    Answer ask(const Question& question, std::optional<TracedOperation> operation = {}) const
    {
        return answerTo(question, operation, *scene, scene->grid, result);
    }

    template <class Kind>
    Kind about(std::initializer_list<const char*> names) const
    {
        std::vector<BodyKey> keys;
        for (const char* name : names)
            keys.push_back({Origin::Object, name});
        return std::get<Kind>(ask(keys).report);
    }

    Verdict verdict() const
    {
        return validate(result.frame, result.hits, result.queryResults, result.touching);
    }

    SceneSnapshot scene;
    FrameResult result;
    std::unique_ptr<const StructureInspector>
        inspector; ///< It refers to `result`, so a case must stay in place.
};

inline Setting randomSetting(const TargetKind& kind, Random& random)
{
    if (kind.structure != Structure::Tree)
        return kind.structure == Structure::Hash
                   ? Setting{{"cell_size", 4.0 * static_cast<double>(1 + random.below(6))}}
                   : Setting();
    const auto depth = static_cast<int>(random.below(6));
    Setting setting = treeSetting(depth, static_cast<int>(1 + random.below(4)));
    if (findParameter(kind.parameters, minDepthName, kind.name) && random.below(2) == 0)
        setting.set(minDepthName, std::min(depth, 3));
    return setting;
}

/// Of every kind. Some have an owner, and some reach outside the world.
inline std::vector<Query> randomQueries(Random& random, const Frame& frame)
{
    const auto anywhere = [&] {
        return narrowed<3>(diagonal(80, frame.dimensions()),
                           [&](double end) { return onLattice(random.between(0, end), 0.125); });
    };
    std::vector<Query> queries;
    for (std::uint32_t round = 0; round < 4; ++round) {
        for (Query query : std::initializer_list<Query>{{OverlapQuery{spanning(anywhere(), anywhere())}},
                                                        {OverlapQuery{Ball{anywhere(), 15}}},
                                                        {RayQuery{{anywhere(), anywhere()}}},
                                                        {RayQuery{{anywhere(), anywhere()}, true}},
                                                        {NearestQuery{anywhere(), 1 + round * round * 2}},
                                                        {NearestQuery{anywhere(), 3, 12}}}) {
            query.layer = round == 3 ? anyLayer : round;
            if (random.below(2) == 0)
                query.owner = random.below(static_cast<BodyIndex>(frame.bodies.size()));
            queries.push_back(query);
        }
    }
    return queries;
}

/// Of the current row. Many objects lie on lines, some outside the world, and some are large or coincide.
/// Some frames have passive objects.
inline std::deque<Case> randomCases()
{
    QFETCH(const QString, target);
    QFETCH(const int, dimensions);
    std::deque<Case> cases;
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        Random random(seed);
        Scene scene{.world = {diagonal(2, dimensions), diagonal(66, dimensions)},
                    .grid = {target.toStdString()},
                    .numbers = seed % 3 == 0 ? Numbers::Fixed : Numbers::Float};
        scene.grid.setting = randomSetting(kindOf(scene.grid), random);
        for (const char* name : {"a", "b", "queries"})
            scene.layers.findOrAdd(name).value();
        scene.layers.setQuery(2, true);
        scene.layers.setCollide(1, 1, false);
        for (int i = 0; i < 40; ++i) {
            Object object = (dimensions == 3 ? randomSolid : randomObject)(random, 70, seed % 2 == 0 ? 2 : 0);
            object.layer = random.below(5) % 3;
            if (i % 13 == 0)
                object.shape = stockShape(ShapeKind::Box, 30, dimensions);
            if (i % 9 == 8)
                object.at = scene.objects.back()->at;
            scene.add(object);
        }
        const auto snapshot = std::make_shared<const Scene>(scene);
        Frame frame = resultOf(snapshot).frame;
        for (Body& body : frame.bodies) {
            if (seed > 3 && body.isStored() && random.below(3) == 0)
                body.role = Role::Passive;
        }
        frame.queries = randomQueries(random, frame);
        cases.emplace_back(snapshot, frame);
    }
    return cases;
}

inline void addTargets()
{
    QTest::addColumn<QString>("target");
    QTest::addColumn<int>("dimensions");
    for (const TargetKind& kind : targetKinds()) {
        for (int dimensions = 2; dimensions <= kind.mostDimensions; ++dimensions)
            QTest::addRow("%s in %dD", std::string(kind.name).c_str(), dimensions)
                << QString::fromUtf8(kind.name) << dimensions;
    }
}

inline std::vector<Decision> decisionsOf(const Trace& trace)
{
    std::vector<Decision> decisions;
    std::ranges::transform(trace.steps, std::back_inserter(decisions), &TraceStep::decision);
    return decisions;
}

} // namespace gridtune::test::explained
