#include "core/base/limits.hpp"
#include "core/targets/answers.hpp"
#include "core/targets/frame_limits.hpp"
#include "core/targets/model.hpp"
#include "core/targets/ties.hpp"

namespace gridtune {
namespace {

/// A frame in a model, with the searches that are made in it.
class ModelledFrame {
public:
    ModelledFrame(const FrameInput& input, MakeModel makeModel, std::stop_token stop)
        : m_input(input),
          m_bodies(input.frame, input.boxes),
          m_model(makeModel(m_bodies)),
          m_plan(input.frame),
          m_answerer(input, m_plan, std::bind_front(&ModelledFrame::gather, this)),
          m_stop(std::move(stop))
    {
    }

    const Model& model() const { return *m_model; }

    /// Builds the model, and counts its upkeep and the searches of the bodies.
    Result<Work> build(const Setting& setting, CostBudget budget)
    {
        return m_model->build(setting, m_input.upkeep, budget).and_then([&](const Work& upkeep) {
            return countEach(m_bodies.passive(), m_bodies.size(), upkeep, budget,
                             [&](Rank rank, Work& work) { m_model->countSearch(rank, work); });
        });
    }

    /// `before` and the work of the frame's queries. How far a nearest query has to look depends on its
    /// results.
    Result<Work> countQueries(const Work& before, const QueryResults& results, CostBudget budget)
    {
        const std::vector<Query>& queries = m_input.frame.queries;
        return countEach(0, static_cast<Rank>(queries.size()), before, budget, [&](Rank index, Work& work) {
            const Query& query = queries[index];
            const bool mayRepeat =
                std::holds_alternative<NearestQuery>(query.form) && !m_model->seesEverything();
            const int last = mayRepeat ? m_plan.lastAttempt(query, results.of(index)) : 0;
            for (int attempt = 0; attempt <= last; ++attempt)
                m_model->countQuery(m_plan.areaOf(query, attempt), query.layer, work);
        });
    }

    Result<QueryResults> answerQueries() { return m_answerer.answerAll(m_stop); }

    Result<> findPairs(std::vector<BodyPair>& pairs)
    {
        for (Rank rank = m_bodies.passive(); rank < m_bodies.size(); ++rank) {
            m_ranks.clear();
            m_model->gatherPartners(rank, m_ranks);
            const Bounds box = m_bodies.box(rank);
            for (const Rank other : m_ranks) {
                if (overlaps(box, m_bodies.box(other)))
                    pairs.push_back(BodyPair::of(m_bodies.body(rank), m_bodies.body(other)));
            }
            if (pairs.size() > limits::pairs)
                return tooManyPairs();
            if (m_stop.stop_requested())
                return cancelled();
        }
        return {};
    }

    std::uint64_t countMissed(const Truth& truth)
    {
        if (!m_model->canMiss())
            return 0;
        std::uint64_t missed = std::ranges::count_if(truth.collisions, [&](BodyPair pair) {
            const auto [stored, querying] = std::minmax({m_bodies.rankOf(pair.a), m_bodies.rankOf(pair.b)});
            return !m_model->finds(querying, stored) && !m_ties.isTie(pair);
        });
        for (std::size_t index = 0; index < truth.queryResults.queryCount(); ++index)
            missed += countMissed(m_input.frame.queries[index], truth.queryResults.of(index));
        return missed;
    }

private:
    void gather(const SearchArea& area, Layer layer, std::vector<BodyIndex>& bodies)
    {
        m_ranks.clear();
        m_model->gatherCandidates(area, layer, m_ranks);
        for (const Rank rank : m_ranks)
            bodies.push_back(m_bodies.body(rank));
    }

    template <class Count>
    Result<Work> countEach(Rank first, Rank end, Work work, CostBudget budget, const Count& count) const
    {
        constexpr Rank betweenChecks = 16;
        for (Rank index = first; index < end; ++index) {
            const bool checks = (index - first) % betweenChecks == 0;
            if (checks && (budget.isSpent(work) || m_stop.stop_requested() || !checkTests(work)))
                break;
            count(index, work);
        }
        return checkTests(work).map([&] { return work; });
    }

