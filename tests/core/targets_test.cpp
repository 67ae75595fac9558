#include "core/reference/validation.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/real_library.hpp"
#include "tests/support/support.hpp"

#include <cmath>
#include <map>

namespace gridtune::test::core_targets {
namespace {

constexpr auto someSettings =
    std::to_array<Setting>({{0, 1}, {1, 3}, {3, 1}, {3, 4}, {4, 4}, {6, 2}, {6, 200}, {7, 9}});

/// Boxes that move, come and go. On a lattice, many lie on the lines of cells, flat ones too.
Scene crowd(std::uint64_t seed, const std::string& members, double step, int dimensions = 2)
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
        object.velocity = Point{number(-4, 4), number(-4, 4)} * 60.0;
        if (dimensions == 3) {
            object.shape.size.z = 2 * number(0, largest / 4);
            object.at.z = number(-2, 34);
        }
        object.layer = random.below(scene.layers.count());
        object.start = static_cast<int>(random.below(8) / 7);
        object.life = 2 + random.below(9);
        scene.add(object);
    }
    return scene;
}

constexpr const char* oneLayer = R"("layers": [{"name": "a"}])";
constexpr const char* bullets =
    R"("layers": [{"name": "q", "query": true}, {"name": "a"}], "collisions": [["q", "a"]])";
constexpr const char* manyLayers =
    R"("layers": [{"name": "a"}, {"name": "q", "query": true}, {"name": "b"}, {"name": "c"}],
    "collisions": [["a", "a"], ["a", "c"], ["c", "c"], ["q", "b"], ["q", "c"]])";

FrameResult run(const Playback& playback, int frame, std::string_view target, Setting setting)
{
    return Pipeline()
        .run(playback, frame, {std::string(target), setting.maxDepth, setting.cellLimit})
        .value();
}

/// The textbook models worked out one object and one pair at a time, with no tree.
class Obvious {
public:
    Obvious(const Frame& frame, std::string_view target, Setting setting)
        : m_frame(frame), m_target(target), m_setting(setting), m_boxes(boxesOf(frame))
    {
        for (std::size_t body = 0; body < m_boxes.size(); ++body) {
            for (int depth = 0; !isQuery(body) && depth <= largestDepth && fits(body, depth); ++depth)
                ++m_counts[cellOf(centerOf(m_boxes[body]), depth)];
        }
    }

    std::uint64_t tests() const
    {
        std::uint64_t tests = 0;
        for (std::size_t b = 0; b < m_boxes.size(); ++b) {
            for (std::size_t a = 0; a < b; ++a) {
                const auto layerOf = [&](std::size_t body) { return m_frame.bodies[body].layer; };
                const bool aAsks = std::pair(isQuery(a), layerOf(a)) > std::pair(isQuery(b), layerOf(b));
                tests += static_cast<unsigned>(m_frame.layers.collide(layerOf(a), layerOf(b)) &&
                                               (aAsks ? meets(a, b) : meets(b, a)));
            }
        }
        return tests;
    }

    std::size_t storedIn(const Region& cell) const
    {
        std::size_t stored = 0;
        for (std::size_t body = 0; body < m_boxes.size(); ++body)
            stored += static_cast<unsigned>(
                !isQuery(body) && homeOf(body) == Cell{cell.depth, cell.index.x, cell.index.y, cell.index.z});
        return stored;
    }

private:
    using Cell = std::array<int, 4>; ///< Depth, column, row and slice.

    bool isQuery(std::size_t body) const { return m_frame.layers.isQuery(m_frame.bodies[body].layer); }

    Cell cellOf(Point point, int depth) const
    {
        Cell cell{depth};
        for (int axis = 0; axis < m_frame.dimensions(); ++axis) {
            const double share = (point[axis] - m_frame.world.min[axis]) / sizeOf(m_frame.world)[axis];
            cell[axis + 1] =
                std::clamp(static_cast<int>(std::floor(std::ldexp(share, depth))), 0, (1 << depth) - 1);
        }
        return cell;
    }

    /// Compares a box with a cell grown to twice its size, which is whole cells of the next depth.
    std::pair<bool, bool> isInAndTouchesGrown(const Bounds& box, const Cell& cell) const
    {
        const Cell low = cellOf(box.min, cell[0] + 1);
        const Cell high = cellOf(box.max, cell[0] + 1);
        std::pair result(true, true);
        for (const int axis : {1, 2, 3}) {
            result.first &= low[axis] >= 2 * cell[axis] - 1 && high[axis] <= 2 * cell[axis] + 2;
            result.second &= high[axis] >= 2 * cell[axis] - 1 && low[axis] <= 2 * cell[axis] + 2;
        }
        return result;
    }

