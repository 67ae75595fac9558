#pragma once

#include "core/scene/scene.hpp"

#include <map>

namespace gridtune::test::dropins {

/// What a language must have for a call to be made in it.
enum class Feature {
    None,
    Doubles,       ///< Boxes with infinite sides, or with more digits than a float has.
    UntypedNumbers ///< An id or a layer that is no 32-bit integer.
};

/// A line of scenario.txt, and the line of answers.txt that is right for it.
struct Step {
    std::string call;
    std::string answer; ///< In the form that `comparable` gives.
    Feature needs = Feature::None;
};

/// Empty for all layers.
using Mask = std::optional<std::uint32_t>;

/// Writes the calls of a scenario, and answers each by brute force. The cells are those that the editor
/// draws.
class Script {
public:
    struct Stored {
        Bounds box;
        Layer layer = 0;
    };

    /// The scene gives the world, the layers and the tree's setting.
    explicit Script(Scene scene) : m_scene(std::move(scene)) {}

    const Scene& scene() const { return m_scene; }
    const std::map<int, Stored>& objects() const { return m_objects; }
    const std::vector<Step>& steps() const { return m_steps; }

    /// The calls that follow are left out where this is lacking, so together they must change nothing.
    void require(Feature feature) { m_needs = feature; }

    void insert(int id, const Bounds& box, Layer layer);
    void move(int id, const Bounds& box);
    void remove(int id);
    void clear();
    void has(int id);
    void query(const Bounds& box, Mask mask);
    void ray(Point from, Point to, Mask mask);
    void nearest(Point point, int count, double range, Mask mask);
    void pairs();
    void cells();
    void refused(std::string call) { add(std::move(call), "refused"); }

    std::string wordsOf(Point point) const;
    std::string wordsOf(const Bounds& box) const;

    /// A driver's answer to `call`, with what may come in any order sorted, and each cell as its index.
    std::string comparable(const std::string& call, const std::string& answer) const;

private:
    using Measure = std::function<std::optional<double>(const Bounds&)>;

    void add(std::string call, std::string answer);
    /// The objects of those layers that have a measure, by measure and then by id.
    std::vector<int> ranked(Mask mask, const Measure& measure) const;
    std::string cellOf(std::span<const double> depthAndBox) const;

    Scene m_scene;
    std::map<int, Stored> m_objects;
    std::vector<Step> m_steps;
    Feature m_needs = Feature::None;
};

} // namespace gridtune::test::dropins