    std::uint64_t countMissed(const Query& query, std::span<const QueryHit> trueHits)
    {
        const SearchArea area = m_plan.areaOf(query, m_plan.lastAttempt(query, trueHits));
        std::uint64_t missed = 0;
        bool anyTie = false;
        for (const QueryHit& hit : trueHits) {
            if (m_model->finds(area, m_bodies.rankOf(hit.body)))
                continue;
            const bool isTie = m_ties.isTie(query, hit.body);
            anyTie |= isTie;
            missed += static_cast<unsigned>(!isTie);
        }
        if (mostHitsOf(query) >= limits::objects || (missed == 0 && !anyTie))
            return missed;
        return anyTie ? countPassedOver(query, hitsWithoutTies(query)) : countPassedOver(query, trueHits);
    }

    /// A query that comes up short may find the rest in a larger box, or another body that is just as near.
    std::uint64_t countPassedOver(const Query& query, std::span<const QueryHit> trueHits)
    {
        const std::span<const QueryHit> own = m_answerer.answer(query);
        const double farthest = own.size() == mostHitsOf(query) ? own.back().distance : 0;
        return std::ranges::count_if(trueHits, [&](const QueryHit& hit) {
            return std::ranges::count(own, hit) == 0 &&
                   (farthest == 0 || hit.distance < farthest * (1 - 1e-12));
        });
    }

    /// A tie that is left out makes room for the next body.
    std::vector<QueryHit> hitsWithoutTies(const Query& query)
    {
        const auto gatherAll = [&](const SearchArea& area, Layer /*layer*/, std::vector<BodyIndex>& bodies) {
            for (Rank rank = 0; rank < m_bodies.stored(); ++rank) {
                if (m_model->finds(area, rank) || !m_ties.isTie(query, m_bodies.body(rank)))
                    bodies.push_back(m_bodies.body(rank));
            }
        };
        QueryAnswerer answerer(m_input, m_plan, gatherAll);
        const std::span<const QueryHit> hits = answerer.answer(query);
        return {hits.begin(), hits.end()};
    }

    const FrameInput& m_input;
    BodiesByLayer m_bodies;
    std::unique_ptr<Model> m_model;
    Ties m_ties{m_input, m_model->touching()};
    QueryPlan m_plan;
    QueryAnswerer m_answerer;
    std::stop_token m_stop;
    std::vector<Rank> m_ranks;
};

class ModelCounter final : public FrameCounter {
public:
    ModelCounter(const FrameInput& input, const Truth& truth, MakeModel makeModel, std::stop_token stop)
        : m_frame(input, makeModel, std::move(stop)), m_truth(truth)
    {
    }

private:
    Outcome countAfresh(const Setting& setting, CostBudget budget) override
    {
        auto tally =
            m_frame.build(setting, budget)
                .and_then([&](const Work& work) {
                    return m_frame.countQueries(work, m_truth.queryResults, budget);
                })
                .map([&](const Work& work) {
                    const bool isOverBudget = budget.isSpent(work);
                    return Tally{work, isOverBudget ? 0 : m_frame.countMissed(m_truth), isOverBudget};
                });
        return {std::move(tally), m_frame.model().buildsAlike()};
    }

    ModelledFrame m_frame;
    const Truth& m_truth;
};

class ModelTarget final : public Target {
public:
    explicit ModelTarget(MakeModel makeModel) : m_makeModel(makeModel) {}

    Result<Broadphase> run(const FrameInput& input, const Setting& setting,
                           const RunOptions& options) override
    {
        ModelledFrame frame(input, m_makeModel, options.stop);
        Broadphase result;
        return frame.build(setting, {})
            .and_then([&](const Work& work) {
                result.work = work;
                return frame.answerQueries();
            })
            .and_then([&](QueryResults&& results) {
                result.queryResults = std::move(results);
                return frame.countQueries(result.work, result.queryResults, {});
            })
            .and_then([&](const Work& work) {
                result.work = work;
                result.root = frame.model().root();
                result.regions = frame.model().regions();
                return options.needsPairs ? frame.findPairs(result.candidates) : Result<>();
            })
            .map([&] { return std::move(result); });
    }

    std::unique_ptr<FrameCounter> counter(const FrameInput& input, const Truth& truth,
                                          const std::stop_token& stop) const override
    {
        return std::make_unique<ModelCounter>(input, truth, m_makeModel, stop);
    }

private:
    MakeModel m_makeModel;
};

} // namespace

std::unique_ptr<Target> makeModelTarget(MakeModel makeModel)
{
    return std::make_unique<ModelTarget>(makeModel);
}

} // namespace gridtune
