#pragma once

#include "core/formats/recording/import_report.hpp"
#include "core/formats/recording/table_head.hpp"
#include "core/scene/scene.hpp"

#include <stop_token>

namespace gridtune {

/// Reads a table with one row for each object in each frame. It holds little of the text at a time.
Result<std::shared_ptr<const FrameSource>> readRecording(TextStream text, const ImportOptions& options,
                                                         ImportReport& report,
                                                         const std::stop_token& stop = {});

/// Of the link's file or its rows.
Result<TableHead> readHead(const RecordingLink& link);
/// Gives `link` its source. The error names its file.
Result<> readLinked(RecordingLink& link, ImportReport& report, const std::stop_token& stop = {});

} // namespace gridtune
