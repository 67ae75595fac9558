#pragma once

#include "core/base/random.hpp"
#include "core/grid/src/kernels/kernel_choice.hpp"
#include "trial.hpp"

#include <gridtune/volumes.hpp>

#include <optional>
#include <tuple>

namespace gridtune::test::kernel_trial {

using namespace detail;

/// A row, its first column, and a mask.
using OverlapMask = std::tuple<std::size_t, std::size_t, Mask>;

inline std::vector<OverlapMask> listOf(const OverlapMasks& overlapping)
{
    std::vector<OverlapMask> list;
    list.reserve(overlapping.count);
    for (std::size_t index = 0; index < overlapping.count; ++index)
        list.emplace_back(overlapping.rows[index], overlapping.firstColumns[index], overlapping.masks[index]);
    return list;
}

/// Compares each function of a kernel with a plain loop.
template <class Kernel>
class KernelTrial : public Trial {
public:
    /// Says what went wrong first, if anything.
    std::string run()
    {
        for (int round = 0; round < 30 && failure().empty(); ++round) {
            checkSpansOf<2>();
            checkSpansOf<3>();
            checkOwnRows<2>();
            checkOwnRows<3>();
            checkOnward<2>();
            checkOnward<3>();
            checkStarts();
            checkFiltering(std::array{PairFilter::Columns::All, PairFilter::Columns::Earlier,
                                      PairFilter::Columns::Behind}[round % 3]);
            checkPopping();
            checkIdentifying<2, Pair>();
            checkIdentifying<3, Pair>();
            checkIdentifying<2, Hit>();
            checkIdentifying<3, Hit>();
            checkBoxesOf<float>();
            checkBoxesOf<double>();
            checkBoxesOf<Fixed>();
            checkRounding<2, float>();
            checkRounding<3, float>();
            checkRounding<2, double>();
            checkRounding<3, double>();
            checkLines<float>();
            checkLines<double>();
        }
        return failure();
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
        const auto allRows = spans<Dim>(rowsAtOnce);
        const auto rows = std::span(allRows).first(m_random.below(rowsAtOnce + 1));
        std::vector<Mask> masks(rowsAtOnce);
        Kernel::compare(Block<Span<Dim>>(columns), rows, masks.data());
        for (std::size_t row = 0; row < rows.size(); ++row)
            expect(masks[row] == plainMask<Dim>(rows[row], columns));

        std::vector<Span<Dim>> low(blockSize, {{}, {3, 60'000}});
        low[m_random.below(blockSize)].max[0] = 40'000;
        expect(Kernel::lastEndOf(Block<Span<Dim>>(low)) == 40'000);

        const auto bucketOf = [](std::size_t row, const Span<Dim>&) {
            return row % 5 == 4 ? std::nullopt : std::optional(row % 5 * bucketSize);
        };
        std::vector<OverlapMask> wanted;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const auto first = bucketOf(row, rows[row]);
            if (const Mask mask =
                    first ? plainMask<Dim>(rows[row], std::span(columns).subspan(*first, bucketSize)) : 0;
                mask != 0)
                wanted.emplace_back(row, *first, mask);
        }
        OverlapMasks overlapping{};
        Kernel::compareWithBuckets(columns.data(), rows.data(), {0, rows.size()}, bucketOf, overlapping);
        expect(listOf(overlapping) == wanted);
    }

    template <int Dim>
    void checkOwnRows()
    {
        const auto leaf = spans<Dim>(1 + rowsAtOnce);
        const auto columns = std::span(leaf).template first<blockSize>();
        const auto rows = std::span(leaf).subspan(1, m_random.below(2 * blockSize));
        std::vector<Mask> masks(rowsAtOnce);
        std::vector<Mask> onward(rowsAtOnce);
        Kernel::compare(columns, rows, masks.data());
        Kernel::compareOnward(columns, rows, onward.data());
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const std::size_t earlier = std::min(row + 1, blockSize);
            const Mask wanted = plainMask<Dim>(rows[row], columns.first(earlier));
            expect((masks[row] & ~Mask{0} >> (blockSize - earlier)) == wanted);
            expect((onward[row] & wanted) == wanted);
        }
    }

    /// It must find all that meet, and may add only those that the row would meet if it had no end along x.
    template <int Dim>
    void checkOnward()
    {
        const auto columns = spans<Dim>(blockSize);
        const auto allRows = spans<Dim>(rowsAtOnce);
        const auto rows = std::span(allRows).first(m_random.below(rowsAtOnce + 1));
        std::vector<Mask> masks(rowsAtOnce);
        Kernel::compareOnward(Block<Span<Dim>>(columns), rows, masks.data());
        for (std::size_t row = 0; row < rows.size(); ++row) {
            Span<Dim> endless = rows[row];
            endless.max[0] = latticeSteps - 1;
            expect((plainMask<Dim>(rows[row], columns) & ~masks[row]) == 0U);
            expect((masks[row] & ~plainMask<Dim>(endless, columns)) == 0U);
        }
    }

    void checkStarts()
    {
        const std::vector<Entry> columns = entries(blockSize);
        for (int axis = 0; axis < 3; ++axis) {
            const Mask starting = Kernel::startingAlong(axis, Block<Entry>(columns));
            for (std::size_t column = 0; column < blockSize; ++column)
                expect((starting >> column & 1U) == (columns[column].starts() >> axis & 1U));
        }
    }

    void checkFiltering(PairFilter::Columns columns)
    {
        PairFilter filter{{}, m_random.below(50), columns};
        filter.ownedWith.fill(~mask());
        for (unsigned axis = 0; axis < 3; ++axis) {
            const Mask starting = ~mask();
            for (unsigned starts = 0; starts < filter.ownedWith.size(); ++starts)
                filter.ownedWith[starts] &= (starts >> axis & 1U) != 0 ? ~Mask{0} : starting;
        }
        const detail::Range rows{filter.firstColumn + 1 + m_random.below(40), m_random.below(rowsAtOnce + 1)};
        const std::vector<Entry> rowEntries = entries(rows.end() + blockSize);
        std::array<Mask, rowsAtOnce> masks{};
        std::ranges::generate(masks, [&] { return mask(); });

        OverlapMasks overlapping{};
        overlapping.write(overlapping.count, 7, 8, 9);
        std::vector<OverlapMask> wanted = listOf(overlapping);
        for (std::size_t row = rows.first; row < rows.end(); ++row) {
            Mask passed = masks[row - rows.first] & filter.ownedWith[rowEntries[row].starts()];
            for (std::size_t column = 0; column < blockSize; ++column) {
                if (columns != PairFilter::Columns::All && filter.firstColumn + column >= row)
                    passed &= ~(Mask{1} << column);
            }
            if (passed != 0)
                wanted.emplace_back(row, filter.firstColumn, passed);
        }
        Kernel::applyFilter(filter, rows, rowEntries.data(), masks.data(), overlapping);
        expect(listOf(overlapping) == wanted);
    }

    void checkPopping()
    {
        OverlapMasks overlapping{};
        overlapping.masks.fill(~Mask{0});
        std::vector<std::pair<std::size_t, std::size_t>> wanted;
        for (std::size_t row = m_random.below(2 * rowsAtOnce); row > 0; --row) {
            const Mask columns = mask();
            overlapping.write(overlapping.count, row, 100 * row, columns);
            for (std::size_t column = 0; column < blockSize; ++column) {
                if ((columns >> column & 1U) != 0)
                    wanted.emplace_back(row, 100 * row + column);
            }
        }
        decltype(wanted) popped;
        for (std::size_t round = 0; round < blockSize; ++round) {
            Candidates found{.count = round};
            Kernel::popOneOfEach(overlapping, found);
            for (std::size_t index = round; index < found.count; ++index)
                popped.emplace_back(found.rows[index], found.columns[index]);
        }
        expect(overlapping.count == 0U);
        std::ranges::sort(wanted);
        std::ranges::sort(popped);
        expect(popped == wanted);
    }

    template <int Dim, class Match>
    void checkIdentifying()
    {
        constexpr std::uint32_t places = 50;
        const auto rowSpans = spans<Dim>(places);
        const auto columnSpans = spans<Dim>(places);
        const std::vector<Entry> rowEntries = entries(places);
        const std::vector<Entry> columnEntries = entries(places);
        Candidates found{.count = m_random.below(rowsAtOnce)};
        found.rows.fill(~0U);
        found.columns.fill(~0U);
        std::vector<Match> matches;
        std::vector<std::uint32_t> doubts;
        for (std::uint32_t index = 0; index < found.count; ++index) {
            const std::uint32_t row = found.rows[index] = m_random.below(places);
            const std::uint32_t column = found.columns[index] = m_random.below(places);
            std::array ids{rowEntries[row].id(), columnEntries[column].id()};
            if constexpr (std::same_as<Match, Pair>)
                std::ranges::sort(ids);
            matches.push_back({ids[0], ids[1]});
            if (!plainlyCross(rowSpans[row], columnSpans[column]))
                doubts.push_back(index);
        }

        Identified<Match> known{};
        Kernel::identify(Lineup<Dim>{rowSpans.data(), rowEntries.data()},
                         Lineup<Dim>{columnSpans.data(), columnEntries.data()}, found, known);
        expect(found.count == 0U);
        expect(std::ranges::equal(std::span(known.matches).first(known.count), matches));
        expect(std::ranges::equal(std::span(known.doubts).first(known.doubtCount), doubts));
    }

    template <int Dim>
    static bool plainlyCross(const Span<Dim>& a, const Span<Dim>& b)
    {
        for (int axis = 0; axis < Dim; ++axis) {
            if (a.min[axis] >= b.max[axis] || b.min[axis] >= a.max[axis])
                return false;
        }
        return true;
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
                                expect(index == visits++);
                                expect(span == lattice.spanOf(boxes[index]));
                            });
        expect(visits == boxes.size());
        for (const Box<Dim, Scalar>& box : boxes)
            expect(Kernel::areApart(box, boxes.front()) == !overlaps(box, boxes.front()));
        checkValidity(boxes);
    }

