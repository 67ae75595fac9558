#include "core/grid/src/kernel_choice.hpp"
#include "tests/support/support.hpp"

#include <optional>

using namespace gridtune;
using namespace gridtune::detail;

namespace {

/// A row, its first column, and a mask.
using Meeting = std::tuple<std::size_t, std::size_t, Mask>;

std::vector<Meeting> listOf(const Meetings& meetings)
{
    std::vector<Meeting> list;
    list.reserve(meetings.count);
    for (std::size_t index = 0; index < meetings.count; ++index)
        list.emplace_back(meetings.rows[index], meetings.firstColumns[index], meetings.masks[index]);
    return list;
}

/// Compares each function of a kernel with a plain loop.
template <class Kernel>
class Trial {
public:
    void run()
    {
        for (int round = 0; round < 60 && !QTest::currentTestFailed(); ++round) {
            checkSpansOf<2>();
            checkSpansOf<3>();
            checkStarts();
            checkSifting(round % 2 == 0 ? Sieve::Columns::All : Sieve::Columns::Earlier);
            checkPopping();
            checkIdentifying<2>();
            checkIdentifying<3>();
            checkBoxesOf<float>();
            checkBoxesOf<double>();
            checkBoxesOf<Fixed>();
        }
    }

private:
    /// Near the ends and the middle, where a signed or a saturating operation would go wrong.
    std::uint16_t step()
    {
        return static_cast<std::uint16_t>(std::array{0, 126, 254, 32'766, 65'532}[m_random.below(5)] +
                                          m_random.below(4));
    }

    template <int Dim>
    std::vector<Span<Dim>> spans(std::size_t count)
    {
        std::vector<Span<Dim>> result(count);
        for (Span<Dim>& span : result) {
            for (int axis = 0; axis < Dim; ++axis) {
                const std::array ends{step(), step()};
                span.min[axis] = std::ranges::min(ends);
                span.max[axis] = std::ranges::max(ends);
            }
        }
        return result;
    }

    std::vector<Entry> entries(std::size_t count)
    {
        std::vector<Entry> result(count);
        std::ranges::generate(result,
                              [&] { return Entry(m_random.below(largestMaxIds), m_random.below(8)); });
        return result;
    }

    /// Often empty, and often of one bit, the highest included.
    Mask mask()
    {
        Mask result = 0;
        for (std::uint32_t bits = m_random.below(4); bits > 0; --bits)
            result |= Mask{1} << m_random.below(blockSize);
        return m_random.below(4) == 0 ? ~result : result;
    }

    template <int Dim>
    static Mask plainMask(const Span<Dim>& row, std::span<const Span<Dim>> columns)
    {
        Mask mask = 0;
        for (std::size_t column = 0; column < columns.size(); ++column) {
            bool meets = true;
            for (int axis = 0; axis < Dim; ++axis)
                meets = meets && row.min[axis] <= columns[column].max[axis] &&
                        columns[column].min[axis] <= row.max[axis];
            mask |= static_cast<Mask>(meets) << column;
        }
        return mask;
    }

