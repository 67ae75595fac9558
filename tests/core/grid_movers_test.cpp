#include "tests/core/edited_level.hpp"

namespace gridtune::test::core_grid_movers {
namespace {

constexpr Id objects = 250;

/// Calls `edit(level, frame)` before each frame, and compares the pairs with brute force after it.
/// Dense and sparse ids are tried in every kind of grid.
template <class Edit>
void checkFrames(const Edit& edit)
{
    forEachGridType([&]<int Dim, class Scalar> {
        for (const Id idStride : {1U, 97U}) {
            EditedLevel<Dim, Scalar> level(idStride + Dim + sizeof(Scalar), objects, idStride);
            std::vector<Pair> pairs;
            for (Id frame = 0; frame < 16 && !QTest::currentTestFailed(); ++frame) {
                edit(level, frame);
                QCOMPARE(level.grid().findPairs(pairs, Order::Sorted), Status::Ok);
                QCOMPARE(pairs, level.expectedPairs());
            }
        }
    });
}

/// Few enough for one query each, enough for a search of every leaf, and too many to list.
Id moversIn(Id frame)
{
    return std::array<Id, 4>{2, 60, 200, 1}[frame / 4];
}

/// Asks `moveAll` to move the first `moving` objects, of which the last is given a bad box.
template <int Dim, class Scalar>
void checkRefusal(EditedLevel<Dim, Scalar>& level, Id moving)
{
    const auto before = level.boxesBelow(level.idOf(objects));
    auto boxes = before;
    for (Id index = 0; index < moving; ++index)
        boxes[level.idOf(index)].max.x += 1;
    boxes[level.idOf(moving - 1)] = level.badBox();
    QCOMPARE(level.grid().moveAll(boxes), Status::BadBox);
    QVERIFY(level.grid().boxOf(0) == before[0]);
}

} // namespace

class GridMoversTest : public QObject {
    Q_OBJECT

private slots:
    void theSameObjectsMoveOneByOne()
    {
        checkFrames([](auto& level, Id frame) {
            for (Id index = 0; index < moversIn(frame); ++index)
                level.move(level.idOf(index));
        });
    }

    void otherObjectsMoveInEachFrame()
    {
        checkFrames([](auto& level, Id frame) {
            for (Id count = 0; count < moversIn(frame); ++count)
                level.move(level.randomId());
        });
    }

    void moversStopAndStartAgain()
    {
        checkFrames(
            [](auto& level, Id frame) { level.moveAll(std::array<Id, 5>{4, 4, 0, 4, 2}[frame % 5], 100); });
    }

    void moveAllTakesAPrefix()
    {
        checkFrames([](auto& level, Id frame) { level.moveAll(moversIn(frame), 90); });
    }

    void moveAllTakesEveryBox()
    {
        checkFrames(
            [](auto& level, Id frame) { level.moveAll(objects, moversIn(frame) * 100 / objects + 1); });
    }

    void moveAllIsCalledTwiceInAFrame()
    {
        checkFrames([](auto& level, Id frame) {
            level.moveAll(3 + frame % 2, 100);
            level.moveAll(4, 100);
        });
    }

    void objectsComeAndGoAndChangeLayers()
    {
        checkFrames([](auto& level, Id frame) {
            for (Id count = 0; count < moversIn(frame); ++count)
                level.editOne();
        });
    }

    void theLevelIsClearedOrGetsNewSettings()
    {
        checkFrames([](auto& level, Id frame) {
            level.moveAll(3, 100);
            if (frame % 8 == 3) {
                level.changeSettings();
            } else if (frame % 8 == 6) {
                level.clear();
                level.fill();
            }
        });
    }

    void aSearchThatOverflowsLosesNoPair()
    {
        checkFrames([](auto& level, Id frame) {
            if (frame == 0)
                level.setMaxPairs(level.expectedPairs().size() + 20);
            if (frame % 4 != 3)
                return;
            std::vector<Pair> pairs;
            QCOMPARE(level.grid().insert(level.idOf(objects), level.boxOverAll(), 2), Status::Ok);
            QCOMPARE(level.grid().findPairs(pairs), Status::TooManyPairs);
            QCOMPARE(pairs.size(), level.grid().settings().maxPairs);
            QCOMPARE(level.grid().remove(level.idOf(objects)), Status::Ok);
        });
    }

    void aRefusedBatchMovesNothing()
    {
        checkFrames([](auto& level, Id frame) { checkRefusal(level, frame % 2 == 0 ? 3 : objects); });
    }
};

GRIDTUNE_TEST(GridMoversTest)

} // namespace gridtune::test::core_grid_movers

#include "grid_movers_test.moc"
