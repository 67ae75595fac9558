#include "core/replay/printed_error.hpp"

#include <QFile>
#include <QRegularExpression>
#include <QUrl>

#include <algorithm>

namespace gridtune {
namespace {

constexpr qsizetype mostPrintedLines = 30;
constexpr qsizetype longestPrintedLine = 500;

/// As valid Unicode, without colours or other control characters, and each of a bounded length.
QStringList printedLines(std::string_view printed)
{
    static const QRegularExpression controls("\x1b\\[[0-9;]*[A-Za-z]|[\\x00-\\x08\\x0b-\\x1f\\x7f]");
    QStringList lines = QString::fromUtf8(printed.data(), static_cast<qsizetype>(printed.size()))
                            .remove(controls)
                            .split('\n');
    for (QString& line : lines) {
        if (line.size() > longestPrintedLine)
            line =
                line.left(longestPrintedLine - (line[longestPrintedLine].isLowSurrogate() ? 1 : 0)) + "...";
    }
    return lines;
}

std::string joinedReport(QStringList lines, const std::filesystem::path& scratch)
{
    while (!lines.isEmpty() && lines.front().trimmed().isEmpty())
        lines.removeFirst();
    while (!lines.isEmpty() && lines.back().trimmed().isEmpty())
        lines.removeLast();
    if (lines.size() > mostPrintedLines)
        lines = lines.first(mostPrintedLines) << "...";
    const QString folder = QFile::decodeName(scratch.string().c_str()) + '/';
    return lines.join('\n').remove(QUrl::fromLocalFile(folder).toEncoded()).remove(folder).toStdString();
}

/// How a line names the harness's file, even where Lua has cut off the start of a long path.
QString harnessIn(const std::filesystem::path& scratch)
{
    return QFile::decodeName(scratch.filename().string().c_str()) + "/harness.";
}

/// Without the stack frames of the harness and of the runtime, and the lines that every failure ends with.
QStringList withoutPlumbing(const QStringList& lines, const std::filesystem::path& scratch)
{
    static const QRegularExpression plumbing(R"(^\s+at (.*\bnode:[a-z_/]+:\d+|Array\.\w+ \(<anonymous>\)))"
                                             R"(|^\s+at (\(wrapper |System\.Reflection\.))"
                                             R"(|^\s+\[C\]: (in \?|at 0x))"
                                             R"(|^Node\.js v\d|^\(Use `node)");
    const QString harness = harnessIn(scratch);
    QStringList kept;
    for (const QString& line : lines) {
        if (line.startsWith("[ERROR] FATAL UNHANDLED") && !kept.isEmpty())
            break; // Mono prints an exception a second time.
        if (!line.contains(plumbing) && !(line.contains(harness) && line.front().isSpace()))
            kept.append(line);
        else if (line.endsWith(" {")) // Node.js opens the list of an error's fields after its last frame.
            kept.append("{");
    }
    // A runaway recursion repeats one frame.
    kept.erase(std::ranges::unique(kept).begin(), kept.end());
    return kept;
}

/// The index of the last line that names an error, and its message. The index is -1 if there is none.
std::pair<qsizetype, QString> lastMessage(const QStringList& lines)
{
    static const QRegularExpression naming(
        R"(^(?|(?:Unhandled exception\. )?([\w.+]*(?:Error|Exception)(?: \[\w+\]| \(\w+\))?(?::.*)?$))"
        R"(|((?:SCRIPT|FATAL) ERROR: .*))"  // Godot, and Node.js out of memory
        R"(|(?:.*?[/\\])?lua[\w.-]*: (.*))" // After the interpreter's name
        R"(|  what\(\):\s+(.*)|.*?: (Assertion .*)|(terminate called .*)|libc\+\+abi: (.*)))");
    static const QRegularExpression caret(R"(^\s*\^+$)");
    for (qsizetype index = lines.size() - 1; index >= 0; --index) {
        if (const auto match = naming.match(lines[index]); match.hasMatch())
            return {index, match.captured(1)};
        // Node.js shows any thrown value under the line that threw it.
        for (qsizetype next = index + 1; lines[index].contains(caret) && next < lines.size(); ++next) {
            if (!lines[next].trimmed().isEmpty())
                return {next, lines[next]};
        }
    }
    return {-1, {}};
}

/// Some runtimes open a report above its message: Node.js with the place and the line of source.
qsizetype startOfReport(const QStringList& lines, qsizetype message, const std::filesystem::path& scratch)
{
    static const QRegularExpression opening(R"(^(file://|/|[A-Z]:\\).*:\d+$|^terminate called)");
    const QString harness = harnessIn(scratch);
    for (qsizetype index = message; index >= std::max<qsizetype>(0, message - 5); --index) {
        if (lines[index].contains(opening) && !lines[index].contains(harness))
            return index;
    }
    return message;
}

} // namespace

CodeFailure lastErrorIn(std::string_view printed, const std::filesystem::path& scratch)
{
    static const QRegularExpression interpreter(R"(^(.*?[/\\])?lua[\w.-]*: )");
    QStringList lines = withoutPlumbing(printedLines(printed), scratch);
    const auto [index, message] = lastMessage(lines);
    if (index < 0)
        return {{}, joinedReport(lines.last(std::min<qsizetype>(lines.size(), 10)), scratch)};
    lines[index].remove(interpreter);
    return {joinedReport({message.trimmed()}, scratch),
            joinedReport(lines.sliced(startOfReport(lines, index, scratch)), scratch)};
}

std::string firstLinesOf(std::string_view printed, const std::filesystem::path& scratch)
{
    return joinedReport(printedLines(printed), scratch);
}

} // namespace gridtune
