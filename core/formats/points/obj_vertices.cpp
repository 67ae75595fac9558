#include "core/formats/points/obj_vertices.hpp"

#include "core/formats/points/point_collector.hpp"
#include "core/formats/text/field.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gridtune {
namespace {

/// Cuts a mesh into statements. `TableReader` would take a quote in a name as the start of a value.
class StatementReader {
public:
    explicit StatementReader(std::string_view text) : m_rest(text) {}

    /// False at the end of the text.
    bool next()
    {
        m_words.clear();
        for (bool continues = false; !m_rest.empty() && (continues || m_words.empty());) {
            ++m_linesRead;
            if (m_words.empty())
                m_line = m_linesRead;
            const std::string_view line = takeLine();
            continues = line.ends_with('\\');
            addWords(line.substr(0, line.size() - (continues ? 1 : 0)));
        }
        return !m_words.empty();
    }

    std::string_view keyword() const { return m_words.front(); }
    std::span<const std::string_view> values() const { return std::span(m_words).subspan(1); }
    /// Where the statement starts.
    std::size_t line() const { return m_line; }

private:
    /// Without its comment.
    std::string_view takeLine()
    {
        const std::string_view line = m_rest.substr(0, m_rest.find('\n'));
        m_rest.remove_prefix(std::min(line.size() + 1, m_rest.size()));
        return trimmed(line.substr(0, line.find('#')));
    }

    void addWords(std::string_view text)
    {
        for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(m_words.back().size())))
            m_words.push_back(text.substr(0, text.find_first_of(" \t")));
    }

    std::string_view m_rest;
    std::vector<std::string_view> m_words;
    std::size_t m_linesRead = 0;
    std::size_t m_line = 0;
};

/// Such as "v1.5", "V" or the numbers of a line that was cut in two. To pass over it would lose a vertex.
bool isBrokenKeyword(std::string_view keyword)
{
    const auto isLetter = [](char character) { return character >= 'a' && character <= 'z'; };
    return keyword == "V" || resemblesNumber(keyword) ||
           (keyword.starts_with('v') && !std::ranges::all_of(keyword, isLetter));
}

Result<> addVertex(PointCollector& points, std::span<const std::string_view> values, std::size_t line)
{
    const std::size_t count = values.size();
    if (count < 3 || count == 5 || count > 7)
        return fail(
            fmt::format(
                "a vertex has x, y and z, and perhaps a weight or a colour, but this one has {} value{}",
                count, count == 1 ? "" : "s"),
            {}, line);
    for (const std::string_view extra : values.subspan(3)) {
        if (const auto number = parseNumber(extra); !number)
            return fail(number.error().cause, {}, line);
    }
    return points.add(values.first(3), line);
}

} // namespace

bool hasObjVertex(std::string_view text)
{
    for (StatementReader reader(text); reader.next();) {
        if (reader.keyword() == "v" && !reader.values().empty() && resemblesNumber(reader.values().front()))
            return true;
    }
    return false;
}

Result<PointSet> parseObjVertices(std::string_view text)
{
    PointCollector points(3, '.');
    bool hasVertex = false;
    for (StatementReader reader(text); reader.next();) {
        if (isBrokenKeyword(reader.keyword()))
            return fail(inQuotes(reader.keyword()) +
                            R"( does not start an OBJ statement; a vertex is "v X Y Z")",
                        {}, reader.line());
        if (reader.keyword() != "v")
            continue;
        if (const auto added = addVertex(points, reader.values(), reader.line()); !added)
            return fail(added.error());
        hasVertex = true;
    }
    if (!hasVertex)
        return fail(R"(the mesh has no points: no line starts with "v")");
    return points.finish();
}

} // namespace gridtune
