#pragma once

#include "core/scene/contact.hpp"
#include "core/scene/scene.hpp"
#include "core/targets/parameter.hpp"
#include "core/targets/tree_rules.hpp"

namespace gridtune {

class Target;
struct Weights;

inline constexpr std::string_view defaultTargetName = "gridtune";

enum class Structure {
    Tree, ///< It has `TreeRules`.
    Hash, ///< Its cells follow `cellsTouching`.
    List  ///< One region, the world, holds everything.
};

/// Where an implementation runs. Costs can be compared only within one of these.
enum class Runtime {
    Library,   ///< The real grid, which is timed in this process.
    Cpp,       ///< A model, whose counted work is weighted as C++ takes it.
    JavaScript ///< The same for Node.js.
};

/// An implementation that a setting can be meant for.
struct TargetKind {
    std::string_view name;
    std::string_view title;       ///< "Spatial hash"
    std::string_view description; ///< One sentence by which users recognise their own.
    Structure structure = Structure::Tree;
    Runtime runtime = Runtime::Cpp;
    std::vector<Parameter> parameters{};
    std::unique_ptr<Target> (*create)() = nullptr;
    /// Null unless it is a tree. `boxes[i]` is around `frame.bodies[i]`.
    std::unique_ptr<TreeRules> (*rules)(const Frame& frame, std::span<const Bounds> boxes) = nullptr;
    const Weights* weights = nullptr; ///< In its own runtime. For a timed target they are only rough.
    /// If it is simple enough to offer to a JavaScript game too: what it costs there.
    const Weights* javascriptWeights = nullptr;
    bool canMiss = false; ///< Whether it can miss collisions.
    Touching touching = Touching::Collides;
    int mostDimensions = 3;
    std::string_view exportFormat = "json"; ///< The one that its users are likely to want.
    /// If it is a JavaScript library: how an exported config makes its tree.
    std::string (*javascriptCall)(const Setting& setting) = nullptr;

    bool isTimed() const { return runtime == Runtime::Library; }
    /// What it makes of a complete setting. One that it reads as another is never recommended or exported.
    Setting asRead(Setting setting) const;
};

std::span<const TargetKind> targetKinds();
/// The error lists the targets that there are.
Result<const TargetKind*> findTarget(std::string_view name);
/// The target must exist, as it does in a checked scene. With none named, it is the default one.
const TargetKind& kindOf(const TargetChoice& choice);
/// The choice's setting, with its target's defaults filled in.
Setting settingOf(const TargetChoice& choice);
/// The choice for another target. It never changes half of a setting: if any parameter that the two sweep was
/// given, all of those keep their present values. Otherwise the new target starts from its own defaults.
TargetChoice withTarget(const TargetChoice& choice, const TargetKind& kind);
/// Refuses a target that cannot run the scene's dimension, and a setting that `checkSetting` refuses.
Result<> checkTarget(const Scene& scene);

} // namespace gridtune
