#include "app/scene_code.hpp"

#include "app/drop_in_option.hpp"
#include "core/formats/text/field.hpp"
#include "core/replay/language.hpp"

#include <fmt/format.h>

namespace gridtune::app {
namespace {

std::string textOfOption(const Request& request, const std::string& name)
{
    return request.options.contains(name) ? request.options.at(name) : "";
}

Setting givenSetting(const Request& request)
{
    Setting given;
    for (const Assignment& assignment : request.overrides.parameters) {
        // The last of several spellings wins.
        given.erase(assignment.name);
        given.set(assignment.name, numberOrWord(assignment.text));
    }
    return given;
}

Setting withConfig(const Adapter& adapter, const Setting& fromConfig, const Setting& given)
{
    const auto warnOfRefusal = [](const Setting::Entry& entry, const Error& error) {
        if (entry.value != rebuildWord) // Any structure can be rebuilt.
            warn({fmt::format("{} in the config is ignored: {}", entry.name, error.cause)});
    };
    return adapter.withAccepted(adapter.withAccepted(adapter.current(), fromConfig, warnOfRefusal), given);
}

Result<SceneCode> loadAdapter(const Request& request, const AdapterSource& source, const Scene& scene,
                              const Setting& fromConfig)
{
    const Setting given = givenSetting(request);
    return Adapter::load(source, scene, given).map([&](const Adapter& adapter) {
        warn(adapter.warnings());
        if (request.overrides.target && (request.command->name != "tune" || request.output.empty()))
            warn({"--target is ignored, since the adapter runs the scene"});
        return SceneCode{adapter, withConfig(adapter, fromConfig, given)};
    });
}

Result<SceneCode> loadDropIn(const Request& request, const AdapterSource& like, const Scene& scene)
{
    return dropInFor(request, scene)
        .and_then([&](const DropIn& dropIn) {
            return Adapter::load(sourceOf(dropIn, scene.dimensions(), like), scene);
        })
        .map([](const Adapter& adapter) {
            warn(adapter.warnings());
            return SceneCode{adapter, adapter.current()};
        });
}

} // namespace

std::vector<Option> withCodeOptions(std::vector<Option> own)
{
    own.push_back({"--adapter",
                   "Run your own code: a .mjs, .lua, .cs, .gd or .cpp file, or a library such as rbush",
                   "FILE|NAME"});
    own.push_back(dropInOption("Run the target's drop-in"));
    own.push_back(
        {"--runtime", "The program that runs or compiles that code, if not the one on the PATH", "PROGRAM"});
    own.push_back({"--timeout",
                   "The most that your code may take to load, or for one frame or run; 60 by default",
                   "SECONDS"});
    return own;
}

bool namesAdapter(const Request& request)
{
    return request.options.contains("--adapter");
}

bool namesCode(const Request& request)
{
    // `export` only writes its drop-in.
    const bool canRunCode = std::ranges::count(request.command->options, "--adapter", &Option::name) > 0;
    return namesAdapter(request) || (canRunCode && namesDropIn(request));
}

Result<> checkCodeOptions(const Request& request)
{
    const std::string& programOption = request.command->programOption;
    const bool namesProgram = request.options.contains(programOption);
    if (namesDropIn(request) && (namesAdapter(request) || namesProgram))
        return fail(fmt::format("it runs gridtune's code, and {} runs yours; give one of them",
                                namesProgram ? programOption : "--adapter"),
                    "--drop-in");
    if (namesAdapter(request) && namesProgram)
        return fail("it and " + programOption + " are two ways to time your code; give one of them",
                    "--adapter");
    if (!namesCode(request) && request.options.contains("--runtime"))
        return fail("applies only to --adapter and --drop-in", "--runtime");
    if (!namesCode(request) && !namesProgram && request.options.contains("--timeout"))
        return fail("applies only to " + (programOption.empty() ? "" : programOption + ", ") +
                        "--adapter and --drop-in",
                    "--timeout");
    if (namesAdapter(request) && textOfOption(request, "--adapter").empty())
        return fail("needs a file or a name", "--adapter");
    if (const auto language = namesDropIn(request) ? dropInLanguageOf(request) : nullptr; !language)
        return fail(language.error());
    return timeoutOf(request).map([](double /*seconds*/) {});
}

std::vector<std::filesystem::path> codeFilesOf(const Request& request)
{
    const std::string adapter = textOfOption(request, "--adapter");
    return {findBuiltInAdapter(adapter) ? "" : adapter, textOfOption(request, "--runtime")};
}

Result<double> timeoutOf(const Request& request)
{
    constexpr double aDay = 86'400;
    if (!request.options.contains("--timeout"))
        return AdapterSource().timeout;
    return parseAmountBetween(request.options.at("--timeout"), 0.001, aDay).map_error([](const Error& error) {
        return Error{error.cause, "--timeout"};
    });
}

Result<SceneCode> loadCode(const Request& request, const Scene& scene, const Setting& fromConfig)
{
    return timeoutOf(request).and_then([&](double timeout) {
        const AdapterSource source{.name = textOfOption(request, "--adapter"),
                                   .runtime = textOfOption(request, "--runtime"),
                                   .timeout = timeout};
        return namesAdapter(request) ? loadAdapter(request, source, scene, fromConfig)
                                     : loadDropIn(request, source, scene);
    });
}

} // namespace gridtune::app
