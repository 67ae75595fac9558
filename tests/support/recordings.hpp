#pragma once

#include "core/formats/recording/recording_reader.hpp"
#include "tests/support/support.hpp"

#include <fmt/format.h>

namespace gridtune::test {

/// "FRAME ID XMIN YMIN XMAX YMAX;" for each body.
inline std::string summaryOf(const FrameSource& source)
{
    std::string summary;
    for (int frame = 0; frame < source.frameCount(); ++frame) {
        for (const Body& body : source.bodiesIn(frame)) {
            const auto [min, max] = boundsOf(body.geometry);
            summary += fmt::format("{} {} {} {} {} {};", source.numberOf(frame), source.nameOf(body.slot),
                                   min.x, min.y, max.x, max.y);
        }
    }
    return summary;
}

/// As from a file with these bytes. The report's notes are added to `warnings`.
inline Result<std::shared_ptr<const FrameSource>>
recordingOf(const std::string& bytes, const ImportOptions& options, Warnings& warnings)
{
    ImportReport report;
    auto read = TextStream::ofBytes(bytes, options.encoding).and_then([&](TextStream text) {
        return readRecording(std::move(text), options, report);
    });
    std::ranges::transform(report.allNotes(), std::back_inserter(warnings), &Error::message);
    return read;
}

/// Or else the error.
inline std::string summaryOf(const std::string& bytes, const ImportOptions& options, Warnings& warnings)
{
    const auto read = recordingOf(bytes, options, warnings);
    return read ? summaryOf(**read) : read.error().message();
}

inline std::string summaryOf(const std::string& bytes, const ImportOptions& options = {})
{
    Warnings ignored;
    return summaryOf(bytes, options, ignored);
}

/// One a line.
inline std::string notesOf(const std::string& bytes, const ImportOptions& options = {})
{
    Warnings warnings;
    summaryOf(bytes, options, warnings);
    std::string notes;
    for (const std::string& warning : warnings)
        notes += warning + '\n';
    return notes;
}

} // namespace gridtune::test
