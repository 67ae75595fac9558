#include "tests/bulletml/random_pattern.hpp"

#include "tests/bulletml/patterns.hpp"

#include <fmt/format.h>

namespace gridtune::test {
namespace {

/// Where a piece of a pattern stands.
struct Context {
    int room = 0; ///< For more levels of actions.
    bool hasParameters = false;
    /// In libbulletml a change counts as the last fire, and the changes of actions that run side by side
    /// compete. So only an actor's first action steers, and it fires no sequence.
    bool steers = false;
};

class Generator {
public:
    explicit Generator(std::uint64_t seed) : m_random(seed) {}

    std::string document()
    {
        std::string tops = labelled("action", "top1", commands({.room = 3, .steers = true}));
        tops += labelled("action", "top2", commands({.room = 3}));
        return tag("bulletml", tops + m_definitions, pick({"", "none", "vertical", "horizontal"}));
    }

private:
    bool chance(std::uint32_t oneIn) { return m_random.below(oneIn) == 0; }

    std::string pick(const std::vector<std::string>& choices)
    {
        return choices[m_random.below(static_cast<std::uint32_t>(choices.size()))];
    }

    /// Between 0 and `most`. It has one $rand at most, as the library's order of operands is its compiler's.
    std::string number(double most, const Context& context)
    {
        const std::string share =
            context.hasParameters && chance(2) ? pick({"$1", "$2"}) : pick({"$rand", "$rank"});
        const double part = m_random.between(0.1, 0.9) * most;
        const std::string form = pick({"{0:.4f}", "{0:.4f} + {2} * {1:.4f}", "({2} + 1) * {0:.4f} / 2",
                                       "{0:.4f} - (-{1:.4f}) * (1 - {2})"});
        return fmt::format(fmt::runtime(form), part, most - part, share);
    }

    std::string amount(const std::string& name, double size, const std::string& type, const Context& context)
    {
        return tag(name, fmt::format("{} - {}", number(2 * size, context), size), type);
    }

    std::string direction(const Context& context, bool maySequence)
    {
        return amount("direction", 400,
                      pick({"", "aim", "absolute", "relative", maySequence ? "sequence" : ""}), context);
    }

    std::string speed(const std::string& name, const Context& context, bool maySequence)
    {
        return amount(name, 3, pick({"", "absolute", "relative", maySequence ? "sequence" : ""}), context);
    }

    /// In place, or as a reference to a new definition.
    std::string use(const std::string& name, Context context,
                    const std::function<std::string(Context)>& content)
    {
        if (chance(2))
            return tag(name, content(context));
        std::string parameters = tag("param", number(1, context));
        parameters += tag("param", number(1, context));
        context.hasParameters = true;
        const std::string label = fmt::format("part{}", m_labels++);
        const std::string definition = labelled(name, label, content(context));
        m_definitions += definition;
        return labelled(name + "Ref", label, parameters);
    }

    std::string action(Context context)
    {
        --context.room;
        return use("action", context, [&](Context inner) { return commands(inner); });
    }

    std::string bulletActions(Context context)
    {
        context.steers = true;
        if (context.room == 0 || chance(4))
            return {};
        if (chance(2))
            return action(context);
        --context.room;
        const std::string first = tag("action", commands(context));
        context.steers = false;
        return first + tag("action", commands(context));
    }

    /// The direction and the speed are each in the <fire>, in the <bullet>, or in neither.
    std::string fireContent(const Context& context)
    {
        const std::uint32_t directionPlace = m_random.below(3);
        const std::uint32_t speedPlace = m_random.below(3);
        const auto launch = [&](std::uint32_t place, const Context& inner) {
            const std::string first = directionPlace == place ? direction(inner, !inner.steers) : "";
            return first + (speedPlace == place ? speed("speed", inner, !inner.steers) : "");
        };
        const std::string own = launch(0, context);
        return own + use("bullet", context, [&](Context inner) {
                   const std::string first = launch(1, inner);
                   return first + bulletActions(inner);
               });
    }

    std::string steering(const Context& context)
    {
        const std::string name = pick({"changeDirection", "changeSpeed", "accel"});
        const std::string quantity = name == "accel" ? pick({"horizontal", "vertical"}) : "speed";
        const std::string goal =
            name == "changeDirection" ? direction(context, true) : speed(quantity, context, true);
        return tag(name, goal + tag("term", number(20, context)));
    }

    std::string command(const Context& context)
    {
        const std::uint32_t choice = m_random.below(20);
        if (choice < 6)
            return use("fire", context, [&](Context inner) { return fireContent(inner); });
        if (choice < 11 && context.steers)
            return steering(context);
        if (choice == 11 && context.room > 0)
            return action(context);
        if (choice > 16 && context.room > 0) {
            const std::string times = tag("times", "1 + " + number(4, context));
            return tag("repeat", times + action(context));
        }
        return choice == 12 && chance(3) ? tag("vanish") : tag("wait", number(9, context));
    }

    std::string commands(const Context& context)
    {
        std::string text;
        for (std::uint32_t count = 2 + m_random.below(5); count > 0; --count)
            text += command(context);
        return text;
    }

    Random m_random;
    std::string m_definitions;
    int m_labels = 0;
};

} // namespace

std::string randomPattern(std::uint64_t seed)
{
    return Generator(seed).document();
}

} // namespace gridtune::test
