#include "app/progress_line.hpp"
#include "app/tune_options.hpp"
#include "app/tune_report.hpp"
#include "core/formats/export/config_file.hpp"
#include "core/tuning/wording.hpp"
#include "ui/panels/tune/heat_map_file.hpp"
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

const ExportFormat& tunedConfigFormat(const std::filesystem::path& path)
{
    const ExportFormat* named = exportFormatOf(path);
    return named ? *named : **findExportFormat("json");
}

Result<> checkTuneOutputs(const Request& request)
{
    if (const auto heatMap = request.options.find("--heat-map"); heatMap != request.options.end()) {
        if (const auto named = ui::checkHeatMapName(heatMap->second); !named)
            return fail(named.error().cause, "--heat-map");
        if (const auto safe = checkNotASceneName(heatMap->second); !safe)
            return safe;
    }
    return checkConfigDestination(request.output, tunedConfigFormat(request.output));
}

/// It goes to standard error if a config or a heat map takes standard output.
Result<> printReport(const Run& run, const Tuning& tuning)
{
    const std::string report = run.options.contains("--json") ? tuningJson(tuning) : tuningText(tuning);
    if (!run.outputs.claimStandardOutput())
        return writeText({}, report);
    std::cerr << report;
    return {};
}

Result<> writeConfig(const Run& run, Setting setting)
{
    if (run.output.path().empty())
        return {};
    Scene tuned = *run.scene;
    tuned.grid.maxDepth = setting.maxDepth;
    tuned.grid.cellLimit = setting.cellLimit;
    return exportConfig(tuned, tunedConfigFormat(run.output.path())).map([&](const std::string& text) {
        run.output.write(text);
    });
}

Result<> writeHeatMap(const Run& run, const Tuning& tuning)
{
    if (!run.options.contains("--heat-map"))
        return {};
    OutputFile& file = run.outputs["--heat-map"];
    return ui::renderHeatMap(tuning, file.path()).map([&](const std::string& bytes) { file.write(bytes); });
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
    if (!request)
        return fail(request.error());
    const auto tuning = tuneWithProgress(run, *request);
    if (!tuning)
        return fail(tuning.error());

    // The files are written even if nobody reads the report.
    Result<> printed = printReport(run, *tuning);
    return writeConfig(run, tuning->advice.recommended.setting)
        .and_then([&] { return writeHeatMap(run, *tuning); })
        .and_then([&] { return run.outputs.commit(); })
        .and_then([&] { return printed; })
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
                "Write the recommended config here, in the format that the extension names or else as JSON",
            .checkOutput = checkTuneOutputs};
}

} // namespace gridtune::app
