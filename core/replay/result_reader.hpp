#pragma once

#include "core/replay/declaration_reader.hpp"

#include <span>

namespace gridtune {

/// Reads a result file while the harness writes it, and holds each line against the laps of the job.
class ResultReader {
public:
    /// The laps must outlast it.
    explicit ResultReader(std::span<const Lap* const> laps) : m_laps(laps) {}

    /// Takes the next bytes of the file, which may end anywhere. After an error it must not be called again.
    Result<> read(std::string_view bytes);

    std::size_t lineCount() const { return m_lineCount; }
    /// Empty until the adapter is loaded.
    const std::optional<Declaration>& declaration() const { return m_declaration; }
    bool isComplete() const { return m_declaration && m_finished.size() == m_laps.size(); }
    const std::vector<LapResult>& finished() const { return m_finished; }
    /// The play that the harness is at, if the next line can be its time. Null otherwise.
    const Play* nextPlay() const;
    /// The laps that are finished, and the share of the plays of the next.
    double lapsPlayed() const;

    /// The results of the finished laps and then, if there is one, of the lap that is under way.
    std::vector<LapResult> takeResults();

private:
    Result<> readLine(std::string_view line);
    bool readTime(std::string_view text);
    bool readAnswers(std::string_view text);
    bool finishLap(std::string_view functions);

    std::span<const Lap* const> m_laps;
    std::string m_partOfLine;
    std::size_t m_lineCount = 0;
    DeclarationReader m_declarationReader;
    std::optional<Declaration> m_declaration;
    std::vector<LapResult> m_finished;
    LapResult m_current;
    /// A play that wants answers counts only once they have come.
    std::optional<double> m_timeBeforeAnswers;
};

/// The play that a lap runs after `count` others, repeats included. Null if there is none.
const Play* playAfter(const Lap& lap, std::size_t count);

} // namespace gridtune
