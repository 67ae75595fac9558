#include "core/replay/error_stream.hpp"

#include "core/replay/child_process.hpp"

namespace gridtune {
namespace {

constexpr std::size_t keptErrorBytes = std::size_t{128} << 10;
constexpr std::string_view lapMarker = "gridtune: next lap";
constexpr std::string_view playMarker = "gridtune: next play";

} // namespace

void ErrorStream::read(std::string_view bytes)
{
    if (m_mark.empty()) {
        appendToTail(m_text, bytes, keptErrorBytes);
        return;
    }
    while (!bytes.empty() && !m_isReportOver) {
        const std::size_t end = std::min(bytes.find('\n'), bytes.size());
        m_partOfLine.append(bytes.substr(0, std::min(end, keptErrorBytes - m_partOfLine.size())));
        if (end == bytes.size())
            return;
        readLine(m_partOfLine);
        m_partOfLine.clear();
        bytes.remove_prefix(end + 1);
    }
}

std::optional<ErrorStream::Position> ErrorStream::markedAt() const
{
    return m_isMarked ? std::optional(m_position) : std::nullopt;
}

void ErrorStream::readLine(std::string_view line)
{
    if (line.ends_with('\r'))
        line.remove_suffix(1);
    if (m_isMarked) {
        // The place of the error follows it, indented. Whatever comes then is a consequence.
        m_isReportOver = line.find_first_of(" \t\x1b") != 0 || line.find(m_mark) != std::string_view::npos ||
                         m_text.size() > keptErrorBytes;
        if (!m_isReportOver)
            m_text.append(line).push_back('\n');
    } else if (line.find(m_mark) != std::string_view::npos) {
        m_isMarked = true;
        m_text = std::string(line) + '\n';
    } else if (line == lapMarker) {
        m_position = {.lapsBegun = m_position.lapsBegun + 1};
        m_text.clear();
    } else if (line == playMarker) {
        ++m_position.playsBegun;
    } else {
        appendToTail(m_text, std::string(line) + '\n', keptErrorBytes);
    }
}

} // namespace gridtune
