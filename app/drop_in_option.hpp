#pragma once

// `--drop-in LANGUAGE`, and the messages that lead to it.

#include "app/command.hpp"
#include "core/formats/export/drop_in_export.hpp"

namespace gridtune::app {

/// Its help is `action`, and then the languages.
Option dropInOption(const std::string& action);

bool namesDropIn(const Request& request);
// Only for a request that names a drop-in.
Result<const ExportFormat*> dropInLanguageOf(const Request& request);
/// Refuses an `-o` that does not suit the language.
Result<> checkDropInOutput(const Request& request);
/// That of the scene's target. It warns of what the scene asks for and a drop-in lacks.
Result<DropIn> dropInFor(const Request& request, const Scene& scene);

/// For a POSIX shell: the command that writes a drop-in for the request's scene, to a file that is not there
/// yet.
std::string exportCommandFor(const Request& request, const ExportFormat& language,
                             const TargetChoice& choice);
/// If a config of the C++ library is written in a language that cannot use it, says what can be used.
void noteIfLibraryIsOutOfReach(const Scene& scene, const ExportFormat& format);

} // namespace gridtune::app