    template <int Dim>
    void checkSpansOf()
    {
        const auto columns = spans<Dim>(blockSize);
        const auto rows = spans<Dim>(m_random.below(rowsAtOnce + 1));
        std::vector<Mask> masks(rows.size());
        Kernel::compare(Block<Span<Dim>>(columns), std::span(rows), masks.data());
        for (std::size_t row = 0; row < rows.size(); ++row)
            QCOMPARE(masks[row], plainMask<Dim>(rows[row], columns));

        std::vector<Span<Dim>> low(blockSize, {{}, {3, 60'000}});
        low[m_random.below(blockSize)].max[0] = 40'000;
        QCOMPARE(Kernel::lastEndOf(Block<Span<Dim>>(low)), 40'000);

        const auto bucketOf = [](std::size_t row, const Span<Dim>&) {
            return row % 5 == 4 ? std::nullopt : std::optional(row % 5 * bucketSize);
        };
        std::vector<Meeting> wanted;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const auto first = bucketOf(row, rows[row]);
            if (const Mask mask =
                    first ? plainMask<Dim>(rows[row], std::span(columns).subspan(*first, bucketSize)) : 0;
                mask != 0)
                wanted.emplace_back(row, *first, mask);
        }
        Meetings meetings{};
        Kernel::compareWithBuckets(columns.data(), rows.data(), {0, rows.size()}, bucketOf, meetings);
        QCOMPARE(listOf(meetings), wanted);
    }

    void checkStarts()
    {
        const std::vector<Entry> columns = entries(blockSize);
        for (int axis = 0; axis < 3; ++axis) {
            const Mask starting = Kernel::startingAlong(axis, Block<Entry>(columns));
            for (std::size_t column = 0; column < blockSize; ++column)
                QCOMPARE(starting >> column & 1U, columns[column].starts() >> axis & 1U);
        }
    }

    void checkSifting(Sieve::Columns columns)
    {
        Sieve sieve{{}, m_random.below(50), columns};
        std::ranges::generate(sieve.ownedWith, [&] { return ~mask(); });
        const detail::Range rows{sieve.firstColumn + 1 + m_random.below(40), m_random.below(rowsAtOnce + 1)};
        const std::vector<Entry> rowEntries = entries(rows.end() + blockSize);
        std::array<Mask, rowsAtOnce> masks{};
        std::ranges::generate(masks, [&] { return mask(); });

        Meetings meetings{};
        meetings.write(meetings.count, 7, 8, 9);
        std::vector<Meeting> wanted = listOf(meetings);
        for (std::size_t row = rows.first; row < rows.end(); ++row) {
            Mask passed = masks[row - rows.first] & sieve.ownedWith[rowEntries[row].starts()];
            for (std::size_t column = 0; column < blockSize; ++column) {
                if (columns == Sieve::Columns::Earlier && sieve.firstColumn + column >= row)
                    passed &= ~(Mask{1} << column);
            }
            if (passed != 0)
                wanted.emplace_back(row, sieve.firstColumn, passed);
        }
        Kernel::sift(sieve, rows, rowEntries.data(), masks.data(), meetings);
        QCOMPARE(listOf(meetings), wanted);
    }

    void checkPopping()
    {
        Meetings meetings{};
        std::vector<std::pair<std::size_t, std::size_t>> wanted;
        for (std::size_t row = m_random.below(2 * rowsAtOnce); row > 0; --row) {
            const Mask columns = mask();
            meetings.write(meetings.count, row, 100 * row, columns);
            for (std::size_t column = 0; column < blockSize; ++column) {
                if ((columns >> column & 1U) != 0)
                    wanted.emplace_back(row, 100 * row + column);
            }
        }
        decltype(wanted) popped;
        for (std::size_t round = 0; round < blockSize; ++round) {
            Candidates found{.count = round};
            Kernel::popOneOfEach(meetings, found);
            for (std::size_t index = round; index < found.count; ++index)
                popped.emplace_back(found.rows[index], found.columns[index]);
        }
        QCOMPARE(meetings.count, 0U);
        std::ranges::sort(wanted);
        std::ranges::sort(popped);
        QCOMPARE(popped, wanted);
    }

    template <int Dim>
    void checkIdentifying()
    {
        constexpr std::uint32_t places = 50;
        const auto rowSpans = spans<Dim>(places);
        const auto columnSpans = spans<Dim>(places);
        const std::vector<Entry> rowEntries = entries(places);
        const std::vector<Entry> columnEntries = entries(places);
        Candidates found{};
        std::ranges::generate(found.rows, [&] { return m_random.below(places); });
        std::ranges::generate(found.columns, [&] { return m_random.below(places); });
        const detail::Range part{m_random.below(100), m_random.below(candidatesAtOnce + 1)};

        const CandidateMask abutting =
            Kernel::identify(Lineup<Dim>{rowSpans.data(), rowEntries.data()},
                             Lineup<Dim>{columnSpans.data(), columnEntries.data()}, part, found);
        CandidateMask wanted = 0;
        for (std::size_t index = part.first; index < part.end(); ++index) {
            QCOMPARE(found.rowEntries[index], rowEntries[found.rows[index]]);
            QCOMPARE(found.columnEntries[index], columnEntries[found.columns[index]]);
            const Span<Dim>& row = rowSpans[found.rows[index]];
            const Span<Dim>& column = columnSpans[found.columns[index]];
            for (int axis = 0; axis < Dim; ++axis) {
                if (row.min[axis] == column.max[axis] || row.max[axis] == column.min[axis])
                    wanted |= CandidateMask{1} << (index - part.first);
            }
        }
        QCOMPARE(abutting, wanted);
    }

    template <class Scalar>
    void checkBoxesOf()
    {
        checkBoxes<2, Scalar>();
        checkBoxes<3, Scalar>();
    }

    template <int Dim, class Scalar>
    void checkBoxes()
    {
        // Eighths of the side lie on the lines between cells, and some are outside the world.
        const int eighth = 1 + static_cast<int>(m_random.below(999));
        Box<Dim, Scalar> world;
        std::vector<Box<Dim, Scalar>> boxes(1 + m_random.below(20));
        for (int axis = 0; axis < Dim; ++axis) {
            world.min[axis] = static_cast<Scalar>(-7 * axis);
            world.max[axis] = world.min[axis] + static_cast<Scalar>(8 * eighth);
            for (Box<Dim, Scalar>& box : boxes) {
                box.min[axis] = world.min[axis] +
                                static_cast<Scalar>(eighth * (static_cast<int>(m_random.below(11)) - 1));
                box.max[axis] =
                    box.min[axis] + static_cast<Scalar>(m_random.below(1U << m_random.below(30))) / 7;
            }
        }
        const Lattice lattice(world);
        std::size_t visits = 0;
        Kernel::forEachSpan(lattice, std::span<const Box<Dim, Scalar>>(boxes),
                            [&](std::size_t index, const Span<Dim>& span) {
                                QCOMPARE(index, visits++);
                                QVERIFY(span == lattice.spanOf(boxes[index]));
                            });
        QCOMPARE(visits, boxes.size());
        checkValidity(boxes);
    }

    template <int Dim, class Scalar>
    void checkValidity(const std::vector<Box<Dim, Scalar>>& boxes)
    {
        const auto areValid = [](std::span<const Box<Dim, Scalar>> some) { return Kernel::areValid(some); };
        QVERIFY(areValid({}));
        QVERIFY(areValid(boxes));
        const std::size_t index = m_random.below(static_cast<std::uint32_t>(boxes.size()));
        const int axis = static_cast<int>(m_random.below(Dim));
        const Scalar zero{};
        std::vector<std::pair<Scalar, Scalar>> faults{{Scalar(2), Scalar(1)}};
        if constexpr (std::floating_point<Scalar>) {
            using Limits = std::numeric_limits<Scalar>;
            faults.insert(faults.end(), {{Limits::quiet_NaN(), zero},
                                         {zero, Limits::quiet_NaN()},
                                         {-Limits::infinity(), zero},
                                         {zero, Limits::infinity()}});
        } else {
            faults.insert(faults.end(), {{-fixedLimit - 1, zero}, {zero, fixedLimit + 1}});
        }
        for (const auto& [min, max] : faults) {
            auto faulty = boxes;
            faulty[index].min[axis] = min;
            faulty[index].max[axis] = max;
            QVERIFY(!areValid(faulty));
        }
    }

    Random m_random{1};
};

} // namespace

class GridKernelsTest : public QObject {
    Q_OBJECT

private slots:
    void thePortableKernelEqualsPlainLoops() { Trial<PortableKernel>().run(); }

    void theAvx2KernelEqualsPlainLoops()
    {
        KernelChoice()([]<class Kernel>(Kernel) {
            if constexpr (std::same_as<Kernel, PortableKernel>)
                QSKIP("This processor or compiler has no AVX2");
            else
                Trial<Kernel>().run();
        });
    }
};

QTEST_APPLESS_MAIN(GridKernelsTest)
#include "grid_kernels_test.moc"