    bool fits(std::size_t body, int depth) const
    {
        const Bounds& box = m_boxes[body];
        if (m_target == "enclosing")
            return cellOf(box.min, depth) == cellOf(box.max, depth);
        return m_target == "classic" || isInAndTouchesGrown(box, cellOf(centerOf(box), depth)).first;
    }

    Cell homeOf(std::size_t body) const
    {
        for (int depth = 0;; ++depth) {
            const Cell cell = cellOf(centerOf(m_boxes[body]), depth);
            const int count = m_counts.contains(cell) ? m_counts.at(cell) : 0;
            if (count <= m_setting.cellLimit || depth == m_setting.maxDepth || !fits(body, depth + 1))
                return cell;
        }
    }

    bool meets(std::size_t asker, std::size_t other) const
    {
        if (m_target == "loose")
            return isInAndTouchesGrown(m_boxes[asker], homeOf(other)).second;
        const int depth = std::min(homeOf(asker)[0], homeOf(other)[0]);
        return cellOf(centerOf(m_boxes[asker]), depth) == cellOf(centerOf(m_boxes[other]), depth);
    }

    const Frame& m_frame;
    std::string_view m_target;
    Setting m_setting;
    std::vector<Bounds> m_boxes;
    std::map<Cell, int> m_counts;
};

void addTargets(std::initializer_list<const char*> names)
{
    QTest::addColumn<QByteArray>("target");
    for (const char* name : names)
        QTest::newRow(name) << QByteArray(name);
}

} // namespace

class TargetsTest : public QObject {
    Q_OBJECT

private slots:
    void textbookModelsFollowTheirRules_data() { addTargets({"classic", "enclosing", "loose"}); }

    void textbookModelsFollowTheirRules()
    {
        QFETCH(const QByteArray, target);
        for (const std::uint64_t seed : {1, 2, 3}) {
            const Playback playback(std::make_shared<const Scene>(
                crowd(seed, seed == 1 ? oneLayer : manyLayers, 2, seed == 3 ? 3 : 2)));
            for (const Setting setting : someSettings) {
                const FrameResult result = run(playback, 1, target.data(), setting);
                const Obvious obvious(result.frame, target.data(), setting);
                QCOMPARE(result.counts.tests, obvious.tests());
                for (const Region& cell : result.cells)
                    QCOMPARE(cell.objects, obvious.storedIn(cell));
            }
        }
    }

    void javascriptModelsCountAsTheRealLibraries_data() { addTargets({"quadtree-js", "quadtree-ts"}); }

    void javascriptModelsCountAsTheRealLibraries()
    {
        QFETCH(const QByteArray, target);
        for (const std::uint64_t seed : {1, 2, 3, 4}) {
            Scene scene = crowd(seed, seed < 3 ? oneLayer : bullets, seed == 1 ? 0.1 : 2);
            scene.world.min.x -= seed == 1 ? 0.1 : 0;
            const auto snapshot = std::make_shared<const Scene>(scene);
            const Playback playback(snapshot);
            Lines modelled;
            for (const Setting setting : someSettings) {
                for (int frame = 0; frame < playback.frameCount(); ++frame) {
                    const FrameCounts counts = run(playback, frame, target.data(), setting).counts;
                    modelled.push_back({static_cast<double>(counts.cells),
                                        static_cast<double>(counts.entries),
                                        static_cast<double>(counts.tests)});
                }
            }
            QCOMPARE(modelled, askLibrary(target.data(), libraryRequest("count", snapshot, someSettings)));
        }
    }

    void aSurveyAgreesWithRunningEachSetting_data()
    {
        addTargets({"gridtune", "classic", "enclosing", "loose", "quadtree-js", "quadtree-ts"});
    }

