#include "core/formats/load.hpp"
#include "tests/support/recordings.hpp"

namespace gridtune::test::core_strays {
namespace {

constexpr int frames = 40;
using Place = std::function<Point(int frame, int object)>;

std::string rowsOf(const std::string& prefix, int count, const Place& place)
{
    std::string rows;
    for (int frame = 0; frame < frames; ++frame) {
        for (int object = 0; object < count; ++object) {
            const Point at = place(frame, object);
            rows += fmt::format("{},{}{},{},{},2\n", frame, prefix, object, at.x, at.y);
        }
    }
    return rows;
}

/// Anywhere in a square of side 1,000.
Place around(Random& random, double x = 0)
{
    return [&random, x](int, int) { return Point{x + random.between(0, 1000), random.between(0, 1000)}; };
}

Place at(Point point)
{
    return [point](int, int) { return point; };
}

std::shared_ptr<const FrameSource> read(const std::string& rows)
{
    Warnings ignored;
    return recordingOf("frame,id,x,y,r\n" + rows, {}, ignored).value();
}

/// That the strays change nothing of the world, and are counted.
void verifyStrays(const std::string& rest, const std::string& strays, int count)
{
    QCOMPARE(read(rest + strays)->boundsWithoutStrays(), read(rest)->bounds());
    VERIFY_CONTAINS(notesOf("frame,id,x,y,r\n" + rest + strays),
                    fmt::format("default world: {}, such as \"s0\"", count));
}

void verifyNoStrays(const std::string& rows)
{
    QCOMPARE(read(rows)->boundsWithoutStrays(), read(rows)->bounds());
    QCOMPARE(notesOf("frame,id,x,y,r\n" + rows), "");
}

} // namespace

class StraysTest : public QObject {
    Q_OBJECT

private slots:
    void singlesPilesAndFallersAreLeftOut()
    {
        for (int seed = 0; seed < 5; ++seed) {
            Random random(seed);
            const std::string crowd = rowsOf("c", 60, around(random));
            verifyStrays(crowd, rowsOf("s", 1, at({-99'999, -99'999})), 1);
            verifyStrays(crowd, rowsOf("s", 1, at({22'000, 500})), 1);
            verifyStrays(crowd, rowsOf("s", 300, at({0, -99'999})), 300);
            verifyStrays(
                crowd,
                rowsOf("s", 3, [](int, int object) { return Point{-1e5 * std::pow(-100, object), 0}; }), 3);
            verifyStrays(crowd,
                         rowsOf("s", 4,
                                [](int frame, int object) {
                                    return Point{200.0 * object, 500 - 16.0 * frame * frame};
                                }),
                         4);
        }
    }

    void aFewObjectsMayHaveAStrayToo()
    {
        const std::string pooled = rowsOf("s", 1, at({-9999, -9999}));
        verifyStrays(rowsOf("c", 1, [](int frame, int) { return Point{2.0 * frame, 0}; }), pooled, 1);
        verifyStrays(rowsOf("c", 2, [](int, int object) { return Point{50.0 * object, 0}; }), pooled, 1);
        verifyNoStrays(rowsOf("c", 3, at({5, 5})) + pooled);
    }

    void pooledObjectsCountWhileTheyAreInPlay()
    {
        Random random(1);
        const Place inPlay = around(random);
        const std::string rows =
            rowsOf("hero", 1, at({500, 500})) + rowsOf("s", 200, [&](int frame, int object) {
                return frame > 0 && (frame + object) % 8 == 0 ? inPlay(frame, object)
                                                              : Point{-99'999, -99'999};
            });
        const Bounds world = read(rows)->boundsWithoutStrays();
        QVERIFY(world.min.x >= -2 && world.min.x < 10 && world.max.y > 990 && world.max.y <= 1002);
    }

    void townsAndWideWorldsHaveNoStrays()
    {
        Random random(2);
        const std::string crowd = rowsOf("c", 60, around(random));
        verifyNoStrays(crowd + rowsOf("t", 2, around(random, 500'000)));
        verifyNoStrays(crowd + rowsOf("t", 60, around(random, 500'000)) +
                       rowsOf("u", 9, around(random, -1e9)));
        verifyNoStrays(crowd + rowsOf("near", 1, at({19'000, 0})));
        verifyNoStrays(crowd +
                       rowsOf("star", 30, [](int, int object) { return heading(object * 12) * 1e6; }));
        verifyNoStrays(crowd + rowsOf("shot", 50, [](int frame, int object) {
                           return heading(object * 7) * (1000.0 * frame);
                       }));
        verifyStrays(crowd + rowsOf("t", 9, around(random, 50'000)), rowsOf("s", 1, at({0, 1e7})), 1);
    }

    void aStrayStaysInTheSceneOutsideTheWorld()
    {
        const Folder folder;
        const std::string path =
            folder.write("a.csv", "id,x,y,r\na,2,2,2\nb,98,50,2\npooled,-99999,-99999,2\n");
        const LoadedScene loaded = loadScene(path).value();
        QCOMPARE(loaded.scene.world, (Bounds{{0, 0}, {100, 52}}));
        QCOMPARE(loaded.scene.recording->source->bodiesIn(0).size(), 3U);
        QCOMPARE(loaded.warnings.size(), 1U);
    }
};

GRIDTUNE_TEST(StraysTest)

} // namespace gridtune::test::core_strays

#include "strays_test.moc"
