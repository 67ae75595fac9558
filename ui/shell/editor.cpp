#include "ui/shell/editor.hpp"

#include "ui/shell/main_window.hpp"
#include "ui/theme/widgets.hpp"

#include <QApplication>
#include <QFileInfo>

namespace gridtune::ui {
namespace {

/// Qt aborts when it finds no display, so this looks first.
bool hasDisplay()
{
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    return !std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                                qEnvironmentVariableIsEmpty);
#else
    return true;
#endif
}

void start(SceneFiles& files, const std::optional<OpenedFile>& file)
{
    if (files.offerRecovery())
        return;
    if (!file) {
        files.openExample(examples().front());
        return;
    }
    // Whoever has given import options or solid layers has thought about them.
    const bool hasChosen = file->overrides.import != ImportOptions{} || !file->overrides.solidLayers.empty();
    const Ask ask = hasChosen ? Ask::IfItFails : Ask::IfUnclear;
    files.resume({QFileInfo(file->path).absoluteFilePath(), file->overrides, ask}, file->attempt);
}

} // namespace

Result<> runEditor(std::optional<OpenedFile> file, std::string_view version)
{
    if (!hasDisplay() && file && !file->attempt.loaded)
        return fail(file->attempt.loaded.error());
    if (!hasDisplay())
        return fail("the editor needs a display, and DISPLAY is not set. The subcommands need none: see "
                    "gridtune --help");

    // The real arguments are gridtune's own, and Qt should not pick through them.
    std::string name = "gridtune";
    std::array<char*, 2> arguments{name.data(), nullptr};
    int count = 1;
    const QApplication application(count, arguments.data());
    QApplication::setOrganizationName("gridtune");
    QApplication::setApplicationName("gridtune");
    QApplication::setApplicationVersion(toText(version));

    Workspace workspace;
    MainWindow window(workspace);
    window.show();
    start(window.files(), std::exchange(file, {}));
    QApplication::exec();
    return {};
}

} // namespace gridtune::ui
