#include "tests/bulletml/libbulletml_player.hpp"
#include "tests/bulletml/patterns.hpp"
#include "tests/bulletml/random_pattern.hpp"

#include <fmt/format.h>

namespace gridtune::test::bulletml_differential {
namespace {

struct Agreement {
    std::string difference{}; ///< The first, or empty.
    std::size_t places = 0;   ///< That agreed.
};

Agreement compare(const std::string& path, double rank, int frames)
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
                const Agreement result = compare(sourcePath("resources/examples/" + name), rank, 400);
                QCOMPARE(result.difference, "");
                QVERIFY(result.places > 100'000);
            }
        }
    }

    void repeatedLabelsPlayAsInLibbulletml()
    {
        const auto fireAt = [](const std::string& speed) { return fire(tag("speed", speed)); };
        const auto define = [&](const std::string& speed) {
            const std::string launch = tag("speed", speed);
            return labelled("action", "a", fireAt(speed)) + labelled("bullet", "a", launch) +
                   labelled("fire", "a", launch + tag("bullet"));
        };
        const std::string calls =
            labelled("actionRef", "a") + labelled("fireRef", "a") + tag("fire", labelled("bulletRef", "a"));
        const Folder folder;
        // Each pattern comes with the number of bullets that it fires in its first frame.
        for (const auto& [xml, bullets] : std::vector<std::pair<std::string, std::size_t>>{
                 {pattern(calls, define("2") + define("3")), 3},
                 {tag("bulletml", define("2") + labelled("action", "top", calls) + define("3") + define("4")),
                  3},
                 {pattern(labelled("action", "a", fireAt("5")) + calls, define("2")), 4},
                 {pattern(labelled("action", "b", fireAt("2")) + labelled("action", "b", fireAt("3"))), 2},
                 {pattern(fireAt("2"), labelled("action", "top", fireAt("3"))), 2},
                 {pattern(labelled("actionRef", "top"), labelled("action", "top", fireAt("3"))), 2},
             }) {
            const Agreement result = compare(folder.write("repeated.xml", xml), 0.5, 10);
            QCOMPARE(result.difference, "");
            QCOMPARE(result.places, 10 * bullets);
        }
    }

    void randomPatternsPlayAsInLibbulletml()
    {
        const Folder folder;
        std::size_t places = 0;
        for (int seed = 0; seed < 300; ++seed) {
            const std::string path = folder.write(fmt::format("{}.xml", seed), randomPattern(seed));
            const Agreement result = compare(path, 0.3, 90);
            QCOMPARE(result.difference, "");
            places += result.places;
        }
        QVERIFY(places > 500'000);
    }
};

GRIDTUNE_TEST(DifferentialTest)

} // namespace gridtune::test::bulletml_differential

#include "bulletml_differential_test.moc"
