#include "tests/core/edited_level.hpp"

#include <set>

namespace gridtune::test::core_grid_contacts {
namespace {

using Pairs = std::vector<Pair>;

/// Compares a grid's events with the difference between two sets of pairs, each found by brute force.
template <int Dim, class Scalar>
class Trial {
public:
    explicit Trial(std::uint64_t seed) : m_level(seed, objects, seed % 2 == 0 ? 1 : 7) {}

    void run()
    {
        for (int frame = 0; frame < 60 && !QTest::currentTestFailed(); ++frame) {
            edit();
            if (m_level.below(4) == 0) {
                interrupt();
                edit();
            }
            compareEvents();
        }
    }

private:
    static constexpr Id objects = 120;

    /// A pair of ids, and the serial numbers of their objects.
    using Contact = std::tuple<Pair, int, int>;

    void edit()
    {
        switch (m_level.below(4)) {
        case 0:
            m_level.moveAll(objects, std::array{0U, 20U, 100U}[m_level.below(3)]);
            break;
        case 1:
            m_level.move(m_level.randomId());
            break;
        case 2:
            m_level.moveAll(4, 100);
            break;
        default:
            for (std::uint32_t count = m_level.below(2) == 0 ? 3 : 50; count > 0; --count)
                m_level.editOne();
        }
    }

    void interrupt()
    {
        switch (m_level.below(6)) {
        case 0:
            m_level.changeSettings();
            break;
        case 1:
            m_level.clear();
            if (m_level.below(4) != 0)
                m_level.fill();
            break;
        case 2:
            overflow();
            break;
        case 3:
            m_level.grid() = Grid<Dim, Scalar>(m_level.grid());
            break;
        default:
            QCOMPARE(m_level.grid().findPairs(m_pairs, Order::Sorted), Status::Ok);
            QCOMPARE(m_pairs, m_level.expectedPairs());
        }
    }

    void overflow()
    {
        const std::size_t count = m_level.expectedPairs().size();
        if (count == 0)
            return;
        m_level.setMaxPairs(count - 1);
        QCOMPARE(m_level.grid().findPairs(m_pairs, m_changes), Status::TooManyPairs);
        QVERIFY(m_changes.began.empty() && m_changes.ended.empty());
        m_level.setMaxPairs(objects * objects);
    }

    static Pairs difference(const std::set<Contact>& from, const std::set<Contact>& without)
    {
        Pairs pairs;
        for (const Contact& contact : from) {
            if (!without.contains(contact))
                pairs.push_back(std::get<Pair>(contact));
        }
        return pairs;
    }

    void compareEvents()
    {
        const Pairs expected = m_level.expectedPairs();
        std::set<Contact> contacts;
        for (const Pair pair : expected)
            contacts.emplace(pair, m_level.object(pair.a).serial, m_level.object(pair.b).serial);

        QCOMPARE(m_level.grid().findPairs(m_pairs, m_changes, Order::Sorted), Status::Ok);
        QCOMPARE(m_pairs, expected);
        QCOMPARE(m_changes.began, difference(contacts, m_reported));
        QCOMPARE(m_changes.ended, difference(m_reported, contacts));
        m_reported = std::move(contacts);
        // The vectors are the caller's, so the grid must not rely on what they hold.
        m_pairs.swap(m_changes.began);
    }

    EditedLevel<Dim, Scalar> m_level;
    std::set<Contact> m_reported;
    Pairs m_pairs;
    PairChanges m_changes;
};

constexpr Box2 unitBox{{0, 0}, {1, 1}};

/// Holds objects 0 and 1, whose pair has been reported.
Grid2 touchingGrid(const Grid2::Settings& settings = {.world = {{0, 0}, {8, 8}}})
{
    Grid2 grid(settings);
    Pairs pairs;
    PairChanges changes;
    if (grid.insert(0, unitBox) != Status::Ok || grid.insert(1, unitBox) != Status::Ok ||
        grid.findPairs(pairs, changes) != Status::Ok)
        qFatal("The grid refused two boxes.");
    return grid;
}

void expectEvents(Grid2& grid, const Pairs& began, const Pairs& ended)
{
    Pairs pairs;
    PairChanges changes;
    QCOMPARE(grid.findPairs(pairs, changes, Order::Sorted), Status::Ok);
    QCOMPARE(changes.began, began);
    QCOMPARE(changes.ended, ended);
}

} // namespace

class GridContactsTest : public QObject {
    Q_OBJECT

private slots:
    void eventsMatchBruteForce()
    {
        forEachGridType([]<int Dim, class Scalar> {
            for (std::uint64_t seed = 0; seed < 6; ++seed)
                Trial<Dim, Scalar>(seed).run();
        });
    }

    /// A new tree gives the pairs in another order, and there are more of them than the sliding table holds.
    void manyPairsInANewOrderAreMatched()
    {
        constexpr Id side = 80;
        Grid2 grid({.world = {{0, 0}, {side, side}}});
        for (Id id = 0; id < side * side; ++id) {
            const Id row = id / side;
            const Vec2 corner{static_cast<float>(id % side), static_cast<float>(row)};
            QCOMPARE(grid.insert(id, {corner, corner + unitBox.max}), Status::Ok);
        }
        Pairs pairs;
        PairChanges changes;
        QCOMPARE(grid.findPairs(pairs, changes), Status::Ok);
        QCOMPARE(changes.began.size(), 2 * (side - 1) * (2 * side - 1));
        QCOMPARE(grid.setSettings({.world = {{-50, -30}, {side, side}}, .cellLimit = 20}), Status::Ok);
        QCOMPARE(grid.move(0, {{2.5F, 0}, {2.5F, 0}}), Status::Ok);
        expectEvents(grid, {{0, 2}}, {{0, 1}, {0, side}, {0, side + 1}});
    }

    void aReusedIdEndsAndBegins()
    {
        Grid2 grid = touchingGrid();
        QCOMPARE(grid.remove(1), Status::Ok);
        QCOMPARE(grid.insert(1, unitBox), Status::Ok);
        expectEvents(grid, {{0, 1}}, {{0, 1}});
        expectEvents(grid, {}, {});
    }

    void anObjectThatCameAndWentIsNotReported()
    {
        Grid2 grid = touchingGrid();
        Pairs pairs;
        QCOMPARE(grid.insert(900, unitBox), Status::Ok);
        QCOMPARE(grid.findPairs(pairs), Status::Ok);
        QCOMPARE(grid.remove(900), Status::Ok);
        expectEvents(grid, {}, {});
    }

    void aPairThatOutlivesALayerChangeIsNotReported()
    {
        Grid2 grid = touchingGrid({.world = unitBox, .layers = LayerMatrix().set(0, 2, false)});
        QCOMPARE(grid.setLayer(1, 1), Status::Ok);
        expectEvents(grid, {}, {});
        QCOMPARE(grid.setLayer(1, 2), Status::Ok);
        expectEvents(grid, {}, {{0, 1}});
    }

    void aCopyReportsApartFromItsOriginal()
    {
        Grid2 grid = touchingGrid();
        Grid2 copy = grid;
        grid.clear();
        expectEvents(grid, {}, {{0, 1}});
        expectEvents(copy, {}, {});
    }
};

GRIDTUNE_TEST(GridContactsTest)

} // namespace gridtune::test::core_grid_contacts

#include "grid_contacts_test.moc"
