#include "tests/support/recordings.hpp"

namespace gridtune::test::core_row_clocks {
namespace {

using Stamp = std::function<std::string(int frame, int place)>;

/// Objects come and go. In some seeds the newest come first in each pass, and in others the order changes.
std::string logOf(int seed, const Stamp& stamp)
{
    Random random(seed);
    std::vector<int> alive;
    std::string text = "time,id,x,y,r\n";
    for (int frame = 0, next = 0; frame < 12; ++frame) {
        std::erase_if(alive, [&](int) { return random.below(10) == 0; });
        while (alive.size() < 40)
            alive.insert(seed % 3 == 0 ? alive.end() : alive.begin(), next++);
        for (std::uint32_t i = 0; seed % 3 == 2 && i < alive.size(); ++i)
            std::swap(alive[i], alive[random.below(i + 1)]);
        for (int place = 0; const int id : alive)
            text += fmt::format("{},{},{},{},1\n", stamp(frame, place++), id, random.below(99), frame);
    }
    return text;
}

std::string wanted(int seed)
{
    return summaryOf(logOf(seed, [](int frame, int) { return std::to_string(frame); }));
}

} // namespace

class RowClocksTest : public QObject {
    Q_OBJECT

private slots:
    void eachPassIsAFrame()
    {
        const std::vector<Stamp> clocks{
            [](int frame, int place) { return fmt::format("{:.6f}", frame / 60.0 + place * 2e-6); },
            [](int frame, int place) {
                return std::to_string(1'900'000'000'000 + 17LL * frame + place / 10);
            },
            [](int frame, int place) {
                return fmt::format("2031-04-05T06:07:08.{:06}+0200", frame * 16'667 + place * 3);
            },
            // A stall in the middle of a pass is longer than the pause after it.
            [](int frame, int place) {
                return std::to_string(frame * 16'667 + place + (frame * 40 + place > 220 ? 90'000 : 0));
            }};
        for (int seed = 0; seed < 30; ++seed) {
            for (const Stamp& clock : clocks)
                QCOMPARE(summaryOf(logOf(seed, clock)), wanted(seed));
        }
        VERIFY_CONTAINS(notesOf(logOf(0, clocks[0])), "each pass over the objects is one frame: 12 in all");
    }

    void withNoPauseAPassEndsAsAnIdComesBack()
    {
        QCOMPARE(
            summaryOf(logOf(
                0, [](int frame, int place) { return fmt::format("{:.3f}", (frame * 40 + place) * 0.001); })),
            wanted(0));
    }

    void otherTimesAreEachAFrame()
    {
        QCOMPARE(notesOf(logOf(0, [](int frame, int) { return std::to_string(frame); })), "");
        QCOMPARE(summaryOf("time,id,x,y\n0,a,1,1\n1,a,2,2\n2,a,3,3\n3,b,4,4\n"),
                 "0 a 1 1 1 1;1 a 2 2 2 2;2 a 3 3 3 3;3 b 4 4 4 4;");
        QCOMPARE(summaryOf("time,id,x,y\n1,a,1,1\n0,b,2,2\n2,c,3,3\n"),
                 "0 b 2 2 2 2;1 a 1 1 1 1;2 c 3 3 3 3;");
        QCOMPARE(summaryOf("frame,id,x,y\n0,a,1,1\n1,b,2,2\n"), "0 a 1 1 1 1;1 b 2 2 2 2;");
    }

    void withoutIdsThereIsADoubt()
    {
        const std::string log =
            logOf(0, [](int frame, int place) { return std::to_string(frame * 1000 + place); });
        VERIFY_CONTAINS(notesOf(log, {"time,_,x,y,radius"}), "most times have only one row");
    }
};

GRIDTUNE_TEST(RowClocksTest)

} // namespace gridtune::test::core_row_clocks

#include "row_clocks_test.moc"
