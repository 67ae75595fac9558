#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace gridtune {

/// The standard error of a harness, of which a bounded part is kept.
class ErrorStream {
public:
    /// How far the harness had come, by the lines that it prints for that purpose.
    struct Position {
        std::size_t lapsBegun = 0;
        std::size_t playsBegun = 0; ///< In the last of those laps.
    };

    /// `mark` is `Language::errorMark`, and may be empty.
    explicit ErrorStream(std::string_view mark) : m_mark(mark) {}

    void read(std::string_view bytes);

    /// Where the mark first came, if it has.
    std::optional<Position> markedAt() const;
    /// The first report that has the mark, or else the end of the stream.
    std::string text() const { return m_isMarked ? m_text : m_text + m_partOfLine; }

private:
    void readLine(std::string_view line);

    std::string_view m_mark;
    std::string m_text;
    std::string m_partOfLine;
    Position m_position;
    bool m_isMarked = false;
    bool m_isReportOver = false;
};

} // namespace gridtune
