// Replays a job through a C++ adapter, which includes this file as <gridtune_harness.hpp>. The manual's page
// "Harnesses" describes the job file and the result file.

#ifndef GRIDTUNE_HARNESS_HPP
#define GRIDTUNE_HARNESS_HPP

#include <any>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <deque>
#include <optional>
#include <stdexcept>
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

    const Value& find(const std::string& name, const char* kind) const
    {
        for (const Parameter& entry : entries)
            if (entry.name == name && entry.value.kind == kind)
                return entry.value;
        throw std::invalid_argument("the adapter declares no " + std::string(kind) + " named " + name);
    }

    Parameters entries; ///< The first of a name counts.
};

namespace detail {

// The optional functions. `move` is looked for with an object, as gridtune would call it, and so on.
// clang-format off
template <class A> concept HasRemove = requires(A a, Shape s) { a.remove(s); };
template <class A> concept HasMove = requires(A a, Shape s) { a.move(s); };
template <class A> concept HasClear = requires(A a) { a.clear(); };
template <class A> concept HasFinish = requires(A a) { a.finish(); };
template <class A> concept HasRay = requires(A a, Point p) { a.ray(p, p); };
template <class A> concept HasNearest = requires(A a, Point p) { a.nearest(p, 1, 1.0); };
// clang-format on

enum Code { Create, Clear, Finish, Insert, Remove, Move, Query, New, Place, QueryArea, Ray, Nearest };

inline double milliseconds()
{
    return static_cast<double>(std::clock()) * 1000 / CLOCKS_PER_SEC;
}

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

inline std::FILE* openNamedBy(const char* variable, const char* mode)
{
    const char* path = std::getenv(variable);
    std::FILE* file = path ? std::fopen(path, mode) : nullptr;
    if (!file)
        throw std::runtime_error("this is an adapter: give its source to gridtune as --adapter");
    return file;
}

class JobFile {
public:
    double number() { return items<std::vector<double>>(1)[0]; }
    std::size_t count() { return static_cast<std::size_t>(number()); }
    std::string text() { return items<std::string>(count()); }
    std::vector<double> numbers(std::size_t size) { return items<std::vector<double>>(size); }

    Value value()
    {
        const std::size_t kind = count();
        if (kind == 1)
            return text().c_str();
        return kind == 0 ? Value(number()) : Value(count() == 1);
    }

private:
    template <class List>
    List items(std::size_t size)
    {
        List list(size, 0);
        if (size > 0 && std::fread(list.data(), sizeof list[0], size, m_file) != size)
            throw std::runtime_error("the job file is cut short");
        return list;
    }

    std::FILE* m_file = openNamedBy("GRIDTUNE_JOB", "rb");
};

class ResultFile {
public:
    void line(const std::string& text)
    {
        std::fprintf(m_file, "%s\n", text.c_str());
        std::fflush(m_file);
    }

    void line(const std::string& start, const Value& value)
    {
        std::string text(32, 0);
        text.resize(static_cast<std::size_t>(std::snprintf(text.data(), text.size(), "%.17g", value.number)));
        if (const std::size_t comma = text.find(','); comma != std::string::npos)
            text[comma] = '.'; // The game has set a locale.
        line(start + (start == "played" ? "" : " " + value.kind) + " " +
             (value.kind == "number" ? text : value.word));
    }

private:
    std::FILE* m_file = openNamedBy("GRIDTUNE_RESULT", "ab");
};

/// The objects and the structure of one lap.
template <class Adapter>
class Player {
public:
    Player(Setting setting, Shape world) : m_setting(std::move(setting)), m_world(std::move(world)) {}

    /// False if the clock passes the deadline first.
    bool play(const std::vector<double>& step, double deadline)
    {
        m_found.clear();
        const double* end = step.data() + step.size();
        unsigned done = 0;
        for (const double* next = step.data(); next < end; next = perform(next))
            if (++done % 128 == 0 && milliseconds() > deadline)
                return false;
        return true;
    }

    const std::vector<int>& found() const { return m_found; }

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
            objectAt(*operands) = {.id = static_cast<int>(*operands)};
            break;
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
            if (other.minX <= area.maxX && area.minX <= other.maxX && other.minY <= area.maxY &&
                area.minY <= other.maxY && other.minZ <= area.maxZ && area.minZ <= other.maxZ)
                m_found.push_back(other.id);
        }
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
            throw std::out_of_range("a candidate has the id " + std::to_string(id) + ", which no object has");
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
void playLap(JobFile& job, ResultFile& result, const std::vector<std::vector<double>>& steps,
             Player<Adapter>& player)
{
    const std::vector<double> plays = job.numbers(3 * job.count());
    const std::size_t repeatFrom = 3 * job.count();
    const double least = job.number();
    std::optional<double> repeatUntil;
    for (std::size_t at = 0; at < plays.size();) {
        const double start = milliseconds();
        if (at == repeatFrom && !repeatUntil)
            repeatUntil = start + least;
        if (!player.play(steps[static_cast<std::size_t>(plays[at])], start + plays[at + 1]))
            return result.line("over");
        result.line("played", milliseconds() - start);
        if (plays[at + 2] > 0) {
            std::string found = "found";
            for (const int id : player.found())
                found.append(" ").append(std::to_string(id));
            result.line(found);
        }
        at += 3;
        if (at == plays.size() && milliseconds() < repeatUntil.value_or(0))
            at = repeatFrom;
    }
}

template <class Adapter>
std::string doneLine()
{
    return std::string("done") + (HasRemove<Adapter> ? " remove" : "") + (HasMove<Adapter> ? " move" : "") +
           (HasClear<Adapter> ? " clear" : "") + (HasFinish<Adapter> ? " finish" : "") +
           (HasRay<Adapter> ? " ray" : "") + (HasNearest<Adapter> ? " nearest" : "");
}

inline void declare(ResultFile& result, const Parameters& parameters)
{
#ifdef __clang__
    result.line("runtime Clang " + std::to_string(__clang_major__) + "." + std::to_string(__clang_minor__));
#else
    result.line("runtime GCC " __VERSION__);
#endif
    for (const Parameter& parameter : parameters) {
        result.line("parameter " + parameter.name);
        result.line("value", parameter.value);
        for (const Value& value : parameter.sweep)
            result.line("sweep", value);
    }
}

} // namespace detail

/// Plays gridtune's job and ends the program. `Adapter` is constructed from a `Setting` and the world.
template <class Adapter>
[[noreturn]] void replay(const Parameters& parameters = {})
{
    detail::JobFile job;
    detail::ResultFile result;
    detail::declare(result, parameters);
    job.text();   // The adapter's path.
    job.number(); // The dimensions.
    Shape world;
    detail::place(world, job.numbers(7).data());
    std::vector<std::vector<double>> steps(job.count());
    for (std::vector<double>& step : steps)
        step = job.numbers(job.count());
    result.line("ready");

    for (std::size_t laps = job.count(); laps > 0; --laps) {
        Setting setting{parameters};
        for (std::size_t values = job.count(); values > 0; --values)
            setting.entries.insert(setting.entries.begin(), Parameter{job.text(), job.value()});
        {
            // A crash in the adapter's destructor belongs to this lap.
            detail::Player<Adapter> player(std::move(setting), world);
            detail::playLap(job, result, steps, player);
        }
        result.line(detail::doneLine<Adapter>());
    }
    std::_Exit(0);
}

} // namespace harness

#endif
