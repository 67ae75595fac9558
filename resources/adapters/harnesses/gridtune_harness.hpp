// What a C++ adapter is given, and the loop that calls it. harness.cpp has the rest of the harness.

#pragma once

#include <algorithm>
#include <any>
#include <deque>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace harness {

struct Point {
    double x = 0, y = 0, z = 0;
};

/// An object, an area or the world. An object keeps its address for as long as it exists.
struct Shape {
    double minX = 0, minY = 0, maxX = 0, maxY = 0, minZ = 0, maxZ = 0;
    int id = -1;
    int layer = 0;              ///< The index of its layer in the scene.
    double x = 0, y = 0, z = 0; ///< The centre.
    double width = 0, height = 0, depth = 0;
    double radius = 0; ///< 0 unless it is round.
    std::any item{};   ///< The adapter's to use.
};

/// A number, a word or a flag.
struct Value {
    template <class Number>
        requires std::is_arithmetic_v<Number>
    Value(Number value) : kind("number"), number(static_cast<double>(value))
    {
    }
    Value(bool value) : kind("flag"), word(value ? "true" : "false") {}
    Value(const char* value) : kind("word"), word(value) {}

    std::string kind;
    double number = 0;
    std::string word{};
};

struct Parameter {
    std::string name;
    Value value;
    std::vector<Value> sweep{};
};

using Parameters = std::vector<Parameter>;

/// A value for each declared parameter.
struct Setting {
    double number(const std::string& name) const { return find(name, "number").number; }
    int integer(const std::string& name) const { return static_cast<int>(number(name)); }
    std::string word(const std::string& name) const { return find(name, "word").word; }
    bool flag(const std::string& name) const { return find(name, "flag").word == "true"; }

    /// Ends the program if there is none.
    const Value& find(const std::string& name, const std::string& kind) const;

    Parameters entries; ///< The first of a name counts.
};

namespace detail {

/// Plays steps with the objects and the structure of one lap.
class Player {
public:
    virtual ~Player() = default;
    /// False if the clock passes the deadline first.
    virtual bool play(const std::vector<double>& step, double deadline) = 0;
    virtual const std::vector<int>& found() const = 0;
};

using PlayerMaker = Player* (*)(const Setting& setting, const Shape& world);

[[noreturn]] void playJob(const Parameters& parameters, const std::string& calls, PlayerMaker newPlayer);
[[noreturn]] void refuseId(long long id);
[[noreturn]] void refuseOddPairs();
double milliseconds();

// The optional functions. Each is looked for with the arguments that it would get.
// clang-format off
template <class A> concept HasRemove = requires(A a, Shape s) { a.remove(s); };
template <class A> concept HasMove = requires(A a, Shape s) { a.move(s); };
template <class A> concept HasClear = requires(A a) { a.clear(); };
template <class A> concept HasFinish = requires(A a) { a.finish(); };
template <class A> concept HasRay = requires(A a, Point p) { a.ray(p, p); };
template <class A> concept HasNearest = requires(A a, Point p) { a.nearest(p, 1, 1.0); };
template <class A> concept HasPairs = requires(A a) { a.pairs(); };
// clang-format on

enum Code {
    Create,
    Clear,
    Finish,
    Insert,
    Remove,
    Move,
    Query,
    New,
    Place,
    QueryArea,
    Ray,
    Nearest,
    AreaLayer,
    Pairs
};

/// Gives the shape the next seven numbers, and returns what follows them.
inline const double* place(Shape& shape, const double* numbers)
{
    shape.minX = numbers[0], shape.minY = numbers[1], shape.minZ = numbers[2];
    shape.maxX = numbers[3], shape.maxY = numbers[4], shape.maxZ = numbers[5];
    shape.radius = numbers[6];
    shape.x = (shape.minX + shape.maxX) / 2, shape.width = shape.maxX - shape.minX;
    shape.y = (shape.minY + shape.maxY) / 2, shape.height = shape.maxY - shape.minY;
    shape.z = (shape.minZ + shape.maxZ) / 2, shape.depth = shape.maxZ - shape.minZ;
    return numbers + 7;
}

inline bool boxesTouch(const Shape& a, const Shape& b)
{
    return a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY && a.minZ <= b.maxZ &&
           b.minZ <= a.maxZ;
}

/// Above 0 if the boxes are apart. It has no branch, so it costs what a game's test of spheres does.
inline double gapBetween(const Shape& a, const Shape& b)
{
    const double x = std::max(a.minX - b.maxX, b.minX - a.maxX);
    const double y = std::max(a.minY - b.maxY, b.minY - a.maxY);
    const double z = std::max(a.minZ - b.maxZ, b.minZ - a.maxZ);
    const double inPlane = std::max(x, y);
    return std::max(inPlane, z);
}

template <class Adapter>
class AdapterPlayer final : public Player {
public:
    AdapterPlayer(Setting setting, Shape world) : m_setting(std::move(setting)), m_world(std::move(world)) {}

    bool play(const std::vector<double>& step, double deadline) override
    {
        m_found.clear();
        const double* end = step.data() + step.size();
        unsigned done = 0;
        for (const double* next = step.data(); next < end; next = perform(next))
            if (++done % 128 == 0 && milliseconds() > deadline)
                return false;
        return true;
    }

