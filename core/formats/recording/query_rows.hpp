#pragma once

#include "core/formats/recording/name_table.hpp"
#include "core/formats/recording/packed_rows.hpp"

namespace gridtune {

/// A recording's query rows. They are kept apart from its objects, so that they have no say in what the ids,
/// the frames and the world are.
class QueryRows {
public:
    explicit QueryRows(bool is3d) : m_rows(is3d) {}

    std::uint32_t size() const { return m_rows.size(); }
    PackedRows& rows() { return m_rows; }
    /// Fails at the limit on the queries of a frame.
    Result<> add(const RowValues& values, std::uint16_t layer, std::size_t line);
    /// The frame number or the time of each run of rows that share one, in the order of the file.
    std::vector<double> times() const;

    // These two follow the last row, in this order.
    /// `frames` has one for each of `times`, and they lie below `frameCount`. Fails as `add` does.
    Result<> sortIntoFrames(std::span<const std::uint32_t> frames, std::size_t frameCount);
    /// Finds each owner among the objects of its frame, which are `order` from one of `starts` to the next.
    void findOwners(const NameTable& ids, const PackedRows& objects, std::span<const std::uint32_t> order,
                    std::span<const std::uint32_t> starts);

    std::vector<Query> queriesIn(int frame) const;

private:
    struct Run {
        double time = 0;
        std::uint32_t rows = 0;
    };

    Query queryAt(std::uint32_t row) const;

    /// A label's frame is its run. Its slot is the number of its owner's name, and in the end its owner's
    /// body.
    PackedRows m_rows;
    std::deque<std::uint16_t> m_nearestCounts;
    std::deque<Run> m_runs;
    NameTable m_ownerNames;
    std::vector<std::uint32_t> m_order;  ///< The rows of each frame in turn.
    std::vector<std::uint32_t> m_starts; ///< Of each frame in `m_order`, and then its end.
};

} // namespace gridtune
