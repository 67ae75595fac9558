#include "tests/bulletml/libbulletml_player.hpp"
#include "tests/bulletml/patterns.hpp"
#include "tests/bulletml/random_pattern.hpp"

#include <fmt/format.h>

namespace gridtune::test::bulletml_differential {
namespace {

struct Comparison {
    std::string difference{}; ///< The first, or empty.
    std::size_t places = 0;   ///< That agreed.
};

Comparison compare(const std::string& path, double rank, int frames)
{
    Scene scene = sceneWith(readFile(path));
    scene.emitters[0].rank = rank;
    scene.emitters[0].direction = 77;
    scene.emitters[0].toward = Point{31, 397};
    const auto theirs = playWithLibbulletml(path, scene, frames);
    const Playback playback = playbackOf(scene);
    std::size_t places = 0;
    for (int frame = 0; frame < frames; ++frame) {
        const std::vector<Point> ours = centersOf(playback.frame(frame).value());
        if (ours.size() != theirs[frame].size())
            return {fmt::format("{}: frame {}: {} bullets, not {}", path, frame, ours.size(),
                                theirs[frame].size())};
        for (std::size_t i = 0; i < ours.size(); ++i, ++places) {
            if (const double gap = lengthOf(ours[i] - theirs[frame][i]); !(gap < 1e-6))
                return {fmt::format("{}: frame {}: bullet {} is off by {}", path, frame, i, gap)};
        }
    }
    return {.places = places};
}

} // namespace

class DifferentialTest : public QObject {
    Q_OBJECT

private slots:
    void theExamplesPlayAsInLibbulletml()
    {
        for (const std::string name : {"chrysanthemum.xml", "fireworks.xml"}) {
            for (const double rank : {0.0, 0.5, 1.0}) {
                const Comparison result = compare(sourcePath("resources/examples/" + name), rank, 400);
                QCOMPARE(result.difference, "");
                QVERIFY(result.places > 100'000);
            }
        }
    }

    void randomPatternsPlayAsInLibbulletml()
    {
        const Folder folder;
        std::size_t places = 0;
        for (int seed = 0; seed < 300; ++seed) {
            const std::string path = folder.write(fmt::format("{}.xml", seed), randomPattern(seed));
            const Comparison result = compare(path, 0.3, 90);
            QCOMPARE(result.difference, "");
            places += result.places;
        }
        QVERIFY(places > 500'000);
    }
};

GRIDTUNE_TEST(DifferentialTest)

} // namespace gridtune::test::bulletml_differential

#include "bulletml_differential_test.moc"