    /// Corners on and beside lines that no number hits exactly, and boxes that only unused ids may have.
    template <int Dim, class Scalar>
    void checkRounding()
    {
        using Limits = std::numeric_limits<Scalar>;
        Box<Dim, Scalar> world;
        for (int axis = 0; axis < Dim; ++axis) {
            world.min[axis] = static_cast<Scalar>(m_random.between(-1000, 1000));
            world.max[axis] = world.min[axis] + static_cast<Scalar>(m_random.between(1, 1000));
        }
        const Lattice lattice(world);
        const auto coordinate = [&](int axis) {
            const double line = m_random.below(latticeSteps + 200) - 100.0;
            const auto at = static_cast<Scalar>(lattice.origin()[axis] + line * lattice.step());
            const std::array choices{at, std::nextafter(at, Limits::max()),
                                     std::nextafter(at, Limits::lowest()),
                                     std::ldexp(at, static_cast<int>(m_random.below(60)))};
            return m_random.below(2) == 0 ? choices[m_random.below(4)]
                                          : at + static_cast<Scalar>(lattice.step() / 3);
        };
        std::vector<Box<Dim, Scalar>> boxes(500);
        for (Box<Dim, Scalar>& box : boxes) {
            for (int axis = 0; axis < Dim; ++axis) {
                box.min[axis] = coordinate(axis);
                box.max[axis] = coordinate(axis);
            }
        }
        boxes[0].min[0] = Limits::quiet_NaN();
        boxes[0].max[1] = Limits::infinity();
        Kernel::forEachSpan(lattice, std::span<const Box<Dim, Scalar>>(boxes),
                            [&](std::size_t index, const Span<Dim>& span) {
                                expect(index == 0 || span == lattice.spanOf(boxes[index]));
                            });
    }