    void aSurveyAgreesWithRunningEachSetting()
    {
        QFETCH(const QByteArray, target);
        const TargetKind& kind = *findTarget(target.data()).value();
        auto settings = someSettings;
        for (Setting& setting : settings)
            setting = kind.asRead(setting);
        std::uint64_t allMissed = 0;
        for (const std::uint64_t seed : {5, 6, 7, 8, 9}) {
            Scene scene = crowd(seed, seed % 2 == 1 ? manyLayers : oneLayer, seed < 8 ? 2 : 0,
                                seed % 2 == 1 && seed > 5 ? kind.mostDimensions : 2);
            scene.numbers = seed < 8 ? Numbers::Float : Numbers::Fixed;
            const Playback playback(std::make_shared<const Scene>(scene));
            const auto surveyor = kind.create();
            for (int frame = 0; frame < 3; ++frame) {
                const FrameResult truth = run(playback, frame, "gridtune", {0, 1});
                const auto tallies =
                    surveyor->survey({truth.frame, boxesOf(truth.frame), settings,
                                      kind.canLose() ? truth.hits : std::vector<BodyPair>()});
                for (std::size_t index = 0; index < someSettings.size(); ++index) {
                    const FrameResult result = run(playback, frame, kind.name, someSettings[index]);
                    const auto& [work, missed] = tallies[index].value();
                    QCOMPARE(work.cells, static_cast<double>(result.counts.cells));
                    QCOMPARE(work.entries, static_cast<double>(result.counts.entries));
                    QCOMPARE(work.tests, static_cast<double>(result.counts.tests));
                    QVERIFY(std::ranges::includes(truth.hits, result.hits));
                    QCOMPARE(missed, truth.hits.size() - result.hits.size());
                    allMissed += missed;
                }
            }
        }
        QCOMPARE(allMissed > 0, kind.canLose());
    }

    void theGridsSurveyCountsWhatChanges()
    {
        const Playback playback(std::make_shared<const Scene>(crowd(7, manyLayers, 0)));
        for (const Setting setting : someSettings) {
            const auto surveyor = kindOf({}).create();
            Pipeline pipeline;
            for (int frame = 0; frame < playback.frameCount(); ++frame) {
                const FrameResult result =
                    pipeline.run(playback, frame, {"gridtune", setting.maxDepth, setting.cellLimit}).value();
                const auto survey = [&] {
                    return surveyor->survey({result.frame, boxesOf(result.frame), {&setting, 1}})[0]->work;
                };
                QCOMPARE(survey().splits, static_cast<double>(result.changes.splits.size()));
                QCOMPARE(survey().placements, 0.0);
            }
        }
    }

    void aFlatBoxOnAMidlineIsMissedAndATouchIsATie()
    {
        const FrameResult result =
            resultOf(sceneOf(R"("grid": {"target": "quadtree-ts", "max_depth": 1, "cell_limit": 1},
            "objects": [{"shape": "box", "at": [70, 50], "size": [20, 0]}, {"shape": "box", "at": [70, 50], "size": [4, 4]},
                        {"shape": "box", "at": [45, 10], "size": [10, 4]}, {"shape": "box", "at": [55, 10], "size": [10, 4]}])"));
        QVERIFY(result.hits.empty());
        const Verdict verdict = validate(result.frame, result.hits, result.touching);
        QCOMPARE(verdict.missed, (std::vector<BodyPair>{{0, 1}}));
        QCOMPARE(verdict.ties, 1U);
        QCOMPARE(validate(result.frame, result.hits).missed.size(), 2U);
    }

    void quadtreeJsSaysThatItReadsDepthZeroAsFour()
    {
        const FrameResult result =
            resultOf(sceneOf(R"("grid": {"target": "quadtree-js", "max_depth": 0, "cell_limit": 1},
            "objects": [{"shape": "point", "at": [1, 1]}, {"shape": "point", "at": [2, 2]}])"));
        QCOMPARE(result.counts.depth, 4);
        VERIFY_CONTAINS(result.warnings.at(0), "reads a max depth of 0");
    }

    void aSettingPastALimitSpoilsNoOther()
    {
        const Playback playback(sceneOf(R"("objects": [{"shape": "box", "at": [50, 50], "size": [99, 99]},
                                                       {"shape": "box", "at": [50, 50], "size": [99, 99]}])"));
        const Frame frame = playback.frame(0).value();
        const std::array<Setting, 4> settings{{{12, 1}, {16, 1}, {16, 2}, {2, 1}}};
        const auto tallies = kindOf({"quadtree-js"}).create()->survey({frame, boxesOf(frame), settings});
        VERIFY_CONTAINS(errorOf(tallies[0]), "over the limit of 4,000,000 cells");
        VERIFY_CONTAINS(errorOf(tallies[1]), "over the limit of 4,000,000 cells");
        QCOMPARE(tallies[2]->work.cells, 1.0);
        QCOMPARE(tallies[3]->work.cells, 21.0);
    }
};

GRIDTUNE_TEST(TargetsTest)

} // namespace gridtune::test::core_targets

#include "targets_test.moc"
