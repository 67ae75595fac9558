#include "core/reference/validation.hpp"
#include "tests/core/crowds.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/real_library.hpp"
#include "tests/support/support.hpp"

#include <cmath>
#include <map>

namespace gridtune::test::core_targets {
namespace {

using namespace crowds;

/// The textbook models worked out one object and one pair at a time, with no tree.
class Obvious {
public:
    Obvious(const Frame& frame, std::string_view target, TreeSetting setting)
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
                const auto orderOf = [&](std::size_t body) {
                    return std::tuple(isQuery(body), m_frame.bodies[body].queries(),
                                      m_frame.bodies[body].layer);
                };
                tests += static_cast<unsigned>(m_frame.canPair(m_frame.bodies[a], m_frame.bodies[b]) &&
                                               (orderOf(a) > orderOf(b) ? meets(a, b) : meets(b, a)));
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
    using Cell = std::array<std::int64_t, 4>; ///< Depth, column, row and slice.

    bool isQuery(std::size_t body) const { return m_frame.layers.isQuery(m_frame.bodies[body].layer); }

    Cell cellOf(Point point, std::int64_t depth) const
    {
        Cell cell{depth};
        for (int axis = 0; axis < m_frame.dimensions(); ++axis) {
            const double share = (point[axis] - m_frame.world.min[axis]) / sizeOf(m_frame.world)[axis];
            cell[axis + 1] =
                std::clamp(static_cast<int>(std::floor(share * (1 << depth))), 0, (1 << depth) - 1);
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

    Bounds grownByLargest(const Bounds& box) const
    {
        Bounds result = box;
        for (std::size_t body = 0; body < m_boxes.size(); ++body) {
            // A hair more, as the model takes against rounding.
            const Point half = isQuery(body) ? Point() : sizeOf(m_boxes[body]) * (0.5 + 0x1p-52);
            result = united(result, {box.min - half, box.max + half});
        }
        return result;
    }

    bool touchesCell(const Bounds& box, const Cell& cell) const
    {
        return std::ranges::all_of(std::array{1, 2, 3}, [&](int axis) {
            return cellOf(box.min, cell[0])[axis] <= cell[axis] &&
                   cellOf(box.max, cell[0])[axis] >= cell[axis];
        });
    }

    bool fits(std::size_t body, int depth) const
    {
        const Bounds& box = m_boxes[body];
        if (m_target == "enclosing")
            return cellOf(box.min, depth) == cellOf(box.max, depth);
        return m_target != "loose" || isInAndTouchesGrown(box, cellOf(centerOf(box), depth)).first;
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

    bool meets(std::size_t querying, std::size_t other) const
    {
        if (m_target == "points")
            return touchesCell(grownByLargest(m_boxes[querying]), homeOf(other));
        if (m_target == "loose")
            return isInAndTouchesGrown(m_boxes[querying], homeOf(other)).second;
        const std::int64_t depth = std::min(homeOf(querying)[0], homeOf(other)[0]);
        return cellOf(centerOf(m_boxes[querying]), depth) == cellOf(centerOf(m_boxes[other]), depth);
    }

    const Frame& m_frame;
    std::string_view m_target;
    TreeSetting m_setting;
    std::vector<Bounds> m_boxes;
    std::map<Cell, int> m_counts;
};

/// The occupied cells of a hash, and the bodies in each.
std::map<std::array<double, 3>, std::vector<Body>> hashOf(const Frame& frame, double size)
{
    std::map<std::array<double, 3>, std::vector<Body>> cells;
    for (const Body& body : frame.bodies) {
        Bounds box = boundsOf(body.geometry);
        if (frame.dimensions() == 2)
            box.min.z = box.max.z = 0;
        const auto indexOf = [&](double coordinate) {
            return static_cast<int>(std::floor(coordinate / size));
        };
        for (int z = indexOf(box.min.z); z <= indexOf(box.max.z); ++z) {
            for (int y = indexOf(box.min.y); y <= indexOf(box.max.y); ++y) {
                for (int x = indexOf(box.min.x); x <= indexOf(box.max.x); ++x)
                    cells[{1.0 * z, 1.0 * y, 1.0 * x}].push_back(body);
            }
        }
    }
    std::erase_if(cells, [](const auto& cell) { return std::ranges::none_of(cell.second, &Body::isStored); });
    return cells;
}

std::uint64_t pairsAmong(const Frame& frame, std::span<const Body> bodies)
{
    std::uint64_t pairs = 0;
    for (std::size_t a = 0; a < bodies.size(); ++a)
        pairs += std::ranges::count_if(bodies.first(a),
                                       [&](const Body& b) { return frame.canPair(bodies[a], b); });
    return pairs;
}

} // namespace

class TargetsTest : public QObject {
    Q_OBJECT

private slots:
    void textbookModelsFollowTheirRules_data() { addTargets({"points", "classic", "enclosing", "loose"}); }

    void textbookModelsFollowTheirRules()
    {
        QFETCH(const QByteArray, target);
        for (const std::uint64_t seed : {1, 2, 3, 4}) {
            Frame frame = frameOf(crowd(seed, seed == 1 ? oneLayer : manyLayers, 2, seed == 3 ? 3 : 2), 1);
            if (seed == 4)
                makeSomePassive(frame, seed);
            for (const Setting& setting : someSettingsOf(target.data())) {
                const FrameResult result = run(frame, target.data(), setting);
                const Obvious obvious(frame, target.data(), TreeSetting::of(setting));
                QCOMPARE(result.counts.tests, obvious.tests());
                for (const Region& cell : result.regions)
                    QCOMPARE(cell.objects, obvious.storedIn(cell));
            }
        }
    }

    void aHashAndAScanFollowTheirRules()
    {
        for (const std::uint64_t seed : {1, 2, 3}) {
            Frame frame = frameOf(crowd(seed, seed == 1 ? oneLayer : manyLayers, 2, seed == 3 ? 3 : 2), 1);
            makeSomePassive(frame, seed);
            const FrameCounts scan = run(frame, "scan", {}).counts;
            QCOMPARE(scan.tests, pairsAmong(frame, frame.bodies));
            QCOMPARE(scan.tests, scan.allPairs);
            for (const Setting& setting : someSettingsOf("hash")) {
                std::vector<Region> regions;
                std::uint64_t tests = 0;
                for (const auto& [index, bodies] : hashOf(frame, setting.number("cell_size"))) {
                    const auto stored =
                        static_cast<std::uint32_t>(std::ranges::count_if(bodies, &Body::isStored));
                    regions.push_back(
                        {{std::llround(index[2]), std::llround(index[1]), std::llround(index[0])},
                         0,
                         true,
                         stored,
                         stored});
                    tests += pairsAmong(frame, bodies);
                }
                const FrameResult result = run(frame, "hash", setting);
                QCOMPARE(result.regions, regions);
                QCOMPARE(result.counts.tests, tests);
            }
        }
    }

    void javascriptModelsCountAsTheRealLibraries_data() { addTargets({"quadtree-js", "quadtree-ts"}); }

    void javascriptModelsCountAsTheRealLibraries()
    {
        QFETCH(const QByteArray, target);
        std::vector<Setting> settings = someSettingsOf(target.data());
        if (target == "quadtree-ts")
            settings.push_back(treeSetting(5, 30).with(minDepthName, 3));
        for (const std::uint64_t seed : {1, 2, 3, 4}) {
            Scene scene = crowd(seed, seed < 3 ? oneLayer : bullets, seed == 1 ? 0.1 : 2);
            scene.world.min.x -= seed == 1 ? 0.1 : 0;
            std::vector<Frame> frames;
            for (int index = 0; index < scene.frameCount(); ++index) {
                addQueries(frames.emplace_back(frameOf(scene, index)), seed + index, seed == 1 ? 0.1 : 2);
                std::erase_if(frames.back().queries, [](const Query& query) {
                    const auto* nearest = std::get_if<NearestQuery>(&query.form);
                    return nearest && std::isinf(nearest->range);
                });
            }
            Lines modelled;
            for (const Setting& setting : settings) {
                for (const Frame& frame : frames) {
                    const FrameCounts counts = run(frame, target.data(), setting).counts;
                    modelled.push_back({static_cast<double>(counts.cells),
                                        static_cast<double>(counts.entries),
                                        static_cast<double>(counts.tests + counts.queryTests)});
                }
            }
            QCOMPARE(modelled, askLibrary(target.data(), libraryRequest("count", frames, settings)));
        }
    }

    void aFlatBoxOnAMidlineIsMissedAndATouchIsATie()
    {
        const FrameResult result =
            resultOf(sceneOf(R"("grid": {"target": "quadtree-ts", "max_depth": 1, "cell_limit": 1},
            "objects": [{"shape": "box", "at": [70, 50], "size": [20, 0]}, {"shape": "box", "at": [70, 50], "size": [4, 4]},
                        {"shape": "box", "at": [45, 10], "size": [10, 4]}, {"shape": "box", "at": [55, 10], "size": [10, 4]}])"));
        QVERIFY(result.hits.empty());
        const Verdict verdict = validate(result.frame, result.hits, {}, result.touching);
        QCOMPARE(verdict.missed, (std::vector<BodyPair>{{0, 1}}));
        QCOMPARE(verdict.ties, 1U);
        QCOMPARE(validate(result.frame, result.hits, {}).missed.size(), 2U);
    }

    void quadtreeTsDropsCirclesOutsideItsWorld()
    {
        const Frame frame = frameOf(*sceneOf(R"("objects": [{"shape": "circle", "at": [-20, 9], "radius": 5},
                                                           {"shape": "circle", "at": [-22, 9], "radius": 5}])"),
                                    0);
        QCOMPARE(run(frame, "quadtree-ts", treeSetting(1, 1)).hits.size(), 0U);
        QCOMPARE(run(frame, "quadtree-ts", treeSetting(1, 2)).hits.size(), 1U);
        QCOMPARE(run(frame, "quadtree-js", treeSetting(1, 1)).hits.size(), 1U);
    }

    void quadtreeJsSaysThatItReadsDepthZeroAsFour()
    {
        const FrameResult result =
            resultOf(sceneOf(R"("grid": {"target": "quadtree-js", "max_depth": 0, "cell_limit": 1},
            "objects": [{"shape": "point", "at": [1, 1]}, {"shape": "point", "at": [2, 2]}])"));
        QCOMPARE(result.counts.depth, 4);
        VERIFY_CONTAINS(result.warnings.at(0), "reads a depth of 0 as its default, 4");
    }

    void aHashRefusesAnObjectOfTooManyCellsAndHoldsFarOnes()
    {
        const Frame frame =
            frameOf(*sceneOf(R"("objects": [{"shape": "box", "at": [50, 50], "size": [99, 99]}])"), 0);
        VERIFY_CONTAINS(errorOf(Pipeline().run(frame, {"hash", {{"cell_size", 0.001}}})),
                        "4,000,000 cells in one frame; raise the cell size");
        const Frame far =
            frameOf(*sceneOf(R"("edge": "none", "objects": [{"shape": "point", "at": [-1e12, 1e12]},
                                                                          {"shape": "point", "at": [-1e12, 1e12]}])"),
                    0);
        const FrameResult result = run(far, "hash", {{"cell_size", 1}});
        QCOMPARE(result.hits.size(), 1U);
        QCOMPARE(boundsOf(result.regions.at(0), result.root).min, (Point{-1e12, 1e12}));
    }

    void badParametersAreNamedWithTheirChoices()
    {
        const auto errorFor = [](const char* target, const Setting& setting) {
            return errorOf(checkSetting(kindOf({target}).parameters, setting, target));
        };
        QCOMPARE(errorFor("hash", {{"size", 3}}),
                 "size: hash has no parameter \"size\"; its parameters are: cell_size, upkeep");
        VERIFY_CONTAINS(errorFor("scan", {{"max_depth", 3}}), "it has none");
        VERIFY_CONTAINS(errorFor("hash", {{"cell_size", 0}}), "a number from 0.000001 to 1,000,000,000,000");
        VERIFY_CONTAINS(errorFor("loose", {{"max_depth", 2.5}}), "a whole number from 0 to 16, and not 2.5");
        VERIFY_CONTAINS(errorFor("loose", {{"upkeep", "lazy"}}), "is not one of: rebuild, update");
        VERIFY_CONTAINS(errorFor("quadtree-ts", {{"min_depth", 5}}), "must not exceed max_depth, which is 4");
    }

    void changingTheTargetKeepsAllOfASettingOrNone()
    {
        const TargetKind& loose = kindOf({"loose"});
        QCOMPARE(withTarget({"quadtree-ts", {{"max_depth", 6}}}, loose).setting, treeSetting(6, 10));
        QCOMPARE(withTarget({"quadtree-ts"}, loose).setting, Setting());
        const Setting updating{{"upkeep", "update"}};
        QCOMPARE(withTarget({"points", treeSetting(6, 3).with(updating)}, kindOf({"hash"})).setting,
                 updating);
    }
};

GRIDTUNE_TEST(TargetsTest)

} // namespace gridtune::test::core_targets

#include "targets_test.moc"
