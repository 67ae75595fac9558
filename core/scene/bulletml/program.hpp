#pragma once

#include "core/scene/bulletml/expression.hpp"

#include <optional>
#include <variant>

namespace gridtune::bulletml {

/// What a number is measured from: an element's `type`.
enum class Basis { Aim, Absolute, Relative, Sequence };

struct Amount {
    Basis basis = Basis::Absolute;
    Expression value{};
};

/// A use of an action, a fire or a bullet, by its index in the program's list of those.
struct Use {
    std::size_t index = 0;
    /// Those of a reference. An element that is written in place has none, and sees the ones around it.
    std::optional<std::vector<Expression>> parameters{};
};

struct Shoot {
    Use fire;
};

/// A lone action is repeated once.
struct Repeat {
    std::optional<Expression> times;
    Use action;
};

struct Wait {
    Expression frames;
};

struct Vanish {};

/// What an action can change about its bullet. The last two are the velocity that <accel> adds.
enum class Quantity { Direction, Speed, Horizontal, Vertical };

/// A <changeDirection>, a <changeSpeed> or an <accel>.
struct Steer {
    std::vector<std::pair<Quantity, Amount>> goals;
    Expression term;
};

using Command = std::variant<Shoot, Repeat, Wait, Vanish, Steer>;

struct Action {
    std::vector<Command> commands{};
    Location location{};
};

/// How a bullet sets off, as far as a <fire> or a <bullet> says.
struct Launch {
    std::optional<Amount> direction{};
    std::optional<Amount> speed{};
};

struct Fire {
    Launch launch{};
    Use bullet{};
    Location location{};
};

struct BulletKind {
    Launch launch{};
    std::vector<Use> actions{};
};

/// A BulletML pattern, compiled. Every index is valid, and every parameter that is used is given.
struct Program {
    std::string source{};
    bool isHorizontal = false;
    std::vector<Action> actions{};
    std::vector<Fire> fires{};
    std::vector<BulletKind> bullets{};
    std::vector<Use> tops{};
    /// Whether the top actions fire at a speed relative to their own, as those written for a bullet do.
    bool needsMovingGun = false;
};

} // namespace gridtune::bulletml
