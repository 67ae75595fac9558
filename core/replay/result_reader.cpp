#include "core/replay/result_reader.hpp"

#include "core/base/limits.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

namespace gridtune {

Result<> ResultReader::read(std::string_view bytes)
{
    for (std::size_t end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
        m_partOfLine.append(bytes.substr(0, end));
        if (auto status = readLine(m_partOfLine); !status)
            return status;
        m_partOfLine.clear();
        bytes.remove_prefix(end + 1);
    }
    m_partOfLine.append(bytes);
    if (m_partOfLine.size() > (m_timeBeforeAnswers ? limits::fileBytes : limits::lineBytes))
        return fail("the harness wrote a line without an end");
    return {};
}

const Play* ResultReader::nextPlay() const
{
    if (!m_declaration || isComplete() || m_timeBeforeAnswers || m_current.isOverLimit)
        return nullptr;
    return playAfter(*m_laps[m_finished.size()], m_current.milliseconds.size());
}

double ResultReader::lapsPlayed() const
{
    const auto whole = static_cast<double>(m_finished.size());
    if (m_current.milliseconds.empty())
        return whole;
    const auto plays = static_cast<double>(m_laps[m_finished.size()]->plays.size());
    return whole + std::min(1.0, static_cast<double>(m_current.milliseconds.size()) / plays);
}

std::vector<LapResult> ResultReader::takeResults()
{
    if (m_declaration && !isComplete())
        m_finished.push_back(std::exchange(m_current, {}));
    return std::exchange(m_finished, {});
}

Result<> ResultReader::readLine(std::string_view line)
{
    ++m_lineCount;
    if (line.ends_with('\r'))
        line.remove_suffix(1);
    const std::string_view keyword = line.substr(0, line.find(' '));
    const std::string_view rest = line.substr(std::min(keyword.size() + 1, line.size()));
    if (!m_declaration && line == "ready")
        return m_declarationReader.finish().map([&](Declaration all) { m_declaration = std::move(all); });
    if (!m_declaration)
        return m_declarationReader.read(keyword, rest);

    if (line == "over" && nextPlay()) {
        m_current.isOverLimit = true;
        return {};
    }
    if ((keyword == "played" && readTime(rest)) || (keyword == "found" && readAnswers(rest)) ||
        (keyword == "done" && finishLap(rest)))
        return {};
    if (keyword == "found" && m_timeBeforeAnswers)
        return fail("a search gave a candidate that is neither an object nor an id");
    return senselessLine(line);
}

bool ResultReader::readTime(std::string_view text)
{
    const Play* play = nextPlay();
    const std::optional<double> time = numberInResult(text);
    if (!play || !time || !std::isfinite(*time))
        return false;
    const double milliseconds = std::max(*time, 0.0); // A clock of the time of day can be set back.
    if (play->wantsAnswers)
        m_timeBeforeAnswers = milliseconds;
    else
        m_current.milliseconds.push_back(milliseconds);
    return true;
}

bool ResultReader::readAnswers(std::string_view text)
{
    if (!m_timeBeforeAnswers)
        return false;
    FoundIds ids;
    ids.reserve(std::ranges::count(text, ' ') + 1);
    const char* const end = text.data() + text.size();
    for (const char* next = text.data(); next != end;) {
        if (*next == ' ') {
            ++next;
            continue;
        }
        const auto [after, error] = std::from_chars(next, end, ids.emplace_back());
        if (error != std::errc() || ids.back() < endOfSearch || (after != end && *after != ' '))
            return false;
        next = after;
    }
    if (!ids.empty() && ids.back() != endOfSearch)
        return false;
    m_current.milliseconds.push_back(*std::exchange(m_timeBeforeAnswers, std::nullopt));
    m_current.answers.push_back(std::move(ids));
    return true;
}

bool ResultReader::finishLap(std::string_view functions)
{
    if (isComplete() || m_timeBeforeAnswers)
        return false;
    if (!m_current.isOverLimit && m_current.milliseconds.size() < m_laps[m_finished.size()]->plays.size())
        return false;
    const std::string names = ' ' + std::string(functions) + ' ';
    const auto has = [&](const char* name) { return names.find(name) != std::string::npos; };
    m_current.calls = {.remove = has(" remove "),
                       .move = has(" move "),
                       .clear = has(" clear "),
                       .finish = has(" finish "),
                       .ray = has(" ray "),
                       .nearest = has(" nearest "),
                       .pairs = has(" pairs ")};
    m_finished.push_back(std::exchange(m_current, {}));
    return true;
}

const Play* playAfter(const Lap& lap, std::size_t count)
{
    const std::size_t size = lap.plays.size();
    if (count < size)
        return &lap.plays[count];
    if (lap.leastMilliseconds <= 0 || lap.repeatFrom >= size)
        return nullptr;
    return &lap.plays[lap.repeatFrom + (count - size) % (size - lap.repeatFrom)];
}

} // namespace gridtune
