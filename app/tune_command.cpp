#include "app/progress_line.hpp"
#include "app/tune_options.hpp"
#include "app/tune_report.hpp"
#include "core/formats/export/config_export.hpp"
#include "core/tuning/wording.hpp"
#include "ui/shell/render.hpp"

#include <fmt/format.h>

#include <iostream>

namespace gridtune::app {
namespace {

Result<Tuning> tuneWithProgress(const Run& run, const TuneRequest& request)
{
    ProgressLine line;
    const auto report = [&](Progress progress) { line.show(progressText(progress) + " (Ctrl+C cancels)"); };
    return tune(run.scene, request.options, {report}, request.benchmark);
}

Result<> writeConfig(const Run& run, Setting setting)
{
    Scene tuned = *run.scene;
    tuned.grid.maxDepth = setting.maxDepth;
    tuned.grid.cellLimit = setting.cellLimit;
    const ExportFormat* named = exportFormatOf(run.output.path());
    return exportConfig(tuned, named ? *named : **findExportFormat("json")).map([&](const std::string& text) {
        run.output.write(text);
    });
}

Result<> writeHeatMap(const Tuning& tuning, const std::filesystem::path& path)
{
    if (path.empty())
        return {};
    return ui::renderHeatMap(tuning, path).and_then([&](const std::string& bytes) {
        return writeText(path, bytes);
    });
}

Exit checkBudget(const Row& current, std::optional<double> budget)
{
    if (!budget || (current.works() && current.cost <= *budget))
        return Exit::Success;
    std::cerr << fmt::format(
        "gridtune: {} is over the budget of {} ms: {}\n", settingText(current.setting), *budget,
        current.works() ? fmt::format("it takes {:.3g} ms", current.cost) : current.problem);
    return Exit::CheckFailed;
}

Result<Exit> printTuning(const Run& run)
{
    const auto request = readTuneOptions(run);
    // A config that cannot be written should not be found out after the sweep.
    const Result<> writable = run.output.isGood() ? Result<>() : run.output.commit();
    if (!request || !writable)
        return fail(request ? writable.error() : request.error());
    const auto tuning = tuneWithProgress(run, *request);
    if (!tuning)
        return fail(tuning.error());

    return writeText({}, run.options.contains("--json") ? tuningJson(*tuning) : tuningText(*tuning))
        .and_then([&] {
            return run.output.path().empty() ? Result<>()
                                             : writeConfig(run, tuning->advice.recommended.setting);
        })
        .and_then([&] { return writeHeatMap(*tuning, request->heatMap); })
        .map([&] { return checkBudget(tuning->advice.current, request->budget); });
}

} // namespace

Command tuneCommand()
{
    return {.name = "tune",
            .summary = "Find the best max depth and cell limit",
            .options = tuneOptions(),
            .run = printTuning,
            .outputHelp =
                "Write the recommended config here, in the format that the extension names or else as JSON"};
}

} // namespace gridtune::app
