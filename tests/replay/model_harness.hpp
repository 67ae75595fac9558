#pragma once

// A harness that runs in the test's own process, with made-up times.

#include "core/replay/adapter.hpp"

#include <atomic>
#include <map>
#include <set>

namespace gridtune::test {

/// The code that a `ModelHarness` pretends to run: a list that is searched from end to end.
struct ModelCode {
    std::vector<DeclaredParameter> parameters{};
    OptionalCalls calls{};
    /// Of a step that has so many searches.
    std::function<double(const Setting&, int searches)> milliseconds = [](const Setting&, int) { return 1; };
    /// Whether a query fails to return the stored object that has that box.
    std::function<bool(const Setting&, const Bounds& area, const Bounds& box)> loses =
        [](const Setting&, const Bounds&, const Bounds&) { return false; };
    /// Whether inserting that box throws.
    std::function<bool(const Setting&, const Bounds&)> throws = [](const Setting&, const Bounds&) {
        return false;
    };
    LayerMatrix layers{}; ///< By which it filters its results.
};

/// Plays one lap, and fails it for any call that a real structure could not take.
class ModelLap {
public:
    ModelLap(const ModelCode& code, const Setting& setting) : m_code(code), m_setting(setting) {}

    LapResult run(const ReplayJob& job, const Lap& lap)
    {
        LapResult result{.calls = m_code.calls};
        // The repeated part is played twice, since it must end where it began.
        std::vector<Play> plays = lap.plays;
        if (lap.leastMilliseconds > 0)
            std::ranges::copy(std::span(lap.plays).subspan(lap.repeatFrom), std::back_inserter(plays));
        for (const Play& play : plays) {
            m_found.clear();
            for (m_left = job.steps[play.step]; !m_left.empty();)
                carryOut(static_cast<Operation>(next()));
            const double milliseconds =
                m_code.milliseconds(m_setting, static_cast<int>(std::ranges::count(m_found, endOfSearch)));
            result.failure = m_failure;
            result.isOverLimit = milliseconds > play.limit;
            if (result.failure || result.isOverLimit)
                break;
            result.milliseconds.push_back(milliseconds);
            if (play.wantsAnswers)
                result.answers.push_back(m_found);
        }
        return result;
    }

private:
    double next() { return std::exchange(m_left, m_left.subspan(1)).front(); }
    Point nextPoint() { return {next(), next(), next()}; }
    Bounds nextBox()
    {
        const Bounds box{nextPoint(), nextPoint()};
        next();
        return box;
    }

    void require(bool holds, const char* cause)
    {
        if (!holds && !m_failure)
            m_failure = {cause, std::string(cause) + "\n    at tree.cpp:7"};
    }

    void carryOut(Operation operation)
    {
        if (operation == Operation::Create || operation == Operation::Clear) {
            require(operation == Operation::Create || m_code.calls.clear, "there is no clear");
            m_stored.clear();
        } else if (operation == Operation::Finish) {
            require(m_code.calls.finish, "there is no finish");
            m_isFinished = true;
        } else if (operation == Operation::AreaLayer) {
            m_areaLayer = next();
        } else if (operation == Operation::Pairs) {
            findPairs();
        } else if (operation <= Operation::Place) {
            withObject(operation, static_cast<int>(next()));
        } else if (const Bounds area = nextBox(); operation == Operation::Nearest) {
            findNearest();
        } else {
            require(operation != Operation::Ray ||
                        (m_code.calls.ray && spanning(nextPoint(), nextPoint()) == area),
                    "a bad ray");
            find(area, m_areaLayer);
        }
    }

