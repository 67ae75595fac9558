#include "core/tuning/counting.hpp"

#include "core/targets/pipeline.hpp"
#include "core/tuning/sampling.hpp"

#include <bit>
#include <mutex>

namespace gridtune {
namespace {

/// Even an empty frame costs something, and a ratio needs that.
constexpr double leastEstimate = 1;

/// A frame, and what is true of it under any setting.
struct KnownFrame {
    Frame frame;
    std::vector<Bounds> boxes{};
    std::vector<BodyPair> collisions{}; ///< That the target means to find, if it can lose any.
    std::uint64_t allPairs = 0;
};

bool onlyTouch(const Bounds& a, const Bounds& b, int dimensions)
{
    for (int axis = 0; axis < dimensions; ++axis) {
        if (a.max[axis] <= b.min[axis] || b.max[axis] <= a.min[axis])
            return true;
    }
    return false;
}

class Counter {
public:
    Counter(const Playback& playback, const CountRequest& request, const Monitor& monitor)
        : m_playback(playback),
          m_kind(kindOf(playback.scene().grid)),
          m_request(request),
          m_monitor(monitor),
          m_scanEstimates(request.sample.shares.size())
    {
        for (const Setting& setting : request.settings)
            m_counted.rows.push_back(
                {.setting = setting, .estimates = std::vector(m_scanEstimates.size(), leastEstimate)});
    }

    Result<Counted> run()
    {
        const auto runs = runsOf(m_request.sample.frames);
        // A model builds each tree apart, so with few frames the cores share the settings instead.
        const std::size_t shares =
            m_kind.isModel && runs.size() < 4 * std::size_t{coreCount()} ? coreCount() : 1;
        const auto task = [&](std::size_t index) {
            return countRun(runs[index / shares], index % shares, shares);
        };
        return runOnAllCores(runs.size() * shares, m_request.phase, m_monitor, task).map([&] {
            for (Row& row : m_counted.rows)
                row.estimate = summary(row.estimates);
            m_counted.scanEstimate = summary(m_scanEstimates);
            return std::move(m_counted);
        });
    }

private:
    double summary(std::span<const double> estimates) const
    {
        return estimates.empty() ? 0 : summaryOf(estimates, m_request.sample.shares, m_request.objective);
    }

    Result<> countRun(std::span<const int> frames, std::size_t share, std::size_t shares)
    {
        const auto target = m_kind.create();
        Pipeline faithful;
        if (!m_kind.isModel && frames.front() > 0) {
            const auto before = knownFrame(frames.front() - 1, faithful);
            if (!before)
                return fail(before.error());
            target->survey({before->frame, before->boxes, {}});
        }
        for (const int index : frames) {
            const auto known = m_monitor.check().and_then([&] { return knownFrame(index, faithful); });
            if (!known)
                return fail(known.error());
            const std::vector<std::size_t> rows = rowsLeft(share, shares);
            std::vector<Setting> settings;
            settings.reserve(rows.size());
            for (const std::size_t row : rows)
                settings.push_back(m_kind.asRead(m_request.settings[row]));
            record(*known, rows,
                   target->survey({known->frame, known->boxes, settings, known->collisions, m_monitor.stop}));
        }
        return {};
    }

    Result<KnownFrame> knownFrame(int index, Pipeline& faithful) const
    {
        if (!m_kind.isModel)
            return m_playback.frame(index, m_monitor.stop).map([](Frame&& frame) {
                KnownFrame known{std::move(frame)};
                known.boxes = boxesOf(known.frame);
                return known;
            });
        return faithful.run(m_playback, index, faithfulChoice(), {m_monitor.stop})
            .map([&](FrameResult&& result) {
                KnownFrame known{.frame = std::move(result.frame), .allPairs = result.counts.allPairs};
                known.boxes = boxesOf(known.frame);
                if (m_kind.canLose())
                    known.collisions = std::move(result.hits);
                if (m_kind.touching == Touching::IsApart)
                    std::erase_if(known.collisions, [&](BodyPair pair) {
                        return onlyTouch(known.boxes[pair.a], known.boxes[pair.b], known.frame.dimensions());
                    });
                return known;
            });
    }

    /// This share of the rows, without those that some frame has taken past a limit.
    std::vector<std::size_t> rowsLeft(std::size_t share, std::size_t shares)
    {
        const std::scoped_lock lock(m_mutex);
        std::vector<std::size_t> rows;
        for (std::size_t row = 0; row < m_counted.rows.size(); ++row) {
            // By limit, since the depths of one limit often give the same tree.
            const auto limitBits = std::bit_width(static_cast<unsigned>(m_request.settings[row].cellLimit));
            if (m_counted.rows[row].works() && limitBits % shares == share)
                rows.push_back(row);
        }
        return rows;
    }

    void record(const KnownFrame& known, std::span<const std::size_t> rows,
                std::span<const Result<Tally>> tallies)
    {
        const std::scoped_lock lock(m_mutex);
        const Frame& frame = known.frame;
        m_counted.anyStored |= std::ranges::any_of(
            frame.bodies, [&](const Body& body) { return !frame.layers.isQuery(body.layer); });
        const std::vector<int>& frames = m_request.sample.frames;
        const auto at = std::ranges::lower_bound(frames, frame.index) - frames.begin();
        const bool estimates = !m_scanEstimates.empty();
        if (estimates)
            m_scanEstimates[at] = static_cast<double>(known.allPairs) * m_kind.weights.scanPair;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            Row& row = m_counted.rows[rows[i]];
            if (!tallies[i]) {
                row.problem = tallies[i].error().cause;
                continue;
            }
            row.total += tallies[i]->work;
            row.loss.missed += tallies[i]->missed;
            row.loss.collisions += known.collisions.size();
            if (estimates)
                row.estimates[at] += m_kind.weights.estimate(tallies[i]->work);
        }
    }

    const Playback& m_playback;
    const TargetKind& m_kind;
    const CountRequest& m_request;
    const Monitor& m_monitor;

    std::mutex m_mutex; ///< Guards what follows.
    Counted m_counted;
    std::vector<double> m_scanEstimates;
};

} // namespace

Result<Counted> countSettings(const Playback& playback, const CountRequest& request, const Monitor& monitor)
{
    return Counter(playback, request, monitor).run();
}

} // namespace gridtune
