#include "app/code_config.hpp"
#include "app/drop_in_option.hpp"
#include "app/misses_warning.hpp"
#include "app/progress_line.hpp"
#include "app/tune_json.hpp"
#include "app/tune_options.hpp"
#include "app/tune_report.hpp"
#include "core/base/text.hpp"
#include "core/formats/export/config_file.hpp"
#include "core/tuning/tune_adapter.hpp"
#include "core/tuning/wording.hpp"
#include "ui/panels/tune/heat_map_file.hpp"
#include "ui/shell/render.hpp"

#include <fmt/format.h>

#include <iostream>

namespace gridtune::app {
namespace {

constexpr std::string_view onDefaultTarget = "--json, -o, --budget and --heat-map are for gridtune's own C++ "
                                             "grid; name your game's with --target or --adapter";

/// Calls `work` with a monitor that shows its progress on a terminal.
template <class Work>
auto withProgress(const Work& work)
{
    ProgressLine line;
    return work(Monitor{[&](Progress progress) { line.show(progressText(progress) + " (Ctrl+C cancels)"); }});
}

Result<Tuning> tuningFor(const Run& run, const TuneRequest& request)
{
    return withProgress([&](const Monitor& monitor) {
        if (run.code)
            return tuneAdapter(run.code->adapter, run.code->current, run.scenes, request.options, monitor);
        return request.program ? tuneProgram(*request.program, run.scenes, request.options, monitor)
                               : tune(run.scenes, request.options, monitor);
    });
}

Result<std::string> targetMenuFor(const Run& run, const TuneRequest& request)
{
    return withProgress(
               [&](const Monitor& monitor) { return bestOfEachTarget(run.scenes, request.options, monitor); })
        .map([&](const std::vector<TuningOption>& best) { return targetMenuText(best, run.scenes.size()); });
}

/// Code or a program of the user's is an implementation too.
bool lacksImplementation(const Run& run)
{
    return !run.code && !run.options.contains("--run") && run.scene->grid.target.empty();
}

/// Whether anything but the text report is asked for.
bool needsFigures(const Run& run)
{
    return !run.output.path().empty() ||
           std::ranges::any_of(std::array{"--json", "--budget", "--heat-map"},
                               [&](const char* name) { return run.options.contains(name); });
}

Result<std::string> reportOn(const Run& run, const TuneRequest& request, const Tuning& tuning)
{
    if (!run.options.contains("--json"))
        return lacksImplementation(run) ? targetMenuFor(run, request)
                                        : forTerminal(tuningText(tuning, run.request));
    std::vector<std::string> notes;
    if (lacksImplementation(run))
        notes.push_back(fmt::format("No implementation is named, so {}.", onDefaultTarget));
    return tuningJson(tuning, run.scene && !run.scene->grid.target.empty(), std::move(notes));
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
    if (namesDropIn(request))
        return checkDropInOutput(request);
    return checkConfigDestination(request.output, tunedConfigFormat(request.output));
}

/// It goes to standard error if a config or a heat map takes standard output.
Result<> printReport(const Run& run, const std::string& report)
{
    if (!run.outputs.claimStandardOutput())
        return writeText({}, report);
    std::cerr << report;
    return {};
}

/// The only settings of a tree that miss nothing may be far slower, and then none of them is an option.
void warnIfOutputIsNoOption(const Tuning& tuning)
{
    const auto& [sweep, recommendation] = tuning;
    const SweepRow& written = recommendation.recommended;
    if (recommendation.options.empty() || recommendation.options.front().kind == OptionKind::Setting ||
        written.setting == recommendation.current.setting)
        return;
    const std::string gain = gainText(tuning, written.cost);
    warn({fmt::format("the first option needs a change of code, so the {} has the best setting of {}: {}{}",
                      sweep.code && sweep.code->dropIn ? "file" : "config", subjectOf(sweep),
                      settingText(sweep.parameters, written.setting),
                      gain.empty() ? "" : ", which is " + gain + " as fast as now")});
}

/// The drop-in that was tuned, or else a config.
Result<std::string> exportAt(const Setting& setting, const Run& run, const TuneRequest& request)
{
    if (const auto dropIn = run.code ? run.code->adapter.source().dropIn : std::nullopt)
        return dropInSource(*dropIn, *run.scene, setting, run.output.path());
    const ExportFormat& format = tunedConfigFormat(run.output.path());
    Scene tuned = *run.scene;
    tuned.grid = request.configTarget ? withValuesOf(*request.configTarget, setting)
                                      : TargetChoice{tuned.grid.target, setting};
    if (!run.code && !request.program)
        noteIfLibraryIsOutOfReach(tuned, format);
    return exportConfig(tuned, format);
}

Result<> writeRecommended(const Run& run, const TuneRequest& request, const Tuning& tuning)
{
    const SweepRow& recommended = tuning.recommendation.recommended;
    if (run.output.path().empty())
        return {};
    return exportAt(recommended.setting, run, request).map([&](const std::string& text) {
        warnIfOutputIsNoOption(tuning);
        warnOfMisses(subjectOf(tuning.sweep), settingText(tuning.sweep.parameters, recommended.setting),
                     recommended.misses());
        if (const std::string caveat = exportCaveatFor(run.scenes); !caveat.empty())
            note(caveat);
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

/// Every scene has to keep within it.
Exit checkBudget(const Tuning& tuning, std::optional<double> budget)
{
    Exit exit = Exit::Success;
    for (const Sweep& part : tuning.sweep.parts()) {
        const SweepRow& current = *part.find(tuning.recommendation.current.setting);
        if (!budget || (current.works() && current.cost <= *budget))
            continue;
        const std::string setting = settingText(part.parameters, current.setting);
        std::cerr << forTerminal(fmt::format(
            "gridtune: {} is over the budget of {} ms{}: {}\n", setting.empty() ? subjectOf(part) : setting,
            *budget, tuning.sweep.isJoint() ? " in " + part.sceneName : "",
            current.works() ? fmt::format("it takes {:.3g} ms", current.cost) : current.problem));
        exit = Exit::CheckFailed;
    }
    return exit;
}

Result<Exit> printTargetMenu(const Run& run, const TuneRequest& request)
{
    if (!request.options.listed.empty())
        warn({"the values to sweep are not used until --target names an implementation"});
    return targetMenuFor(run, request)
        .and_then([&](const std::string& menu) { return printReport(run, menu); })
        .map([] { return Exit::Success; });
}

Result<Exit> printTuning(const Run& run)
{
    const auto request = readTuneOptions(run);
    if (!request)
        return fail(request.error());
    if (lacksImplementation(run) && !needsFigures(run))
        return printTargetMenu(run, *request);
    const auto tuning = tuningFor(run, *request);
    const auto report = tuning.and_then([&](const Tuning& done) { return reportOn(run, *request, done); });
    if (!report)
        return fail(report.error());

    // The files are written even if nobody reads the report.
    Result<> printed = printReport(run, *report);
    if (lacksImplementation(run))
        warn({fmt::format("no implementation is named, so {}", onDefaultTarget)});
    return writeRecommended(run, *request, *tuning)
        .and_then([&] { return writeHeatMap(run, *tuning); })
        .and_then([&] { return run.outputs.commit(); })
        .and_then([&] { return printed; })
        .map([&] { return checkBudget(*tuning, request->budget); });
}

} // namespace

Command tuneCommand()
{
    return {.name = "tune",
            .summary = "Find the best setting for one scene or several, and compare other structures",
            .options = tuneOptions(),
            .run = printTuning,
            .outputHelp =
                "Write the tuned drop-in here, or the config in the extension's format or else as JSON",
            .checkOutput = checkTuneOutputs,
            .programOption = "--run",
            .takesSeveralScenes = true};
}

} // namespace gridtune::app
