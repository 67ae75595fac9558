#pragma once

// Seeded frames that try a target's rules at their edges.

#include "core/targets/pipeline.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::crowds {

inline constexpr const char* oneLayer = R"("layers": [{"name": "a"}])";
inline constexpr const char* bullets =
    R"("layers": [{"name": "q", "query": true}, {"name": "a"}], "collisions": [["q", "a"]])";
inline constexpr const char* manyLayers =
    R"("layers": [{"name": "a"}, {"name": "q", "query": true}, {"name": "b"}, {"name": "c"}],
    "collisions": [["a", "a"], ["a", "c"], ["c", "c"], ["q", "b"], ["q", "c"]])";

/// Boxes and circles that move, come and go. On a lattice, many lie on the lines of cells, flat ones too.
inline Scene crowd(std::uint64_t seed, const std::string& members, double step, int dimensions = 2)
{
    Random random(seed);
    Scene scene = *sceneOf(R"("frames": 4, "edge": "none", )" + members);
    scene.world = {{-28, 0}, {100, seed % 2 == 0 ? 128.0 : 96.0, dimensions == 3 ? 32.0 : 0}};
    const auto number = [&](double min, double max) { return onLattice(random.between(min, max), step); };
    for (int i = 0; i < 120; ++i) {
        const double largest = i % 20 == 0 ? 60 : 8;
        Object object{.id = {std::to_string(i)}};
        object.shape = {.kind = ShapeKind::Box,
                        .size = Point{number(0, largest / 2), number(0, largest / 2)} * 2.0};
        object.at = {number(-35, 105), number(-5, 70)};
        object.velocity = Point{number(-4, 4), number(-4, 4)} * (i % 4 == 0 ? 0.0 : 60.0);
        if (dimensions == 3) {
            object.shape.size.z = 2 * number(0, largest / 4);
            object.at.z = number(-2, 34);
        }
        if (i % 3 == 1)
            object.shape = {.kind = ShapeKind::Circle, .radius = number(0, largest / 2)};
        object.layer = random.below(scene.layers.count());
        object.start = static_cast<int>(random.below(8) / 7);
        object.life = 2 + random.below(9);
        scene.add(object);
    }
    return scene;
}

inline Frame frameOf(const Scene& scene, int index)
{
    return Playback(std::make_shared<const Scene>(scene)).frame(index).value();
}

inline void makeSomePassive(Frame& frame, std::uint64_t seed)
{
    Random random(seed);
    for (Body& body : frame.bodies)
        body.role = body.isStored() && random.below(2) == 0 ? Role::Passive : body.role;
}

/// Of every kind, in and around the world, with and without an owner.
inline void addQueries(Frame& frame, std::uint64_t seed, double step)
{
    Random random(seed);
    const auto number = [&](double min, double max) { return onLattice(random.between(min, max), step); };
    const auto place = [&] {
        return Point{number(-60, 130), number(-30, 100), frame.dimensions() == 3 ? number(-9, 40) : 0};
    };
    for (int index = 0; index < 48; ++index) {
        const std::array<decltype(Query::form), 6> forms{
            OverlapQuery{Ball{place(), number(0, 20)}},
            OverlapQuery{centered(place(), diagonal(2 * number(0, 15), frame.dimensions()))},
            RayQuery{{place(), place()}},
            RayQuery{{place(), place()}, true},
            NearestQuery{place(), index == 4 ? 500 : 1 + random.below(6)},
            NearestQuery{place(), 1 + random.below(6), number(0, 30)}};
        Query& query = frame.queries.emplace_back(forms[index % forms.size()]);
        query.layer = index % 7 == 0 ? anyLayer : random.below(frame.layers.count());
        if (const BodyIndex owner = random.below(240); owner < frame.bodies.size())
            query.owner = owner;
    }
}

/// Complete settings, from the coarsest to very fine ones.
inline std::vector<Setting> someSettingsOf(const char* target)
{
    const TargetKind& kind = kindOf({target});
    std::vector<Setting> settings;
    for (const auto& [depth, limit, size] : std::to_array<std::tuple<int, int, double>>({{0, 1, 1000},
                                                                                         {1, 3, 64},
                                                                                         {3, 1, 16},
                                                                                         {3, 4, 12},
                                                                                         {4, 4, 8},
                                                                                         {6, 2, 4},
                                                                                         {6, 200, 2.5},
                                                                                         {7, 9, 30}})) {
        const Setting setting = completed(kind.parameters, treeSetting(depth, limit).with("cell_size", size));
        if (std::ranges::count(settings, setting) == 0)
            settings.push_back(setting);
    }
    return settings;
}

inline FrameResult run(const Frame& frame, const char* target, const Setting& setting)
{
    return Pipeline().run(frame, {target, setting}).value();
}

/// The rows of a data-driven test. With no names, one for every target.
inline void addTargets(std::initializer_list<std::string_view> names = {})
{
    QTest::addColumn<QByteArray>("target");
    for (const TargetKind& kind : targetKinds()) {
        if (const auto name = QByteArray::fromStdString(std::string(kind.name));
            names.size() == 0 || std::ranges::count(names, kind.name) > 0)
            QTest::newRow(name.data()) << name;
    }
}

} // namespace gridtune::test::crowds