    void withObject(Operation operation, int id)
    {
        if (operation == Operation::NewObject) {
            require(id <= std::ssize(m_objects) && !m_stored.contains(id), "a bad new id");
            m_objects[id] = {};
            m_layers[id] = next();
        } else if (operation == Operation::Place) {
            m_objects.at(id) = nextBox();
        } else if (operation == Operation::QueryObject) {
            find(m_objects.at(id), m_layers.at(id));
        } else if (operation == Operation::Remove) {
            require(m_code.calls.remove && m_stored.contains(id) && m_stored[id] == m_objects[id],
                    "a bad remove");
            m_stored.erase(id);
        } else {
            const bool moves = operation == Operation::Move;
            require(m_stored.contains(id) == moves, "a bad insert or move");
            require(!moves || (m_code.calls.move && m_stored[id] != m_objects[id]), "a needless move");
            require(!m_code.throws(m_setting, m_objects.at(id)), "Error: no room");
            m_stored[id] = m_objects.at(id);
            m_isFinished = false;
        }
    }

    void find(const Bounds& area, double layer)
    {
        require(m_isFinished || !m_code.calls.finish, "a query before finish");
        for (const auto& [id, box] : m_stored) {
            if (overlaps(area, box) && collide(layer, m_layers[id]) && !m_code.loses(m_setting, area, box))
                m_found.insert(m_found.end(), {id, id}); // Repeats are allowed.
        }
        m_found.push_back(endOfSearch);
    }

    /// Each twice, and each object with itself.
    void findPairs()
    {
        require(m_code.calls.pairs, "there is no pairs");
        for (const auto& [a, one] : m_stored) {
            for (const auto& [b, other] : m_stored) {
                if (overlaps(one, other) && collide(m_layers[a], m_layers[b]) &&
                    !m_code.loses(m_setting, one, other))
                    m_found.insert(m_found.end(), {a, b});
            }
        }
        m_found.push_back(endOfSearch);
    }

    bool collide(double a, double b) const
    {
        return m_code.layers.collides(static_cast<Layer>(a), static_cast<Layer>(b));
    }

    /// Exactly as many as are asked for, by their boxes.
    void findNearest()
    {
        const Point at = nextPoint();
        double count = next();
        const double range = next();
        require(m_code.calls.nearest, "there is no nearest");
        std::set<std::pair<double, int>> byDistance;
        for (const auto& [id, box] : m_stored)
            byDistance.emplace(lengthOf(cutTo(box, {at, at}).min - at), id);
        for (const auto& [distance, id] : byDistance) {
            if (count-- > 0 && distance <= range)
                m_found.push_back(id);
        }
        m_found.push_back(endOfSearch);
    }

    const ModelCode& m_code;
    const Setting& m_setting;
    std::span<const double> m_left;
    std::map<int, Bounds> m_objects;
    std::map<int, Bounds> m_stored;
    std::map<int, double> m_layers;
    double m_areaLayer = 0;
    bool m_isFinished = false;
    FoundIds m_found;
    std::optional<CodeFailure> m_failure;
};

class ModelHarness final : public Harness {
public:
    explicit ModelHarness(ModelCode code)
        : m_code(std::move(code)), m_declaration{"Model 1.0", m_code.parameters}
    {
    }

    const Declaration& declaration() const override { return m_declaration; }

    Result<std::vector<LapResult>> run(const ReplayJob& job, const ProgressReport& /*report*/,
                                       const std::stop_token& /*stop*/) const override
    {
        ++m_jobCount;
        std::vector<LapResult> results;
        results.reserve(job.laps.size());
        for (const Lap& lap : job.laps)
            results.push_back(ModelLap(m_code, lap.setting).run(job, lap));
        return results;
    }

    int jobCount() const { return m_jobCount; }

private:
    ModelCode m_code;
    Declaration m_declaration;
    mutable std::atomic<int> m_jobCount = 0;
};

inline Result<Adapter> adapterOf(ModelCode code, const SceneSnapshot& scene, const Setting& given = {})
{
    return Adapter::of(std::make_shared<ModelHarness>(std::move(code)), {"tree.cpp"}, *scene, given);
}

} // namespace gridtune::test
