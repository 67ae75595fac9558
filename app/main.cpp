#include "app/command_line.hpp"
#include "core/base/text.hpp"
#include "ui/shell/editor.hpp"

#include <iostream>

namespace {

using namespace gridtune;
using namespace gridtune::app;

/// Whether the editor has a dialog that can settle why the file did not open.
bool canBeAsked(const LoadAttempt& attempt, const Overrides& overrides)
{
    if (attempt.map)
        return attempt.map->needsChoice && overrides.solidLayers.empty();
    return attempt.recording && !attempt.recording->source;
}

Result<> openEditor(const Request& request)
{
    if (request.file.empty()) {
        if (request.overrides != Overrides{})
            return fail("the scene options need a FILE to apply to");
        return ui::runEditor({}, GRIDTUNE_VERSION);
    }
    LoadAttempt attempt = attemptLoad(request.file, request.overrides);
    if (attempt.loaded && attempt.loaded->kind == FileKind::Lesson && request.overrides != Overrides{})
        return fail(Error{"the scene options do not apply to a lesson"}.inFile(request.file));
    if (attempt.map)
        attempt.map->note.reset(); // The editor asks about those tiles.
    if (attempt.loaded)
        warn(attempt.allWarnings(request.file));
    else if (!request.opensAnyway && !canBeAsked(attempt, request.overrides))
        return fail(attempt.loaded.error());
    return ui::runEditor(ui::OpenedFile{request.file, request.overrides, std::move(attempt)},
                         GRIDTUNE_VERSION);
}

Result<Exit> run(int argc, char** argv)
{
    const auto request = parseCommandLine(argc, argv);
    if (!request)
        return fail(request.error());
    if (!request->has_value())
        return Exit::Success;
    if ((*request)->command)
        return runCommand(**request);
    return openEditor(**request).map([] { return Exit::Success; });
}

} // namespace

int main(int argc, char** argv)
{
    try {
        const auto exit = run(argc, argv);
        if (exit)
            return static_cast<int>(*exit);
        std::cerr << "gridtune: " << forTerminal(exit.error().message()) << '\n';
    } catch (const std::bad_alloc&) {
        std::cerr << "gridtune: there is not enough memory for this input\n";
    } catch (const std::exception& error) {
        // A thread that cannot start, for one.
        std::cerr << "gridtune: the work failed: " << error.what() << '\n';
    }
    return static_cast<int>(Exit::BadInput);
}