    /// Each box runs from just under a line of the lattice to the line, in a world of any size.
    template <class Scalar>
    void checkLines()
    {
        using Limits = std::numeric_limits<Scalar>;
        const int power = static_cast<int>(m_random.between(Limits::min_exponent, Limits::max_exponent - 25));
        const Scalar step = std::ldexp(static_cast<Scalar>(1 + m_random.below(255)), power);
        const Lattice lattice(Box<2, Scalar>{{}, {step * latticeSteps, step}});
        const std::uint32_t lineStride = 1 + m_random.below(16);
        std::vector<Box<2, Scalar>> boxes;
        for (std::uint32_t line = 1; line < latticeSteps; line += lineStride) {
            const Scalar at = step * static_cast<Scalar>(line);
            boxes.push_back({{std::nextafter(at, Scalar{}), Limits::lowest()}, {at, Limits::max()}});
        }
        std::size_t right = 0;
        Kernel::forEachSpan(
            lattice, std::span<const Box<2, Scalar>>(boxes), [&](std::size_t index, const Span<2>& span) {
                right += span == lattice.spanOf(boxes[index]) && span.max[0] == index * lineStride + 1;
            });
        expect(right == boxes.size());
    }

    template <int Dim, class Scalar>
    void checkValidity(const std::vector<Box<Dim, Scalar>>& boxes)
    {
        const auto areValid = [](std::span<const Box<Dim, Scalar>> some) { return Kernel::areValid(some); };
        expect(areValid({}));
        expect(areValid(boxes));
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
            expect(!areValid(faulty));
        }
    }

    Random m_random{1};
};

} // namespace gridtune::test::kernel_trial