    const std::vector<int>& found() const override { return m_found; }

private:
    /// Returns the next operation.
    const double* perform(const double* operation)
    {
        const double* operands = operation + 1;
        switch (const auto code = static_cast<Code>(static_cast<int>(*operation))) {
        case Create:
            m_adapter.emplace(m_setting, m_world);
            return operands;
        case Clear:
            if constexpr (HasClear<Adapter>)
                m_adapter->clear();
            return operands;
        case Finish:
            if constexpr (HasFinish<Adapter>)
                m_adapter->finish();
            return operands;
        case Insert:
            m_adapter->insert(objectAt(*operands));
            break;
        case Remove:
            if constexpr (HasRemove<Adapter>)
                m_adapter->remove(objectAt(*operands));
            break;
        case Move:
            if constexpr (HasMove<Adapter>)
                m_adapter->move(objectAt(*operands));
            break;
        case Query:
            test(m_adapter->query(objectAt(*operands)), objectAt(*operands));
            break;
        case New:
            if (*operands == static_cast<double>(m_objects.size()))
                m_objects.push_back(&m_storage.emplace_back());
            objectAt(*operands) = {.id = static_cast<int>(*operands), .layer = static_cast<int>(operands[1])};
            return operands + 2;
        case AreaLayer:
            m_area.layer = static_cast<int>(*operands);
            break;
        case Pairs:
            if constexpr (HasPairs<Adapter>)
                testPairs(m_adapter->pairs());
            return operands;
        case Place:
            return place(objectAt(*operands), operands + 1);
        default:
            m_area.item.reset();
            return search(code, place(m_area, operands));
        }
        return operands + 1;
    }

    const double* search(Code code, const double* rest)
    {
        if (code == Ray) {
            if constexpr (HasRay<Adapter>)
                test(m_adapter->ray(pointAt(rest), pointAt(rest + 3)), m_area);
            return rest + 6;
        }
        if (code == Nearest) {
            if constexpr (HasNearest<Adapter>)
                test(m_adapter->nearest(pointAt(rest), static_cast<int>(rest[3]), rest[4]), m_area);
            return rest + 5;
        }
        test(m_adapter->query(m_area), m_area);
        return rest;
    }

    void test(auto&& candidates, const Shape& area)
    {
        for (auto&& candidate : candidates) {
            const Shape& other = unwrap(candidate);
            if (area.radius > 0 ? gapBetween(other, area) <= 0 : boxesTouch(other, area))
                m_found.push_back(other.id);
        }
        m_found.push_back(-1);
    }

    void testPairs(auto&& candidates)
    {
        const Shape* first = nullptr;
        for (auto&& candidate : candidates) {
            const Shape& object = unwrap(candidate);
            if (first && boxesTouch(*first, object)) {
                m_found.push_back(first->id);
                m_found.push_back(object.id);
            }
            first = first ? nullptr : &object;
        }
        if (first)
            refuseOddPairs();
        m_found.push_back(-1);
    }

    const Shape& unwrap(auto& candidate)
    {
        if constexpr (requires { m_adapter->unwrap(candidate); })
            return objectOf(m_adapter->unwrap(candidate));
        else
            return objectOf(candidate);
    }

    // If the compiler finds none of these for a candidate, the adapter needs `unwrap`.
    const Shape& objectOf(const Shape* object) { return *object; }
    const Shape& objectOf(const Shape& object) { return objectOf(object.id); }
    template <class Id>
        requires std::is_integral_v<Id>
    const Shape& objectOf(Id id)
    {
        if (static_cast<std::size_t>(id) >= m_objects.size())
            refuseId(static_cast<long long>(id));
        return *m_objects[static_cast<std::size_t>(id)];
    }

    Shape& objectAt(double id) { return *m_objects[static_cast<std::size_t>(static_cast<int>(id))]; }
    static Point pointAt(const double* numbers) { return {numbers[0], numbers[1], numbers[2]}; }

    Setting m_setting;
    Shape m_world;
    Shape m_area;
    std::deque<Shape> m_storage;
    std::vector<Shape*> m_objects;
    std::vector<int> m_found;
    std::optional<Adapter> m_adapter; ///< Last, so that the objects outlive it.
};

template <class Adapter>
std::string optionalCallsOf()
{
    return std::string(HasRemove<Adapter> ? " remove" : "") + (HasMove<Adapter> ? " move" : "") +
           (HasClear<Adapter> ? " clear" : "") + (HasFinish<Adapter> ? " finish" : "") +
           (HasRay<Adapter> ? " ray" : "") + (HasNearest<Adapter> ? " nearest" : "") +
           (HasPairs<Adapter> ? " pairs" : "");
}

} // namespace detail

/// Plays gridtune's job and ends the program. `Adapter` is constructed from a `Setting` and the world.
template <class Adapter>
[[noreturn]] void replay(const Parameters& parameters = {})
{
    detail::playJob(parameters, detail::optionalCallsOf<Adapter>(),
                    [](const Setting& setting, const Shape& world) -> detail::Player* {
                        return new detail::AdapterPlayer<Adapter>(setting, world);
                    });
}

} // namespace harness
